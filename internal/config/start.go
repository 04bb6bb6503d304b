package config

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"umpire/internal/spelling"
)

var (
	// dateAndTime splits folded text into the date, the time of day and the zone.
	dateAndTime = regexp.MustCompile(`^(.*?\d{4}.*?)(?:t|,? (?:at )?)(\d{1,2}[:.]\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\.?)?|\d{1,2} ?[ap]\.?m\.?) ?([a-z]{1,5}|[+-]\d\d(?::?\d\d)?)?$`)
	weekday     = regexp.MustCompile(`^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? `)
	ordinal     = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
	separators  = regexp.MustCompile(`[-/., ]+`)
)

// parseStart reads a date and time in the ways that leave no doubt. With a nil
// zone it checks the form alone.
func parseStart(typed string, zone *time.Location) (time.Time, error) {
	text := spelling.Fold(typed)
	parts := dateAndTime.FindStringSubmatch(weekday.ReplaceAllString(text, ""))
	if parts == nil {
		return time.Time{}, fmt.Errorf("%q is not a date with its year and a time of day; write it like 2027-01-09 20:00", typed)
	}
	date, err := parseDate(parts[1])
	if err != nil {
		return time.Time{}, err
	}
	if named := weekday.FindStringSubmatch(text); named != nil && !strings.EqualFold(named[1], date.Format("Mon")) {
		return time.Time{}, fmt.Errorf("%s is a %s; correct the day or the date", date.Format("2 January 2006"), date.Weekday())
	}
	clockText := strings.NewReplacer(" ", "", ".m.", "m", ".m", "m").Replace(parts[2])
	clock, ok := parseAny(clockText, "15:04", "15.04", "15:04:05", "3pm", "3:04pm", "3.04pm", "3:04:05pm")
	if !ok {
		return time.Time{}, fmt.Errorf("%q is not a time of day; write it from 00:00 to 23:59", parts[2])
	}
	wall := time.Date(date.Year(), date.Month(), date.Day(), clock.Hour(), clock.Minute(), clock.Second(), 0, time.UTC)
	if zone == nil {
		return wall, nil
	}
	return inZone(wall, strings.ToUpper(parts[3]), zone)
}

func parseDate(typed string) (time.Time, error) {
	text := strings.TrimSpace(separators.ReplaceAllString(ordinal.ReplaceAllString(typed, "$1"), " "))
	text = strings.Replace(text, "sept ", "sep ", 1)
	if date, ok := parseAny(text, "2006 1 2", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2006 Jan 2"); ok {
		return date, nil
	}
	dayFirst, isDayFirst := parseAny(text, "2 1 2006")
	monthFirst, isMonthFirst := parseAny(text, "1 2 2006")
	switch {
	case isDayFirst && isMonthFirst && !dayFirst.Equal(monthFirst):
		return time.Time{}, fmt.Errorf("%q could be %s or %s; write %s or %s", typed, dayFirst.Format("2 January"),
			monthFirst.Format("2 January"), dayFirst.Format(time.DateOnly), monthFirst.Format(time.DateOnly))
	case isDayFirst || isMonthFirst:
		return cmp.Or(dayFirst, monthFirst), nil
	}
	return time.Time{}, fmt.Errorf("%q is not a date in the calendar; write year-month-day, like 2027-01-09", typed)
}

func parseAny(text string, layouts ...string) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// inZone returns the first moment at which the zone's clocks show wall, unless
// suffix gives an offset of its own.
func inZone(wall time.Time, suffix string, zone *time.Location) (time.Time, error) {
	if suffix == "UTC" || suffix == "GMT" {
		suffix = "Z"
	}
	if own, ok := parseAny(suffix, "Z07:00", "Z0700", "Z07"); ok {
		_, offset := own.Zone()
		return wall.Add(-time.Duration(offset) * time.Second).In(zone), nil
	}
	shown := false
	// Around a change of the clocks, either day's offset may be the right one.
	for _, days := range []int{-1, 1} {
		_, offset := wall.AddDate(0, 0, days).In(zone).Zone()
		at := wall.Add(-time.Duration(offset) * time.Second).In(zone)
		if name, actual := at.Zone(); actual == offset {
			if shown = true; suffix == "" || suffix == name {
				return at, nil
			}
		}
	}
	if shown {
		return time.Time{}, fmt.Errorf("%s does not keep %s on that day; leave it out, and set the zone under \"timezone:\"", zone, suffix)
	}
	return time.Time{}, fmt.Errorf("the clocks in %s skip %s for daylight saving; choose an hour later", zone, wall.Format("15:04 on 2 January 2006"))
}
