// Package record is the file with which anyone can replay a finished game and
// check its dice. It holds no addresses, keys or private talk.
package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/referee"
)

// Format is the version of the records that are written.
const Format = 2

// Warning heads each record.
const Warning = "This shows every order and secret of the game, including those that its rules never publish."

// A Record is a whole game.
type Record struct {
	Format  int    `json:"format"`
	Warning string `json:"warning"`
	Game    string `json:"game"`
	Title   string `json:"title"`
	Rules   string `json:"rules"`
	// Commitment is the hash of the seed, as the game's first post gave it.
	Commitment string          `json:"seed_sha256"`
	Setup      referee.Setup   `json:"setup"`
	Steps      []Step          `json:"steps"`
	Undos      []Undo          `json:"undos,omitempty"`
	Winners    []string        `json:"winners"`
	State      json.RawMessage `json:"state"`
}

// A Step is what one message or timer did.
type Step struct {
	Phase  string          `json:"phase"`
	Events []referee.Event `json:"events"`
	Rolls  []engine.Roll   `json:"rolls,omitempty"`
	// State is the game's state after a step that ended a phase.
	State json.RawMessage `json:"state,omitempty"`
	// Archived is set if later states leave out the old facts in this one, such as earlier days' battles.
	Archived bool `json:"archived,omitempty"`
	// Corrections is how many corrections the rules had had when it was played.
	Corrections int `json:"corrections,omitempty"`
	// Position is the game before the first result under newly corrected rules.
	// A replay can go on from there, whatever those rules make of the steps before.
	Position json.RawMessage `json:"position,omitempty"`
}

// An Undo is something that the host took back, and that the steps leave out.
type Undo struct {
	At    time.Time `json:"at"`
	Title string    `json:"title"`
}

// Verify replays a record by its rules, and returns how many rolls it checked.
// Its error names the first thing that does not follow from the seed and orders.
func Verify(r Record, rules engine.Rules) (rolls int, err error) {
	// A record is anyone's file, and the games trust their settings.
	defer func() {
		if recover() != nil {
			err = errors.New("its setup is not one that a game could have had")
		}
	}()
	if r.Format > Format {
		return 0, fmt.Errorf("it is in format %d, and this umpire reads up to %d; upgrade umpire", r.Format, Format)
	}
	if hash := engine.Commitment(r.Setup.Seed); hash != r.Commitment {
		return 0, fmt.Errorf("the seed %q has the SHA-256 %s, not %s as promised", r.Setup.Seed, hash, r.Commitment)
	}
	m, err := referee.New(rules, r.Setup)
	if err != nil {
		return 0, err
	}
	var outdated *Outdated
	for i, step := range r.Steps {
		if step.Corrections > len(rules.Corrections) {
			return 0, errors.New("it was played by rules that were corrected after this umpire was made; upgrade umpire")
		}
		if m == nil && step.Position != nil {
			if m, err = referee.Restore(rules, r.Setup, step.Position); err != nil {
				return 0, err
			}
		}
		err := verifyRolls(r.Setup, step.Rolls)
		if err == nil && m != nil {
			err = verifyStep(m, step)
			// Either rule may have left its mark on any step before the next position.
			if since := correctionsSince(r.Steps[:i+1], rules); err != nil && len(since) > 0 {
				m, outdated, err = nil, cmp.Or(outdated, &Outdated{Step: i + 1, Phase: step.Phase, Corrections: since}), nil
			}
		}
		if err != nil {
			return 0, fmt.Errorf("step %d (%s): %w", i+1, step.Phase, err)
		}
		rolls += len(step.Rolls)
	}
	if m != nil {
		err = verifyEnd(m, r)
	}
	if err == nil && outdated != nil {
		return rolls, outdated
	}
	return rolls, err
}

// correctionsSince returns those that the rules have had since the place from
// which the last of some steps is replayed.
func correctionsSince(steps []Step, rules engine.Rules) []engine.Correction {
	from := steps[0]
	for _, step := range steps {
		if step.Position != nil {
			from = step
		}
	}
	return rules.Corrections[max(0, from.Corrections):]
}

// Outdated is the error for a record whose dice are right, but which in part
// follows rules that have been corrected since.
type Outdated struct {
	// Step is the first that today's rules play otherwise.
	Step        int
	Phase       string
	Corrections []engine.Correction
}

func (o *Outdated) Error() string {
	var what []string
	for _, c := range o.Corrections {
		what = append(what, c.What)
	}
	return fmt.Sprintf("its dice follow from the seed, but step %d (%s) was played before the rules were corrected (%s), and this umpire plays it otherwise; "+
		"release %s can check it", o.Step, o.Phase, strings.Join(what, "; "), o.Corrections[0].Before)
}

// verifyRolls needs no rules, since each roll follows from the seed and its label.
func verifyRolls(setup referee.Setup, rolls []engine.Roll) error {
	dice := engine.NewDice(setup.Seed, setup.Salts)
	for _, given := range rolls {
		if given.Sides < 1 {
			return fmt.Errorf("the roll %q has no sides", given.Label)
		}
		if value := dice.Roll(given.Label, given.Sides); value != given.Value {
			return fmt.Errorf("it gives the roll %q as %d of %d, but the dice give %d", given.Label, given.Value, given.Sides, value)
		}
	}
	return nil
}

func verifyEnd(m *referee.Match, r Record) error {
	if !m.Table.Over {
		return errors.New("its steps end before the game does")
	}
	if winners := m.Table.Names(m.Table.Winners); !slices.Equal(winners, r.Winners) {
		return fmt.Errorf("it gives the winners as %q, but they are %q", r.Winners, winners)
	}
	return verifyState(m, r.State)
}

func verifyStep(m *referee.Match, step Step) error {
	for _, event := range step.Events {
		if err := m.Replay(event); err != nil {
			return fmt.Errorf("the %s %q could not have happened: %w", event.Kind, event.Text, err)
		}
	}
	rolls := m.Take().Rolls
	for i, roll := range rolls {
		if i == len(step.Rolls) {
			return fmt.Errorf("the roll %q is missing", roll.Label)
		}
		if given := step.Rolls[i]; given != roll {
			return fmt.Errorf("it gives the roll %q as %d of %d, but the dice give %q as %d of %d",
				given.Label, given.Value, given.Sides, roll.Label, roll.Value, roll.Sides)
		}
	}
	if len(step.Rolls) > len(rolls) {
		return fmt.Errorf("the roll %q was never made", step.Rolls[len(rolls)].Label)
	}
	if step.State == nil {
		return nil
	}
	err := verifyState(m, step.State)
	if step.Archived {
		m.Archive()
	}
	return err
}

func verifyState(m *referee.Match, recorded json.RawMessage) error {
	replayed, err := json.Marshal(m.Game.Secrets(m.Table))
	var given, actual any
	if err = errors.Join(err, json.Unmarshal(recorded, &given), json.Unmarshal(replayed, &actual)); err != nil {
		return fmt.Errorf("its state cannot be read: %w", err)
	}
	return compare("state", given, actual)
}

// compare checks decoded JSON. A later version may know fields that a record lacks.
func compare(path string, given, actual any) error {
	switch given := given.(type) {
	case map[string]any:
		if actual, ok := actual.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(given)) {
				if err := compare(path+"."+key, given[key], actual[key]); err != nil {
					return err
				}
			}
			return nil
		}
	case []any:
		if actual, ok := actual.([]any); ok && len(actual) == len(given) {
			for i := range given {
				if err := compare(fmt.Sprintf("%s[%d]", path, i), given[i], actual[i]); err != nil {
					return err
				}
			}
			return nil
		}
	}
	if reflect.DeepEqual(given, actual) {
		return nil
	}
	// Both came from JSON, so both go back.
	said, _ := json.Marshal(given)
	is, _ := json.Marshal(actual)
	return fmt.Errorf("it gives %s as %.200s, but the replay gives %.200s", path, said, is)
}
