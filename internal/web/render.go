package web

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"umpire/internal/delivery"
	"umpire/internal/referee"
	"umpire/internal/season"
	"umpire/internal/spelling"
	"umpire/templates"
)

//go:embed pages/*.html static
var files embed.FS

// A frame is what the layout needs, around a page's own data.
type frame struct {
	Title     string
	Anonymous bool
	// Game is set on a game's pages, and Tab then names the one in view.
	Game *game
	Tab  string
	Page any
}

// parsePages parses each page together with the files that begin with "_".
func (d *Desk) parsePages() (map[string]*template.Template, error) {
	shared, err := template.New("").Funcs(template.FuncMap{
		"at": d.at, "when": when, "span": span, "plural": spelling.Count, "digits": season.Digits,
		"list":    func(names []string) string { return spelling.List(names, "and") },
		"percent": func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
		"asReceipt": func(r *referee.Receipt, queued bool) delivery.Receipt {
			return delivery.Receipt{Receipt: *r, Queued: queued}
		},
		"canEdit": func() bool { return d.options.Setup != nil },
		"inc":     func(n int) int { return n + 1 },
		// templates.HTML escapes all text, and lets no markup through.
		"markdown": func(body templates.Markdown) template.HTML { return template.HTML(templates.HTML(body)) },
	}).ParseFS(files, "pages/_*.html")
	if err != nil {
		return nil, err
	}
	names, err := fs.Glob(files, "pages/[a-z]*.html")
	if err != nil {
		return nil, err
	}
	pages := map[string]*template.Template{}
	for _, name := range names {
		page, err := template.Must(shared.Clone()).ParseFS(files, name)
		if err != nil {
			return nil, err
		}
		pages[strings.TrimSuffix(path.Base(name), ".html")] = page
	}
	return pages, nil
}

func (d *Desk) render(w http.ResponseWriter, code int, page string, f frame) {
	var out bytes.Buffer
	pages, err := d.pages()
	if err == nil {
		err = pages[page].ExecuteTemplate(&out, "layout", f)
	}
	if err != nil {
		d.options.Log.Error("a page of the desk cannot be shown", "page", page, "problem", err)
		http.Error(w, "This page cannot be shown. The log says why.", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(code)
	_, _ = out.WriteTo(w) // the browser has gone
}

// at returns the path of a page.
func (d *Desk) at(parts ...any) string {
	escaped := make([]string, len(parts))
	for i, part := range parts {
		escaped[i] = url.PathEscape(fmt.Sprint(part))
	}
	return d.public.EscapedPath() + "/" + strings.Join(escaped, "/")
}

func when(t time.Time, zone *time.Location) string { return t.In(zone).Format("Mon 2 Jan, 15:04 MST") }

// span words a length of time in its two largest units, as desk.js does.
func span(length time.Duration) string {
	switch minutes := int(length.Minutes()); {
	case minutes < 1:
		return "under a minute"
	case minutes < 60:
		return fmt.Sprintf("%d min", minutes)
	case minutes < 48*60:
		return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
	default:
		return fmt.Sprintf("%d days %d h", minutes/(24*60), minutes/60%24)
	}
}
