package board

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"umpire/internal/connector"
	"umpire/internal/private"
)

// A session is what outlasts a restart. Boards ask for a CAPTCHA after three wrong
// passwords from anyone, but let a session that is open live on.
type session struct {
	// For is the site and the name that the rest is for.
	For     string            `json:"for"`
	Cookies map[string]string `json:"cookies"`
	// Refused is a digest of the password that the board would not take.
	Refused string `json:"refused,omitempty"`
	// Stopped is why no request is made before Until.
	Stopped string    `json:"stopped,omitempty"`
	Until   time.Time `json:"until,omitzero"`
	// Clocks are the flood limits' for posts, and for private messages.
	Clocks [2]floodClock `json:"clocks"`

	saved string
}

type floodClock struct {
	Next time.Time `json:"next,omitzero"`
	// Learnt is the interval, if the board has shown it to be longer than was thought.
	Learnt time.Duration `json:"learnt,omitempty"`
}

func (a *account) sessionPath() string { return filepath.Join(a.login.Folder, "session.json") }

// loadSession reads the file each time, as a check in another process may have changed it.
func (a *account) loadSession() error {
	data, err := os.ReadFile(a.sessionPath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return needsHost(connector.NotThisAccount, "the account's session cannot be read: %w", err)
	}
	s, owner := &session{saved: string(data)}, a.login.URL+" "+a.login.Username
	if json.Unmarshal(data, s) != nil || s.For != owner || s.Cookies == nil {
		s = &session{For: owner, Cookies: map[string]string{}}
	}
	a.session = s
	return nil
}

func (a *account) saveSession() error {
	data, err := json.Marshal(a.session)
	if err != nil || string(data) == a.session.saved {
		return err
	}
	if err = private.MkdirAll(a.login.Folder); err == nil {
		err = private.WriteFile(a.sessionPath(), data)
	}
	if err != nil {
		return needsHost(connector.NotThisAccount, "the account's session cannot be saved: %w", err)
	}
	a.session.saved = string(data)
	return nil
}

// stop leaves the board alone for an hour.
func (a *account) stop(why string) error {
	a.session.Stopped, a.session.Until = why, time.Now().Add(time.Hour)
	return errors.Join(needsHost(connector.NotThisAccount, "%s", why), a.saveSession())
}

// forgive lets a host who has mended something try again at once.
func (a *account) forgive() error {
	if err := a.loadSession(); err != nil {
		return err
	}
	a.session.Refused, a.session.Until = "", time.Time{}
	return a.saveSession()
}

const (
	wantsCaptcha  = "the board asks for a CAPTCHA, which umpire does not get round; log in once as umpire's account in a browser, then run “umpire check --venues”"
	wrongPassword = "the board refused the login, and umpire will not repeat it by itself; correct the username or the password, then check again on the desk or with “umpire check --venues”"
)

// logIn never sends a refused password again, which would lead to a lock-out.
func (a *account) logIn(ctx context.Context) error {
	password, err := a.login.Secret()
	if err != nil {
		return needsHost(connector.NotThisAccount, "%w", err)
	}
	digest := fmt.Sprintf("%.8x", sha256.Sum256([]byte(a.session.For+password)))
	if a.session.Refused == digest {
		return needsHost(connector.NotThisAccount, wrongPassword)
	}
	t := a.software.traits()
	form, err := a.browse(ctx, t.loginForm)
	switch {
	case err != nil:
		return err
	case !form.has("input[name=password]"):
		return a.stop(fmt.Sprintf("umpire finds no login form of %s at that url; check the url and the kind, or ask the admins whether programs are kept out", t.forum))
	case form.has(t.captcha):
		return a.stop(wantsCaptcha)
	}
	answer, err := a.software.logIn(ctx, a, form, password)
	if err != nil {
		return err
	}
	if answer.has(t.captcha) {
		a.session.Refused = digest
		return a.stop(wantsCaptcha)
	} else if a.ownID() == "" {
		a.session.Refused = digest
		return errors.Join(needsHost(connector.NotThisAccount, wrongPassword), a.saveSession())
	}
	return nil
}
