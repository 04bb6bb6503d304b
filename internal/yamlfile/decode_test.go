package yamlfile

import (
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func read(t *testing.T, text string) Node {
	t.Helper()
	root, err := Parse("deck.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func wantErr(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || err.Error() != want {
		t.Errorf("got:\n%v\nwant:\n%s", err, want)
	}
}

func TestDecodeForgivesFormAndKeepsDefaults(t *testing.T) {
	type deck struct {
		Title, Name string
		Rounds      int
		Price       *int
		Open        bool
		Length      time.Duration
		Counts      map[string]int
		Tags        []string
	}
	root := read(t, `
TITLE: 007
rounds:
open: Yes
Phase-Length: “1d 12h”
cards:
  - &ace {name: Null, price: "1,000"}
  - {<<: *ace}
counts: {king: 010}
tags: alone
`)
	got, card := deck{Rounds: 8}, root.Key("cards").Index(1)
	card.Key("name").Decode(&got.Name)
	card.Key("price").Decode(&got.Price)
	for key, into := range map[string]any{
		"title": &got.Title, "rounds": &got.Rounds, "open": &got.Open, "phase_length": &got.Length, "counts": &got.Counts, "tags": &got.Tags,
	} {
		root.Key(key).Decode(into)
	}
	want := deck{"007", "Null", 8, new(1000), true, 36 * time.Hour, map[string]int{"king": 10}, []string{"alone"}}
	if diff := cmp.Diff(want, got); diff != "" || root.Err() != nil {
		t.Error(diff, root.Err())
	}
}

func TestEveryMistakeIsListedOnce(t *testing.T) {
	root := read(t, `rounds: many
length: 24
names:
  a: [GFF]
  a: x
counts: [1]
`)
	root.Key("rounds").Decode(new(int))
	root.Key("length").Decode(new(Duration))
	root.Key("names").Decode(new(map[string]string))
	root.Key("counts").Decode(new(map[string]int))
	root.Key("rounds").Problemf("an echo of the unreadable number")
	root.Key("names").Key("absent").Problemf("at the parent")
	root.Include(Problems{{File: "a.yaml", Line: 1, Message: "elsewhere"}})
	root.Key("names").Include(errors.New("plain"))
	wantErr(t, root.Err(), `deck.yaml:1: rounds: wants a whole number, not "many"
deck.yaml:2: length: "24" is not a length of time; write it with its unit, like 90m, 24h or 2d
deck.yaml:3: at the parent
deck.yaml:3: plain
deck.yaml:4: a: wants a single value, not a list; text with brackets or a colon needs quotes round it
deck.yaml:5: "a" is already set on line 4; keep one of the two
deck.yaml:6: counts: wants "name: value" lines, not a list
a.yaml:1: elsewhere`)
	if err := root.Detached().Err(); err != nil {
		t.Errorf("a detached node has problems: %v", err)
	}
}

func TestZeroNodeIsAbsent(t *testing.T) {
	var zero Node
	rounds := 8
	zero.Key("a").Index(2).Decode(&rounds)
	if zero.Exists() || zero.Err() != nil || rounds != 8 {
		t.Errorf("got %d, %v", rounds, zero.Err())
	}
}
