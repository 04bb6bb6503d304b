// Package setup writes a first games.yaml, and changes one, for "umpire
// init" and the desk. Nothing is written that the config would not accept.
package setup

import (
	"cmp"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"umpire/engine/script"
	"umpire/internal/config"
	"umpire/internal/mailprovider"
	"umpire/internal/settings"
	"umpire/internal/spelling"
)

// A Plan is all that a first games.yaml says.
type Plan struct {
	Mailbox *Mailbox // nil when games are played by PM alone
	// Game may be left without rules, for a file with no games yet.
	Game Game
	// Desk is where the desk listens, or "off", or "" for the usual place.
	Desk string
}

// A Mailbox is umpire's own mail account. Servers that are left out are those
// of the address's provider, where [mailprovider.Find] knows it.
type Mailbox struct {
	Address  string
	Username string // "" for the address
	// Password is kept in a file of its own. In its place, PasswordEnv may name
	// the environment variable that holds it.
	Password, PasswordEnv string
	// ClientID is set to sign in by OAuth. Its secret is kept like a password.
	ClientID, ClientSecret string
	IMAP, SMTP             Server
	CAFile                 string // counted from the folder of games.yaml
	NoPlusAddresses        bool   // mail to umpire+anything@… does not arrive
}

// A Server needs only its Host: the port and the security follow from each other.
type Server struct {
	Host     string
	Port     int
	Security string // tls, starttls or none
}

// A Game has the values of games.yaml's keys as typed. Empty ones are left out.
type Game struct {
	// ID is made from the title, or else the rules, if it is "".
	ID, Rules, Title string
	Hosts            []string
	Forum, Timezone  string
	Start            string // a date and time, or "now"
	DeadlineAt       string
	Season, Prize    string
	Players          []config.Player
	// Seats, if not 0, lets players sign up until the table has so many.
	Seats int
	Blind bool
	// Venue is nil unless umpire is to read and post for itself.
	Venue *Venue
	// Options is a YAML mapping, such as "map: europe" or "{map: europe, days: 4}".
	Options string
	// Chosen are further options, from a form.
	Chosen []settings.Value
	// Used are the ids in the data folder. A game that was given one of them would
	// carry on where the old one stopped, so a made id avoids them.
	Used []string
}

// ParseServer reads "host", "host:port", or either after tls://, starttls:// or none://.
func ParseServer(typed string) (Server, error) {
	s := Server{Host: spelling.Tidy(typed)}
	if security, rest, found := strings.Cut(s.Host, "://"); found {
		s.Security, s.Host = security, rest
	}
	if host, port, err := net.SplitHostPort(s.Host); err == nil {
		s.Host = host
		if s.Port, err = strconv.Atoi(port); err != nil {
			return s, fmt.Errorf("%q is not a server and port; write it like mail.example.org:993", typed)
		}
	}
	return s, nil
}

// Provider returns the provider of the IMAP server, or if none is named, of the address.
func (m Mailbox) Provider() (mailprovider.Provider, bool) {
	return mailprovider.Find(cmp.Or(m.IMAP.Host, m.Address))
}

// oauthProvider returns the config's name for where the account signs in, or "".
// The address tells when the servers are reached through a tunnel or a proxy.
func (m Mailbox) oauthProvider() string {
	provider, _ := mailprovider.Find(m.IMAP.Host, m.Address)
	return provider.OAuth.Name
}

// filled returns the mailbox with its provider's servers, and says what it still lacks.
func (m Mailbox) filled() (Mailbox, error) {
	provider, known := m.Provider()
	if known {
		m.IMAP = cmp.Or(m.IMAP, Server(provider.IMAP))
		m.SMTP = cmp.Or(m.SMTP, Server(provider.SMTP))
		m.NoPlusAddresses = m.NoPlusAddresses || provider.NoPlusAddresses
	}
	switch {
	case m.IMAP.Host == "" || m.SMTP.Host == "":
		return m, fmt.Errorf("umpire does not know the servers for %q; give the IMAP and SMTP servers that its provider's help pages name", m.Address)
	case m.ClientID != "" && m.oauthProvider() == "":
		return m, fmt.Errorf("umpire knows how to sign in by OAuth only at Gmail and Outlook; give a password for %s", m.Address)
	case m.ClientID == "" && provider.OAuthOnly:
		return m, fmt.Errorf("the client ID of an OAuth app is needed. %s", provider.Advice)
	case m.ClientID == "" && m.Password == "" && m.PasswordEnv == "":
		return m, fmt.Errorf("%s", strings.TrimSpace("the mailbox's password is missing. "+provider.Advice))
	case strings.ContainsAny(strings.TrimSpace(m.Password)+strings.TrimSpace(m.ClientSecret), "\r\n"):
		return m, fmt.Errorf("the password for %s has more than one line; copy it again", m.Address)
	}
	return m, nil
}

// filled returns the game with an id that is not taken, and "now" as a time.
func (g Game) filled(taken func(id string) bool) Game {
	if !script.IsFile(g.Rules) {
		g.Rules = spelling.Fold(g.Rules)
	}
	if g.ID = strings.TrimSpace(g.ID); g.ID == "" {
		stem := cmp.Or(slug(g.Title), slug(g.Rules))
		g.ID = stem
		for n := 2; taken(g.ID) || slices.Contains(g.Used, g.ID); n++ {
			g.ID = fmt.Sprintf("%s-%d", stem, n)
		}
	}
	if spelling.Fold(g.Start) == "now" {
		g.Start = time.Now().UTC().Format(time.RFC3339)
	}
	return g
}

// slug makes an id of a title: liar-game-5 of "Liar Game #5".
func slug(title string) string {
	const longest = 30
	id := strings.Join(strings.FieldsFunc(spelling.Bare(title), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	}), "-")
	return strings.TrimRight(id[:min(len(id), longest)], "-")
}
