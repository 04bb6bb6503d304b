package config

import (
	"strings"
	"testing"
)

func TestParseZone(t *testing.T) {
	for typed, want := range map[string]string{"america/new york": "America/New_York", "utc": "UTC", "US/Pacific": "US/Pacific"} {
		if zone, err := ParseZone(typed); err != nil || zone.String() != want {
			t.Errorf("%s: got %v, %v", typed, zone, err)
		}
	}
	for typed, want := range map[string]string{
		"America/NewYork": "did you mean America/New_York?", "London": "did you mean Europe/London?", "pst": "America/Los_Angeles",
		"Local": "unknown time zone", "UTC+2": "name a large city", "": "name a large city",
	} {
		if _, err := ParseZone(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", typed, err)
		}
	}
}
