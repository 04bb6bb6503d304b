package when

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"umpire/internal/spelling"
)

// fields are the parts that a written time names.
type fields struct {
	year, day            int
	month                time.Month
	hour, minute, second int
	weekday              time.Weekday
	shift                int // days from today
	zone                 *time.Location
	zoneName             string // as written, in lower case

	hasClock, hasWeekday, hasShift bool
}

func (f *fields) on(year int, month time.Month, day int) time.Time {
	return time.Date(year, month, day, f.hour, f.minute, f.second, 0, f.zone)
}

func (f *fields) fits(date time.Time) bool {
	if f.month != 0 {
		return date.Month() == f.month && date.Day() == f.day
	}
	return !f.hasWeekday || date.Weekday() == f.weekday
}

type patternSet struct {
	relative, place, yearFirst, numericDate, shortDate, clock, hour, offset, namedOffset, token *regexp.Regexp
}

var patterns = sync.OnceValue(func() patternSet {
	const offset = ` ?([+-]) ?(\d{1,2})(?::?(\d\d))?\b`
	return patternSet{
		relative:    regexp.MustCompile(`^(in )?(\d{1,4}|an?) ?(s|sec|second|m|min|minute|h|hr|hour)s?( ago)?$`),
		place:       regexp.MustCompile(`[A-Za-z]{3,}(?:/[A-Za-z_-]{2,})+`),
		yearFirst:   regexp.MustCompile(`\b(\d{4}) ?[-/.年년] ?(\d{1,2}) ?[-/.月월] ?(\d{1,2})(?:t|日|일|\b)`),
		numericDate: regexp.MustCompile(`(?:^|[ ,(])(\d{1,2})([-/]|\. ?)(\d{1,2})(?:[-/]|\. ?)(\d{4}|\d\d)\b`),
		shortDate:   regexp.MustCompile(`\b(\d{1,2})(/)(\d{1,2})\b()`),
		clock:       regexp.MustCompile(`(上午|下午|午前|午後|오전|오후|\bpm)? ?\b(\d{1,2})(?:[:.h]| h )(\d\d)(?:[:.](\d\d)(?:\.\d+)?)?(?: ?([ap])\.? ?m\b\.?|z\b|\b)`),
		hour:        regexp.MustCompile(`()\b(\d{1,2})()() ?([ap])\.?m\b\.?`),
		offset:      regexp.MustCompile(`^` + offset),
		namedOffset: regexp.MustCompile(`\b(?:gmt|utc)` + offset),
		token:       regexp.MustCompile(`\d+|\pL+`),
	}
})

// exact reads the forms that need no calendar: RFC 3339, Unix time, "now" and "5 minutes ago".
func (r Reader) exact(text string) (time.Time, bool) {
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return t, true
	}
	if n, err := strconv.ParseUint(text, 10, 63); err == nil && len(text) == 10 {
		return time.Unix(int64(n), 0).In(r.Zone), true
	} else if err == nil && len(text) == 13 {
		return time.UnixMilli(int64(n)).In(r.Zone), true
	}
	// A spreadsheet may save a date as its number of days since 1899.
	if days, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil && r.Lenient && days > 36526 && days < 73051 {
		return time.Date(1899, 12, 30+int(days), 0, 0, int(math.Round(math.Mod(days, 1)*86400)), 0, r.Zone), true
	}
	return r.counted(text)
}

// counted reads "now", "5 minutes ago" and "in an hour".
func (r Reader) counted(text string) (time.Time, bool) {
	text = strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(text), "less than "), "about ")
	if r.Now.IsZero() {
		return time.Time{}, false
	}
	if text == "now" || text == "just now" || text == "a moment ago" {
		return r.Now, true
	}
	m := patterns().relative.FindStringSubmatch(text)
	if m == nil || (m[1] == "") == (m[4] == "") {
		return time.Time{}, false
	}
	unit := map[byte]time.Duration{'s': time.Second, 'm': time.Minute, 'h': time.Hour}[m[3][0]]
	if m[4] != "" {
		unit = -unit
	}
	return r.Now.Add(time.Duration(cmp.Or(number(m[2]), 1)) * unit), true
}

// scan takes the parts out of text one by one, the most distinctive first.
func (r Reader) scan(text string) (f fields, err error) {
	text = strings.ReplaceAll(spelling.Tidy(text), "−", "-")
	if place := take(patterns().place, &text); place != nil {
		if f.zone, err = loadZone(place[0]); err != nil && !r.Lenient {
			return f, err
		}
	}
	if text = strings.ToLower(text); r.Lenient {
		text = halvesOfDay.Replace(withoutZoneLikeWeekday(text, r.Zone))
	}
	if m := take(patterns().namedOffset, &text); m != nil {
		f.zone = fixedZone(m)
	}
	if err := f.takeDate(&text, r.Order); err != nil {
		return f, err
	}
	if err := f.takeClock(&text); err != nil {
		return f, err
	}
	var numbers []string
	for _, token := range patterns().token.FindAllString(text, -1) {
		if token[0] <= '9' {
			numbers = append(numbers, token)
		} else if !f.takeWord(token, r.Zone) && !r.Lenient {
			return f, fmt.Errorf("%q is not a month, a day or a zone", token)
		}
	}
	return f, f.takeNumbers(numbers)
}

// withoutZoneLikeWeekday drops a first word such as "pt", which is Friday in Polish. No program prints the zone first.
func withoutZoneLikeWeekday(text string, home *time.Location) string {
	rest := strings.TrimLeftFunc(text, unicode.IsLetter)
	if namedZone(text[:len(text)-len(rest)], home) != nil {
		return rest
	}
	return text
}

func (f *fields) takeDate(text *string, order Order) error {
	if m := take(patterns().yearFirst, text); m != nil {
		f.year, f.month, f.day = number(m[1]), time.Month(number(m[2])), number(m[3])
		return nil
	}
	m := take(patterns().numericDate, text)
	if m == nil {
		if m = take(patterns().shortDate, text); m == nil {
			return nil
		}
	}
	day, month := number(m[1]), number(m[3])
	switch {
	case m[2][0] == '.' && month <= 12, order == DayFirst: // nobody puts the month first with dots
	case order == MonthFirst, month > 12:
		day, month = month, day
	case day <= 12 && day != month:
		return ErrAmbiguous
	}
	f.year, f.month, f.day = fullYear(m[4]), time.Month(month), day
	return nil
}

func (f *fields) takeClock(text *string) error {
	pattern := patterns().clock
	at := pattern.FindStringIndex(*text)
	if at == nil {
		pattern = patterns().hour
		if at = pattern.FindStringIndex(*text); at == nil {
			return nil
		}
	}
	m, rest := pattern.FindStringSubmatch(*text), (*text)[at[1]:]
	if offset := take(patterns().offset, &rest); offset != nil {
		f.zone = fixedZone(offset)
	} else if strings.HasSuffix(m[0], "z") {
		f.zone = time.UTC
	}
	*text = (*text)[:at[0]] + " " + rest
	f.hasClock, f.hour, f.minute, f.second = true, number(m[2]), number(m[3]), number(m[4])
	switch m[1] + m[5] {
	case "p", "pm", "下午", "午後", "오후":
		if f.hour < 12 {
			f.hour += 12
		}
	case "a", "上午", "午前", "오전":
		if f.hour > 12 {
			return errors.New("there is no such time of day")
		}
		f.hour %= 12
	}
	return nil
}

func (f *fields) takeWord(word string, home *time.Location) bool {
	if shift, ok := dayShift(word); ok {
		f.hasShift, f.shift = true, shift
	} else if day, ok := weekday(word); ok {
		f.hasWeekday, f.weekday = true, day
	} else if zone := namedZone(word, home); zone != nil {
		f.zone, f.zoneName = cmp.Or(f.zone, zone), word
	} else if month, ok := months()[word]; ok {
		if f.day == 0 && (f.month == 0 || !slices.Contains(monthLikeWeekdays, word)) {
			f.month = month
		}
	} else {
		return f.takeClockWord(word) || slices.Contains(fillers, word)
	}
	return true
}

func (f *fields) takeClockWord(word string) bool {
	switch {
	case word == "nachm":
		f.hour = f.hour%12 + 12
	case f.hasClock:
		return false
	case word == "noon", word == "midday":
		f.hasClock, f.hour = true, 12
	case word == "midnight": // the one that ends the day
		f.hasClock, f.hour = true, 24
	default:
		return false
	}
	return true
}

func (f *fields) takeNumbers(numbers []string) error {
	for _, n := range numbers {
		switch {
		case len(n) == 4 && f.year == 0:
			f.year = number(n)
		case len(n) <= 2 && f.day == 0 && f.month != 0:
			f.day = number(n)
		case len(n) == 2 && f.year == 0 && f.day != 0 && f.hasClock:
			f.year = fullYear(n)
		default:
			return fmt.Errorf("%s is not clearly a day, a year or an hour", n)
		}
	}
	return nil
}

// take removes the first match from text and returns its groups.
func take(pattern *regexp.Regexp, text *string) []string {
	at := pattern.FindStringIndex(*text)
	if at == nil {
		return nil
	}
	groups := pattern.FindStringSubmatch(*text)
	*text = (*text)[:at[0]] + " " + (*text)[at[1]:]
	return groups
}

// number returns 0 for a group that matched nothing.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func fullYear(digits string) int {
	if len(digits) == 2 {
		return 2000 + number(digits)
	}
	return number(digits)
}
