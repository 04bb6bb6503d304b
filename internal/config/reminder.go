package config

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

// A Reminder is due when a fixed time, or a share of the phase, is left.
type Reminder struct {
	Left    time.Duration
	Percent float64 // used if not 0
}

// Before returns how long before its end a phase of the given length reminds.
// For a short phase that may be the whole length or more.
func (r Reminder) Before(length time.Duration) time.Duration {
	if r.Percent == 0 {
		return r.Left
	}
	return time.Duration(float64(length) * r.Percent / 100)
}

// MarshalText implements [encoding.TextMarshaler].
func (r Reminder) MarshalText() ([]byte, error) {
	if r.Percent == 0 {
		return yamlfile.Duration(r.Left).MarshalText()
	}
	return fmt.Appendf(nil, "%g%%", r.Percent), nil
}

// UnmarshalText reads "25%" or "1h".
func (r *Reminder) UnmarshalText(text []byte) error {
	if number, ok := strings.CutSuffix(spelling.Tidy(string(text)), "%"); ok {
		if percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64); err == nil && percent > 0 && percent < 100 {
			*r = Reminder{Percent: percent}
			return nil
		}
	} else if left, err := yamlfile.ParseDuration(string(text)); err == nil && left > 0 {
		*r = Reminder{Left: left}
		return nil
	}
	return fmt.Errorf("%q is not a time left, like 1h, or a share of the phase under 100%%; write a list like [25%%, 1h], or [] for none", text)
}
