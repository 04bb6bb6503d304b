package web

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"umpire/internal/private"
)

// A link and a session are each a time of expiry, signed with the key in the
// data folder. So both outlast a restart, another process can make a link, and
// a link that is left in a service's log soon opens nothing. A session also has
// an id, which stays as its cookie is renewed, and is listed when it logs out.
const (
	linkLife    = 24 * time.Hour
	sessionLife = 60 * 24 * time.Hour
)

type purpose string

const (
	forLink    purpose = "link"
	forSession purpose = "session"
)

type key []byte

func keyPath(dir string) string { return filepath.Join(dir, "desk.key") }

const shortestKey = 26

// readKey reads the key afresh, so that a new one takes effect at once.
func readKey(dir string) (key, error) {
	data, err := os.ReadFile(keyPath(dir))
	if err == nil && len(data) < shortestKey {
		err = fmt.Errorf("%s is cut short: %w", keyPath(dir), fs.ErrNotExist)
	}
	return data, err
}

func ensureKey(dir string) error {
	_, err := readKey(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return LogOutAll(dir)
	}
	return err
}

// LogOutAll ends every session and voids every link of a data folder's desk.
func LogOutAll(dir string) error {
	if err := private.MkdirAll(dir); err != nil {
		return err
	}
	return os.WriteFile(keyPath(dir), []byte(rand.Text()+rand.Text()), 0o600)
}

// LoginLink returns a link, good for a day, to the desk of a data folder that
// is served at base.
func LoginLink(dir, base string) (string, error) {
	k, err := readKey(dir)
	if err != nil {
		return "", err
	}
	return base + "/login?key=" + k.token(forLink, time.Now().Add(linkLife)), nil
}

func (k key) sign(text string) string {
	mac := hmac.New(sha256.New, k)
	mac.Write([]byte(text))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:18])
}

func (k key) token(p purpose, expires time.Time) string {
	stamp := strconv.FormatInt(expires.Unix(), 36)
	// The last letter keeps a terminal from taking a closing "-" for punctuation.
	return stamp + "." + k.sign(string(p)+" "+stamp) + "u"
}

func (k key) accepts(p purpose, token string) bool {
	stamp, _, _ := strings.Cut(token, ".")
	seconds, err := strconv.ParseInt(stamp, 36, 64)
	expires := time.Unix(seconds, 0)
	return err == nil && time.Now().Before(expires) && hmac.Equal([]byte(token), []byte(k.token(p, expires)))
}

// cookieName differs from desk to desk, since cookies do not tell ports apart.
func (k key) cookieName() string { return "umpire-" + k.sign("cookie")[:6] }

func (d *Desk) sessionCookie(r *http.Request, k key, id string) *http.Cookie {
	return &http.Cookie{
		Name: k.cookieName(), Value: k.token(forSession+purpose(id), time.Now().Add(sessionLife)) + "~" + id,
		Path: d.at(), MaxAge: int(sessionLife.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: d.public.Scheme == "https" && (r.Host == d.public.Host || r.Header.Get("X-Forwarded-Proto") == "https"),
	}
}

func (d *Desk) login(w http.ResponseWriter, r *http.Request) error {
	if k, err := readKey(d.options.Dir); err == nil && k.accepts(forLink, r.URL.Query().Get("key")) {
		http.SetCookie(w, d.sessionCookie(r, k, rand.Text()))
	}
	return d.redirect(w, r) // an old link still serves a browser that is logged in
}

func (d *Desk) logout(w http.ResponseWriter, r *http.Request) error {
	k, err := readKey(d.options.Dir)
	if err != nil {
		return err
	}
	id, _ := d.sessionOf(r, k)
	list, err := os.OpenFile(loggedOutPath(d.options.Dir), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	if _, err = list.WriteString("~" + id + "\n"); errors.Join(err, list.Close()) != nil {
		return fmt.Errorf("the log-out could not be written to %s; run “umpire desk --log-out-all”", list.Name())
	}
	cookie := d.sessionCookie(r, k, id)
	cookie.Value, cookie.MaxAge = "", -1
	http.SetCookie(w, cookie)
	return d.redirect(w, r)
}

func loggedOutPath(dir string) string { return filepath.Join(dir, "desk.logged-out") }

// sessionOf returns the id of a request's session, and whether that is good.
func (d *Desk) sessionOf(r *http.Request, k key) (id string, ok bool) {
	cookie, err := r.Cookie(k.cookieName())
	if err != nil {
		return "", false
	}
	token, id, _ := strings.Cut(cookie.Value, "~")
	ended, err := os.ReadFile(loggedOutPath(d.options.Dir))
	return id, (err == nil || errors.Is(err, fs.ErrNotExist)) && k.accepts(forSession+purpose(id), token) && !strings.Contains(string(ended), "~"+id+"\n")
}

func (d *Desk) requireLogin(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if k, err := readKey(d.options.Dir); err == nil {
			if id, ok := d.sessionOf(r, k); ok {
				http.SetCookie(w, d.sessionCookie(r, k, id))
				next.ServeHTTP(w, r)
				return
			}
		}
		d.render(w, http.StatusUnauthorized, "login", frame{Title: "Log in", Anonymous: true})
	})
}
