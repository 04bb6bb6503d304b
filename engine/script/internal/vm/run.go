package vm

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"umpire/engine"
)

// Run answers a request. It bounds a script's steps, but not its memory or its time.
func Run(r Request) (result Result) {
	const mostPrinted, longestPrinted = 50, 500
	thread := &starlark.Thread{Print: func(_ *starlark.Thread, line string) {
		if len(result.Printed) < mostPrinted {
			result.Printed = append(result.Printed, fmt.Sprintf("%.*s", longestPrinted, line))
		}
	}}
	thread.OnMaxSteps = checkLimits
	countAfresh(thread)
	s, err := compile(r.Program, thread)
	if err == nil {
		// The top level is run only once in a while, so its steps must not count.
		countAfresh(thread)
		err = s.answer(r, thread, &result)
	}
	if why, refused := errors.AsType[refusal](err); refused && (r.Call == Check || r.Call == Adjust) {
		result.Refusal = string(why)
	} else if err != nil {
		result.Failure = explain(err, r.Program)
	}
	return result
}

// stepsPerCheck is few enough that calls within calls cannot fill the stack between two checks.
const stepsPerCheck = 5000

func countAfresh(thread *starlark.Thread) {
	thread.Steps = 0
	thread.SetMaxExecutionSteps(stepsPerCheck)
}

func checkLimits(thread *starlark.Thread) {
	switch {
	case thread.Steps >= maxSteps:
		thread.Cancel("too many steps")
	case thread.CallStackDepth() > maxDepth:
		thread.Cancel("stack overflow")
	}
	thread.SetMaxExecutionSteps(thread.Steps + stepsPerCheck)
}

func (s *script) answer(r Request, thread *starlark.Thread, result *Result) error {
	switch r.Call {
	case Declare:
		result.Declaration = &s.Declaration
		return nil
	case Check:
		_, err := s.try(r, thread)
		return err
	case Bot:
		return s.playBot(r, thread, result)
	}
	w, err := s.newWorld(r, thread)
	if err != nil {
		return err
	}
	switch r.Call {
	case Start:
		err = w.start()
	case Resolve:
		err = w.resolve()
	case Act:
		_, err = w.call("act", w.orderValue(r.Order))
	case Adjust:
		err = w.adjust(r.Order)
	case Given:
		err = w.given(r)
	case Expect:
		result.Text, err = w.expect(r)
		return err
	}
	if err != nil {
		return err
	}
	result.Change = &w.change
	return w.conclude()
}

// try checks an order. For one that acts at once, it returns the world as that would leave it.
func (s *script) try(r Request, thread *starlark.Thread) (*world, error) {
	w, err := s.newWorld(r, thread)
	if err == nil {
		err = w.check(r.Order)
	}
	if declared, _ := s.Order(r.Order.Verb); err != nil || !declared.AtOnce {
		return nil, err
	}
	if w, err = s.newWorld(r, thread); err != nil {
		return nil, err
	}
	returned, err := w.call("act", w.orderValue(r.Order))
	if err == nil && returned.Type() == "string" {
		err = w.blame("act", errReturned)
	}
	return w, err
}

var errReturned = errors.New(`what it returns is not used; to turn an order down, write refuse("why")`)

func (w *world) check(sent Sent) error {
	declared, _ := w.script.Order(sent.Verb)
	if why := declared.Refusal(sent, w.out); why != "" {
		return refusal(why)
	}
	w.freeze()
	returned, err := w.call("check", w.orderValue(sent))
	if err == nil && returned != starlark.None && returned != starlark.True {
		return w.blame("check", errReturned)
	}
	return err
}

func (w *world) start() error {
	w.Round, w.Phase = 1, w.script.Phases[slices.IndexFunc(w.script.Phases, func(p Phase) bool { return !p.Optional })].Name
	if _, err := w.call("start"); err != nil {
		return err
	}
	if w.next != "" {
		w.Phase = w.next
	}
	return w.begin()
}

func (w *world) resolve() error {
	if len(w.playing()) > 0 {
		if _, err := w.call("resolve"); err != nil {
			return err
		}
	}
	if w.change.Over = w.change.Over || len(w.playing()) == 0; w.change.Over {
		return nil
	}
	phases, now := w.script.Phases, w.script.PhaseIndex(w.Phase)
	next := w.script.PhaseIndex(w.next)
	for i := now + 1; next < 0; i++ {
		if !phases[i%len(phases)].Optional {
			next = i % len(phases)
		}
	}
	if next <= now {
		w.Round++
	}
	if w.Round > maxRounds {
		return w.blame("resolve", fmt.Errorf("the game has not ended in %d rounds; call game.finish(winners) when it is over", maxRounds))
	}
	w.Phase, w.Rolled = phases[next].Name, nil
	return w.begin()
}

func (w *world) begin() error {
	w.orders, w.change.Began, w.change.Opening = nil, true, len(w.change.Notices)
	if len(w.script.Needs(w.Phase)) > 0 {
		w.change.Waiting = w.playing()
	}
	_, err := w.call("begin")
	return err
}

// adjust sets a player's number, or a flag to 0 or 1.
func (w *world) adjust(sent Sent) error {
	o := engine.Order{Args: sent.Args}
	p, name := w.players[o.Player("player")], o.Name("figure")
	var figure int64
	switch before := p.values[name].(type) {
	case starlark.Int:
		figure, _ = before.Int64()
		figure = o.Adjust("value", figure)
		p.values[name] = starlark.MakeInt64(figure)
	case starlark.Bool:
		if figure = o.Adjust("value", int64(asNumber(bool(before)))); figure != 0 && figure != 1 {
			return refusal(name + " is either true or false. Write 1 or 0.")
		}
		p.values[name] = starlark.Bool(figure == 1)
	default:
		return refusal(fmt.Sprintf("%s has no number called %s.", p, name))
	}
	return nil
}

// conclude saves the world, and works out its views.
func (w *world) conclude() error {
	if err := w.save(); err != nil {
		return w.blame(w.hook, err)
	}
	c := &w.change
	c.Position, c.Out, c.Rolls = w.Position, w.out, w.dice.Rolls
	w.freeze()
	err := w.checkAgain()
	if err != nil {
		return err
	}
	if c.Views.Standing, err = w.view("standing"); err != nil {
		return err
	}
	c.Views.Briefs, c.Views.Teams = make([][]Block, len(w.players)), make([]string, len(w.players))
	figures := map[string]bool{}
	for seat, p := range w.players {
		for name, value := range p.values {
			if kind := value.Type(); kind == "int" || kind == "bool" {
				figures[name] = true
			}
		}
		if team := p.values["team"]; team != nil {
			c.Views.Teams[seat] = asText(team)
		}
		if !w.out[seat] && !c.Over {
			if c.Views.Briefs[seat], err = w.view("brief", p); err != nil {
				return err
			}
		}
	}
	c.Views.Figures = slices.Sorted(maps.Keys(figures))
	return nil
}

// checkAgain follows a change within a phase, so that resolve sees no order that check would refuse.
func (w *world) checkAgain() error {
	stood := w.orders
	w.orders, w.change.Lapsed = nil, map[int]string{}
	for i, sent := range stood {
		if w.change.Over || w.out[sent.By] {
			continue
		}
		err := w.check(sent)
		if why, refused := errors.AsType[refusal](err); refused {
			w.change.Lapsed[i] = string(why)
		} else if err != nil {
			return err
		} else {
			w.orders = append(w.orders, sent)
		}
	}
	return nil
}

func (w *world) view(hook string, args ...starlark.Value) ([]Block, error) {
	parts, err := w.call(hook, args...)
	if err != nil {
		return nil, err
	}
	w.pieces = 0
	blocks, err := w.blocks(parts)
	return blocks, w.blame(hook, err)
}

// exampleFile is the file that an example's line is said to be in.
const exampleFile = "the example"

// scope is the names that an example's line can use.
func (w *world) scope(r Request) starlark.StringDict {
	scope := maps.Clone(helpers)
	maps.Copy(scope, w.script.globals)
	scope["game"] = w
	for seat, name := range r.Names {
		scope[strings.ReplaceAll(name, " ", "_")] = w.players[seat]
	}
	return scope
}

func (w *world) given(r Request) error {
	w.hook = "given"
	_, err := starlark.ExecFileOptions(dialect, w.thread, exampleFile, r.Code, w.scope(r))
	return err
}

// expect returns "" if an expression is true, and otherwise what it found.
func (w *world) expect(r Request) (string, error) {
	w.hook = "expect"
	w.freeze()
	value, err := starlark.EvalOptions(dialect, w.thread, exampleFile, r.Code, w.scope(r))
	if err != nil || value.Truth() {
		return "", err
	}
	if left, _, compared := strings.Cut(r.Code, "=="); compared {
		if value, err := starlark.EvalOptions(dialect, w.thread, exampleFile, left, w.scope(r)); err == nil {
			return fmt.Sprintf("%s is %.500s", strings.TrimSpace(left), value.String()), nil
		}
	}
	return "it is not so", nil
}
