package referee

import (
	"sync"
	"time"

	"umpire/engine"
)

// checkTime refuses an order for the current phase that was not written in it.
// One that names this phase may have been written before it opened.
func (h *Handling) checkTime(verb engine.Verb, namesPhase bool) error {
	m, t := h.m, h.m.Table
	switch {
	case m.state.Locked && !h.Relayed:
		return engine.Refuse("The host has taken back a result, and this phase is closed to new orders. To ask for a change, send “tell host: …”.")
	case m.Rules.RealTime && m.Paused() && verb.Life == engine.AtOnce:
		return engine.Refuse("The game is paused. Send this again when the host resumes it.")
	case !m.Rules.RealTime && m.ClosedAt(h.Written):
		return engine.Refuse("This came too late: %s closed at %s.", t.Phase.Title, m.clock(t.Ends()))
	case !namesPhase && h.isForEarlierPhase(verb):
		return m.refuseEarlier(verb)
	}
	return nil
}

func (m *Match) refuseEarlier(verb engine.Verb) error {
	phase := m.Table.Phase
	why := "This came too late: the phase that it was written for is over."
	if phase.Serial == 1 {
		why = "This was written before the game opened."
	}
	if !verb.AllowedIn(phase.Name) {
		return engine.Refuse("%s The game is now in %s.", why, phase.Title)
	}
	return engine.Refuse("%s If you mean it for %s, send it again as a reply to this.", why, phase.Title)
}

func (h *Handling) isForEarlierPhase(verb engine.Verb) bool {
	m := h.m
	early := h.Written.Before(m.Table.Phase.Opened)
	if m.Rules.RealTime {
		// Days turn by the clock, which everyone can see. Only what happens in
		// public belongs to one day; a private answer keeps.
		return early && verb.Public
	}
	return early || h.Unaware && m.state.Previous != "" && verb.AllowedIn(m.state.Previous)
}

// ClosedAt reports whether an order written at the given time misses the deadline.
func (m *Match) ClosedAt(written time.Time) bool {
	deadline := m.Table.Timer(engine.Deadline)
	if deadline == nil || m.Paused() && m.state.PausedAt.Before(deadline.At) {
		return false
	}
	return written.After(deadline.At) || deadline.Called && written.Equal(deadline.At)
}

func (m *Match) clock(at time.Time) string {
	return at.In(m.Table.Zone).Format("15:04 MST on Mon 2 Jan")
}

// zones spares a thousand games from each reading its zone from disk.
var zones sync.Map

// LoadZone is time.LoadLocation with a memory.
func LoadZone(name string) (*time.Location, error) {
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location), nil
	}
	zone, err := time.LoadLocation(name)
	if err == nil {
		zones.Store(name, zone)
	}
	return zone, err
}
