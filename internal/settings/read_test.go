package settings

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"umpire/internal/yamlfile"
)

type club struct {
	Name, Tie string
	Rounds    int
	Open      bool
	Length    time.Duration
	Days      []string
	Stakes    map[string]int
}

func (c *club) table() Table {
	return Table{
		{Key: "name", Into: &c.Name, Required: true, Example: "Rooks", Help: "Its [name](names.md), as in `Rooks`."},
		{Key: "tie", Into: &c.Tie, Choices: []string{"sudden_death", "dice"}, Aliases: map[string]string{"roll": "dice"}, Default: "dice"},
		{Key: "rounds", Into: &c.Rounds, Kind: Number, Min: 1, Max: 2000, Default: "8"},
		{Key: "open", Into: &c.Open, Kind: Bool, Default: "true"},
		{Key: "round_length", Into: &c.Length, Kind: Duration, Shortest: time.Second, Default: "1d"},
		{Key: "days", Into: &c.Days, Shape: List, Choices: []string{"fri", "sat", "sun"}, Default: "sat, sun"},
		{Key: "stakes", Into: &c.Stakes, Kind: Number, Shape: ByName, Unset: "nothing"},
		{Key: "password", Kind: Secret, Refusal: "keep it out"},
	}
}

func read(t *testing.T, text string) (c club, problems string) {
	t.Helper()
	root, err := yamlfile.Parse("f", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	if c.table().ReadShort(root); root.Err() != nil {
		problems = root.Err().Error()
	}
	return c, problems
}

func TestDefaultsGiveWayToWhatIsWritten(t *testing.T) {
	usual := club{"Rooks", "dice", 8, true, 24 * time.Hour, []string{"sat", "sun"}, nil}
	for text, want := range map[string]club{
		"Rooks":                            usual,
		"{name: Rooks, rounds: , tie: ''}": usual,
		"{<<: {name: Pawns}, NAME: Rooks}": usual,
		"{name: Rooks, tie: Roll}":         usual,
		"{name: 007, Tie: Sudden-Death, rounds: '1,000', open: No, Round Length: 90m, days: FRI, stakes: {Ann: 010}}": {
			"007", "sudden_death", 1000, false, 90 * time.Minute, []string{"fri"}, map[string]int{"Ann": 10}},
	} {
		got, problems := read(t, text)
		if diff := cmp.Diff(want, got); diff != "" || problems != "" {
			t.Errorf("%s: %s%s", text, problems, diff)
		}
	}
}

func TestEachMistakeIsNamedOnceWithItsLineAndFix(t *testing.T) {
	_, got := read(t, `nmae: x
tie: dise
rounds: 0
Rounds: 2
open: maybe
round_length: 0
days:
  - sat
  - weekend
stakes: {Ann: -1}
password: hunter2
colour: red
`)
	want := `f:1: unknown key "nmae"; did you mean "name"?
f:2: tie: "dise" is unknown; did you mean "dice"?
f:3: rounds: "0" is not allowed here; give a number from 1 to 2000
f:4: "Rounds" is already set on line 3; keep one of the two
f:5: open: wants true or false, not "maybe"
f:6: round_length: "0" is too short; give a length such as 1d
f:9: days: "weekend" is unknown; use fri, sat or sun
f:10: Ann: "-1" is not allowed here; give a number from 0 up
f:11: keep it out
f:12: unknown key "colour"; the keys here are name, tie, rounds, open, round_length, days and stakes`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	for _, text := range []string{"open: no", "name:", "name: ' '"} {
		if _, got := read(t, text); got != `f:1: "name" is missing; add it, like name: Rooks` {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestCheckTakesWhatAFormWasGiven(t *testing.T) {
	table := new(club).table()
	if err := table.Find("days").Check("Sat", "fri"); err != nil {
		t.Error(err)
	}
	if got := fmt.Sprint(table.Find("rounds").Check("many")); got != `rounds: wants a whole number, not "many"` {
		t.Errorf("got %s", got)
	}
}

func TestTheSchemaPicksAGroupsFieldsByAnotherKey(t *testing.T) {
	data, err := Table{
		{Key: "kind", Choices: []string{"club"}},
		{Key: "options", Kind: Group, ChosenBy: "kind", Variants: map[string]Table{"club": new(club).table()}},
	}.Schema("clubs")
	var root schema
	if err != nil || json.Unmarshal(data, &root) != nil {
		t.Fatal(err, string(data))
	}
	options := root.AllOf[0].Then.Properties["options"]
	rounds := options.Properties["rounds"]
	got := fmt.Sprintln(root.AllOf[0].If.Properties["kind"].Enum, options.Required, options.Others, options.Properties["password"],
		rounds.Type, *rounds.Minimum, rounds.Maximum, string(rounds.Default), options.Properties["name"].Description)
	if want := "[club] [name] false <nil> [integer] 1 2000 8 Its name, as in Rooks.\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestTheReferenceHasARowForEachKeyThatAFileMayHold(t *testing.T) {
	page := new(club).table().Reference()
	for _, row := range []string{
		"| `name` | text | required | Its [name](names.md), as in `Rooks`. |", "| `tie` | `sudden_death` or `dice` | `dice` |",
		"| `days` | a list | `[sat, sun]` |", "| `stakes` | for each name, from 0 up | nothing |",
	} {
		if !strings.Contains(page, row) || strings.Contains(page, "password") {
			t.Errorf("want %s, and no password, in\n%s", row, page)
		}
	}
}
