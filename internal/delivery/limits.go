package delivery

import (
	"time"

	"umpire/internal/roster"
)

// A Limit bounds how often one person can cause some kind of letter. The values are stored.
type Limit string

// The limits.
const (
	// answers begin again with each phase. Orders past the limit still count.
	answers Limit = "answers"
	// digests are the gathered notices that go at once. A quiet channel is then live, and a busy one a digest.
	digests Limit = "digests"
	// requests go to a registered address about mail that anyone could have sent.
	requests Limit = "requests"
	// TalkAnswers ends a loop with a robot that bears no mark of one, however slow.
	TalkAnswers Limit = "talk"
	// Bounces, and those that name no letter, can be forged by their subject.
	Bounces         Limit = "bounces"
	UnprovenBounces Limit = "unproven bounces"
	// QuotaPauses are the pauses of all mail that bounces of one person's letters can begin.
	QuotaPauses Limit = "quota pauses"
)

// A tally counts events within a window of time.
type tally struct {
	Since time.Time `json:"since"`
	Count int       `json:"count"`
}

func (g Game) allowance(limit Limit, p roster.Person) (most int, window time.Duration) {
	switch {
	case limit == answers && p.IsHost():
		return 120, time.Hour
	case limit == answers:
		return 30, time.Hour
	case limit == digests && p.IsHost():
		return 3, g.Gather
	case limit == digests:
		return 3, g.Gather / 4 // players are in conversation
	case limit == requests:
		return 5, time.Hour
	case limit == TalkAnswers:
		return 20, 24 * time.Hour
	}
	return 5, 24 * time.Hour
}

// Admit counts an event, unless its window has had the most allowed.
func (o *Outgoing) Admit(limit Limit, p roster.Person) bool {
	ok, _ := o.admit(limit, p)
	return ok
}

// admit also returns when the window ends.
func (o *Outgoing) admit(limit Limit, p roster.Person) (ok bool, ends time.Time) {
	g, r := o.game(), o.reader(p.ID)
	most, window := g.allowance(limit, p)
	t := r.Tallies[limit]
	if !g.Now.Before(t.Since.Add(window)) {
		t = tally{Since: g.Now}
	}
	if ok = t.Count < most; ok {
		t.Count++
	}
	if r.Tallies == nil {
		r.Tallies = map[Limit]tally{}
	}
	r.Tallies[limit] = t
	return ok, t.Since.Add(window)
}

// HasAnswered reports whether a message of someone's own has been answered in this phase.
func (s *State) HasAnswered(id roster.ID) bool {
	r := s.s.People[id]
	return r != nil && r.Tallies[answers].Count > 0
}
