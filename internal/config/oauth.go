package config

import (
	"cmp"
	"net/url"

	"umpire/internal/yamlfile"
)

// OAuth is how to get access tokens for the mailbox. A provider's addresses and
// scopes are filled in.
type OAuth struct {
	Provider         string   `yaml:"provider"` // google, microsoft or ""
	AuthURL          string   `yaml:"auth_url"`
	TokenURL         string   `yaml:"token_url"`
	Scopes           []string `yaml:"scopes"`
	ClientID         string   `yaml:"client_id"`
	ClientSecretEnv  string   `yaml:"client_secret_env"`
	ClientSecretFile string   `yaml:"client_secret_file"`

	_ struct{} `yaml:"client_secret" refuse:"keep the client secret out of this file, which gets shared; use client_secret_file or client_secret_env"`
}

// ClientSecret reads the secret afresh. It is "" for a client that has none.
func (o OAuth) ClientSecret() (string, error) {
	return readSecret("client_secret", o.ClientSecretEnv, o.ClientSecretFile)
}

func providerDefaults(provider string) OAuth {
	switch provider {
	case "google":
		return OAuth{
			AuthURL:  "https://accounts.google.com/o/oauth2/auth",
			TokenURL: "https://oauth2.googleapis.com/token",
			Scopes:   []string{"https://mail.google.com/"},
		}
	case "microsoft":
		return OAuth{
			AuthURL:  "https://login.microsoftonline.com/common/oauth2/v2.0/authorize",
			TokenURL: "https://login.microsoftonline.com/common/oauth2/v2.0/token",
			Scopes:   []string{"offline_access", "https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send"},
		}
	}
	return OAuth{}
}

func (r *reader) checkOAuth(node yamlfile.Node, o *OAuth) {
	if o.Provider != "" {
		o.Provider = oneOf(node, "provider", o.Provider, "google", "microsoft")
	} else if o.AuthURL == "" || o.TokenURL == "" {
		node.Problemf(`oauth needs "provider:" (google or microsoft), or else both auth_url and token_url`)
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
	if o.ClientID == "" {
		node.Key("client_id").Problemf("oauth has no client_id; add the one that the provider gave your app")
	}
	r.checkSecret(node, "client_secret", &o.ClientSecretEnv, &o.ClientSecretFile)
}

// isPrivateURL reports whether what is sent to an address is safe on the way.
func isPrivateURL(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Host != "" && (u.Scheme == "https" || u.Scheme == "http" && isLoopback(u.Hostname()))
}
