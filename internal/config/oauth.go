package config

import (
	"cmp"
	"maps"
	"net/url"
	"slices"

	"umpire/internal/mailprovider"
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
		{Key: "provider", Into: &o.Provider, Choices: slices.Sorted(maps.Keys(signIns())), Help: "Fills in the next three."},
		{Key: "auth_url", Into: &o.AuthURL, Unset: theirs, Help: "Where you give consent."},
		{Key: "token_url", Into: &o.TokenURL, Unset: theirs, Help: "Where tokens are issued."},
		{Key: "scopes", Into: &o.Scopes, Shape: settings.List, Unset: theirs, Help: "The scopes to ask for."},
		{Key: "client_id", Into: &o.ClientID, Label: "Client ID", Required: true, Example: "1234-abcd",
			Help: "The id of the app that you registered with the provider."},
	}, secretTable("client_secret", "Client secret, if the app has one", "the client secret", &o.ClientSecretEnv, &o.ClientSecretFile)...)
}

// ClientSecret reads the secret afresh. It is "" for a client that has none.
func (o OAuth) ClientSecret() (string, error) {
	return readSecret("client_secret", o.ClientSecretEnv, o.ClientSecretFile)
}

// signIns returns the providers' ways to sign in, by name.
func signIns() map[string]mailprovider.OAuth {
	byName := map[string]mailprovider.OAuth{}
	for _, p := range mailprovider.All() {
		if p.OAuth.Name != "" {
			byName[p.OAuth.Name] = p.OAuth
		}
	}
	return byName
}

func (r *reader) checkOAuth(node yamlfile.Node, o *OAuth) {
	if o.Provider == "" && (o.AuthURL == "" || o.TokenURL == "") {
		node.Key("provider").Problemf(`oauth needs "provider:" (google or microsoft), or else both auth_url and token_url`)
	}
	defaults := signIns()[o.Provider]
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
