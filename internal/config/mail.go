package config

import (
	"cmp"
	"net"
	"net/mail"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"umpire/internal/mailprovider"
	"umpire/internal/settings"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

// Mail is umpire's own mailbox.
type Mail struct {
	Address     string
	IMAP        *Server // either may be nil
	SMTP        *Server
	Rate        int // mails a minute; 0 here and below is no limit
	DailyBudget int
	// TrustedServer is the id in the Authentication-Results headers to believe.
	TrustedServer string
	PlusAddresses bool
	Poll          time.Duration
	OAuth         *OAuth // used for a server that has no password
}

func (m *Mail) table() settings.Table {
	const noLimitHere = " With an SMTP server on this computer, the default is no limit."
	return settings.Table{
		{Key: "address", Into: &m.Address, Kind: settings.Address, Required: true, Example: "umpire@example.org",
			Help: "umpire's own mailbox. It cannot be a host's or a player's, even with a `+tag`."},
		{Key: "imap", Kind: settings.Group, Fields: new(Server).table(), Label: "IMAP server", Example: "imap.example.org",
			Unset: "none: mail comes in by `umpire ingest`", Help: "The server to fetch from."},
		{Key: "smtp", Kind: settings.Group, Fields: new(Server).table(), Label: "SMTP server", Example: "smtp.example.org:587",
			Unset: "none: mail waits in the outbox", Help: "The server to send through."},
		{Key: "rate", Into: &m.Rate, Kind: settings.Number, Min: 1, Default: "20", Help: "The most mails to send in a minute." + noLimitHere},
		{Key: "daily_budget", Into: &m.DailyBudget, Kind: settings.Number, Min: 1, Default: "450",
			Help: "The most mails to send in any 24 hours; the last fifth is kept for results." + noLimitHere},
		{Key: "trusted_server", Into: &m.TrustedServer,
			Help: "The first word of the `Authentication-Results` header that your provider adds, such as `mx.google.com`."},
		{Key: "plus_addresses", Into: &m.PlusAddresses, Kind: settings.Bool, Unset: "`true`, or `false` at Yahoo",
			Help: "Set it to `false` if mail to `umpire+anything@…` does not arrive."},
		{Key: "poll", Into: &m.Poll, Kind: settings.Duration, Shortest: settings.Positive, Default: "1m",
			Help: "The time between looks at an inbox that does not announce new mail."},
		{Key: "oauth", Kind: settings.Group, Fields: new(OAuth).table(), Help: "[For a provider that takes no password](#oauth)."},
	}
}

// Provider returns what is known of the service that holds the mailbox. The
// address tells when the server is reached through a tunnel or a proxy.
func (m *Mail) Provider() mailprovider.Provider {
	provider, _ := mailprovider.Find(cmp.Or(m.IMAP, new(Server)).Host, m.Address)
	return provider
}

// Server is an IMAP or SMTP server and the account on it.
type Server struct {
	Host         string
	Port         int
	Security     string // tls, starttls or none
	Username     string // "" for an SMTP server that wants no login
	PasswordEnv  string
	PasswordFile string
	CAFile       string
}

func (s *Server) table() settings.Table {
	return slices.Concat(settings.Table{
		{Key: "host", Into: &s.Host, Required: true, Example: "mail.example.org", Help: "The server's name."},
		{Key: "port", Into: &s.Port, Kind: settings.Number, Max: 65535, Unset: "by `security`", Help: "See the next table."},
		{Key: "security", Into: &s.Security, Choices: []string{"tls", "starttls", "none"}, Unset: "by `port`",
			Aliases: map[string]string{"ssl": "tls", "ssl/tls": "tls"}, // as providers' help pages call it
			Help:    "`none` is only for a server on the same computer."},
		{Key: "username", Into: &s.Username, Label: "User name", Unset: "the address", Help: "The name to log in with."},
	}, secretTable("password", "Password, or app password", "the password", &s.PasswordEnv, &s.PasswordFile), settings.Table{
		{Key: "ca_file", Into: &s.CAFile, Help: "More certificates to trust, in PEM."},
	})
}

// Password reads the password afresh. It is "" if the server has none.
func (s Server) Password() (string, error) {
	return readSecret("password", s.PasswordEnv, s.PasswordFile)
}

// protocol has a protocol's usual ports, by security.
type protocol struct {
	key             string
	defaultSecurity string
	ports           map[string]int
	needsLogin      bool
}

var (
	imap = protocol{"imap", "tls", map[string]int{"tls": 993, "starttls": 143, "none": 143}, true}
	smtp = protocol{"smtp", "starttls", map[string]int{"tls": 465, "starttls": 587, "none": 25}, false}

	usualSecurity = map[int]string{993: "tls", 465: "tls", 143: "starttls", 587: "starttls", 25: "starttls"}
)

func (r *reader) readMail(node yamlfile.Node) *Mail {
	m := readSection[Mail](node)
	if m == nil {
		return nil
	}
	m.IMAP, m.SMTP, m.OAuth = readSection[Server](node.Key("imap")), readSection[Server](node.Key("smtp")), readSection[OAuth](node.Key("oauth"))
	if m.Address != "" {
		m.Address = readAddress(node.Key("address"), m.Address)
	}
	if m.OAuth != nil {
		r.checkOAuth(node.Key("oauth"), m.OAuth)
	}
	r.checkServer(node, m, m.IMAP, imap)
	r.checkServer(node, m, m.SMTP, smtp)
	if node.Key("plus_addresses").Text() == "" {
		m.PlusAddresses = !m.Provider().NoPlusAddresses
	}
	// The default limits are for a provider's quota, which this computer has not got.
	if m.SMTP != nil && isLoopback(m.SMTP.Host) {
		if !node.Key("rate").Exists() {
			m.Rate = 0
		}
		if !node.Key("daily_budget").Exists() {
			m.DailyBudget = 0
		}
	}
	return m
}

var hostName = regexp.MustCompile(`^[\pL\pN_][\pL\pN._-]*$`)

func (r *reader) checkServer(parent yamlfile.Node, m *Mail, s *Server, p protocol) {
	if s == nil {
		return
	}
	node := parent.Key(p.key)
	typed := s.Host
	if s.Host = strings.Trim(spelling.Tidy(typed), "[]"); typed != "" && !hostName.MatchString(s.Host) && net.ParseIP(s.Host) == nil {
		node.Key("host").Problemf(`%s needs "host:" with the server's name alone, such as %[1]s.example.org; a port goes under "port:"`, p.key)
	}
	checkTransport(node, s, p)
	if r.checkSecret(node, "password", &s.PasswordEnv, &s.PasswordFile) || m.OAuth != nil {
		s.Username = cmp.Or(s.Username, m.Address)
	} else if p.needsLogin || s.Username != "" {
		node.Problemf("%s has no password; add password_file or password_env", p.key)
	}
	if s.CAFile = resolve(r.Dir, s.CAFile); s.CAFile != "" {
		if info, err := os.Stat(s.CAFile); err != nil || info.IsDir() {
			node.Key("ca_file").Problemf("ca_file: cannot find the file %s; a path counts from the folder of %s", s.CAFile, r.Path)
		}
	}
}

// checkTransport works out the port from the security, or the reverse.
func checkTransport(node yamlfile.Node, s *Server, p protocol) {
	usual := usualSecurity[s.Port]
	s.Security = cmp.Or(s.Security, usual, p.defaultSecurity)
	switch {
	case s.Security == "none" && !isLoopback(s.Host):
		node.Key("security").Problemf("security: none would send passwords and secrets to %s unencrypted, and is only for a server on this computer; use tls or starttls", s.Host)
	case usual != "" && (usual == "tls") != (s.Security == "tls"):
		node.Key("security").Problemf("port %d goes with security: %s; use that, or port %d for %s", s.Port, usual, p.ports[s.Security], s.Security)
	}
	s.Port = cmp.Or(s.Port, p.ports[s.Security])
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// readAddress returns the bare address in typed, or "" after reporting that
// there is none.
func readAddress(node yamlfile.Node, typed string) string {
	parsed, err := mail.ParseAddress(strings.TrimPrefix(spelling.Tidy(typed), "mailto:"))
	if err == nil {
		return parsed.Address
	}
	if strings.Count(typed, "@") > 1 {
		node.Problemf("%q is not one mail address; a list of them goes in brackets, like [a@example.org, b@example.org]", typed)
	} else {
		node.Problemf("%q is not a mail address; write it like name@example.org", typed)
	}
	return ""
}
