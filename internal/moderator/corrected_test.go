package moderator

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"umpire/engine"
	"umpire/internal/games"
	"umpire/internal/record"
	"umpire/internal/store"
)

// A stricterGame is Contraband as a later release might have it.
type stricterGame struct{ engine.Game }

func (g stricterGame) MarshalJSON() ([]byte, error)     { return json.Marshal(g.Game) }
func (g *stricterGame) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, g.Game) }

func (g stricterGame) Check(t *engine.Table, m engine.Move) error {
	if m.Text == "smuggle 100" {
		return engine.Refuse("A case holds 75m at most.")
	}
	return g.Game.Check(t, m)
}

func corrected() engine.Rules {
	rules, _ := games.Named("contraband")
	load := rules.Load
	rules.Corrections = []engine.Correction{{What: "the size of a case", Before: "v1.0"}}
	rules.Load = func(settings engine.Settings) (engine.Game, error) {
		game, err := load(settings)
		return &stricterGame{game}, err
	}
	return rules
}

func (c *club) upgrade(rules engine.Rules) error {
	cfg := *c.Config()
	cfg.Games = append(cfg.Games[:0:0], cfg.Games[0])
	cfg.Games[0].Rules, c.options.Rules = rules, []engine.Rules{rules}
	c.Moderator = New(&cfg, c.store, c.options)
	return c.Sync(c.t.Context())
}

func TestACorrectionAppliesFromTheUpgradeOn(t *testing.T) {
	c := contraband(t, "")
	original, _ := games.Named("contraband")
	c.as("Alice", "smuggle 100")
	c.host("advance")
	c.host("advance")
	published := fmt.Sprint(c.posts())
	c.readAll()

	rules := corrected()
	c.must(c.upgrade(rules))
	c.hears("host", "corrects a rule", "applies from now on")
	if fmt.Sprint(c.posts()) != published {
		t.Error("the upgrade changed what was published")
	}
	c.refuses("Alice", "smuggle 100", "75")
	c.playOn()
	played, err := c.View.Record(t.Context(), "g")
	c.must(err)

	_, err = record.Verify(played, rules)
	if _, outdated := errors.AsType[*record.Outdated](err); !outdated {
		t.Fatalf("verifying: %v", err)
	}
	includes(t, err.Error(), "release v1.0 can check it")
	played.Winners = []string{"Eve"}
	_, err = record.Verify(played, rules)
	includes(t, fmt.Sprint(err), "gives the winners")

	c.options.Rules = []engine.Rules{original}
	if _, err := New(c.Config(), c.store, c.options).View.Status(t.Context(), "g", false); !errors.Is(err, store.ErrNewer) {
		t.Errorf("going back to the old release: %v", err)
	}
}

func TestARecordThatACorrectionDoesNotTouchStillVerifies(t *testing.T) {
	c := contraband(t, "")
	c.as("Alice", "smuggle 50")
	c.playOn()
	played, err := c.View.Record(t.Context(), "g")
	c.must(err)
	_, err = record.Verify(played, corrected())
	c.must(err)
}
