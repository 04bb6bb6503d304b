// Package web is the host's desk: pages from which to follow and steer games.
// It knows no one game, and changes games only through the moderator and games.yaml.
//
// What always holds:
//   - Without a login, nothing is served that names a game or a player.
//   - No GET changes anything.
//   - A command or a paste is rehearsed and shown before it is applied, and
//     is applied once however often its button is pressed.
//   - A secret is folded, or on a page that the host has asked for by name.
package web

import (
	"cmp"
	"context"
	"errors"
	"html/template"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"umpire/internal/config"
	"umpire/internal/gamestate"
	"umpire/internal/moderator"
	"umpire/internal/spelling"
	"umpire/internal/view"
)

// Options describe a desk.
type Options struct {
	// Dir is the data folder, where the login key is kept.
	Dir     string
	Address config.Desk
	Log     *slog.Logger
	// Setup is nil if games cannot be created from the desk.
	Setup *Setup
}

// A Desk serves the host's pages. Until [Desk.Attach] it offers only the set-up.
type Desk struct {
	options Options
	// public is the address behind a proxy. It is empty if there is none.
	public url.URL
	// pages are parsed at the first visit.
	pages     func() (map[string]*template.Template, error)
	handler   http.Handler
	moderator atomic.Pointer[moderator.Moderator]
	signIn    atomic.Pointer[signIn]
	shown     shownPages
}

// New returns a desk, and makes its login key if the data folder has none.
func New(options Options) (*Desk, error) {
	public, err := url.Parse(options.Address.URL)
	if err != nil {
		return nil, err
	}
	if err := ensureKey(options.Dir); err != nil {
		return nil, err
	}
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	d := &Desk{options: options, public: *public}
	d.pages = sync.OnceValues(d.parsePages)
	d.handler, err = d.guard(d.routes())
	return d, err
}

// Attach gives the desk its games.
func (d *Desk) Attach(m *moderator.Moderator) { d.moderator.Store(m) }

func (d *Desk) ServeHTTP(w http.ResponseWriter, r *http.Request) { d.handler.ServeHTTP(w, r) }

// Serve answers on a listener until ctx ends.
func (d *Desk) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: d, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 5 * time.Minute, IdleTimeout: 2 * time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
		ErrorLog:    slog.NewLogLogger(d.options.Log.Handler(), slog.LevelWarn),
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	defer func() { d.signIn.Load().abandon() }()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (d *Desk) routes() http.Handler {
	private := http.NewServeMux()
	private.Handle("/", d.handle(func(http.ResponseWriter, *http.Request) error { return errNoPage }))
	private.Handle("GET /{$}", d.withGames(d.home))
	private.Handle("GET /seasons/{season}", d.withGames(d.season))
	private.Handle("GET /mail", d.withGames(d.mail))
	private.Handle("POST /alerts/{n}/dismiss", d.withGames(d.dismiss))
	private.Handle("POST /signin", d.withGames(d.signInAgain))
	private.Handle("POST /logout", d.handle(d.logout))
	d.routeSetup(private)
	for pattern, page := range map[string]func(*request) error{
		"GET /games/{game}":                    (*request).overview,
		"GET /games/{game}/posts":              (*request).posts,
		"GET /games/{game}/posts/{n}/map.png":  (*request).postPicture,
		"POST /games/{game}/posts/{n}/mark":    (*request).markPost,
		"GET /games/{game}/messages":           (*request).messages,
		"POST /games/{game}/messages/{n}/mark": (*request).markMessage,
		"GET /games/{game}/commands":           (*request).commands,
		"POST /games/{game}/enter":             (*request).enter,
		"POST /games/{game}/answer":            (*request).answer,
		"GET /games/{game}/phase":              (*request).phase,
		"POST /games/{game}/takeback":          (*request).takeBack,
		"POST /games/{game}/next":              (*request).next,
		"GET /games/{game}/secrets":            (*request).secrets,
		"GET /games/{game}/history":            (*request).history,
		"GET /games/{game}/map.png":            (*request).picture,
		"GET /games/{game}/export.html":        (*request).export,
		"GET /games/{game}/record.json":        (*request).record,
		"GET /games/{game}/settings":           (*request).settings,
		"POST /games/{game}/settings":          (*request).settings,
		"GET /games/{game}/venue":              (*request).venue,
		"POST /games/{game}/venue":             (*request).venue,
		"POST /games/{game}/copy":              (*request).copyGame,
		"POST /games/{game}/delete":            (*request).deleteGame,
		"POST /games/{game}/forget":            (*request).forget,
	} {
		private.Handle(pattern, d.withGame(page))
	}

	open := http.NewServeMux()
	open.Handle("/", d.requireLogin(d.redirectPosts(private)))
	open.Handle("GET /static/{file}", http.FileServerFS(files))
	open.Handle("GET /login", d.handle(d.login))
	open.HandleFunc("GET /healthz", d.healthz)
	open.HandleFunc("GET /metrics", d.metrics)
	return open
}

var errNoPage = errors.New("there is no such page")

// handle shows a handler's error as a page.
func (d *Desk) handle(serve func(http.ResponseWriter, *http.Request) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := serve(w, r)
		if err == nil {
			return
		}
		code := http.StatusInternalServerError
		if isAny(err, errNoPage, gamestate.ErrUnknown, view.ErrNoPicture, view.ErrNotOver) {
			code = http.StatusNotFound
		} else if isAny(err, errBadForm) {
			code = http.StatusBadRequest
		}
		d.render(w, code, "problem", frame{Title: "That did not work", Page: spelling.Sentence(err)})
	})
}

func isAny(err error, targets ...error) bool {
	for _, target := range targets {
		if errors.Is(err, target) {
			return true
		}
	}
	return false
}

// withGames leads to the set-up for as long as there are no games.
func (d *Desk) withGames(serve func(http.ResponseWriter, *http.Request, *moderator.Moderator) error) http.Handler {
	return d.handle(func(w http.ResponseWriter, r *http.Request) error {
		if m := d.moderator.Load(); m != nil {
			return serve(w, r, m)
		}
		return d.redirect(w, r, "setup")
	})
}

func (d *Desk) redirect(w http.ResponseWriter, r *http.Request, parts ...any) error {
	http.Redirect(w, r, d.at(parts...), http.StatusSeeOther)
	return nil
}
