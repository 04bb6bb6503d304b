// Package when reads dates and times as people, forums and mail clients write them.
package when

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// Order says which number comes first in a date such as 01/02/2027.
type Order int

// The orders of day and month.
const (
	Unknown Order = iota
	DayFirst
	MonthFirst
)

// ErrAmbiguous is wrapped when day and month could be either way round.
var ErrAmbiguous = errors.New("day and month could be either way round")

const longestTime = 120 // bytes

// A Reader supplies what a written time leaves out.
type Reader struct {
	Zone  *time.Location
	Now   time.Time
	Order Order
	// Future makes a bare time, a weekday or a date without a year mean the
	// next such moment instead of the latest.
	Future bool
	// Lenient passes over unknown words, such as weekdays in other languages.
	// It is for times that a program wrote.
	Lenient bool
}

// Parse returns the moment that text names. A date alone means the start of that day.
func (r Reader) Parse(text string) (time.Time, error) {
	if r.Zone == nil {
		r.Zone = time.UTC
	}
	text = strings.TrimSpace(text)
	if len(text) > longestTime {
		return time.Time{}, errors.New("that is too long to be a time; write it like 2027-01-09 21:00")
	}
	if t, ok := r.exact(text); ok {
		return t, nil
	}
	t, err := r.written(text)
	switch {
	case errors.Is(err, ErrAmbiguous):
		return t, fmt.Errorf("in %q, %w; name the month (9 Jan 2027) or put the year first (2027-01-09)", text, err)
	case err != nil:
		return t, fmt.Errorf("cannot read %q as a time: %w; write it like 2027-01-09 21:00", text, err)
	}
	return t, nil
}

func (r Reader) written(text string) (time.Time, error) {
	f, err := r.scan(text)
	if err != nil {
		return time.Time{}, err
	}
	if f.zone == nil {
		f.zone = r.Zone
	}
	switch {
	case (f.month == 0) != (f.day == 0), f.year != 0 && f.month == 0:
		return time.Time{}, errors.New("it needs both a day and a month")
	case f.month == 0 && !f.hasClock && !f.hasWeekday && !f.hasShift:
		return time.Time{}, errors.New("it names no day and no time of day")
	case f.hour > 24 || f.hour == 24 && f.minute > 0 || f.minute > 59 || f.second > 60:
		return time.Time{}, errors.New("there is no such time of day")
	case f.year != 0:
		if !exists(f.year, f.month, f.day) {
			return time.Time{}, errors.New("there is no such day")
		}
		return f.on(f.year, f.month, f.day), nil
	case r.Now.IsZero():
		return time.Time{}, errors.New("it needs a full date")
	}
	return r.nearest(f)
}

// nearest completes a time without a year by walking away from today.
func (r Reader) nearest(f fields) (time.Time, error) {
	year, month, day := r.Now.In(f.zone).Date()
	if f.hasShift && f.month == 0 {
		return f.on(year, month, day+f.shift), nil
	}
	step := -1
	if r.Future {
		step = 1
	}
	const leapCycle = 4*365 + 1
	for i := range leapCycle {
		date := time.Date(year, month, day+i*step, 0, 0, 0, 0, time.UTC)
		if !f.fits(date) {
			continue
		}
		t := f.on(date.Date())
		namesToday := i == 0 && f.month != 0
		if namesToday || t.After(r.Now) == r.Future {
			return t, nil
		}
	}
	return time.Time{}, errors.New("there is no such day")
}

// Settle returns r with the one Order in which all the texts are real dates,
// none of them after Now. If both orders fit, Order stays as it was.
func (r Reader) Settle(texts []string) Reader {
	if r.Order != Unknown {
		return r
	}
	dayFirst, monthFirst := r, r
	dayFirst.Order, monthFirst.Order = DayFirst, MonthFirst
	var proven, likely [3]bool
	for _, text := range texts {
		if !patterns().numericDate.MatchString(text) {
			continue
		}
		asDay, dayErr := dayFirst.Parse(text)
		asMonth, monthErr := monthFirst.Parse(text)
		switch {
		case dayErr != nil && monthErr != nil:
		case monthErr != nil:
			proven[DayFirst] = true
		case dayErr != nil:
			proven[MonthFirst] = true
		case r.isAhead(asMonth) && !r.isAhead(asDay):
			likely[DayFirst] = true
		case r.isAhead(asDay) && !r.isAhead(asMonth):
			likely[MonthFirst] = true
		}
	}
	if proven == [3]bool{} {
		proven = likely
	}
	switch {
	case proven[DayFirst] == proven[MonthFirst]:
		return r
	case proven[DayFirst]:
		return dayFirst
	}
	return monthFirst
}

// isAhead allows a day for a wrong zone.
func (r Reader) isAhead(t time.Time) bool {
	return !r.Now.IsZero() && t.After(r.Now.Add(24*time.Hour))
}

func exists(year int, month time.Month, day int) bool {
	_, m, d := time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Date()
	return m == month && d == day
}
