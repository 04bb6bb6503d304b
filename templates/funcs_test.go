package templates

import (
	"testing"
	"time"
)

func TestFunctions(t *testing.T) {
	type name string
	type yen int64
	three := 3
	data := map[string]any{
		"Names": []name{"Ann", "*Bob*", "Cy"}, "None": []string(nil), "Orders": []string{"pass", "bid `1` | 2"},
		"One": yen(1), "Three": &three, "Nothing": (*int)(nil), "At": deadline, "Never": time.Time{},
		"Length": 90 * time.Minute, "Said": "one\r\n\r\n# two\n", "Trusted": Markdown("**bold**"),
	}
	for text, want := range map[string]string{
		`{{list .Names}}; {{listOr .Names}}{{list .None}}`: "Ann, *Bob* and Cy; Ann, *Bob* or Cy",
		`{{orders .Orders}}`: "pass · bid `1` | 2",
		`{{plural .One "card" "cards"}} {{plural .Three "card" "cards"}}`:         "1 card 3 cards",
		`{{add .One .Three -1}} {{.Three}}{{.Nothing}}`:                           "3 3",
		`{{.At}}/{{when .Never}}/{{printf "by %s" (when .At)}}`:                   "Sat 9 Jan, 21:00 EST//by Sat 9 Jan, 21:00 EST",
		`{{span .Length}}, {{.Length}}`:                                           "1 hour 30 minutes, 1 hour 30 minutes",
		`Ann: {{quote .Said}} Bye`:                                                "Ann:\n\n> one\n> \n> # two\n\nBye",
		`{{.Trusted}} {{$x := "**not**"}}{{$x}}`:                                  "bold **not**",
		`{{link "map" "https://example.org/a b(1)"}} {{link "x" "javascript:x"}}`: "map (https://example.org/a%20b(1)) x",
	} {
		equal(t, Text(fill(t, text, data)), want)
	}
}

func TestLengthsInWords(t *testing.T) {
	for length, want := range map[time.Duration]string{
		-time.Hour: "0 seconds", time.Second: "1 second", time.Hour - time.Second: "1 hour", 45 * time.Minute: "45 minutes",
		36 * time.Hour: "36 hours", 48 * time.Hour: "2 days", 73*time.Hour + 59*time.Minute: "3 days 1 hour",
	} {
		equal(t, inWords(length), want)
	}
}
