package yamlfile

import (
	"encoding/json"
	"testing"
	"time"
)

func TestDurationsSurviveJSON(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"0": 0, "90m": 90 * time.Minute, "24H": day, "1d12h": 36 * time.Hour, "1.5h": 90 * time.Minute,
		"2 days": 48 * time.Hour, "1 week, 1 day and 1 hr": 193 * time.Hour, "250ms": time.Second / 4,
	} {
		got, err := ParseDuration(text)
		saved, _ := json.Marshal(Duration(got))
		var loaded Duration
		if err != nil || got != want || json.Unmarshal(saved, &loaded) != nil || loaded != Duration(want) {
			t.Errorf("%s: got %v, %v; saved as %s", text, got, err, saved)
		}
	}
}

func TestWrongDurations(t *testing.T) {
	for _, text := range []string{"", "24", "-1h", "1h30", "2 months", "99999999999d", "soon"} {
		if got, err := ParseDuration(text); err == nil {
			t.Errorf("%q read as %v", text, got)
		}
	}
}
