package when

import (
	"cmp"
	"time"
)

// clockSlack is how far a forum's clock may be ahead of the reader's.
const clockSlack = 10 * time.Minute

// IsRelative reports whether a time counts from the moment at which it was
// shown, as "Today at 11:05", "11:05" and "an hour ago" do.
func (r Reader) IsRelative(text string) bool {
	r.Zone = cmp.Or(r.Zone, time.UTC)
	if _, ok := r.counted(text); ok {
		return true
	}
	f, err := r.scanShown(text)
	return err == nil && f.month == 0 && (f.hasShift || f.hasClock || f.hasWeekday)
}

// LatestNow returns the latest moment up to Now at which a page can have shown
// the texts. One that has a later hour of "Today" was shown on an earlier day, and is stale.
func (r Reader) LatestNow(texts []string) (now time.Time, stale bool) {
	r.Zone = cmp.Or(r.Zone, time.UTC)
	for _, text := range texts {
		f, err := r.scanShown(text)
		if err != nil || f.month != 0 || f.shift != 0 || f.hasWeekday || !f.hasClock || r.Now.IsZero() {
			continue
		}
		f.zone = cmp.Or(f.zone, r.Zone)
		year, month, day := r.Now.In(f.zone).Date()
		if f.on(year, month, day).After(r.Now.Add(clockSlack)) {
			return time.Date(year, month, day, 0, 0, -1, 0, f.zone), true
		}
	}
	return r.Now, false
}

// scanShown finds no parts in a time that needs no calendar.
func (r Reader) scanShown(text string) (fields, error) {
	if _, ok := r.exact(text); ok || len(text) > longestTime {
		return fields{}, nil
	}
	return r.scan(text)
}
