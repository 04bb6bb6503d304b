package config

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"umpire/internal/settings"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
	"umpire/templates"
)

// A Venue is a forum or a Discord server on which umpire has an account of its own.
type Venue struct {
	ID string
	// Kind is the site's software, which also sets the markup.
	Kind          templates.Forum
	URL, Username string
	Poll          time.Duration
	// SendEvery is a forum's flood limit, or negative for the stock one.
	SendEvery time.Duration
	Prune     bool

	password, token secretSource
}

type secretSource struct{ env, file string }

// A Place is where at a venue a game is played.
type Place struct {
	Venue  Venue
	Thread string
	// Hosts are the names of the hosts' accounts.
	Hosts []string
}

// DiscordAPI is where a Discord venue is, unless it gives a url.
const DiscordAPI = "https://discord.com/api/v10"

func (v *Venue) table() settings.Table {
	return slices.Concat(settings.Table{
		{Key: "id", Into: &v.ID, Required: true, Example: "board", Help: "A name of your choice, by which games refer to it."},
		{Key: "kind", Into: &v.Kind, Required: true, Choices: settings.Names(templates.PhpBB, templates.MyBB, templates.Discord), Help: "The site's software."},
		{Key: "url", Into: &v.URL, Label: "Address", Unset: "Discord's own; required for a forum", Example: "https://forum.example.org", Help: "The forum's front page."},
		{Key: "username", Into: &v.Username, Unset: "required for a forum", Help: "The name of umpire's account."},
	}, secretTable("password", "Password", "the account's password", &v.password.env, &v.password.file),
		secretTable("token", "Bot token", "the Discord bot's token", &v.token.env, &v.token.file), settings.Table{
			{Key: "poll", Into: &v.Poll, Kind: settings.Duration, Shortest: time.Second, Unset: "`2m` for a forum, `15s` for Discord", Help: "How often to look for new posts and messages."},
			{Key: "send_every", Into: &v.SendEvery, Kind: settings.Duration, Unset: "`16s` on phpBB, `61s` on MyBB",
				Help: "The time between two posts or PMs on a forum. Set it if the admins allow umpire's account less; more is found out."},
			{Key: "delete_pms", Into: &v.Prune, Kind: settings.Bool, Label: "Delete PMs that are stored", Default: "false",
				Help: "Lets umpire delete the account's PMs once it has stored them, so that its inbox does not fill."},
		})
}

// Secret reads the password or the token afresh.
func (v Venue) Secret() (string, error) {
	if v.Kind == templates.Discord {
		return readSecret("token", v.token.env, v.token.file)
	}
	return readSecret("password", v.password.env, v.password.file)
}

func (r *reader) readVenue(node yamlfile.Node) (v Venue) {
	if v.table().Read(node); !node.Key("send_every").Exists() {
		v.SendEvery = -1
	}
	if v.ID = strings.ToLower(strings.TrimSpace(v.ID)); v.ID != "" && !safeID.MatchString(v.ID) {
		node.Key("id").Problemf("id: %q cannot name a folder; use up to 40 letters (a to z), digits, - and _", v.ID)
	} else if slices.ContainsFunc(r.Venues, func(other Venue) bool { return other.ID == v.ID }) {
		node.Key("id").Problemf("id: %q is already used; give each venue its own", v.ID)
	}
	hasPassword, hasToken := r.checkSecret(node, "password", &v.password.env, &v.password.file), r.checkSecret(node, "token", &v.token.env, &v.token.file)
	if v.Kind == templates.Discord {
		if v.URL, v.Poll = cmp.Or(v.URL, DiscordAPI), cmp.Or(v.Poll, 15*time.Second); !hasToken {
			node.Problemf("this venue has no bot token; add token_file or token_env")
		}
	} else if v.Poll = cmp.Or(v.Poll, 2*time.Minute); v.Kind != "" && (v.URL == "" || v.Username == "" || !hasPassword) {
		node.Problemf("a forum needs its url, and the username and the password_file or password_env of umpire's account")
	}
	if v.URL = siteOf(v.URL); v.URL != "" && !isPrivateURL(v.URL) {
		node.Key("url").Problemf("url must begin with https://, or the login could be read on its way")
	}
	return v
}

var pageOfSite = regexp.MustCompile(`/+(?:[^/]*\.php.*|[?#].*)?$`)

// siteOf takes the address of any of a forum's pages, such as a thread, for that of the forum.
func siteOf(address string) string {
	return pageOfSite.ReplaceAllString(strings.TrimSpace(address), "")
}

type placeEntry struct {
	ID, Thread string
	Hosts      []string
}

func (e *placeEntry) table() settings.Table {
	return settings.Table{
		{Key: "id", Into: &e.ID, Label: "Venue", Required: true, Example: "board", Help: "One of the `venues`."},
		{Key: "thread", Into: &e.Thread, Required: true, Example: "1234", Help: "The game's topic or channel, by its link or its number."},
		{Key: "hosts", Into: &e.Hosts, Label: "The hosts' accounts", Shape: settings.List, Help: "The names of the accounts whose commands count."},
	}
}

func (r *reader) readPlace(node yamlfile.Node) *Place {
	if !node.Exists() {
		return nil
	}
	var e placeEntry
	e.table().Read(node)
	place := &Place{Thread: ThreadID(e.Thread), Hosts: e.Hosts}
	if place.Thread == "" && e.Thread != "" {
		node.Key("thread").Problemf("thread: %q names no topic or channel; open the thread's first page, and copy its link", e.Thread)
	}
	var ids []string
	for _, v := range r.Venues {
		if ids = append(ids, v.ID); strings.EqualFold(v.ID, strings.TrimSpace(e.ID)) {
			place.Venue = v
		}
	}
	switch {
	case len(ids) == 0:
		node.Problemf(`there is no "venues:" list in this file; add one at the top, with umpire's account`)
	case place.Venue.ID == "" && e.ID != "":
		node.Key("id").Problemf("there is no venue %q; use %s", e.ID, spelling.List(ids, "or"))
	}
	for i, name := range e.Hosts {
		e.Hosts[i] = strings.TrimSpace(copiedSpaces.Replace(name))
		place.checkAccount(node.Key("hosts").Index(i), e.Hosts[i])
	}
	return place
}

func (p *Place) checkAccount(node yamlfile.Node, name string) {
	if name != "" && strings.EqualFold(name, p.Venue.Username) {
		node.Problemf("%s is umpire's own account, whose messages it ignores; give umpire an account that is not a host's or a player's", name)
	}
}

var threadInPath = regexp.MustCompile(`^(\d+)$|/channels/\d+/(\d+)|/thread-(\d+)`)

// ThreadID returns the number of the topic or the channel that a link leads to, or "".
func ThreadID(link string) string {
	address, err := url.Parse(strings.TrimSpace(link))
	if err != nil {
		return ""
	}
	if id := cmp.Or(address.Query().Get("t"), address.Query().Get("tid")); id != "" {
		address.Path = id
	}
	if match := threadInPath.FindStringSubmatch(address.Path); match != nil {
		return cmp.Or(match[1:]...)
	}
	return ""
}
