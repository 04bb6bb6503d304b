package engine

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Deadline is the timer that ends the phase. Of timers that run out together it
// goes first, and the others go in the order in which they were set.
const Deadline = "deadline"

// A Timer wakes the game. Pauses and extensions move it, so a game should read
// times from here and not keep copies.
type Timer struct {
	Name string    `json:"name"`
	Set  time.Time `json:"set"`
	At   time.Time `json:"at"`
	// Waiting are the players who must act before it runs out. They are
	// reminded, and it does not run out while they cannot have heard of it.
	Waiting []Player `json:"waiting,omitempty"`
	// Called is set on a deadline that the rules have brought forward.
	Called bool `json:"called,omitempty"`
	// Reminded is when the waiting players were last reminded.
	Reminded time.Time `json:"reminded,omitzero"`
}

// SetTimer starts a timer, in place of any other of that name.
func (t *Table) SetTimer(name string, at time.Time, waiting ...Player) {
	t.StopTimer(name)
	t.Timers = append(t.Timers, Timer{Name: name, Set: t.Announced, At: at.UTC(), Waiting: slices.Clone(waiting)})
}

// StopTimer drops a timer, if it is running.
func (t *Table) StopTimer(name string) {
	t.Timers = slices.DeleteFunc(t.Timers, func(timer Timer) bool { return timer.Name == name })
}

// Timer returns a running timer, or nil. The pointer is good until timers change.
func (t *Table) Timer(name string) *Timer {
	for i := range t.Timers {
		if t.Timers[i].Name == name {
			return &t.Timers[i]
		}
	}
	return nil
}

// Ends returns the phase's deadline, or the zero time once the game is over.
func (t *Table) Ends() time.Time {
	if deadline := t.Timer(Deadline); deadline != nil {
		return deadline.At
	}
	return time.Time{}
}

// Call ends the phase early, as of the given time. The rest of the message in
// hand and anything written later are late, and the game is then woken as at
// any deadline.
func (t *Table) Call(at time.Time) {
	if deadline := t.Timer(Deadline); deadline != nil && !at.After(deadline.At) {
		deadline.At, deadline.Called = at.UTC(), true
	}
}

// EndAfter returns when a phase of the given length ends if it begins now. With
// a fixed hour, that is the first time the hour comes after three quarters of
// the length, so that a phase that opens a little late keeps the rhythm.
func (t *Table) EndAfter(length time.Duration) time.Time {
	if t.DeadlineAt == nil {
		return t.Announced.Add(length)
	}
	return t.DeadlineAt.Next(t.Announced.Add(length*3/4), t.Zone)
}

// A ClockTime is a time of day on the wall clock, written "21:00".
type ClockTime struct{ Hour, Minute int }

// Next returns the first moment, from the given one on, at which the clocks of
// a zone show c. On a day when they skip it, it comes that much after the jump.
func (c ClockTime) Next(from time.Time, zone *time.Location) time.Time {
	year, month, day := from.In(zone).Date()
	for ; ; day++ {
		at := time.Date(year, month, day, c.Hour, c.Minute, 0, 0, zone)
		// For a skipped time, Date may answer with the hour before the jump.
		if short := (c.Hour*60 + c.Minute - at.Hour()*60 - at.Minute() + 24*60) % (24 * 60); short <= 120 {
			at = at.Add(time.Duration(short) * time.Minute)
		}
		if !at.Before(from) {
			return at.UTC()
		}
	}
}

func (c ClockTime) String() string { return fmt.Sprintf("%02d:%02d", c.Hour, c.Minute) }

// MarshalText implements [encoding.TextMarshaler].
func (c ClockTime) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads "21:00", "21.00", "9pm" or "9:30 PM".
func (c *ClockTime) UnmarshalText(text []byte) error {
	tidy := strings.ToLower(strings.ReplaceAll(string(text), " ", ""))
	for _, layout := range []string{"15:04", "15.04", "15:04:00", "3pm", "3:04pm"} {
		if at, err := time.Parse(layout, tidy); err == nil {
			*c = ClockTime{at.Hour(), at.Minute()}
			return nil
		}
	}
	return fmt.Errorf("%q is not a time of day; write it like \"21:00\"", text)
}
