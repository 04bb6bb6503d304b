// Package intake remembers the messages that have come in and are not yet settled:
// those that are held, those that need a person to read them, and posts that name
// someone unknown. It also knows what has been entered before.
package intake

import (
	"slices"
	"time"

	"github.com/goccy/go-json"

	"umpire/internal/roster"
)

// An Intake is one game's.
type Intake struct{ s stored }

type stored struct {
	People map[roster.ID]*sender `json:"people,omitempty"`
	// Held are the forum's mails that wait for a host's word.
	Held []Held `json:"held,omitempty"`
	// Voided are the steps whose orders an undo has dropped.
	Voided []stretch `json:"voided,omitempty"`
	// Pages are the pages of each thread that have been imported.
	Pages map[string][]int `json:"pages,omitempty"`
}

// A sender is what is kept of one person's messages.
type sender struct {
	Held      []Held    `json:"held,omitempty"`
	AwaySince time.Time `json:"away_since,omitzero"`
	thisPhase
}

type thisPhase struct {
	Unread []Unread      `json:"unread,omitempty"`
	Posts  []WaitingPost `json:"posts,omitempty"`
	// Doubtful has the words of each message that led to a proposal, by its number.
	Doubtful map[int]string `json:"doubtful,omitempty"`
	// Pasted are the numbers of the messages that came in a paste or an export.
	Pasted []int `json:"pasted,omitempty"`
	// Undated are digests of the pasted messages that had no time or id.
	Undated []string `json:"undated,omitempty"`
}

// MarshalJSON implements [json.Marshaler].
func (in *Intake) MarshalJSON() ([]byte, error) { return json.Marshal(&in.s) }

// UnmarshalJSON implements [json.Unmarshaler].
func (in *Intake) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &in.s) }

// of is for reading, and keeps no empty entry.
func (in *Intake) of(id roster.ID) sender {
	if s := in.s.People[id]; s != nil {
		return *s
	}
	return sender{}
}

func (in *Intake) change(id roster.ID) *sender {
	if in.s.People == nil {
		in.s.People = map[roster.ID]*sender{}
	}
	if in.s.People[id] == nil {
		in.s.People[id] = &sender{}
	}
	return in.s.People[id]
}

// BeginPhase drops what concerned only the last phase.
func (in *Intake) BeginPhase() {
	for id, s := range in.s.People {
		if s.thisPhase = (thisPhase{}); len(s.Held) == 0 && s.AwaySince.IsZero() {
			delete(in.s.People, id)
		}
	}
}

// Forget drops all that people wrote.
func (in *Intake) Forget() { in.s.People, in.s.Held = nil, nil }

// AwaySince returns when a player last wrote that they would be away.
func (in *Intake) AwaySince(id roster.ID) time.Time { return in.of(id).AwaySince }

// SetAwaySince notes that a player wrote that they would be away.
func (in *Intake) SetAwaySince(id roster.ID, written time.Time) { in.change(id).AwaySince = written }

// NotePasted notes that a player's message came in a paste or an export.
func (in *Intake) NotePasted(id roster.ID, message int) {
	s := in.change(id)
	s.Pasted = append(s.Pasted, message)
}

// WasPasted reports whether a player's message of this phase came in a paste or an export.
func (in *Intake) WasPasted(id roster.ID, message int) bool {
	return slices.Contains(in.of(id).Pasted, message)
}

// NotePage notes that a page of a thread has been imported.
func (in *Intake) NotePage(thread string, page int) {
	if page == 0 || slices.Contains(in.s.Pages[thread], page) {
		return
	}
	if in.s.Pages == nil {
		in.s.Pages = map[string][]int{}
	}
	in.s.Pages[thread] = append(in.s.Pages[thread], page)
}

// MissingPages returns the first few gaps from the first page imported to a thread's last.
func (in *Intake) MissingPages(thread string, last int) (missing []int) {
	const most = 10
	pages := in.s.Pages[thread]
	if len(pages) == 0 {
		return nil
	}
	for page := slices.Min(pages); page <= max(last, slices.Max(pages)) && len(missing) < most; page++ {
		if !slices.Contains(pages, page) {
			missing = append(missing, page)
		}
	}
	return missing
}
