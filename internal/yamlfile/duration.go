package yamlfile

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"umpire/internal/spelling"
)

// Duration is a length of time that reads as 90m, 24h, 2d, 1d12h or "2 days".
type Duration time.Duration

const day = 24 * time.Hour

var durationPart = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?([a-z]+),? ?(?:and )?`)

var durationUnits = map[string]time.Duration{
	"ms": time.Millisecond,
	"s":  time.Second, "sec": time.Second, "secs": time.Second, "second": time.Second, "seconds": time.Second,
	"m": time.Minute, "min": time.Minute, "mins": time.Minute, "minute": time.Minute, "minutes": time.Minute,
	"h": time.Hour, "hr": time.Hour, "hrs": time.Hour, "hour": time.Hour, "hours": time.Hour,
	"d": day, "day": day, "days": day,
	"w": 7 * day, "week": 7 * day, "weeks": 7 * day,
}

// ParseDuration reads a length of time from 0 up to ten years. A day is 24 hours.
func ParseDuration(text string) (time.Duration, error) {
	const longest = 3660 * day
	rest := spelling.Fold(text)
	if rest == "0" {
		return 0, nil
	}
	var total float64
	for {
		part := durationPart.FindStringSubmatch(rest)
		if part == nil || durationUnits[part[2]] == 0 {
			return 0, fmt.Errorf("%q is not a length of time; write it with its unit, like 90m, 24h or 2d", Brief(text))
		}
		number, err := strconv.ParseFloat(part[1], 64)
		if total += number * float64(durationUnits[part[2]]); err != nil || total > float64(longest) {
			return 0, fmt.Errorf("%q is over ten years; give a shorter time", Brief(text))
		}
		if rest = rest[len(part[0]):]; rest == "" {
			return time.Duration(total).Round(time.Millisecond), nil
		}
	}
}

// String gives the short form, such as 1d12h.
func (d Duration) String() string {
	var text strings.Builder
	rest := time.Duration(d)
	if rest < 0 {
		return "-" + Duration(max(-rest, 0)).String()
	}
	for _, name := range []string{"d", "h", "m", "s", "ms"} {
		if unit := durationUnits[name]; rest >= unit {
			fmt.Fprintf(&text, "%d%s", rest/unit, name)
			rest %= unit
		}
	}
	if text.Len() == 0 {
		return "0s"
	}
	return text.String()
}

// MarshalText implements [encoding.TextMarshaler].
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Duration) UnmarshalText(text []byte) error {
	length, err := ParseDuration(string(text))
	if err == nil {
		*d = Duration(length)
	}
	return err
}
