package config

import (
	"cmp"
	"net/url"

	"umpire/internal/settings"
	"umpire/internal/yamlfile"
)

// OAuth is how to get access tokens for the mailbox. A provider's addresses and
// scopes are filled in.
type OAuth struct {
	Provider         string // google, microsoft or ""
	AuthURL          string
	TokenURL         string
	Scopes           []string
	ClientID         string
	ClientSecretEnv  string
	ClientSecretFile string
}

func (o *OAuth) table() settings.Table {
	const theirs = "the provider's"
	return append(settings.Table{
		{Key: "provider", Into: &o.Provider, Choices: []string{google, microsoft}, Help: "Fills in the next three."},
		{Key: "auth_url", Into: &o.AuthURL, Unset: theirs, Help: "Where you give consent."},
		{Key: "token_url", Into: &o.TokenURL, Unset: theirs, Help: "Where tokens are issued."},
		{Key: "scopes", Into: &o.Scopes, Shape: settings.List, Unset: theirs, Help: "The scopes to ask for."},
		{Key: "client_id", Into: &o.ClientID, Label: "Client ID", Required: true, Example: "1234-abcd",
			Help: "The id of the app that you registered with the provider."},
	}, secretTable("client_secret", "Client secret, if the app has one", "the client secret", &o.ClientSecretEnv, &o.ClientSecretFile)...)
}

const (
	google    = "google"
	microsoft = "microsoft"
)

// ClientSecret reads the secret afresh. It is "" for a client that has none.
func (o OAuth) ClientSecret() (string, error) {
	return readSecret("client_secret", o.ClientSecretEnv, o.ClientSecretFile)
}

func providerDefaults(provider string) OAuth {
	switch provider {
	case google:
		return OAuth{
			AuthURL:  "https://accounts.google.com/o/oauth2/auth",
			TokenURL: "https://oauth2.googleapis.com/token",
			Scopes:   []string{"https://mail.google.com/"},
		}
	case microsoft:
		return OAuth{
			AuthURL:  "https://login.microsoftonline.com/common/oauth2/v2.0/authorize",
			TokenURL: "https://login.microsoftonline.com/common/oauth2/v2.0/token",
			Scopes:   []string{"offline_access", "https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send"},
		}
	}
	return OAuth{}
}

func (r *reader) checkOAuth(node yamlfile.Node, o *OAuth) {
	if o.Provider == "" && (o.AuthURL == "" || o.TokenURL == "") {
		node.Key("provider").Problemf(`oauth needs "provider:" (google or microsoft), or else both auth_url and token_url`)
	}
	defaults := providerDefaults(o.Provider)
	o.AuthURL, o.TokenURL = cmp.Or(o.AuthURL, defaults.AuthURL), cmp.Or(o.TokenURL, defaults.TokenURL)
	if len(o.Scopes) == 0 {
		o.Scopes = defaults.Scopes
	}
	for _, endpoint := range []struct{ key, url string }{{"auth_url", o.AuthURL}, {"token_url", o.TokenURL}} {
		if endpoint.url != "" && !isPrivateURL(endpoint.url) {
			node.Key(endpoint.key).Problemf("%s must start with https://", endpoint.key)
		}
	}
	r.checkSecret(node, "client_secret", &o.ClientSecretEnv, &o.ClientSecretFile)
}

// isPrivateURL reports whether what is sent to an address is safe on the way.
func isPrivateURL(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Host != "" && (u.Scheme == "https" || u.Scheme == "http" && isLoopback(u.Hostname()))
}
