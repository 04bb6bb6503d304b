package config

import (
	"slices"
	"testing"
	"time"
)

func TestWhenDeadlinesWaitForTheHost(t *testing.T) {
	const byPM = "players: [{name: Ann, email: a@example.org}, Bob]\n  "
	for text, want := range map[string]bool{
		withMail + aGame + two:                        false,
		withMail + aGame + two + "deadlines: Confirm": true,
		withMail + aGame + byPM:                       true,
		withMail + aGame + byPM + "deadlines: auto":   false,
		aGame + two:                     true,
		aGame + two + "deadlines: auto": false,
		withMail + aGame + two + "deadlines: auto\n  options: {confirm: true}": true,
	} {
		if got := mustParse(t, text).Games[0].Confirm; got != want {
			t.Errorf("%s\ngot %v", text, got)
		}
	}
}

func TestReminders(t *testing.T) {
	for written, want := range map[string][]time.Duration{
		"": {6 * time.Hour, time.Hour}, "reminders: []": nil, "reminders: [12.5 %, 90m]": {3 * time.Hour, 90 * time.Minute},
	} {
		var got []time.Duration
		for _, r := range mustParse(t, aGame+two+written).Games[0].Reminders {
			got = append(got, r.Before(24*time.Hour))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v", written, got)
		}
	}
}

func TestAllMistakesComeAtOnce(t *testing.T) {
	wantProblems(t, withMail+`games:
- id: ../g
  rules: contrabnd
  forum: vbuletin
  timezone: EST
  start: tomorrow
  deadlines: sometimes
  deadline_at: 25:00
  reminders: [100%]
  forum_sender: nobody
  board: {author: from}
  discord: {thread_id: general, webhook: x}
  titel: x
- {id: G, rules: contraband, hosts: "a@example.org, b@example.org", players: [Ann]}
- {id: g, hosts: Umpire+me@example.org}
- {id: NUL, rules: contraband, hosts: h@example.org, options: {dekc: x}}
- just words
`,
		`3: id: "../g" cannot name a folder`, "3: this game has no host",
		`4: rules: "contrabnd" is unknown; did you mean "contraband"?`,
		`5: forum: "vbuletin" is unknown; did you mean "vbulletin"?`,
		`6: the time zone "EST" does not say when the clocks change; name a city, such as America/New_York`,
		"7: start:", `8: deadlines: "sometimes" is unknown; use auto or confirm`, "9: deadline_at:", "10: reminders:",
		`11: "nobody" is not a mail address`, "12: author is", "13: keep the webhook's address out", "13: thread_id:",
		`14: unknown key "titel"; did you mean "title"?`,
		`15: "a@example.org, b@example.org" is not one mail address`, "15: it takes two",
		`16: "rules" is missing`, `16: id: "g" is already used on line 15`, "16: Umpire+me@example.org is umpire's own mailbox",
		`17: id: "NUL" cannot name a folder on Windows`, `17: unknown key "dekc"`, "17: this game has no players",
		`18: games: wants "key: value" lines`)
}
