package parser

import (
	"errors"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
)

// Now is Wednesday 20 January 2027, 10:00 in New York. Answers are in UTC.
var times = []struct{ text, past, future string }{
	{"2027-01-09 21:00", "2027-01-10 02:00", ""},
	{"2027-01-09T21:00:00+0100", "2027-01-09 20:00", ""},
	{"2027-01-09T21:00Z", "2027-01-09 21:00", ""},
	{"2027/1/9", "2027-01-09 05:00", ""},
	{"Sat, 9 Jan 2027 21:00:00 -0800 (PST)", "2027-01-10 05:00", ""},
	{"January 9th, 2027 at 12:30 a.m. UTC", "2027-01-09 00:30", ""},
	{"9-Jan-27 9PM GMT+5:30", "2027-01-09 15:30", ""},
	{"9 July 2027 noon EST", "2027-07-09 16:00", ""},
	{"9 Jan 2027 21:00 europe/berlin", "2027-01-09 20:00", ""},
	{"09.01.2027 21.00 CET", "2027-01-09 20:00", ""},
	{"13/01/2027", "2027-01-13 05:00", ""},
	{"01-13-27, 09:00 PM", "2027-01-14 02:00", ""},
	{"2027年1月9日 下午8:45", "2027-01-10 01:45", ""},
	{"1799499600", "2027-01-09 13:00", ""},
	{"today 9pm", "2027-01-21 02:00", ""},
	{"Yesterday at 7:42\u202fPM", "2027-01-20 00:42", ""},
	{"tomorrow 9am PT", "2027-01-21 17:00", ""},
	{"2 hours ago", "2027-01-20 13:00", ""},
	{"２１:００", "2027-01-20 02:00", "2027-01-21 02:00"},
	{"9:00", "2027-01-20 14:00", "2027-01-21 14:00"},
	{"Wed 9am", "2027-01-20 14:00", "2027-01-27 14:00"},
	{"Friday midnight", "2027-01-16 05:00", "2027-01-23 05:00"},
	{"Dec 31", "2026-12-31 05:00", "2027-12-31 05:00"},
	{"29 Feb", "2024-02-29 05:00", "2028-02-29 05:00"},
}

func TestTimes(t *testing.T) {
	zone, err := time.LoadLocation("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	const layout = "2006-01-02 15:04"
	for _, c := range times {
		if c.future == "" {
			c.future = c.past
		}
		if got, err := ParseTime(c.text, zone, testNow); err != nil || got.UTC().Format(layout) != c.past {
			t.Errorf("ParseTime(%q) = %v, %v; want %s", c.text, got.UTC(), err, c.past)
		}
		if got, err := ParseFutureTime(c.text, zone, testNow); err != nil || got.UTC().Format(layout) != c.future {
			t.Errorf("ParseFutureTime(%q) = %v, %v; want %s", c.text, got.UTC(), err, c.future)
		}
	}
}

func TestTimesThatClientsPrint(t *testing.T) {
	for text, want := range map[string]string{
		"pt., 8 sty 2027 o 13:12":          "Jan 8 13:12",
		"ut 12. 1. 2027 o 13:12":           "Jan 12 13:12",
		"2027. jan. 13., Sze, 13:12":       "Jan 13 13:12",
		"mar. 12 janv. 2027, 13 h 12":      "Jan 12 13:12",
		"mar, 9 mar 2027 a las 13:12":      "Mar 9 13:12",
		"Παρ 8 Ιαν 2027 στις 1:12 μ.μ.":    "Jan 8 13:12",
		"2027년 1월 8일 (금) PM 1:12":          "Jan 8 13:12",
		"Fri, Jan 8, 2027 at 12:12 PM UTC": "Jan 8 13:12",
	} {
		zone := time.FixedZone("", 3600)
		if got, err := (Options{Zone: zone}).printedTimes().Parse(text); err != nil || got.In(zone).Format("Jan 2 15:04") != want {
			t.Errorf("%q gives %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestBadTimes(t *testing.T) {
	for _, text := range []string{"", "soon", "9", "25:00", "13am", "2027-02-30", "2027-13-01", "2027-00-00 10:00", "March", "9pm XYZ", "9pm Mars/Base", "next Friday"} {
		if got, err := ParseTime(text, nil, testNow); err == nil {
			t.Errorf("ParseTime(%q) = %v, want an error", text, got)
		}
	}
	for _, text := range []string{"01/02/2027", "1/2 9pm"} {
		if _, err := ParseTime(text, nil, testNow); !errors.Is(err, ErrAmbiguousDate) {
			t.Errorf("ParseTime(%q): %v, want ErrAmbiguousDate", text, err)
		}
	}
}

func FuzzParseTime(f *testing.F) {
	for _, c := range times {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		past, err := ParseTime(text, nil, testNow)
		if future, err2 := ParseFutureTime(text, nil, testNow); err == nil && err2 == nil && future.Before(past) {
			t.Fatalf("%q: the next, %v, is before the latest, %v", text, future, past)
		}
	})
}

func TestParseFullTime(t *testing.T) {
	newYork, err := time.LoadLocation("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	for want, spellings := range map[string][]string{
		"2027-01-15T01:00:00Z": {"2027-01-14 20:00", "2027-01-14T20:00:00", "2027-01-15T01:00:00.000Z", "2027-01-15T06:30:00+05:30",
			"2027-01-14 20:00:00 -0500", "2027/1/14 8pm", "14.01.2027 20.00", "1/14/2027 8:00:00 PM", "14-Jan-2027 20:00 EST",
			"Thursday, January 14th, 2027 at 8 p.m.", "15 January 2027, 01:00 UTC", "2027-01-14 17:00 PST", "2027-01-14 20:00 -05"},
		"2027-11-07T05:30:00Z": {"2027-11-07 01:30"}, // the first of the two
		"2027-11-07T06:30:00Z": {"2027-11-07 01:30 EST"},
		"2027-03-14T07:00:00Z": {"2027-03-14 03:00"},
	} {
		for _, typed := range spellings {
			if got, err := ParseFullTime(typed, newYork); err != nil || got.UTC().Format(time.RFC3339) != want {
				t.Errorf("%s: got %v, %v", typed, got, err)
			}
		}
	}
	for typed, want := range map[string]string{
		"2027-03-14 02:30":     "skip 02:30 on 14 March 2027",
		"01/09/2027 20:00":     "either way round",
		"2027-02-30 20:00":     "no such day",
		"2027-01-09":           "a time of day",
		"2027-01-09 24:00":     "from 00:00 to 23:59",
		"Fri 9 Jan 2027 20:00": "is a Saturday",
		"9 Jan 20:00":          "needs a full date",
	} {
		if _, err := ParseFullTime(typed, newYork); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", typed, err)
		}
	}
}
