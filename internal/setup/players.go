package setup

import (
	"cmp"
	"errors"
	"fmt"
	"net/mail"
	"slices"
	"strings"

	"umpire/internal/config"
	"umpire/internal/lazy"
	"umpire/internal/plaintext"
	"umpire/internal/spelling"
)

// LongestList is the size in bytes of the longest list that [ParsePlayers] reads.
const LongestList = 256 << 10

// ParsePlayers reads a pasted list or a saved sheet, with a player to a line: a
// name alone, "Name <address>", or a name and an address in either order, with
// or without a number or a bullet. A header row may name the columns name, email,
// forum name and aliases. One line may also hold all of a mail's To field, or
// three or more names with commas between. The error names each unusable line.
func ParsePlayers(text string) ([]config.Player, error) {
	if len(text) > LongestList {
		return nil, fmt.Errorf("the list of players is over %d KB; check that it is the right one", LongestList>>10)
	}
	lines := strings.Split(postMarkup().ReplaceAllString(plaintext.Decode([]byte(text)), "$1"), "\n")
	table, first := findHeader(lines)
	var list playerList
	for i := first; i < len(lines); i++ {
		switch line := lines[i]; {
		case isBlank(line):
		case table != nil:
			row, more := table.row(lines[i:])
			list.add(i+1, table.player(row))
			i += more
		default:
			players, err := readLine(line)
			list.fault(i+1, err)
			for _, player := range players {
				list.add(i+1, player)
			}
		}
	}
	if len(list.faults) > 0 {
		return nil, errors.Join(list.faults...)
	}
	return list.players, nil
}

// postMarkup is what comes along when a list is copied from a post's source.
var postMarkup = lazy.Regexp("(?m)^```.*$|" + `\*\*([^*\n]+)\*\*|(?i:\[/?list(?:=1)?\])`)

// blank matches an empty row, a table's rule, a comment, a heading and Excel's "sep=;".
var blank = lazy.Regexp(`^([-=,;|:" ]*|# .*|(?i:sep=.)|(?i:players|player list|sign-?ups)|[^@]*(?i:player|team|list|sign|roster|name|reserve|alive|living)[^@]*:)$`)

func isBlank(line string) bool { return blank().MatchString(spelling.Tidy(line)) }

type playerList struct {
	players []config.Player
	faults  []error
}

func (l *playerList) fault(line int, err error) {
	const most = 20
	if err != nil && len(l.faults) < most {
		l.faults = append(l.faults, fmt.Errorf("line %d of the players: %w", line, err))
	}
}

func (l *playerList) add(line int, p config.Player) {
	if p.Email != "" {
		parsed, err := mail.ParseAddress(strings.TrimPrefix(p.Email, "mailto:"))
		if err != nil || !address().MatchString(parsed.Address) {
			l.fault(line, fmt.Errorf("%q is not a mail address; write it like name@example.org", p.Email))
			return
		}
		p.Email = parsed.Address
	}
	local, _, _ := strings.Cut(p.Email, "@")
	p.Name = cmp.Or(p.Name, p.ForumName, local)
	for _, other := range l.players {
		if strings.EqualFold(other.Name, p.Name) {
			l.fault(line, fmt.Errorf("%q is listed twice; remove or rename one", p.Name))
			return
		} else if p.Email != "" && strings.EqualFold(other.Email, p.Email) {
			l.fault(line, fmt.Errorf("%s is %s's address too; give each player their own", p.Email, other.Name))
			return
		}
	}
	l.fault(line, config.CheckName(p.Name))
	l.players = append(l.players, p)
}

const addressPattern = `(?:mailto:)?[\pL\pN_][\pL\pN._%+'=-]*@[\pL\pN-]+(?:\.[\pL\pN-]+)+`

var (
	address = lazy.Regexp(addressPattern)
	// framed is an address with the marks that set it off from a name.
	framed = lazy.Regexp(`(?: [-–—=]+ |:)? *[<(\["]?(` + addressPattern + `)[>)\]"]?(?: [-–—=]+ |:|\.$)?`)
	// marker is a list's number or bullet.
	marker      = lazy.Regexp(`^(?:(?i:to|cc): |[-*•–] |\[\*\]|#?\d{1,3}(?:[.):] |\)| [-–] )|#\d{1,3} ) *`)
	tight       = lazy.Regexp(`^\d{1,3}\.(\pL[^@ ]*(?: |$))`) // as in "1.Alice"
	number      = lazy.Regexp(`^\d{1,3}\.?$`)
	halfAddress = lazy.Regexp(`\S@`)
)

// readLine reads a line that has no header above it.
func readLine(line string) ([]config.Player, error) {
	line = spelling.Tidy(strings.ReplaceAll(strings.TrimSpace(line), "\t", " ; "))
	line = tight().ReplaceAllString(marker().ReplaceAllString(line, ""), "$1")
	addresses := address().FindAllString(line, -1)
	if len(addresses) > 1 {
		return readRecipients(line)
	}
	var p config.Player
	if len(addresses) == 1 {
		p.Email, line = addresses[0], framed().ReplaceAllString(line, ",")
	}
	cells := slices.DeleteFunc(split(line, ",;|"), func(cell string) bool { return cell == "" })
	if len(cells) > 1 && number().MatchString(cells[0]) {
		cells = cells[1:]
	}
	switch {
	case slices.ContainsFunc(cells, halfAddress().MatchString):
		return nil, fmt.Errorf("%q has an @ but no whole address; write it like Alice <alice@example.org>", strings.Join(cells, " "))
	case p.Email == "" && strings.HasSuffix(line, ":"):
		return nil, fmt.Errorf("%q could be a heading or a player; remove the line, or its colon", line)
	case len(cells) > 2 && p.Email == "":
		players := make([]config.Player, len(cells))
		for i, name := range cells {
			players[i].Name = name
		}
		return players, nil
	case len(cells) > 1:
		return nil, fmt.Errorf(`%s could each be the name; put each player on a line of their own, or name the columns in a first line such as "name, email, forum name"`,
			spelling.List(cells, "and"))
	case len(cells) == 1:
		p.Name = cells[0]
	}
	return []config.Player{p}, nil
}

func readRecipients(line string) ([]config.Player, error) {
	recipients, err := mail.ParseAddressList(strings.Trim(strings.ReplaceAll(line, ";", ","), ", "))
	if err != nil {
		return nil, errors.New("it has more than one address; put each player on a line of their own")
	}
	players := make([]config.Player, len(recipients))
	for i, recipient := range recipients {
		players[i] = config.Player{Name: recipient.Name, Email: recipient.Address}
	}
	return players, nil
}
