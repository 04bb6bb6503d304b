package parser

import (
	"time"

	"umpire/parser/internal/when"
)

// DateOrder says how to read a date such as 01/02/2027. The zero value leaves
// it to the other dates in the same file.
type DateOrder int

// The orders of day and month.
const (
	DayFirst   = DateOrder(when.DayFirst)
	MonthFirst = DateOrder(when.MonthFirst)
)

// ErrAmbiguousDate is wrapped when a date's day and month could be either way round.
var ErrAmbiguousDate = when.ErrAmbiguous

// ParseTime reads a time as people write it: "2027-01-09 21:00", "9 Jan 9pm
// EST", "yesterday at 21:00". A bare time, a weekday or a date without a year
// means the latest such moment up to now. A date alone means its start.
func ParseTime(text string, zone *time.Location, now time.Time) (time.Time, error) {
	return when.Reader{Zone: zone, Now: now}.Parse(text)
}

// ParseFutureTime is ParseTime for deadlines: a bare time, a weekday or a date
// without a year means the next such moment.
func ParseFutureTime(text string, zone *time.Location, now time.Time) (time.Time, error) {
	return when.Reader{Zone: zone, Now: now, Future: true}.Parse(text)
}

// ParseFullTime is ParseTime for settings, which must mean the same on any day:
// it needs a year and a time of day. A nil zone is UTC.
func ParseFullTime(text string, zone *time.Location) (time.Time, error) {
	return when.ParseFull(text, zone)
}

// typedTimes reads the times that people type.
func (o Options) typedTimes() when.Reader {
	return when.Reader{Zone: o.Zone, Now: o.Now, Order: when.Order(o.DateOrder)}
}

// printedTimes reads the times that forums and mail clients print.
func (o Options) printedTimes() when.Reader {
	times := o.typedTimes()
	times.Lenient = true
	return times
}

// copiedAt is the latest that a copy or a saved page can have been made.
func (o Options) copiedAt() time.Time {
	if o.Saved.IsZero() || !o.Now.IsZero() && o.Saved.After(o.Now) {
		return o.Now
	}
	return o.Saved
}
