package intake

import (
	"slices"
	"time"

	"umpire/internal/roster"
	"umpire/parser"
)

// A Held is a message that does not count yet, since nothing proves who sent it.
type Held struct {
	Code string `json:"code"`
	// ID is that of the message.
	ID      string         `json:"id,omitempty"`
	From    string         `json:"from"`
	Arrived time.Time      `json:"arrived"`
	Asked   time.Time      `json:"asked"`
	Reading parser.Reading `json:"reading"`
}

// Anyone can forge a From header, so these bound what a forger can cause.
const (
	maxHeld         = 20
	maxHeldForHosts = 100
	maxHeldText     = 20_000
	heldLife        = 7 * 24 * time.Hour
)

// Hold keeps a message until the person that it claims to be from confirms it,
// unless too much of theirs is held.
func (in *Intake) Hold(id roster.ID, h Held) bool {
	s := in.change(id)
	s.Held = slices.DeleteFunc(s.Held, func(old Held) bool { return h.Asked.Sub(old.Asked) > heldLife })
	if len(s.Held) >= maxHeld || len(h.Reading.Text) > maxHeldText {
		return false
	}
	s.Held = append(s.Held, h)
	return true
}

// HoldForHosts keeps a forum's mail until a host releases it, unless too many are held.
func (in *Intake) HoldForHosts(h Held) bool {
	if len(in.s.Held) >= maxHeldForHosts {
		return false
	}
	in.s.Held = append(in.s.Held, h)
	return true
}

// Held returns what waits for a person to confirm it.
func (in *Intake) Held(id roster.ID) []Held { return slices.Clone(in.of(id).Held) }

// HeldForHosts returns what only a host can release.
func (in *Intake) HeldForHosts() []Held { return slices.Clone(in.s.Held) }

// TakeHeld removes and returns a person's held message.
func (in *Intake) TakeHeld(id roster.ID, code string) (Held, bool) {
	if s := in.s.People[id]; s != nil {
		return take(&s.Held, code)
	}
	return Held{}, false
}

// TakeHeldForHosts removes and returns a held mail of the forum's.
func (in *Intake) TakeHeldForHosts(code string) (Held, bool) { return take(&in.s.Held, code) }

// DropHeld drops all that waits for a person to confirm it.
func (in *Intake) DropHeld(id roster.ID) { in.change(id).Held = nil }

func take(list *[]Held, code string) (h Held, ok bool) {
	i := slices.IndexFunc(*list, func(h Held) bool { return h.Code == code })
	if i < 0 {
		return h, false
	}
	h = (*list)[i]
	*list = slices.Delete(*list, i, i+1)
	return h, true
}
