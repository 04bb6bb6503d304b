package config

import (
	"cmp"
	"net"
	"net/mail"
	"os"
	"regexp"
	"strings"
	"time"

	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

// Mail is umpire's own mailbox.
type Mail struct {
	Address     string  `yaml:"address"`
	IMAP        *Server `yaml:"imap"` // either may be nil
	SMTP        *Server `yaml:"smtp"`
	Rate        int     `yaml:"rate"` // mails a minute; 0 here and below is no limit
	DailyBudget int     `yaml:"daily_budget"`
	// TrustedServer is the id in the Authentication-Results headers to believe.
	TrustedServer string        `yaml:"trusted_server"`
	PlusAddresses bool          `yaml:"plus_addresses"`
	Poll          time.Duration `yaml:"poll"`
	OAuth         *OAuth        `yaml:"oauth"` // used for a server that has no password
}

// Server is an IMAP or SMTP server and the account on it.
type Server struct {
	Host         string `yaml:"host"`
	Port         int    `yaml:"port"`
	Security     string `yaml:"security"` // tls, starttls or none
	Username     string `yaml:"username"` // "" for an SMTP server that wants no login
	PasswordEnv  string `yaml:"password_env"`
	PasswordFile string `yaml:"password_file"`
	CAFile       string `yaml:"ca_file"`

	_ struct{} `yaml:"password" refuse:"keep the password out of this file, which gets shared; put it in a file of its own named by password_file, or in an environment variable named by password_env"`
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
	if !node.Exists() {
		return nil
	}
	m := &Mail{Rate: 20, DailyBudget: 450, PlusAddresses: true, Poll: time.Minute}
	node.Decode(m)
	if m.Address == "" {
		node.Key("address").Problemf(`mail has no address; add "address:" with that of umpire's own mailbox`)
	} else {
		m.Address = readAddress(node.Key("address"), m.Address)
	}
	if m.Rate < 1 {
		node.Key("rate").Problemf("rate is the most mails to send in a minute; make it 1 or more")
	}
	if m.DailyBudget < 1 {
		node.Key("daily_budget").Problemf("daily_budget is the most mails to send in a day; make it 1 or more")
	}
	if m.Poll <= 0 {
		node.Key("poll").Problemf("poll is the time between looks at the inbox; make it more than 0, such as 1m")
	}
	if m.OAuth != nil {
		r.checkOAuth(node.Key("oauth"), m.OAuth)
	}
	r.checkServer(node, m, m.IMAP, imap)
	r.checkServer(node, m, m.SMTP, smtp)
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
	if s.Host = strings.Trim(spelling.Tidy(s.Host), "[]"); !hostName.MatchString(s.Host) && net.ParseIP(s.Host) == nil {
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
	if typed := spelling.Fold(s.Security); typed == "ssl" || typed == "ssl/tls" { // as providers' help pages call it
		s.Security = "tls"
	}
	s.Security = oneOf(node, "security", cmp.Or(s.Security, usual, p.defaultSecurity), "tls", "starttls", "none")
	switch {
	case s.Port < 0 || s.Port > 65535:
		node.Key("port").Problemf("port: %d is not a port; leave it out for the usual one", s.Port)
	case s.Security == "none" && !isLoopback(s.Host):
		node.Key("security").Problemf("security: none would send passwords and secrets to %s unencrypted, and is only for a server on this computer; use tls or starttls", s.Host)
	case usual != "" && s.Security != "" && (usual == "tls") != (s.Security == "tls"):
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
