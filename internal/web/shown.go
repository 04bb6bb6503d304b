package web

import (
	"bytes"
	"crypto/rand"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
)

// A browser cannot go back to the page that answered a POST. So such a page is kept,
// and the browser is sent to fetch it. Once another form has been sent the page is
// out of date, and its address leads to the game or to the home page.

type shownPages struct {
	mu    sync.Mutex
	pages []*shownPage
}

// A shownPage is an answer that has been written and not sent.
type shownPage struct {
	bytes.Buffer
	header http.Header
	code   int

	token   string
	fetched bool
}

func (p *shownPage) Header() http.Header  { return p.header }
func (p *shownPage) WriteHeader(code int) { p.code = code }

func (p *shownPage) send(w http.ResponseWriter) {
	maps.Copy(w.Header(), p.header)
	w.WriteHeader(p.code)
	_, _ = w.Write(p.Bytes()) // the browser has gone
}

func (d *Desk) redirectPosts(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			if page := d.shown.fetch(r.URL.Query().Get("shown")); page != nil {
				page.send(w)
			} else {
				next.ServeHTTP(w, r)
			}
			return
		}
		d.shown.dropFetched()
		page := &shownPage{header: http.Header{}, code: http.StatusOK, token: rand.Text()}
		if next.ServeHTTP(page, r); !strings.HasPrefix(page.header.Get("Content-Type"), "text/html") {
			page.send(w)
			return
		}
		d.shown.add(page)
		address := d.at()
		if parts := strings.Split(r.URL.Path, "/"); len(parts) > 2 && parts[1] == "games" {
			address = d.at("games", parts[2])
		}
		http.Redirect(w, r, address+"?shown="+page.token, http.StatusSeeOther)
	})
}

func (s *shownPages) add(page *shownPage) {
	const most = 8
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages = append(slices.Delete(s.pages, 0, max(0, len(s.pages)+1-most)), page)
}

func (s *shownPages) fetch(token string) *shownPage {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, page := range s.pages {
		if page.token == token {
			page.fetched = true
			return page
		}
	}
	return nil
}

func (s *shownPages) dropFetched() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages = slices.DeleteFunc(s.pages, func(page *shownPage) bool { return page.fetched })
}
