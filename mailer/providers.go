package mailer

import (
	"slices"
	"strings"

	"golang.org/x/oauth2/endpoints"
)

// A Provider is a mail service whose settings are known.
type Provider struct {
	Name       string
	Domains    []string
	IMAP, SMTP Server // without the account, whose user name is its address
	// DailyLimit is roughly how many mails a personal account may send in a day,
	// or 0 where that is not known.
	DailyLimit int
	// TrustedServer is for a [Verifier]. It is empty where the provider is not
	// known to put all its results in the topmost Authentication-Results.
	TrustedServer string
	// OAuth, where it is offered, lacks only the client and the token file.
	OAuth     *OAuth
	OAuthOnly bool // no password is taken
	Advice    string
}

// Providers returns the known providers.
func Providers() []Provider {
	microsoft := endpoints.AzureAD("common")
	return []Provider{{
		Name: "Gmail", Domains: []string{"gmail.com", "googlemail.com"},
		IMAP:       Server{Host: "imap.gmail.com", Port: 993, Security: TLS},
		SMTP:       Server{Host: "smtp.gmail.com", Port: 587, Security: StartTLS},
		DailyLimit: 500, TrustedServer: "mx.google.com",
		OAuth:  &OAuth{AuthURL: endpoints.Google.AuthURL, TokenURL: endpoints.Google.TokenURL, Scopes: []string{"https://mail.google.com/"}},
		Advice: "Turn on 2-Step Verification in the Google account, then make an app password there and give umpire that.",
	}, {
		Name: "Outlook", Domains: []string{"outlook.com", "hotmail.com", "live.com", "msn.com", "hotmail.co.uk", "live.co.uk", "outlook.de", "outlook.fr", "hotmail.de", "hotmail.fr"},
		IMAP:          Server{Host: "outlook.office365.com", Port: 993, Security: TLS},
		SMTP:          Server{Host: "smtp-mail.outlook.com", Port: 587, Security: StartTLS},
		TrustedServer: MicrosoftServer,
		OAuth: &OAuth{
			AuthURL: microsoft.AuthURL, TokenURL: microsoft.TokenURL, RedirectHost: "localhost",
			Scopes: []string{"https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send", "offline_access"},
		},
		OAuthOnly: true,
		Advice:    "Outlook takes no password, not even an app password: allow IMAP in its settings, and sign in with OAuth.",
	}, {
		Name: "Fastmail", Domains: []string{"fastmail.com", "fastmail.fm"},
		IMAP:   Server{Host: "imap.fastmail.com", Port: 993, Security: TLS},
		SMTP:   Server{Host: "smtp.fastmail.com", Port: 465, Security: TLS},
		Advice: "Make an app password with mail access under Settings, Privacy & Security; not every plan includes IMAP.",
	}, {
		Name: "Yahoo", Domains: []string{"yahoo.com", "ymail.com", "rocketmail.com", "yahoo.co.uk", "yahoo.ca", "yahoo.de", "yahoo.fr"},
		IMAP:          Server{Host: "imap.mail.yahoo.com", Port: 993, Security: TLS},
		SMTP:          Server{Host: "smtp.mail.yahoo.com", Port: 465, Security: TLS},
		TrustedServer: "yahoo.com",
		Advice:        "Make an app password on the account's security page and give umpire that.",
	}, {
		Name: "iCloud", Domains: []string{"icloud.com", "me.com", "mac.com"},
		IMAP:   Server{Host: "imap.mail.me.com", Port: 993, Security: TLS},
		SMTP:   Server{Host: "smtp.mail.me.com", Port: 587, Security: StartTLS},
		Advice: "Make an app-specific password under Sign-In and Security in the Apple account and give umpire that.",
	}}
}

// FindProvider finds a provider by an address there, by its name or by the name
// of one of its servers, in any letter case.
func FindProvider(text string) (Provider, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	for _, p := range Providers() {
		if slices.Contains(p.Domains, domainOf(text)) || slices.Contains([]string{strings.ToLower(p.Name), p.IMAP.Host, p.SMTP.Host}, text) {
			return p, true
		}
	}
	return Provider{}, false
}
