package when

import (
	"fmt"
	"strings"
	"time"
)

// ParseFull reads a time that leaves no doubt: it has a year and a time of day,
// its weekday is right, and the zone's clocks show it.
func ParseFull(text string, zone *time.Location) (time.Time, error) {
	r := Reader{Zone: zone}
	t, err := r.Parse(text)
	if _, isExact := r.exact(strings.TrimSpace(text)); err != nil || isExact {
		return t, err
	}
	f, _ := r.scan(text) // Parse has done the same
	wall := time.Date(f.year, f.month, f.day, f.hour, f.minute, f.second, 0, time.UTC)
	switch {
	case !f.hasClock || f.hour == 24:
		return time.Time{}, fmt.Errorf("%q needs a time of day from 00:00 to 23:59; write it like 2027-01-09 20:00", text)
	case f.hasWeekday && f.weekday != wall.Weekday():
		return time.Time{}, fmt.Errorf("%s is a %s; correct the day or the date", wall.Format("2 January 2006"), wall.Weekday())
	}
	return showing(wall, t.Location(), f.zoneName)
}

// showing returns when a zone's clocks show wall. Of an hour that comes twice
// it is the first, unless the zone's abbreviation names the second.
func showing(wall time.Time, zone *time.Location, abbreviation string) (time.Time, error) {
	var found time.Time
	for _, days := range []int{-1, 1} {
		_, offset := wall.AddDate(0, 0, days).In(zone).Zone()
		at := wall.Add(-time.Duration(offset) * time.Second).In(zone)
		if name, actual := at.Zone(); actual == offset && (found.IsZero() || !at.Equal(found) && strings.EqualFold(name, abbreviation)) {
			found = at
		}
	}
	if found.IsZero() {
		return found, fmt.Errorf("the clocks in %s skip %s for daylight saving; choose an hour later", zone, wall.Format("15:04 on 2 January 2006"))
	}
	return found, nil
}
