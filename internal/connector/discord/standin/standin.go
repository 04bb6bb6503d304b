// Package standin is a small Discord on loopback, for the demo and for tests. It
// follows Discord's documentation, but leaves out some fields that umpire does not
// read. It has one server, with one channel to begin with.
package standin

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// The ids that are there from the start, and the bot's token.
const (
	Token   = "stand-in.token"
	Guild   = "100"
	Channel = "200"
	Bot     = "300"
)

// Faults are the ways in which the stand-in can be made to fail.
type Faults struct {
	// ClosedDMs are the names of those who take no direct messages.
	ClosedDMs []string
	// NoIntent empties what people write in channels, and NoHistory the channels themselves.
	NoIntent, NoHistory bool
	Locked, Down        bool
	// CutOff hangs up on this many messages, after taking them.
	CutOff int
	// PerRoute, if set, is how many requests each route takes in a second.
	PerRoute int
	// Throttle answers this many requests with a 429 that no header foretold.
	Throttle int
}

// A Message is one in a channel.
type Message struct {
	ID           uint64
	Author, Text string
	HasPicture   bool
	Edited       bool
	nonce        string
}

// A Server is safe for concurrent use.
type Server struct {
	*httptest.Server
	now func() time.Time

	mu       sync.Mutex
	faults   Faults
	names    map[string]string // by id
	channels map[string]*channel
	lastID   uint64
	calls    map[string][]time.Time // by route, and under "" all
	broken   int
}

type channel struct {
	messages []Message
	// with is the member whose direct messages these are.
	with    string
	isRoom  bool
	members []string
}

// Start returns a server that has members of these names, and goes by a clock.
func Start(now func() time.Time, names ...string) *Server {
	s := &Server{now: now, names: map[string]string{Bot: "umpire"}, channels: map[string]*channel{Channel: {}}, calls: map[string][]time.Time{}}
	for i, name := range names {
		s.names[strconv.Itoa(1000+i)] = name
	}
	s.Server = httptest.NewServer(s.routes())
	return s
}

// Fail changes the faults.
func (s *Server) Fail(faults Faults) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = faults
}

// ID returns the id of whoever has a name now.
func (s *Server) ID(name string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, own := range s.names {
		if own == name {
			return id
		}
	}
	panic("the stand-in has no member called " + name)
}

// Rename changes a member's name.
func (s *Server) Rename(id, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.names[id] = name
}

func (s *Server) newID() uint64 {
	const epoch, timeShift = 1420070400000, 22
	s.lastID = max(s.lastID+1, uint64(s.now().UnixMilli()-epoch)<<timeShift+1)
	return s.lastID
}

// Direct returns the id of a member's conversation with the bot.
func (s *Server) Direct(name string) string {
	id := s.ID(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.direct(id)
}

func (s *Server) direct(member string) string {
	if s.channels["9"+member] == nil {
		s.channels["9"+member] = &channel{with: member}
	}
	return "9" + member
}

// Write has a member write in a channel, and returns the message's id.
func (s *Server) Write(name, in, text string) uint64 {
	author := s.ID(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.channels[in].messages = append(s.channels[in].messages, Message{ID: s.newID(), Author: author, Text: text})
	return s.lastID
}

// Edit changes a message's text, or with "" deletes it.
func (s *Server) Edit(in string, id uint64, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.channels[in]
	i := slices.IndexFunc(c.messages, func(m Message) bool { return m.ID == id })
	if c.messages[i].Text, c.messages[i].Edited = text, true; text == "" {
		c.messages = slices.Delete(c.messages, i, i+1)
	}
}

// FromBot returns what the bot has written in a channel.
func (s *Server) FromBot(in string) []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.channels[in].messages), func(m Message) bool { return m.Author != Bot })
}

// Rooms returns the names of those in each private thread, in sorted order.
func (s *Server) Rooms() (rooms []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range s.channels {
		var names []string
		for _, id := range c.members {
			names = append(names, s.names[id])
		}
		if slices.Sort(names); c.isRoom {
			rooms = append(rooms, strings.Join(names, " "))
		}
	}
	slices.Sort(rooms)
	return rooms
}

// Requests returns how many there have been, and how many of them broke a limit.
func (s *Server) Requests() (all, tooSoon int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.calls[""]), s.broken
}

type object = map[string]any

type created struct{ object object }

// A refusal is one of Discord's errors.
type refusal struct{ status, code int }

// serve puts the token, the limits and the faults in front of a route. Its answer is a refusal, nil for none, or else JSON.
func (s *Server) serve(route func(*http.Request) any) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		w.Header().Set("Date", s.now().UTC().Format(http.TimeFormat))
		w.Header().Set("Content-Type", "application/json")
		var answer any
		switch wait := s.count(w, r.Pattern+r.PathValue("channel")); {
		case s.faults.Down:
			answer = refusal{http.StatusBadGateway, 0}
		case r.Header.Get("Authorization") != "Bot "+Token || !strings.HasPrefix(r.UserAgent(), "DiscordBot ("):
			answer = refusal{http.StatusUnauthorized, 0}
		case wait > 0:
			w.WriteHeader(http.StatusTooManyRequests)
			answer = object{"message": "You are being rate limited.", "code": 0, "retry_after": wait.Seconds(), "global": false}
		case r.PathValue("channel") != "" && s.channels[r.PathValue("channel")] == nil:
			answer = refusal{http.StatusNotFound, 10003}
		default:
			answer = route(r)
		}
		if refused, ok := answer.(refusal); ok {
			w.WriteHeader(refused.status)
			answer = object{"code": refused.code, "message": http.StatusText(refused.status)}
		}
		if made, ok := answer.(created); ok {
			w.WriteHeader(http.StatusCreated)
			answer = made.object
		}
		if answer == nil {
			w.WriteHeader(http.StatusNoContent)
		} else {
			_ = json.NewEncoder(w).Encode(answer) // the client may have gone
		}
	}
}

// count notes a request, and returns how much too soon it is.
func (s *Server) count(w http.ResponseWriter, route string) time.Duration {
	const perSecond = 50
	now := time.Now()
	lastSecond := func(key string) []time.Time {
		s.calls[key] = append(s.calls[key], now)
		from, _ := slices.BinarySearchFunc(s.calls[key], now.Add(-time.Second), time.Time.Compare)
		return s.calls[key][from:]
	}
	all, own, most := lastSecond(""), lastSecond(route), s.faults.PerRoute
	if most > 0 {
		w.Header().Set("X-RateLimit-Remaining", strconv.Itoa(max(0, most-len(own))))
		w.Header().Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", own[0].Add(time.Second).Sub(now).Seconds()+0.001))
	}
	switch {
	case len(all) > perSecond || most > 0 && len(own) > most:
		s.broken++
		return time.Second
	case s.faults.Throttle > 0:
		s.faults.Throttle--
		return time.Millisecond
	}
	return 0
}
