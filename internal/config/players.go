package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"umpire/internal/mailaddr"
	"umpire/internal/settings"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

// Player is someone listed in a game.
type Player struct {
	Name      string
	Email     string // "" for one who plays by PM
	Aliases   []string
	ForumName string
	// SharedWith are the addresses of the others who play this seat.
	SharedWith []string
}

func (p *Player) table() settings.Table {
	return settings.Table{
		{Key: "name", Into: &p.Name, Required: true, Example: "Alice", Help: "Up to 64 characters, in any script."},
		{Key: "email", Into: &p.Email, Kind: settings.Address,
			Help: "One player's alone. To rehearse from one mailbox, use `you+alice@…`, `you+bob@…` and so on."},
		{Key: "aliases", Into: &p.Aliases, Shape: settings.List, Help: "Other names that orders may use."},
		{Key: "forum_name", Into: &p.ForumName, Help: "The name on the player's PMs and posts. At a venue it is their account, and gets their secrets."},
		{Key: "shared_with", Into: &p.SharedWith, Kind: settings.Address, Shape: settings.List,
			Help: "For a seat that several people play (a hydra), the others' addresses. Each gets every letter and can send orders."},
	}
}

// Names returns the players' names, in order.
func (g Game) Names() []string {
	names := make([]string, len(g.Players))
	for i, p := range g.Players {
		names[i] = p.Name
	}
	return names
}

// CheckName says what, if anything, is wrong with a name in any game.
func CheckName(name string) error {
	const longest = 64
	switch key := nameKey(name); {
	case key == "":
		return errors.New("a name is missing or blank; fill it in")
	case utf8.RuneCountInString(name) > longest:
		return fmt.Errorf("the name %.20q… is over %d characters; shorten it", name, longest)
	case hasControl(name):
		return fmt.Errorf("the name %+q has an invisible control character; retype it", name)
	case slices.Contains([]string{"host", "team", "nobody", "opponent", "me"}, key):
		return fmt.Errorf("%q has its own meaning in orders; choose another name", name)
	}
	return nil
}

// nameKey is the same for two names that an order could not tell apart.
func nameKey(name string) string {
	return strings.TrimPrefix(spelling.Fold(name), "@")
}

func hasControl(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		return unicode.IsControl(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	})
}

// A name copied from a post may have umpire's own zero-width spaces in it.
var copiedSpaces = strings.NewReplacer("\u200b", "", "\u00a0", " ")

// roster finds the names and addresses that two players of a game share.
type roster struct {
	names, addresses map[string]claim
}

type claim struct{ seat, line int }

// earlier returns the line on which another seat has claimed key, or 0.
func earlier(claims map[string]claim, key string, seat int, node yamlfile.Node) int {
	first, taken := claims[key]
	if !taken {
		claims[key] = claim{seat, node.Line()}
	} else if first.seat != seat {
		return first.line
	}
	return 0
}

func (t roster) readName(node yamlfile.Node, seat int, typed string) string {
	name := norm.NFC.String(strings.TrimSpace(copiedSpaces.Replace(typed)))
	if err := CheckName(name); err != nil {
		node.Include(err)
	} else if line := earlier(t.names, nameKey(name), seat, node); line > 0 {
		node.Problemf("%q already names the player on line %d; change one, so that orders can tell them apart", name, line)
	}
	return name
}

func (r *reader) readPlayers(list yamlfile.Node) []Player {
	if list.Len() > maxPlayers {
		list.Problemf("there are %d players, and the limit is %d", list.Len(), maxPlayers)
	}
	players := make([]Player, list.Len())
	table := roster{map[string]claim{}, map[string]claim{}}
	for seat := range players {
		node, p := list.Index(seat), &players[seat]
		*p = r.players.read(node, settings.Table.ReadShort)
		if !node.IsMapping() && strings.Contains(p.Name, "@") && strings.Contains(p.Name, ".") {
			node.Problemf("write a player who has an address like {name: Alice, email: alice@example.org}")
		}
		if p.Name != "" {
			p.Name = table.readName(node.Key("name"), seat, p.Name)
		}
		for i, alias := range p.Aliases {
			p.Aliases[i] = table.readName(node.Key("aliases").Index(i), seat, alias)
		}
		if p.ForumName != "" {
			p.ForumName = table.readName(node.Key("forum_name"), seat, p.ForumName)
		}
		if p.Email != "" {
			p.Email = r.readPersonsAddress(node.Key("email"), table.addresses, seat, p.Email)
		}
		r.readSharers(node.Key("shared_with"), table.addresses, seat, p)
	}
	return players
}

// mostSharers bounds the mail that one seat can cause.
const mostSharers = 5

func (r *reader) readSharers(list yamlfile.Node, claims map[string]claim, seat int, p *Player) {
	if len(p.SharedWith) > 0 && p.Email == "" {
		list.Problemf("shared_with is for further addresses; put the first one under email")
	} else if len(p.SharedWith) > mostSharers {
		list.Problemf("a seat can be shared with at most %d others", mostSharers)
	}
	for i, typed := range p.SharedWith {
		p.SharedWith[i] = r.readPersonsAddress(list.Index(i), claims, seat, typed)
		if slices.ContainsFunc(append([]string{p.Email}, p.SharedWith[:i]...), func(other string) bool { return strings.EqualFold(other, p.SharedWith[i]) }) {
			list.Index(i).Problemf("%s is already one of this seat's addresses; remove it here", typed)
		}
	}
}

// readHosts keeps its own list of addresses, since a host may also play.
func (r *reader) readHosts(list yamlfile.Node, hosts []string, place *Place) []string {
	if len(hosts) == 0 && r.Mail != nil && place == nil {
		list.Problemf(`this game has no host to mail its posts to; add "hosts: [you@example.org]"`)
	}
	claims := map[string]claim{}
	for i, typed := range hosts {
		hosts[i] = r.readPersonsAddress(list.Index(i), claims, i, typed)
	}
	return hosts
}

// readPersonsAddress lets people share a mailbox under different +tags, which
// is how a host rehearses, but lets nobody share umpire's.
func (r *reader) readPersonsAddress(node yamlfile.Node, claims map[string]claim, seat int, typed string) string {
	address := readAddress(node, typed)
	if address == "" {
		return ""
	}
	// A name without a dot can only be that of umpire's own mail server.
	atDomain := strings.ToLower(address[strings.LastIndex(address, "@"):])
	if r.Mail != nil && !strings.Contains(atDomain, ".") && atDomain != "@localhost" && !strings.HasSuffix(strings.ToLower(r.Mail.Address), atDomain) {
		node.Problemf("%s lacks its ending, such as .com; write it like name@example.org", address)
	} else if r.Mail != nil && mailaddr.Same(address, r.Mail.Address) {
		node.Problemf("%s is umpire's own mailbox, whose mail it ignores; give umpire a mailbox that is not a host's or a player's", address)
	} else if line := earlier(claims, strings.ToLower(address), seat, node); line > 0 {
		node.Problemf("%s is already used on line %d; give each person their own address, or in a rehearsal their own +tag", address, line)
	}
	return address
}
