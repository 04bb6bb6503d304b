package web

import (
	"context"
	"encoding/json"
	"errors"
	"mime"
	"net/http"
	"slices"
	"time"

	"umpire/internal/config"
	"umpire/internal/export"
	"umpire/internal/moderator"
	"umpire/internal/referee"
	"umpire/internal/spelling"
	"umpire/internal/view"
	"umpire/templates"
)

// A game is what every page knows of one. Its status is the public one.
type game struct {
	view.Status
	Config *config.Game
	Now    time.Time
	// Notes are the unread letters to a host who gets no mail. They may hold secrets.
	Notes []view.Letter
}

func loadGame(ctx context.Context, m *moderator.Moderator, id string) (game, error) {
	status, err := m.View.Status(ctx, id, false)
	g := game{Status: status, Config: m.Config().Game(id), Now: m.Now()}
	switch {
	case err != nil:
	case g.Config == nil:
		err = errNoPage // it has just left games.yaml
	case m.Config().Mail == nil || len(g.Config.Hosts) == 0:
		g.Notes, err = m.View.Outbox(ctx, id, host)
		g.Notes = slices.DeleteFunc(g.Notes, func(l view.Letter) bool { return l.Sent || l.To != "" })
	}
	return g, err
}

// Playing reports whether the game is under way.
func (g game) Playing() bool { return g.Started && !g.Over }

// Due is when the phase ends or the game starts, or zero if no clock runs.
func (g game) Due() time.Time {
	switch {
	case !g.Started:
		return g.Start
	case g.Over || g.Paused || g.Deadline == nil:
		return time.Time{}
	}
	return *g.Deadline
}

// Left is the time until Due.
func (g game) Left() time.Duration { return g.Due().Sub(g.Now).Truncate(time.Second) }

// A need is something that waits for the host, and the tab on which to see to it.
type need struct{ Text, Tab string }

// Needs lists all that waits for the host.
func (g game) Needs() (needs []need) {
	add := func(wanted bool, text, tab string) {
		if wanted {
			needs = append(needs, need{text, tab})
		}
	}
	add(g.Locked, "An undo has closed the phase to players: mend it, then end or reopen it", "commands")
	add(g.WaitsForHost && !g.Locked, "The phase waits for you to end it", "")
	add(!g.Started && g.Left() <= 0, "The game waits for you to start it", "")
	add(g.Queued > 0, spelling.Count(g.Queued, "message waits", "messages wait")+" to be played", "")
	add(g.PostsToPaste > 0, spelling.Count(g.PostsToPaste, "post", "posts")+" to paste", "posts")
	add(g.PMsToPaste > 0, spelling.Count(g.PMsToPaste, "private message", "private messages")+" to paste", "messages")
	add(len(g.Notes) > 0, spelling.Count(len(g.Notes), "note", "notes")+" for you", "messages")
	add(len(g.Held) > 0, spelling.Count(len(g.Held), "mail is", "mails are")+" held", "")
	for _, warning := range g.Warnings {
		needs = append(needs, need{Text: warning})
	}
	return needs
}

// A request is a request for one of a game's pages.
type request struct {
	desk *Desk
	m    *moderator.Moderator
	w    http.ResponseWriter
	r    *http.Request
	game game
}

func (d *Desk) withGame(serve func(*request) error) http.Handler {
	return d.withGames(func(w http.ResponseWriter, r *http.Request, m *moderator.Moderator) error {
		g, err := loadGame(r.Context(), m, r.PathValue("game"))
		if err != nil {
			return err
		}
		v := &request{d, m, w, r, g}
		if err = serve(v); errors.Is(err, view.ErrSealed) {
			v.showAs(http.StatusForbidden, "sealed", "Sealed", nil)
			return nil
		}
		return err
	})
}

func (v *request) ctx() context.Context { return v.r.Context() }
func (v *request) id() string           { return v.game.Game }

func (v *request) show(page, title string, data any) error {
	v.showAs(http.StatusOK, page, title, data)
	return nil
}

func (v *request) showAs(code int, page, title string, data any) {
	v.desk.render(v.w, code, page, frame{Title: title, Game: &v.game, Tab: page, Page: data})
}

type overviewPage struct {
	// Post is the oldest that waits to be pasted, if any does.
	Post *post
	// Standing is in the forum's markup, for a host who is asked for a vote count.
	Standing []string
	Doubts   doubts
	// Rulings are the game's own commands, when it is the host's turn.
	Rulings []referee.HelpLine
}

func (v *request) overview() (err error) {
	page := overviewPage{Standing: templates.Post(v.game.Standing, v.game.Config.Forum)}
	if page.Doubts, err = v.doubts(); err != nil {
		return err
	}
	if v.game.HostsTurn {
		help, err := v.m.View.HostHelp(v.ctx(), v.id())
		if err != nil {
			return err
		}
		page.Rulings = help.Game
	}
	if v.game.PostsToPaste > 0 {
		posts, err := v.m.View.Posts(v.ctx(), v.id(), "")
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(posts, func(p view.Post) bool { return p.NeedsPasting() }); i >= 0 {
			page.Post = &post{Post: posts[i], Game: &v.game}
		}
	}
	return v.show("overview", "Overview", page)
}

func (v *request) commands() error {
	help, err := v.m.View.HostHelp(v.ctx(), v.id())
	if err != nil {
		return err
	}
	return v.show("commands", "Commands", help)
}

func (v *request) picture() error {
	if !v.game.HasPicture {
		return view.ErrNoPicture
	}
	png, err := v.m.View.Picture(v.ctx(), v.id(), false)
	if err != nil {
		return err
	}
	return v.send("image/png", png)
}

func (v *request) record() error {
	record, err := v.m.View.Record(v.ctx(), v.id())
	if err != nil {
		return err
	}
	data, err := json.Marshal(record)
	if err != nil {
		return err
	}
	return v.download(v.id()+"-record.json", "application/json", data)
}

func (v *request) export() error {
	page, err := export.Page(v.ctx(), v.m, v.id())
	if err != nil {
		return err
	}
	return v.download(v.id()+".html", "text/html; charset=utf-8", page)
}

func (v *request) forget() error {
	if v.r.PostFormValue("sure") == "" {
		return v.show("forget", "Forget the players", nil)
	}
	if err := v.m.Forget(v.ctx(), v.id()); errors.Is(err, moderator.ErrUnsent) {
		v.showAs(http.StatusConflict, "done", "Not yet", donePage{Note: spelling.Sentence(err)})
		return nil
	} else if err != nil {
		return err
	}
	return v.show("done", "Forgotten", donePage{Note: moderator.Forgotten(v.m.Config().Path)})
}

func (v *request) download(name, kind string, data []byte) error {
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return v.send(kind, data)
}

func (v *request) send(kind string, data []byte) error {
	v.w.Header().Set("Content-Type", kind)
	_, _ = v.w.Write(data) // the browser has gone
	return nil
}
