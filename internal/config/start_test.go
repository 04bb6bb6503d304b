package config

import (
	"strings"
	"testing"
	"time"
)

func TestStart(t *testing.T) {
	newYork, err := ParseZone("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	for want, spellings := range map[string][]string{
		"2027-01-15T01:00:00Z": {"2027-01-14 20:00", "2027-01-14T20:00:00", "2027-01-15T01:00:00.000Z", "2027-01-15T06:30:00+05:30",
			"2027-01-14 20:00:00 -0500", "2027/1/14 8pm", "14.01.2027 20.00", "1/14/2027 8:00:00 PM", "14-Jan-2027 20:00 EST",
			"Thursday, January 14th, 2027 at 8 p.m.", "15 January 2027, 01:00 UTC"},
		"2027-11-07T05:30:00Z": {"2027-11-07 01:30"}, // the first of the two
		"2027-11-07T06:30:00Z": {"2027-11-07 01:30 EST"},
		"2027-03-14T07:00:00Z": {"2027-03-14 03:00"},
	} {
		for _, typed := range spellings {
			if got, err := parseStart(typed, newYork); err != nil || got.UTC().Format(time.RFC3339) != want {
				t.Errorf("%s: got %v, %v", typed, got, err)
			}
		}
	}
	for typed, want := range map[string]string{
		"2027-03-14 02:30":     "skip 02:30 on 14 March 2027",
		"01/09/2027 20:00":     "could be 1 September or 9 January",
		"2027-02-30 20:00":     "not a date in the calendar",
		"2027-01-09":           "a time of day",
		"2027-01-09 24:00":     "from 00:00 to 23:59",
		"Fri 9 Jan 2027 20:00": "is a Saturday",
		"2027-01-09 20:00 PST": "does not keep PST",
	} {
		if _, err := parseStart(typed, newYork); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", typed, err)
		}
	}
}
