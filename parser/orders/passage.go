package orders

import (
	"slices"
	"strings"

	"umpire/engine"
)

// A Passage is a stretch of a message with what the exact reader made of it.
// A blank line is a passage with no text.
type Passage struct {
	Text       string
	Statements []Statement
	// Closed passages must not be read in any other way: a tell, or what stands under "Ben said:".
	Closed bool
	// Unsure is set for what a player may have meant as a sentence: a host command, as in
	// "add a Laurel", or a cancel that names no order, as in "cancel that, I pass".
	Unsure bool
}

// A step is the lines that the reader took at once, and the statements that they gave.
type step struct {
	lines    []string
	from, to int
}

// Passages is [Grammar.Read] with the text that each statement came from. An
// order is always alone in its passage.
func (g *Grammar) Passages(text string) ([]Passage, error) {
	r := &reader{Grammar: g}
	found, err := r.read(text)
	if err != nil {
		return nil, err
	}
	var passages []Passage
	for _, step := range r.steps {
		statements := found[step.from:step.to:step.to]
		if !slices.ContainsFunc(statements, func(st Statement) bool { return st.IsOrder() || st.withheld }) {
			passages = append(passages, Passage{Text: strings.Join(step.lines, "\n"), Statements: statements})
			continue
		}
		// Under "as NAME:" or "Ben said:" nothing is the writer's own.
		closed := slices.ContainsFunc(statements, func(st Statement) bool { return st.withheld })
		for i, st := range statements {
			passages = append(passages, Passage{Text: st.Line, Statements: statements[i : i+1 : i+1], Closed: closed, Unsure: g.isUnsure(st)})
		}
	}
	return passages, nil
}

// Cancel is the verb whose text [Grammar.Selector] reads.
const Cancel = "cancel"

func (g *Grammar) isUnsure(st Statement) bool {
	if g.Verb(st.Order).Host {
		return true
	}
	if !st.IsOrder() || st.Plan != nil || len(st.Order.Args) != 1 || st.Order.Verb != Cancel {
		return false
	}
	selected, kinds, _ := g.Selector(st.Order.Args[0].Text)
	return !selected.IsOrder() && kinds == nil
}

// Condition reads all of text as one test in its plain form.
func (g *Grammar) Condition(text string) (engine.Test, bool) {
	g.effort = 0
	return g.test(scan(text))
}

// Find returns the terms of a type that text may name, however loosely, and
// whether the match is a guess.
func (g *Grammar) Find(kind, text string) (terms []int, guessed bool) {
	l := g.lexicon(kind)
	if terms := l.find(text, true); terms != nil {
		return terms, false
	}
	match := l.names.Find(text, nil)
	return match.Terms, match.Loose()
}

// Vocabulary returns a type of slot, the game's own or a built-in one.
func (g *Grammar) Vocabulary(kind string) engine.Vocabulary { return g.words[kind] }
