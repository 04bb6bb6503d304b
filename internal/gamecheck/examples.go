package gamecheck

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/engine/script"
	"umpire/internal/referee"
	"umpire/internal/spelling"
	"umpire/templates"
)

// Examples returns a check for each of the examples in a script's test file.
// docs/scripts.md describes the file. What the script prints goes to onPrint.
func Examples(rules engine.Rules, file, text string, onPrint func(string)) ([]Check, error) {
	var examples []*example
	for i, typed := range strings.Split(text, "\n") {
		typed = strings.TrimSpace(typed)
		switch title, isTitle := strings.CutPrefix(typed, "=="); {
		case typed == "" || strings.HasPrefix(typed, "#"):
		case isTitle:
			examples = append(examples, &example{title: strings.Trim(title, "= "), rules: rules, file: file, onPrint: onPrint})
		case examples == nil:
			return nil, fmt.Errorf("%s:%d: an example begins with its title, as in “== A tie”", file, i+1)
		default:
			key, rest, _ := strings.Cut(typed, ":")
			last := examples[len(examples)-1]
			last.lines = append(last.lines, line{i + 1, strings.TrimSpace(key), strings.TrimSpace(rest)})
		}
	}
	var checks []Check
	for _, e := range examples {
		checks = append(checks, Check{e.title, e.run})
	}
	return checks, nil
}

// A line of an example is "key: text".
type line struct {
	number    int
	key, text string
}

type example struct {
	title, file string
	rules       engine.Rules
	lines       []line
	onPrint     func(string)

	match   *referee.Match
	probe   script.Probe
	wording *templates.Set
	// told is what each audience was sent by the last message or deadline.
	told map[engine.Player][]engine.Content
}

// everyone stands for the public among the audiences.
const everyone = engine.Nobody

func (e *example) run() error {
	lines, err := e.open()
	for i := 0; err == nil && i < len(lines); i++ {
		l, refusal := lines[i], (*line)(nil)
		if i+1 < len(lines) && strings.EqualFold(lines[i+1].key, "refused") {
			i++
			refusal = &lines[i]
		}
		if err = e.follow(l, refusal); err != nil {
			err = fmt.Errorf("%s:%d: %w", e.file, l.number, err)
		}
	}
	return err
}

// open starts the game as the example's first lines say, and returns the others.
func (e *example) open() ([]line, error) {
	names, options, seed := referee.ExampleNames(e.rules.Sample.Players), "", "example"
	lines := e.lines
	for ; len(lines) > 0 && isSetting(lines[0].key); lines = lines[1:] {
		switch l := lines[0]; strings.ToLower(l.key) {
		case "players":
			names = splitNames(l.text)
		case "option":
			options += l.text + "\n"
		default:
			seed = l.text
		}
	}
	setup, err := referee.SampleSetup(e.rules, names, options, seed)
	if err == nil {
		e.match, err = referee.New(e.rules, setup)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.file, err)
	}
	e.wording, _ = templates.Load(nil)
	e.probe = script.NewProbe(e.match.Game, e.match.Table, e.onPrint)
	e.match.At(Epoch, Epoch)
	e.match.Open()
	return lines, e.deliver()
}

func isSetting(key string) bool {
	return slices.Contains([]string{"players", "option", "seed"}, strings.ToLower(key))
}

func splitNames(text string) (names []string) {
	for name := range strings.SplitSeq(strings.ReplaceAll(text, " and ", ","), ",") {
		if name = strings.TrimSpace(name); name != "" && !strings.EqualFold(name, "nobody") {
			names = append(names, name)
		}
	}
	return names
}

func (e *example) deliver() error {
	out := e.match.Take()
	if out.Fault != nil {
		return out.Fault
	}
	e.told = map[engine.Player][]engine.Content{}
	for _, notice := range out.Notices {
		if notice.Public {
			e.told[everyone] = append(e.told[everyone], notice.Content)
		}
		for _, p := range notice.To {
			e.told[p] = append(e.told[p], notice.Content)
		}
	}
	return nil
}

// follow carries out one line. An order must be accepted, unless a refusal follows it.
func (e *example) follow(l line, refusal *line) error {
	t := e.match.Table
	key := strings.ToLower(l.key)
	if sender, err := e.person(l.key); err == nil && sender != everyone {
		return e.send(sender, l.text, refusal)
	}
	switch {
	case refusal != nil || key == "refused":
		return errors.New("“refused:” must come right after an order")
	case isSetting(key):
		return fmt.Errorf("“%s:” must come right under the example's title", key)
	case key == "advance" && t.Over:
		return errors.New("the game is already over")
	case key == "advance":
		e.match.At(t.Ends(), t.Ends())
		e.match.Wake(engine.Deadline)
		return e.deliver()
	case key == "given":
		return cmp.Or(e.probe.Given(l.text), e.deliver())
	case key == "expect":
		if err := e.probe.Expect(l.text); err != nil {
			return fmt.Errorf("expected %s, but %w", l.text, err)
		}
		return nil
	case key == "out":
		playing := t.Names(t.Playing())
		var out []string
		for _, seat := range t.Seats {
			if !slices.Contains(playing, seat.Name) {
				out = append(out, seat.Name)
			}
		}
		return sameNames("out", splitNames(l.text), out)
	case key == "winners" && !t.Over:
		return fmt.Errorf("the game is not over; it is in %s", t.Phase.Title)
	case key == "winners":
		return sameNames("winners", splitNames(l.text), t.Names(t.Winners))
	}
	return e.look(l)
}

func sameNames(what string, want, got []string) error {
	if slices.Equal(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))) {
		return nil
	}
	return fmt.Errorf("expected %s: %s, but found: %s", what, cmp.Or(strings.Join(want, ", "), "nobody"), cmp.Or(strings.Join(got, ", "), "nobody"))
}

func (e *example) person(name string) (engine.Player, error) {
	if p := slices.IndexFunc(e.match.Table.Seats, func(seat engine.Seat) bool { return strings.EqualFold(seat.Name, name) }); p >= 0 {
		return engine.Player(p), nil
	}
	switch strings.ToLower(name) {
	case "host":
		return engine.Host, nil
	case "public", "everyone":
		return everyone, nil
	}
	return 0, fmt.Errorf("“%s” is not one of this example's players; a line begins with a player's name, host, advance, given, expect, "+
		"out, winners, refused, NAME sees or NAME does not see", name)
}

func (e *example) send(by engine.Player, text string, refusal *line) error {
	receipt := e.match.Play(referee.Message{By: by, Written: e.match.Table.Now}, text)
	if err := e.deliver(); err != nil {
		return err
	}
	switch {
	case len(receipt.Refused) > 0 && refusal == nil:
		return fmt.Errorf("“%s” was refused: %s", text, receipt.Refused[0].Why)
	case len(receipt.Refused) > 0 && !holds(receipt.Refused[0].Why, refusal.text):
		return fmt.Errorf("“%s” was refused for another reason: %s", text, receipt.Refused[0].Why)
	case len(receipt.Refused) > 0:
	case len(receipt.Accepted) == 0:
		return fmt.Errorf("“%s” was not read as an order; write it in the order's own form", text)
	case refusal != nil:
		return fmt.Errorf("“%s” was accepted, and should have been refused", text)
	}
	return nil
}

// holds reports whether a phrase is in a text, whatever their spacing and letter case.
func holds(text, phrase string) bool {
	fold := func(text string) string { return spelling.Fold(strings.Join(strings.Fields(text), " ")) }
	return strings.Contains(fold(text), fold(phrase))
}

// look checks "NAME sees" and "NAME does not see": what the last step told them, and what they can look up.
func (e *example) look(l line) error {
	name, wanted := strings.CutSuffix(l.key, " sees")
	name = strings.TrimSuffix(name, " does not see")
	p, err := e.person(name)
	if err != nil {
		return err
	} else if name == l.key {
		return fmt.Errorf("write “%s sees:” or “%[1]s does not see:”", name)
	}
	game, t := e.match.Game, e.match.Table
	contents := append(slices.Clone(e.told[everyone]), game.Standing(t))
	if p != everyone {
		contents = append(contents, e.told[p]...)
	}
	if p >= 0 && !t.Over && !t.Seats[p].Out {
		contents = append(contents, game.Brief(t, p))
	}
	text, err := Text(e.wording, t.Zone, contents...)
	switch {
	case err != nil || holds(text, l.text) == wanted:
		return err
	case wanted:
		return fmt.Errorf("%s should see “%s”, and sees only:\n\n%s", name, l.text, text)
	}
	return fmt.Errorf("%s should not see “%s”, and sees:\n\n%s", name, l.text, text)
}
