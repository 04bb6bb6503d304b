// Package export writes a finished game as one web page, for the post-mortem.
// The page needs no other file, runs no script, and holds no address or key.
package export

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"time"

	"umpire/engine"
	"umpire/internal/journal"
	"umpire/internal/moderator"
	"umpire/internal/record"
	"umpire/internal/spelling"
	"umpire/internal/view"
	"umpire/templates"
)

// Warning is for the host to read before the page is shared.
const Warning = "This page shows every order, secret and private message of the game, including those that its rules never publish. " +
	"Addresses and keys are left out, but names and signatures are not: read it before you share it."

//go:embed page.html
var pageText string

// A game is all that the page is made from.
type game struct {
	record.Record
	Zone     *time.Location
	steps    []journal.Step
	posts    []view.Post
	letters  []view.Letter
	pictures map[int][]byte // by post
	roles    []engine.Role
}

// Page returns the page of a game, or [view.ErrNotOver].
func Page(ctx context.Context, m *moderator.Moderator, id string) ([]byte, error) {
	g, err := load(ctx, m, id)
	if err != nil {
		return nil, err
	}
	rounds, err := g.rounds()
	if err != nil {
		return nil, err
	}
	layout, err := template.New("page").Funcs(g.funcs()).Parse(pageText)
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = layout.Execute(&page, struct {
		*game
		Rounds []*round
	}{g, rounds})
	if err != nil {
		return nil, err
	}
	return newRedactor(g.letters).page(page.Bytes()), nil
}

func load(ctx context.Context, m *moderator.Moderator, id string) (g *game, err error) {
	g = &game{pictures: map[int][]byte{}}
	if g.Record, err = m.View.Record(ctx, id); err != nil {
		return nil, err
	}
	if listed := m.Config().Game(id); listed != nil {
		g.roles = listed.Roles()
	}
	if g.Zone, err = time.LoadLocation(g.Setup.Zone); err != nil {
		return nil, fmt.Errorf("the game's time zone: %w", err)
	}
	if g.steps, err = m.View.History(ctx, id); err != nil {
		return nil, err
	}
	if g.letters, err = m.View.Outbox(ctx, id, ""); err != nil {
		return nil, err
	}
	if g.posts, err = m.View.Posts(ctx, id, templates.PlainText); err != nil {
		return nil, err
	}
	for _, post := range g.posts {
		if post.Picture == 0 {
			continue
		}
		if g.pictures[post.N], err = m.View.PostPicture(ctx, id, post.N); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (g *game) funcs() template.FuncMap {
	return template.FuncMap{
		"list": func(names []string) string { return spelling.List(names, "and") },
		"time": func(at time.Time) string { return at.In(g.Zone).Format("2 Jan, 15:04") },
		"date": func(at time.Time) string { return at.In(g.Zone).Format("2 January 2006") },
		// templates.HTML escapes all text.
		"markdown": func(body templates.Markdown) template.HTML { return template.HTML(templates.HTML(body)) },
		"picture": func(post int) template.URL {
			if len(g.pictures[post]) == 0 {
				return ""
			}
			return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(g.pictures[post]))
		},
	}
}
