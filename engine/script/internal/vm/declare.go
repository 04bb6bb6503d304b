package vm

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"go.starlark.net/starlark"

	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

// A declarer collects what a script's top level declares.
type declarer struct {
	Declaration
	given map[string]Value
	// done is set once the top level has run.
	done bool
}

func (d *declarer) builtins() starlark.StringDict {
	declared := starlark.StringDict{}
	for name, declare := range map[string]func(call) (starlark.Value, error){
		"about": d.about, "option": d.option, "phase": d.phase, "order": d.order,
	} {
		declared[name] = builtin(name, func(c call) (starlark.Value, error) {
			if d.done {
				return nil, fmt.Errorf("%s(...) belongs at the top level of the script, not in a function", name)
			}
			return declare(c)
		})
	}
	return declared
}

func (d *declarer) about(c call) (starlark.Value, error) {
	var rules string
	var players starlark.Value = starlark.Tuple{starlark.MakeInt(2), starlark.MakeInt(maxPlayers)}
	if d.Title != "" {
		return nil, errors.New("about(...) is here twice; keep one")
	}
	if err := c.unpack("title", &d.Title, "rules", &rules, "players?", &players, "sample?", &d.Sample, "stake?", &d.Stake, "secret_payouts?", &d.SecretPayouts); err != nil {
		return nil, err
	}
	bounds, isPair := players.(starlark.Indexable)
	if !isPair {
		bounds = starlark.Tuple{players, players}
	}
	if bounds.Len() != 2 || starlark.AsInt(bounds.Index(0), &d.Fewest) != nil || starlark.AsInt(bounds.Index(1), &d.Most) != nil ||
		d.Fewest < 2 || d.Fewest > d.Most || d.Most > maxPlayers {
		return nil, fmt.Errorf("players must be a number, or the fewest and the most as in (3, 12), from 2 to %d", maxPlayers)
	}
	const usualSample = 6
	d.Title, d.Rules, d.Sample = spelling.Tidy(d.Title), paragraphs(rules), cmp.Or(d.Sample, min(max(usualSample, d.Fewest), d.Most))
	switch {
	case d.Title == "" || len(d.Title) > 100:
		return nil, errors.New("the title must have from 1 to 100 characters")
	case d.Sample < d.Fewest || d.Sample > d.Most:
		return nil, fmt.Errorf("sample is %d, but the game is for %d to %d players", d.Sample, d.Fewest, d.Most)
	case d.Stake < 0 || d.Stake > maxPayment:
		return nil, fmt.Errorf("stake must be from 0 to %d", int64(maxPayment))
	}
	return starlark.None, nil
}

var keyPattern = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

func (d *declarer) option(c call) (starlark.Value, error) {
	var o Option
	var usual, choices starlark.Value
	err := c.unpack("name", &o.Key, "default", &usual, "help?", &o.Help, "min?", &o.Min, "max?", &o.Max, "choices?", &choices)
	if err != nil {
		return nil, err
	}
	if o.Default, err = optionValue(usual); err != nil {
		return nil, err
	}
	if choices != nil {
		if o.Choices, err = texts("choices", choices); err != nil {
			return nil, err
		}
	}
	switch n := o.Default.Number; {
	case !keyPattern.MatchString(o.Key):
		return nil, fmt.Errorf("%q cannot name an option; use small letters, digits and _", o.Key)
	case o.Default.Kind == NumberValue && (n < o.Min || o.Max != 0 && n > o.Max):
		return nil, fmt.Errorf("the default of %s, %d, is outside its min and max; min is 0 unless you set it", o.Key, n)
	case o.Choices != nil && (o.Default.Kind != TextValue || !slices.Contains(o.Choices, o.Default.Text)):
		return nil, fmt.Errorf("the default of %s must be one of its choices", o.Key)
	}
	value, err := d.addOption(o)
	return value.starlark(), err
}

// addOption returns the value that the game is played with.
func (d *declarer) addOption(o Option) (Value, error) {
	if slices.ContainsFunc(d.Options, func(other Option) bool { return other.Key == o.Key }) {
		return Value{}, fmt.Errorf("there is already an option called %s; each phase has one for its time", o.Key)
	}
	d.Options = append(d.Options, o)
	if value := d.given[o.Key]; value.Kind == o.Default.Kind {
		return value, nil
	}
	return o.Default, nil
}

func optionValue(v starlark.Value) (value Value, err error) {
	switch v := v.(type) {
	case starlark.Int:
		value.Kind, err = NumberValue, starlark.AsInt(v, &value.Number)
	case starlark.Bool:
		value.Kind, value.Flag = FlagValue, bool(v)
	case starlark.String:
		value.Kind, value.Text = TextValue, string(v)
	case *starlark.List:
		value.Kind = ListValue
		value.List, err = texts("an option's list", v)
	default:
		err = fmt.Errorf("an option is a whole number, True or False, text or a list of texts, not a %s", v.Type())
	}
	return value, err
}

func (v Value) starlark() starlark.Value {
	switch v.Kind {
	case NumberValue:
		return starlark.MakeInt(v.Number)
	case FlagValue:
		return starlark.Bool(v.Flag)
	case ListValue:
		return listOf(v.List, func(text string) starlark.Value { return starlark.String(text) })
	}
	return starlark.String(v.Text)
}

const usualLength = 24 * time.Hour

var wordPattern = regexp.MustCompile(`^[a-z]{1,30}$`)

func (d *declarer) phase(c call) (starlark.Value, error) {
	p, length := Phase{Length: usualLength}, ""
	err := c.unpack("name", &p.Name, "time?", &length, "secret?", &p.Secret, "optional?", &p.Optional)
	if err == nil && length != "" {
		p.Length, err = yamlfile.ParseDuration(length)
	}
	switch {
	case err != nil:
		return nil, err
	case !wordPattern.MatchString(p.Name):
		return nil, fmt.Errorf("%q cannot name a phase; use one word in small letters", p.Name)
	case d.PhaseIndex(p.Name) >= 0:
		return nil, fmt.Errorf("there is already a phase called %s", p.Name)
	case p.Length < time.Second:
		return nil, errors.New(`a phase needs some time, such as "24h"`)
	}
	return starlark.None, d.addPhase(p)
}

func (d *declarer) addPhase(p Phase) error {
	help := "The length of the " + p.Name + " phase."
	if p.Name == OnlyPhase {
		help = "The length of a round."
	}
	value, err := d.addOption(Option{Key: p.Name + "_time", Help: help, Default: Value{Kind: LengthValue, Length: p.Length}})
	p.Length = value.Length
	d.Phases = append(d.Phases, p)
	return err
}

// finish checks what can be checked only when all is declared.
func (d *declarer) finish(globals starlark.StringDict) *Failure {
	d.done, d.Checks = true, globals.Has("check")
	if len(d.Phases) == 0 {
		if err := d.addPhase(Phase{Name: OnlyPhase, Length: usualLength}); err != nil {
			return failf(1, "%v", err)
		}
	}
	switch {
	case d.Title == "":
		return failf(1, `the script must say what game it is, as in about("My game", rules = "...")`)
	case !slices.ContainsFunc(d.Orders, func(o Order) bool { return !o.Host }):
		return failf(1, `the script has no order for players; declare one, as in order("vote {player}", player = OTHER, help = "...")`)
	case !slices.ContainsFunc(d.Phases, func(p Phase) bool { return !p.Optional }):
		return failf(1, "every phase is optional, so none would be played")
	case !globals.Has("resolve"):
		return failf(1, "the script needs a function that says what happens at a deadline: def resolve(game)")
	}
	for _, o := range d.Orders {
		for _, phase := range o.Phases {
			if d.PhaseIndex(phase) < 0 {
				return failf(o.Line, "there is no phase called %q%s", phase, suggest(phase, d.phaseNames()))
			}
		}
		if o.AtOnce && !globals.Has("act") {
			return failf(o.Line, "%s acts at once, so the script needs a function that carries it out: def act(game, order)", o.Name)
		}
	}
	return nil
}

func (d *Declaration) phaseNames() (names []string) {
	for _, p := range d.Phases {
		names = append(names, p.Name)
	}
	return names
}

func (d *Declaration) orderNames() (names []string) {
	for _, o := range d.Orders {
		names = append(names, o.Name)
	}
	return names
}

// suggest ends a sentence about an unknown name.
func suggest(name string, known []string) string {
	if near := spelling.Nearest(name, known); len(near) > 0 {
		return "; did you mean " + near[0] + "?"
	}
	return "; use " + spelling.List(known, "or")
}
