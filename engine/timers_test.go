package engine_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"umpire/engine"
)

func TestClockTimeAcrossDaylightSaving(t *testing.T) {
	for _, c := range []struct{ zone, clock, from, want string }{
		{"America/New_York", "9pm", "2027-03-13T12:00:00Z", "2027-03-14T02:00:00Z"},
		{"America/New_York", "9pm", "2027-03-14T02:00:01Z", "2027-03-15T01:00:00Z"},
		{"America/New_York", "21:00", "2027-11-07T01:00:01Z", "2027-11-08T02:00:00Z"},
		// On these nights the clocks go from 02:00 straight to 03:00.
		{"America/New_York", "02:30", "2027-03-14T05:00:00Z", "2027-03-14T07:30:00Z"},
		{"Europe/Oslo", "02:30", "2027-03-27T23:00:00Z", "2027-03-28T01:30:00Z"},
	} {
		zone, _ := time.LoadLocation(c.zone)
		from, _ := time.Parse(time.RFC3339, c.from)
		var clock engine.ClockTime
		if err := clock.UnmarshalText([]byte(c.clock)); err != nil {
			t.Fatal(err)
		}
		if got := clock.Next(from, zone).Format(time.RFC3339); got != c.want {
			t.Errorf("%s in %s after %s is %s, want %s", c.clock, c.zone, c.from, got, c.want)
		}
	}
}
