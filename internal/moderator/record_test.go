package moderator

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"umpire/internal/connector"
	"umpire/internal/games"
	"umpire/internal/record"
	"umpire/internal/store"
	"umpire/internal/view"
)

// finished plays a game of Mafia with talk, a replacement and an undo in it.
func finished(t *testing.T) *club {
	c := started(t, "mafia", 20, "")
	if _, err := c.View.Record(t.Context(), "g"); !errors.Is(err, view.ErrNotOver) {
		t.Fatalf("the record of a running game: %v", err)
	}
	c.take(c.reply("Alice", "Hello from Lisbon\nvote Bob\ntell host: my dog is ill"), store.Applied)
	c.host("advance")
	c.host("replace Carol with Cleo cleo@example.net")
	c.take(c.compose(addressOf("Carol"), umpireAddress, "vote Bob"), store.Ignored)
	c.host("undo")
	for !c.status().Over {
		c.host("advance")
	}
	return c
}

func TestTheRecordReplaysAndHoldsNothingPrivate(t *testing.T) {
	c := finished(t)
	original, err := c.View.Record(t.Context(), "g")
	c.must(err)
	data, err := json.Marshal(original)
	c.must(err)
	excludes(t, string(data), "@example", "Lisbon", "dog", c.last("Alice").ReplyTo[len("umpire+"):][:connector.KeyLength])

	rules, _ := games.Named("mafia")
	for want, change := range map[string]func(*record.Record){
		"<nil>":                      func(*record.Record) {},
		"not " + original.Commitment: func(r *record.Record) { r.Setup.Seed = "other" },
		"step 1 (Day 1): it gives the roll": func(r *record.Record) {
			roll := &r.Steps[0].Rolls[0]
			roll.Value = roll.Value%roll.Sides + 1
		},
		"but the dice give":                  func(r *record.Record) { r.Setup.Salts = []string{"added"} },
		"gives the winners":                  func(r *record.Record) { r.Winners = append(r.Winners, "Eve") },
		"state.day as 99":                    func(r *record.Record) { r.State = json.RawMessage(`{"day": 99}`) },
		"end before the game":                func(r *record.Record) { r.Steps = r.Steps[:3] },
		`"vote Zed" could not have`:          func(r *record.Record) { r.Steps[1].Events[0].Text = "vote Zed" },
		"not one that a game could have had": func(r *record.Record) { r.Setup.Seats = r.Setup.Seats[:1] },
	} {
		var r record.Record
		c.must(json.Unmarshal(data, &r))
		change(&r)
		_, err := record.Verify(r, rules)
		includes(t, fmt.Sprint(err), want)
	}
}

func TestForget(t *testing.T) {
	c := finished(t)
	stale := c.reply("Alice", "status")
	c.must(c.Forget(t.Context(), "g"))
	c.reconfigure(addressOnly + "games:\n" + gameYAML("g", "mafia", 20, true, "gather: 2h"))
	c.must(c.store.View(t.Context(), func(tx *store.Tx) error {
		g, _ := tx.Game("g")
		excludes(t, fmt.Sprintf("%s %s %v %s %v", g.State, tx.Journal("g", 0), tx.Mails("", 99), tx.RawMail(1), tx.Letters("g", 0)), "@example", "Lisbon")
		return nil
	}))
	c.take(stale, store.Ignored)
	c.verify()
}

// verify checks that the game is over, and that its record replays.
func (c *club) verify() {
	c.t.Helper()
	r, err := c.View.Record(c.t.Context(), c.game)
	c.must(err)
	rules, _ := games.Named(r.Rules)
	_, err = record.Verify(r, rules)
	c.must(err)
}
