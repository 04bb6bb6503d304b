// Package mailprovider holds what is known of the large mail services.
package mailprovider

import (
	"slices"
	"strings"
	"time"

	"umpire/internal/mailaddr"
)

// A Provider is a mail service. The zero Provider is one of which nothing is known.
type Provider struct {
	Name       string
	Domains    []string
	IMAP, SMTP Server
	// TrustedServer is the id in its Authentication-Results. It is empty where the
	// provider is not known to put all its results in the topmost one.
	TrustedServer string
	// NoPlusAddresses is set where mail to name+tag@… bounces.
	NoPlusAddresses bool
	// Lag is how long after its arrival a mail may still be missing from IMAP.
	Lag       time.Duration
	OAuth     OAuth
	OAuthOnly bool // no password is taken
	Advice    string
}

// A Server is where a provider takes connections. The user name there is the address.
type Server struct {
	Host     string
	Port     int
	Security string // tls or starttls
}

// OAuth is where and how to sign in. It is zero where that is not offered.
type OAuth struct {
	Name              string // as games.yaml gives it
	AuthURL, TokenURL string
	Scopes            []string
	// RedirectHost is the name that the provider demands for this computer, if any.
	RedirectHost string
}

// All returns the known providers.
func All() []Provider {
	return []Provider{{
		Name: "Gmail", Domains: []string{"gmail.com", "googlemail.com"},
		IMAP:          Server{Host: "imap.gmail.com", Port: 993, Security: "tls"},
		SMTP:          Server{Host: "smtp.gmail.com", Port: 587, Security: "starttls"},
		TrustedServer: "mx.google.com",
		OAuth: OAuth{
			Name: "google", AuthURL: "https://accounts.google.com/o/oauth2/auth", TokenURL: "https://oauth2.googleapis.com/token",
			Scopes: []string{"https://mail.google.com/"},
		},
		Advice: "Turn on 2-Step Verification in the Google account, then make an app password there and give umpire that.",
	}, {
		Name: "Outlook", Domains: []string{"outlook.com", "hotmail.com", "live.com", "msn.com", "hotmail.co.uk", "live.co.uk", "outlook.de", "outlook.fr", "hotmail.de", "hotmail.fr"},
		IMAP:          Server{Host: "outlook.office365.com", Port: 993, Security: "tls"},
		SMTP:          Server{Host: "smtp-mail.outlook.com", Port: 587, Security: "starttls"},
		TrustedServer: "mx.microsoft.com",
		Lag:           30 * time.Second,
		OAuth: OAuth{
			Name: "microsoft", RedirectHost: "localhost",
			AuthURL:  "https://login.microsoftonline.com/common/oauth2/v2.0/authorize",
			TokenURL: "https://login.microsoftonline.com/common/oauth2/v2.0/token",
			Scopes:   []string{"offline_access", "https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send"},
		},
		OAuthOnly: true,
		Advice:    "Outlook takes no password, not even an app password: allow IMAP in its settings, and sign in with OAuth.",
	}, {
		Name: "Fastmail", Domains: []string{"fastmail.com", "fastmail.fm"},
		IMAP:   Server{Host: "imap.fastmail.com", Port: 993, Security: "tls"},
		SMTP:   Server{Host: "smtp.fastmail.com", Port: 465, Security: "tls"},
		Advice: "Make an app password with mail access under Settings, Privacy & Security; not every plan includes IMAP.",
	}, {
		Name: "Yahoo", Domains: []string{"yahoo.com", "ymail.com", "rocketmail.com", "yahoo.co.uk", "yahoo.ca", "yahoo.de", "yahoo.fr"},
		IMAP:            Server{Host: "imap.mail.yahoo.com", Port: 993, Security: "tls"},
		SMTP:            Server{Host: "smtp.mail.yahoo.com", Port: 465, Security: "tls"},
		TrustedServer:   "yahoo.com",
		NoPlusAddresses: true,
		Advice:          "Make an app password on the account's security page and give umpire that.",
	}, {
		Name: "iCloud", Domains: []string{"icloud.com", "me.com", "mac.com"},
		IMAP:   Server{Host: "imap.mail.me.com", Port: 993, Security: "tls"},
		SMTP:   Server{Host: "smtp.mail.me.com", Port: 587, Security: "starttls"},
		Advice: "Make an app-specific password under Sign-In and Security in the Apple account and give umpire that.",
	}}
}

// Find returns the provider that the first of some clues leads to. A clue is an
// address there, its name or the name of one of its servers, in any letter case.
func Find(clues ...string) (Provider, bool) {
	for _, clue := range clues {
		clue = strings.ToLower(strings.TrimSpace(clue))
		for _, p := range All() {
			if slices.Contains(p.Domains, mailaddr.Domain(clue)) || slices.Contains([]string{strings.ToLower(p.Name), p.IMAP.Host, p.SMTP.Host}, clue) {
				return p, true
			}
		}
	}
	return Provider{}, false
}
