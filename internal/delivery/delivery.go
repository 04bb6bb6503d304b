// Package delivery turns notices into letters and posts: who gets what, where, and
// gathered how. All that one message or deadline gives rise to is collected in an
// [Outgoing], so that each person gets one letter and the thread one post.
//
// A letter has one reader, and is built only from notices meant for them:
// recipients.go chooses. The package knows no game's rules, and sends nothing.
package delivery

import (
	"time"

	"github.com/goccy/go-json"

	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/templates"
)

// State is what one game remembers of its letters and posts between deliveries.
type State struct{ s stored }

type stored struct {
	Posts      int                   `json:"posts"`
	Deliveries int                   `json:"deliveries"`
	People     map[roster.ID]*reader `json:"people,omitempty"`
	// News waits for the next gathered post.
	News     []item    `json:"news,omitempty"`
	LastNews time.Time `json:"last_news,omitzero"`
	// Standing is the public position as the thread last had it, at a venue where that is kept up to date.
	Standing templates.Markdown `json:"standing,omitempty"`
	// Withheld is what hosts who may not see secrets will be told once they may.
	Withheld []templates.Markdown `json:"withheld,omitempty"`
}

// A reader is what is kept for one person's letters.
type reader struct {
	// KnowsOut is set once they have had the letter in which they went out.
	KnowsOut bool `json:"knows_out,omitempty"`
	// Greeted is the account that has been sent a greeting.
	Greeted string `json:"greeted,omitempty"`
	// Thread is the id of their first letter, to which the rest refer.
	Thread string `json:"thread,omitempty"`
	// Pending goes with their next letter, or by itself at DigestDue.
	Pending   []item          `json:"pending,omitempty"`
	DigestDue time.Time       `json:"digest_due,omitzero"`
	Tallies   map[Limit]tally `json:"tallies,omitempty"`
}

// An item is wording that has been written and not yet sent.
type item struct {
	Text templates.Markdown `json:"text"`
	store.Cause
}

// MarshalJSON implements [json.Marshaler].
func (s *State) MarshalJSON() ([]byte, error) { return json.Marshal(&s.s) }

// UnmarshalJSON implements [json.Unmarshaler].
func (s *State) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &s.s) }

func (s *State) reader(id roster.ID) *reader {
	if s.s.People == nil {
		s.s.People = map[roster.ID]*reader{}
	}
	if s.s.People[id] == nil {
		s.s.People[id] = &reader{}
	}
	return s.s.People[id]
}

// Posts returns how many posts there have been.
func (s *State) Posts() int { return s.s.Posts }

// Next returns the number of the delivery that is being collected.
func (s *State) Next() int { return s.s.Deliveries + 1 }

// Wake returns when a digest or the gathered news is due, or zero.
func (s *State) Wake(gather time.Duration) time.Time {
	next := s.newsDue(gather)
	for _, r := range s.s.People {
		next = schedule.Earliest(next, r.DigestDue)
	}
	return next
}

func (s *State) hasDigestDue(now time.Time) bool {
	for _, r := range s.s.People {
		if r.isDue(now) {
			return true
		}
	}
	return false
}

func (r *reader) isDue(now time.Time) bool { return !r.DigestDue.IsZero() && !r.DigestDue.After(now) }

func (s *State) newsDue(gather time.Duration) time.Time {
	if len(s.s.News) == 0 {
		return time.Time{}
	}
	return s.s.LastNews.Add(gather)
}

// HurryNews makes the gathered news due now.
func (s *State) HurryNews() { s.s.LastNews = time.Time{} }

// NewThread has a person's next letter refer to none before, whose ids hold their old key.
func (s *State) NewThread(id roster.ID) { s.reader(id).Thread = "" }

// Forget drops all that is kept for people.
func (s *State) Forget() { s.s.People = nil }

// A Game is what delivery needs to know of one, at one moment.
type Game struct {
	// Key is the game's id in the store, and ID that id as the host wrote it.
	Key, ID, Title string
	// Name is what the welcome calls the game.
	Name   string
	Roster *roster.Roster
	// Clock has the time, and the match once the game has started.
	schedule.Clock
	Phase   string
	Zone    *time.Location
	Started time.Time

	Forum   templates.Forum
	Wording *templates.Set
	// Gather is the interval between gathered posts and digests.
	Gather time.Duration
	// Mailbox is umpire's address, or "" if it has none. Tagged is set if that takes a +tag.
	Mailbox string
	Tagged  bool
	Webhook bool
	// AllPMs is set if the hosts want to paste even the letters that tell their readers nothing.
	AllPMs bool
	// Venue and Thread are where umpire writes for itself, if anywhere, and Account is its name there.
	Venue, Thread, Account string
	// Chat is set if messages there are cheap and can be edited, and members may have shut them out.
	Chat bool
	// HostsSeeSecrets is false while what is meant for the hosts must be withheld.
	HostsSeeSecrets bool
}

func (g Game) over() bool { return g.Match != nil && g.Match.Table.Over }

func (g Game) serial() int {
	if g.Match == nil {
		return 0
	}
	return g.Match.Table.Phase.Serial
}

func (g Game) isOut(p roster.Person) bool {
	return g.Match != nil && p.IsSeated() && g.Match.Table.Seats[p.Seat].Out
}

func (g Game) isPlaying(p roster.Person) bool {
	return g.Match != nil && p.IsSeated() && !g.over() && !g.isOut(p)
}

// ZoneOf returns the zone in which someone is shown times.
func (g Game) ZoneOf(p roster.Person) *time.Location {
	if p.Zone != "" {
		if zone, err := referee.LoadZone(p.Zone); err == nil {
			return zone
		}
	}
	return g.Zone
}
