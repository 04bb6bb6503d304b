// Package standin is a small phpBB or MyBB on loopback, for tests. Its pages have
// the shape of the stock themes', and it does what real boards were seen to do.
package standin

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"umpire/templates"
)

// Every member has this password, and the first is umpire.
const (
	Password = "secret-pass"
	Umpire   = "Umpire"
)

const perPage = 10

// Settings can be changed at any time.
type Settings struct {
	// Flood is the least time between two posts or messages.
	Flood time.Duration
	// Folder is how many messages an inbox holds, or 0 for any number.
	Folder int
	// Queued are the members whose posts wait for a moderator.
	Queued             []string
	Locked, Down, Wall bool
	// CutOff hangs up on this many posts or messages, after taking them.
	CutOff int
}

// A Message is a post, or a private message.
type Message struct {
	ID                    int
	From, To              string
	Thread                string
	Subject, Text         string
	Time, Edited          time.Time
	Hidden, Held, Picture bool
}

// A Board is safe for concurrent use.
type Board struct {
	*httptest.Server
	kind  templates.Forum
	now   func() time.Time
	names []string

	mu       sync.Mutex
	settings Settings
	messages []*Message
	lastID   int
	lastSent map[string]time.Time
	sessions map[string]string
	// Counts are only ever added to.
	counts Counts
}

// Counts are what a board's admins would notice.
type Counts struct{ Requests, Logins, WrongPasswords, TooSoon int }

// Start returns a board that has these members besides umpire, and goes by a clock. Every thread exists.
func Start(kind templates.Forum, now func() time.Time, names ...string) *Board {
	b := &Board{kind: kind, now: now, lastID: 1, names: append([]string{Umpire}, names...), lastSent: map[string]time.Time{}, sessions: map[string]string{}}
	b.Server = httptest.NewServer(http.HandlerFunc(b.serve))
	return b
}

func (b *Board) locked(work func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	work()
}

// Set changes the settings.
func (b *Board) Set(settings Settings) { b.locked(func() { b.settings = settings }) }

// Counts returns them so far.
func (b *Board) Counts() (counts Counts) {
	b.locked(func() { counts = b.counts })
	return counts
}

// EndSessions logs everyone out.
func (b *Board) EndSessions() { b.locked(func() { clear(b.sessions) }) }

// ID returns a member's. The boards keep 1 for guests.
func (b *Board) ID(name string) string {
	return strconv.Itoa(2 + slices.IndexFunc(b.names, func(own string) bool { return strings.EqualFold(own, name) }))
}

func (b *Board) name(id string) string {
	if n, _ := strconv.Atoi(id); n >= 2 && n-2 < len(b.names) {
		return b.names[n-2]
	}
	return ""
}

// Post has a member reply in a thread, and returns the post's id.
func (b *Board) Post(from, thread, text string) (id int) {
	b.locked(func() { id = b.add(Message{From: from, Thread: thread, Text: text}).ID })
	return id
}

// Write has a member send umpire a private message.
func (b *Board) Write(from, text string) {
	b.locked(func() { b.add(Message{From: from, To: Umpire, Subject: "Re: the game", Text: text}) })
}

// Change edits, approves or, by clearing its thread, deletes a post.
func (b *Board) Change(id int, change func(*Message)) {
	b.locked(func() { change(b.where(func(m *Message) bool { return m.ID == id })[0]) })
}

// FromUmpire returns what umpire has written to a member, or in a thread.
func (b *Board) FromUmpire(toOrThread string) (all []Message) {
	b.locked(func() {
		for _, m := range b.where(func(m *Message) bool { return m.From == Umpire && m.To+m.Thread == toOrThread }) {
			all = append(all, *m)
		}
	})
	return all
}

func (b *Board) where(test func(*Message) bool) []*Message {
	return slices.DeleteFunc(slices.Clone(b.messages), func(m *Message) bool { return !test(m) })
}

func (b *Board) inbox(name string) []*Message {
	return b.where(func(m *Message) bool { return m.To == name && !m.Held })
}

func (b *Board) isFull(name string) bool {
	return b.settings.Folder > 0 && len(b.inbox(name)) >= b.settings.Folder
}

func (b *Board) add(m Message) *Message {
	m.Time, m.Hidden, m.Held = b.now(), m.Thread != "" && slices.Contains(b.settings.Queued, m.From), m.To != "" && b.isFull(m.To)
	if posts := b.where(func(p *Message) bool { return p.Thread == m.Thread }); b.kind == templates.MyBB && m.Thread != "" && len(posts) > 0 {
		if last := posts[len(posts)-1]; last.From == m.From && m.Time.Sub(last.Time) < time.Hour {
			last.Text, last.Edited, last.Picture = last.Text+"\n[hr]\n"+m.Text, m.Time, last.Picture || m.Picture
			return last
		}
	}
	b.lastID++
	m.ID, b.messages = b.lastID, append(b.messages, &m)
	return &m
}

// A visit is one request, and the page that answers it.
type visit struct {
	*Board
	w      http.ResponseWriter
	r      *http.Request
	member string
	status int
	page   strings.Builder
}

func (v *visit) write(format string, args ...any) { fmt.Fprintf(&v.page, format, args...) }

func (v *visit) is(key, value string) bool { return v.r.FormValue(key) == value }

func (v *visit) number(key string) int {
	n, _ := strconv.Atoi(v.r.FormValue(key))
	return n
}

func (b *Board) serve(w http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.counts.Requests++
	w.Header().Set("Date", b.now().UTC().Format(http.TimeFormat))
	v := &visit{Board: b, w: w, r: r, status: http.StatusOK}
	for _, cookie := range r.Cookies() {
		if member := b.sessions[cookie.Value]; member != "" {
			v.member = member
		}
	}
	switch {
	case b.settings.Down:
		v.status = http.StatusBadGateway
	case b.settings.Wall || !strings.Contains(r.UserAgent(), "umpire"):
		v.status = http.StatusForbidden
		v.write("<title>One moment</title><p>Checking your browser.")
	case b.kind == templates.PhpBB:
		v.phpBB()
	default:
		v.myBB()
	}
	w.WriteHeader(v.status)
	_, _ = w.Write([]byte(v.page.String())) // the client may have gone
}

// logIn returns a new session's token, or "".
func (v *visit) logIn() string {
	name := v.r.FormValue("username")
	if v.counts.Logins++; !v.is("password", Password) || v.name(v.ID(name)) == "" || v.counts.WrongPasswords >= 3 {
		v.counts.WrongPasswords++
		return ""
	}
	token := fmt.Sprintf("%s_session%d", v.ID(name), v.counts.Logins)
	v.sessions[token] = name
	return token
}

// take adds what a form holds, unless it is too soon on one of the flood limit's clocks. Then it returns by how much.
func (v *visit) take(m Message, clock string) time.Duration {
	if wait := time.Until(v.lastSent[v.member+clock].Add(v.settings.Flood)); wait > 0 {
		v.counts.TooSoon++
		return wait
	}
	v.lastSent[v.member+clock] = time.Now()
	m.From, m.Subject, m.Text = v.member, v.r.FormValue("subject"), v.r.FormValue("message")
	m.Picture = v.r.MultipartForm != nil && len(v.r.MultipartForm.File) > 0 && (v.kind != templates.MyBB || !v.is("submit", ""))
	if v.add(m); v.settings.CutOff > 0 {
		v.settings.CutOff--
		panic(http.ErrAbortHandler)
	}
	return 0
}

// visible returns a thread's posts. Each thread begins with an old one.
func (v *visit) visible(thread string) []*Message {
	first := &Message{ID: 1, From: v.names[1], Text: "Welcome.", Time: time.Date(2020, 1, 2, 3, 4, 0, 0, time.UTC)}
	return append([]*Message{first}, v.where(func(m *Message) bool { return m.Thread == thread && !m.Hidden })...)
}

// threads returns those with posts, the one with the newest first.
func (v *visit) threads() (ids []string) {
	for _, m := range slices.Backward(v.messages) {
		if m.Thread != "" && !slices.Contains(ids, m.Thread) {
			ids = append(ids, m.Thread)
		}
	}
	return ids[:min(len(ids), 2*perPage)]
}

// pageOf returns a page of messages, from 0, and whether one follows.
func pageOf(all []*Message, n int) (page []*Message, more bool) {
	return all[min(len(all), n*perPage):min(len(all), (n+1)*perPage)], len(all) > (n+1)*perPage
}

func newestFirst(messages []*Message) []*Message {
	slices.Reverse(messages)
	return messages
}

var bbCode = strings.NewReplacer("[b]", "<b>", "[/b]", "</b>", "[i]", "<i>", "[/i]", "</i>", "[hr]", `<hr class="mycode_hr">`,
	"[quote]", "<blockquote>", "[/quote]", "</blockquote>", "\n", "<br>", "&amp;#", "&#")

// Render returns a message's text as a page shows it.
func Render(text string) string { return bbCode.Replace(html.EscapeString(text)) }
