package config

import (
	"fmt"
	"strings"
	"testing"
)

const mailHead = "games: []\nmail:\n  address: umpire@example.org\n  "

func TestPortsAndSecurityImplyEachOther(t *testing.T) {
	for written, want := range map[string]string{
		"imap: {":                           "993 tls",
		"imap: {port: 143,":                 "143 starttls",
		"imap: {security: STARTTLS,":        "143 starttls",
		"imap: {port: 1993,":                "1993 tls",
		"smtp: {":                           "587 starttls",
		"smtp: {port: 465,":                 "465 tls",
		"smtp: {security: SSL,":             "465 tls",
		"smtp: {security: none,":            "25 none",
		"imap: {security: none, port: 143,": "143 none",
	} {
		m := mustParse(t, mailHead+written+" host: '::1', password_env: $PASS}").Mail
		s := m.IMAP
		if s == nil {
			s = m.SMTP
		}
		if got := fmt.Sprint(s.Port, " ", s.Security); got != want || s.Username != m.Address || s.PasswordEnv != "PASS" {
			t.Errorf("%s: got %+v", written, s)
		}
	}
}

func TestWrongMail(t *testing.T) {
	for written, want := range map[string]string{
		"smtp: {host: example.org, security: none}":                                 "security: none would send",
		"smtp: {host: localhost.example.org, security: none}":                       "security: none would send",
		"smtp: {host: example.org, port: 587, security: tls}":                       "port 587 goes with security: starttls; use that, or port 465 for tls",
		"smtp: {host: example.org, security: startls}":                              `security: "startls" is unknown; did you mean "starttls"?`,
		"smtp: {host: example.org, port: 99999}":                                    `port: "99999" is not allowed here; give a number from 0 to 65535`,
		"smtp: {host: 'example.org:587'}":                                           `smtp needs "host:"`,
		"smtp: {host: example.org, username: u}":                                    "smtp has no password",
		"smtp: {host: example.org, ca_file: no.pem}":                                "ca_file: cannot find",
		"imap: {host: example.org}":                                                 "imap has no password",
		"imap: {host: h, password_env: A, password_file: b}":                        "both password_env and password_file",
		"imap: {host: example.org, password: hunter2}":                              "keep the password out of this file",
		"imap: {host: example.org, password_env: 'hunter2 !'}":                      "password_env wants the name of an environment variable",
		"imap: example.org":                                                         `imap: wants "key: value" lines`,
		"rate: 0":                                                                   `rate: "0" is not allowed here; give a number from 1 up`,
		"daily_budget: -1":                                                          `daily_budget: "-1" is not allowed`,
		"poll: 0":                                                                   `poll: "0" is too short`,
		"oauth: {provider: gogle, client_id: x}":                                    `provider: "gogle" is unknown; did you mean "google"?`,
		"oauth: {client_id: x}":                                                     `oauth needs "provider:"`,
		"oauth: {provider: google}":                                                 `"client_id" is missing`,
		"oauth: {provider: google, client_id: x, client_secret: hunter2}":           "keep the client secret out",
		"oauth: {provider: google, client_id: x, token_url: 'http://example.org/'}": "token_url must start with https://",
	} {
		wantProblems(t, mailHead+written, "4: "+want)
		if _, err := Parse("f", []byte(mailHead+written), nil); err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the secret is repeated: %v", err)
		}
	}
}

func TestOAuthStandsInForAPassword(t *testing.T) {
	m := mustParse(t, mailHead+"imap: {host: example.org}\n  oauth: {provider: Google, client_id: x}").Mail
	if password, err := m.IMAP.Password(); password != "" || err != nil || m.IMAP.Username != m.Address || m.OAuth.TokenURL != "https://oauth2.googleapis.com/token" {
		t.Errorf("got %q, %v, %+v, %+v", password, err, m.IMAP, m.OAuth)
	}
}

func TestPlusAddressesAreOffWhereTheyBounce(t *testing.T) {
	for written, want := range map[string]bool{
		"address: u@yahoo.co.uk": false,
		"address: u@example.org, imap: {host: imap.mail.yahoo.com, password_env: P}": false,
		"address: u@yahoo.com, imap: {host: localhost, password_env: P}":             false,
		"address: u@yahoo.com, plus_addresses: true":                                 true,
		"address: u@gmail.com":                     true,
		"address: u@gmail.com, plus_addresses: no": false,
	} {
		if got := mustParse(t, "games: []\nmail: {"+written+"}").Mail.PlusAddresses; got != want {
			t.Errorf("%s: got %v", written, got)
		}
	}
}
