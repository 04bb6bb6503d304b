package parser

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"umpire/parser/internal/saved"
	"umpire/parser/internal/when"
)

// date sets each piece's time. One ambiguous date refuses the file, since a
// guess would put its orders in the wrong phase.
func (r *reader) date(pieces []Piece, file saved.File) error {
	dates := make([]string, len(file.Messages))
	for i, message := range file.Messages {
		dates[i] = message.Date
	}
	times, knowsDay := r.fileTimes(file, dates)
	var unread []string
	unsure := false
	for i, date := range dates {
		t, err := times.Parse(date)
		switch piece := &pieces[i]; {
		case errors.Is(err, ErrAmbiguousDate):
			return fmt.Errorf("the message from %s is dated %q, and nothing in the file settles it: %w; "+
				"choose a date format that names the month and save the file again, or set date_order in games.yaml", piece.author(), date, ErrAmbiguousDate)
		case err != nil && !piece.NoBody:
			unread = append(unread, date)
		case err == nil && file.DayOnly:
			piece.Time, piece.UnsureDay = endOfDay(t, times.Now), true
		case err == nil:
			piece.Time, piece.UnsureDay = t, !knowsDay && times.IsRelative(date)
			unsure = unsure || piece.UnsureDay
		}
	}
	if len(unread) > 0 {
		r.warn("Messages without a time that umpire can read: %d (the first is dated %q). They are taken as undated; "+
			"if that matters, choose a date format such as 2027-01-09 21:00 and save the file again.", len(unread), unread[0])
	}
	if file.DayOnly {
		r.warn("This view shows no hours, so each post is dated as late in its day as it can be. For exact times, save the thread's ordinary page.")
	} else if unsure {
		r.warn("This file has times such as \"Today\" or \"an hour ago\", and does not show when it was saved. Each is taken as the latest that it can be.")
	}
	return nil
}

func endOfDay(t, limit time.Time) time.Time {
	year, month, day := t.Date()
	end := time.Date(year, month, day, 23, 59, 0, 0, t.Location())
	if limit.After(t) && limit.Before(end) {
		return limit
	}
	return end
}

// fileTimes returns a reader in the file's zone whose Now is when the file was
// made, and whether that day is known. The page's own clock comes before the file's time.
func (r *reader) fileTimes(file saved.File, dates []string) (times when.Reader, knowsDay bool) {
	times = r.printedTimes()
	times.Now, knowsDay = r.copiedAt(), !r.Saved.IsZero()
	// A bare offset says nothing of summer time, so the game's zone is better if it agrees.
	if file.Zone != nil && (file.Zone.String() != "" || times.Zone == nil || offsetAt(times.Now, file.Zone) != offsetAt(times.Now, times.Zone)) {
		times.Zone = file.Zone
	}
	times = times.Settle(append(slices.Clone(dates), file.Clock))
	clock, err := times.Parse(file.Clock)
	switch {
	case err != nil:
		var stale bool
		times.Now, stale = times.LatestNow(dates)
		return times, knowsDay && !stale
	case times.IsRelative(file.Clock): // vBulletin shows the hour alone
		if next := clock.AddDate(0, 0, 1); next.Sub(times.Now) < longestSave {
			clock = next
		}
		times.Now = clock
		return times, knowsDay
	case file.Zone == nil:
		times.Zone = r.zoneOfClock(clock)
		clock, _ = times.Parse(file.Clock) // as above, in another zone
	}
	times.Now = clock
	return times, true
}

// longestSave is how long after loading a page a host is taken to have saved it.
const longestSave = 5 * time.Minute

// zoneOfClock finds the zone of a page that shows its clock and names no zone.
// The clock was read in the game's.
func (r *reader) zoneOfClock(clock time.Time) *time.Location {
	const step, widest = 30 * time.Minute, 14 * time.Hour
	ahead := clock.Sub(r.copiedAt())
	shift := ahead.Round(step)
	offset := offsetAt(clock, clock.Location()) + shift
	// A clock that is behind the file's time may also be that of a page left open, or of a file that was copied.
	fits := (ahead-shift).Abs() <= longestSave && (shift > 0 || !r.Saved.IsZero() && shift%time.Hour == 0)
	switch {
	case shift == 0 || r.copiedAt().IsZero() || ahead.Abs() > 24*time.Hour:
	case fits && offset.Abs() <= widest:
		zone := time.FixedZone("", int(offset.Seconds()))
		r.warn("By its clock this page shows times in UTC%s, and they were read so. If that is wrong, load the page again and save it at once.", clock.In(zone).Format("-07:00"))
		return zone
	default:
		r.warn("This page's clock says %s, which is not when it was saved. Its times were read as in %s; if your forum account uses another zone, load the page again and save it at once.",
			clock.Format("2 Jan 15:04"), clock.Location())
	}
	return clock.Location()
}

func offsetAt(t time.Time, zone *time.Location) time.Duration {
	_, seconds := t.In(zone).Zone()
	return time.Duration(seconds) * time.Second
}
