package mailer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
	"golang.org/x/oauth2"

	"umpire/internal/private"
)

const (
	tokenTimeout = 30 * time.Second
	// tokenMargin keeps a token from running out between its refresh and its use.
	tokenMargin = 2 * time.Minute
)

// OAuth gets access tokens for a provider that takes no password. Its Token
// method is what [Server.Token] wants, and may be used by several goroutines or
// programs at once.
type OAuth struct {
	ClientID, ClientSecret string // of an app that the host has registered
	AuthURL, TokenURL      string
	Scopes                 []string
	TokenFile              string
	// RedirectHost is the name by which the provider knows this computer in the
	// app's redirect address: 127.0.0.1 if empty, or localhost.
	RedirectHost string
}

// ErrNotAuthorized means that [OAuth.Authorize] must be run, or run again. It is
// also an [ErrLogin].
var ErrNotAuthorized = fmt.Errorf("%w: umpire is not signed in to the mail provider", ErrLogin)

// String names the provider, so that printing an OAuth shows no secret.
func (o OAuth) String() string { return "OAuth at " + o.TokenURL }

func (o OAuth) config() (*oauth2.Config, error) {
	if o.ClientID == "" || o.TokenFile == "" {
		return nil, fmt.Errorf("%w: OAuth needs a client id and the name of a file in which to keep the token", ErrSettings)
	}
	for _, address := range []string{o.AuthURL, o.TokenURL} {
		if u, err := url.Parse(address); err != nil || u.Scheme != "https" && !isLoopback(u.Hostname()) {
			return nil, fmt.Errorf("%w: the OAuth address %q must begin with https://", ErrSettings, address)
		}
	}
	return &oauth2.Config{
		ClientID: o.ClientID, ClientSecret: o.ClientSecret, Scopes: o.Scopes,
		Endpoint: oauth2.Endpoint{AuthURL: o.AuthURL, TokenURL: o.TokenURL, AuthStyle: oauth2.AuthStyleInParams},
	}, nil
}

// Token returns an access token, refreshing and saving it when it is due.
func (o OAuth) Token(ctx context.Context) (string, error) {
	config, err := o.config()
	if err != nil {
		return "", err
	}
	if token, err := o.load(); err != nil || isFresh(token) {
		return token.AccessToken, err
	}
	token, err := o.renew(ctx, func(ctx context.Context) (*oauth2.Token, error) {
		// Another program may have refreshed it while this one waited for the lock.
		token, err := o.load()
		if err != nil || isFresh(token) {
			return token, err
		}
		return config.TokenSource(ctx, &oauth2.Token{RefreshToken: token.RefreshToken}).Token()
	})
	if err != nil {
		return "", err
	}
	return token.AccessToken, nil
}

func isFresh(token *oauth2.Token) bool {
	return token.AccessToken != "" && time.Until(token.Expiry) > tokenMargin
}

// renew saves the token that request gets. It holds a lock, because a provider
// that rotates refresh tokens may take each only once.
func (o OAuth) renew(ctx context.Context, request func(context.Context) (*oauth2.Token, error)) (*oauth2.Token, error) {
	ctx, cancel := context.WithTimeout(ctx, tokenTimeout)
	defer cancel()
	lock := flock.New(o.TokenFile + ".lock")
	err := private.MkdirAll(filepath.Dir(o.TokenFile))
	if err == nil {
		_, err = lock.TryLockContext(ctx, 20*time.Millisecond)
	}
	if err != nil {
		return nil, o.unwritable(err)
	}
	defer lock.Close()
	token, err := request(ctx)
	if err != nil {
		return nil, o.explain(err)
	}
	if err := o.save(token); err != nil {
		return nil, o.unwritable(err)
	}
	return token, nil
}

func (o OAuth) unwritable(err error) error {
	return fmt.Errorf("%w: the token cannot be saved (%w); choose a token file in a folder that you can write to", ErrSettings, err)
}

// explain gives only the code of a refusal, since the rest may echo the request.
func (o OAuth) explain(err error) error {
	var refused *oauth2.RetrieveError
	switch {
	case errors.Is(err, ErrLogin), errors.Is(err, ErrSettings), errors.Is(err, context.Canceled):
		return err
	case !errors.As(err, &refused):
		return fmt.Errorf("%w: no token came from the provider (%w); check that this computer is online", ErrUnreachable, err)
	case refused.Response.StatusCode >= http.StatusInternalServerError, refused.Response.StatusCode == http.StatusTooManyRequests:
		return fmt.Errorf("%w: the provider cannot give a token just now (%s)", ErrUnreachable, refused.Response.Status)
	case refused.ErrorCode == "invalid_grant":
		return fmt.Errorf("%w any more, as the permission has run out or was withdrawn; run \"umpire signin\" again", ErrNotAuthorized)
	}
	return fmt.Errorf("%w: the provider gave no token (%s); check the OAuth client id and secret", ErrLogin, oneLine(cmp.Or(refused.ErrorCode, refused.Response.Status)))
}

// load never returns a nil token.
func (o OAuth) load() (*oauth2.Token, error) {
	token := new(oauth2.Token)
	data, err := robustio.ReadFile(o.TokenFile)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return token, fmt.Errorf("%w yet; run \"umpire signin\"", ErrNotAuthorized)
	case err != nil:
		return token, fmt.Errorf("%w: the token file cannot be read (%w)", ErrSettings, err)
	case json.Unmarshal(data, token) != nil || token.RefreshToken == "":
		return new(oauth2.Token), fmt.Errorf("%w, as %s is damaged; run \"umpire signin\" again", ErrNotAuthorized, o.TokenFile)
	}
	return token, nil
}

// save replaces the file in one step, so that a crash cannot lose the sign-in.
// On Windows that step and a read can each fail while the other lasts, so both are retried.
func (o OAuth) save(token *oauth2.Token) error {
	data, err := json.Marshal(token)
	if err != nil {
		return err
	}
	return private.WriteFile(o.TokenFile, data)
}
