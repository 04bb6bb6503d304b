// Package orders reads lines of text as the orders of a game's language.
//
// It forgives form and never guesses meaning: a line is an order only if all of
// it is. A line that sets out to be an order and fails is refused with the
// nearest right form, and anything else is talk.
package orders

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"umpire/engine"
)

// A Grammar reads the orders of one game. It is not safe for concurrent use.
type Grammar struct {
	verbs      verbSet
	conditions verbSet
	units      []string
	channels   []string
	words      map[string]engine.Vocabulary
	lexicons   map[string]*lexicon
	// seats are the table's own, so they show who is out now.
	seats       []engine.Seat
	markedOnly  bool
	hasFreeText bool
	// effort counts the steps taken on the message in hand.
	effort int
	// tried remembers the texts that were lately tried as values.
	tried map[attempt]outcome
}

type verbSet struct {
	byName map[string]*engine.Verb
	forms  []form
	// byHead indexes forms by their first word; "" holds those that begin with a slot.
	byHead map[string][]form
	// heads are the keys of byHead, sorted.
	heads []string
}

type form struct {
	verb    string
	pattern pattern
	*outline
}

// New returns the grammar of a language at a table. An error is a fault in the
// language, not in anything that a player sent.
func New(language engine.Language, seats []engine.Seat) (*Grammar, error) {
	players := engine.Vocabulary{Noun: "player"}
	for _, seat := range seats {
		players.Terms = append(players.Terms, engine.Term{Name: seat.Name, Aliases: seat.Aliases})
	}
	g := &Grammar{tried: map[attempt]outcome{}, lexicons: map[string]*lexicon{}, words: map[string]engine.Vocabulary{
		"player":  players,
		"number":  {Read: readNumber},
		"change":  {Read: readChange},
		"compare": {Read: readComparison},
	}}
	g.seats, g.markedOnly, g.channels = seats, language.MarkedOnly, language.Channels
	g.hasFreeText = slices.ContainsFunc(language.Verbs, func(verb engine.Verb) bool { return verb.FreeText })
	for name, vocabulary := range language.Words {
		g.words[name] = vocabulary
	}
	for _, phase := range language.Phases {
		if phase.Unit != "" {
			g.units = append(g.units, phase.Unit)
		}
	}
	var err error
	if g.verbs, err = g.compile(language.Verbs); err != nil {
		return nil, err
	}
	g.conditions, err = g.compile(language.Conditions)
	return g, err
}

func (g *Grammar) compile(verbs []engine.Verb) (verbSet, error) {
	set := verbSet{byName: make(map[string]*engine.Verb, len(verbs)), byHead: make(map[string][]form, 2*len(verbs))}
	for i := range verbs {
		verb := &verbs[i]
		if _, taken := set.byName[verb.Name]; taken {
			return set, fmt.Errorf("two verbs are named %q", verb.Name)
		}
		set.byName[verb.Name] = verb
		for _, text := range verb.Forms {
			p, err := compile(text)
			if err != nil {
				return set, err
			}
			outline := outlineOf(text, p)
			for _, slot := range outline.slots {
				if _, known := g.words[slot.Type]; !known && slot.Type != "text" {
					return set, fmt.Errorf("the form %q has a slot of the unknown type %q", text, slot.Type)
				}
			}
			f := form{verb.Name, p, outline}
			set.forms = append(set.forms, f)
			for _, head := range outline.heads {
				set.byHead[head] = append(set.byHead[head], f)
			}
		}
	}
	set.heads = slices.Sorted(maps.Keys(set.byHead))
	return set, nil
}

// lexicon returns the reader of a type of slot, or nil. Most messages need few of them.
func (g *Grammar) lexicon(kind string) *lexicon {
	if vocabulary, known := g.words[kind]; known && g.lexicons[kind] == nil {
		g.lexicons[kind] = newLexicon(vocabulary)
	}
	return g.lexicons[kind]
}

// Verb returns the verb of an order.
func (g *Grammar) Verb(o engine.Order) engine.Verb { return g.verbs.named(o.Verb) }

// named returns a verb, or the zero verb.
func (set verbSet) named(name string) engine.Verb {
	var verb engine.Verb
	if declared := set.byName[name]; declared != nil {
		verb = *declared
	}
	verb.Kind = cmp.Or(verb.Kind, verb.Name)
	return verb
}

// Usage returns a verb's first form as help shows it: "vote PLAYER".
func Usage(verb engine.Verb) string {
	p, err := compile(verb.Forms[0])
	if err != nil {
		return verb.Forms[0]
	}
	return p.usage()
}

// Player returns the player that text names, or why it names none.
func (g *Grammar) Player(text string) (engine.Player, error) {
	players, name := g.lexicon("player"), scan(text).String()
	if arg, ok := players.read(name, true); ok {
		return engine.Player(arg.Number), nil
	}
	why, _ := players.explain(name)
	return engine.Nobody, engine.Refusal(why)
}

// Complete fills in all of an order that follows from its verb and values. It
// spells names as they are now, which matters after a replacement.
func (g *Grammar) Complete(o engine.Order) engine.Order { return g.complete(g.verbs, o) }

// CompleteCondition is [Grammar.Complete] for a plan's condition.
func (g *Grammar) CompleteCondition(o engine.Order) engine.Order { return g.complete(g.conditions, o) }

func (g *Grammar) complete(set verbSet, o engine.Order) engine.Order {
	verb := set.named(o.Verb)
	o.Kind, o.Life = verb.Kind, verb.Life
	for _, f := range set.forms {
		if f.verb != o.Verb {
			continue
		}
		args := g.respell(f.pattern, o.Args)
		if text, used := f.pattern.write(args, 0); used == len(args) {
			o.Args, o.Text = args, text
			break
		}
	}
	o.Per = o.Name(verb.Per)
	return o
}

func (g *Grammar) respell(p pattern, args []engine.Arg) []engine.Arg {
	args = slices.Clone(args)
	for _, slot := range p.slots() {
		for i, arg := range args {
			switch {
			case arg.Slot != slot.slot:
			case slot.kind == "player":
				args[i].Text = g.words["player"].Terms[arg.Number].Name
			case slot.kind == "number":
				args[i].Text = fmt.Sprint(arg.Number)
			}
		}
	}
	return args
}

// candidates returns the forms that s could begin.
func (set verbSet) candidates(s span) []form {
	return slices.Concat(set.byHead[s.word(s.skipSoft(0))], set.byHead[""])
}

// maxEffort bounds the steps taken on one message, so that no sender can hold up
// the others. Five hundred lines of long orders take a fraction of it.
const maxEffort = 200_000

func (g *Grammar) exhausted() bool { return g.effort > maxEffort }

func (g *Grammar) fit(f form, s span, level strictness) (*matcher, bool) {
	if len(g.tried) > maxTried {
		clear(g.tried)
	}
	m := &matcher{span: s, grammar: g, strictness: level}
	if g.exhausted() {
		return m, false
	}
	fits := m.sequence(f.pattern, 0, s.endsAt)
	g.effort += m.steps
	return m, fits
}

// match reads all of s as one order of a set.
func (g *Grammar) match(set verbSet, s span) (engine.Order, bool) {
	return g.matchAt(set, s, wholeNames, nameStarts)
}

func (g *Grammar) matchAt(set verbSet, s span, levels ...strictness) (engine.Order, bool) {
	if s.len() == 0 {
		return engine.Order{}, false
	}
	if order, ok := g.matchForms(set, set.candidates(s), s, levels); ok {
		return order, true
	}
	return g.matchWithOpening(set, s, levels)
}

func (g *Grammar) matchForms(set verbSet, forms []form, s span, levels []strictness) (engine.Order, bool) {
	for _, level := range levels {
		for _, f := range forms {
			if m, ok := g.fit(f, s, level); ok {
				return g.complete(set, engine.Order{Verb: f.verb, Args: m.args()}), true
			}
		}
	}
	return engine.Order{}, false
}

// matchWithOpening is for forms such as "i'm back", whose first words trimStart takes for an opening.
func (g *Grammar) matchWithOpening(set verbSet, s span, levels []strictness) (engine.Order, bool) {
	const longestOpening = 8 // in tokens
	for i := len(s.opening) - 1; i >= max(0, len(s.opening)-longestOpening); i-- {
		forms := set.byHead[s.opening[i].text]
		if len(forms) == 0 {
			continue
		}
		longer := span{line: s.line, tokens: slices.Concat(s.opening[i:], s.tokens)}
		if order, ok := g.matchForms(set, forms, longer, levels); ok {
			return order, true
		}
	}
	return engine.Order{}, false
}
