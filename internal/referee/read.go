package referee

import (
	"slices"
	"time"

	"umpire/engine"
	"umpire/parser/orders"
	"umpire/parser/prose"
)

// Read returns what a private message says, and changes nothing unless the game's
// script fails. A host's is read by the exact grammar alone.
func (m *Match) Read(by engine.Player, text string) (statements []orders.Statement, err error) {
	if by < 0 || m.Table.Phase.Serial == 0 {
		return m.GrammarFor(by).Read(text)
	}
	err = m.guard(func() error {
		reading, err := m.sentenceReader(by).Read(m.writer(by), text)
		if err == nil {
			statements = m.Grammar().NameWriter(m.explainBack(by, m.withBareText(by, text, m.withAnswer(by, reading))), by)
		}
		return err
	})
	return statements, err
}

// Miss tells the game that p posted a marked order that names nobody known.
func (m *Match) Miss(p engine.Player, written time.Time) {
	taker, ok := m.Game.(engine.MissTaker)
	if !ok || m.Table.Over || m.Table.Phase.Serial == 0 {
		return
	}
	written = written.UTC().Truncate(time.Second)
	m.log(Event{Kind: Missed, By: p, Written: written})
	taker.Missed(m.Table, p, written)
}

// PlayersLanguage returns what p may know of a game's language, or false if that is all of it.
func PlayersLanguage(game engine.Game, p engine.Player) (engine.Language, bool) {
	if concealer, ok := game.(engine.Concealer); ok && p != engine.Host {
		return concealer.LanguageFor(p)
	}
	return engine.Language{}, false
}

func (m *Match) languageFor(p engine.Player) engine.Language {
	if language, partial := PlayersLanguage(m.Game, p); partial {
		return language
	}
	return m.language()
}

// GrammarFor is [Match.Grammar] without what the game keeps from p.
func (m *Match) GrammarFor(p engine.Player) *orders.Grammar {
	if language, partial := PlayersLanguage(m.Game, p); partial {
		return NewGrammar(m.withSeason(language), m.Table.Seats)
	}
	return m.Grammar()
}

// sentenceReader is built anew whenever the grammar is, and each time for a language of p's own.
func (m *Match) sentenceReader(p engine.Player) *prose.Reader {
	build := func(grammar *orders.Grammar, language engine.Language) *prose.Reader {
		language.Verbs = slices.Concat(language.Verbs, spokenVerbs)
		return prose.New(grammar, language)
	}
	if language, partial := PlayersLanguage(m.Game, p); partial {
		return build(m.GrammarFor(p), language)
	}
	if m.reader == nil || m.reader.Grammar() != m.Grammar() {
		m.reader = build(m.Grammar(), m.language())
	}
	return m.reader
}

// spokenVerbs are the common verbs that count within a sentence.
var spokenVerbs = func() (verbs []engine.Verb) {
	extras := engine.Phrases("everything, mark, consider, set, make, call, done, ready, lock, those, treat, side, end")
	hints := map[string]engine.Hints{
		VerbFinal: {
			Words: engine.Phrases("finalize, finalise, lock it|that|this|them|those|these|me|everything in, lock * order * in, locked in"),
			Idioms: []engine.Idiom{{
				Order: VerbFinal,
				Loose: engine.Phrases("lock, done, me|go|turn|am finished, final answer|decision|word, no more|further change, end * early"),
			}},
			Extras: extras, Now: true,
		},
		VerbUnfinal: {
			Words:  engine.Phrases("unfinalize, unfinalise, un final, no longer final, undo|remove|cancel|lift|withdraw * final, take * final * back|off, take back * final"),
			Extras: extras, Now: true,
		},
	}
	for _, verb := range CommonVerbs() {
		if h, ok := hints[verb.Name]; ok {
			verb.Hints = h
			verbs = append(verbs, verb)
		}
	}
	return verbs
}()

// writer shows the reader no more than p could learn by sending orders.
func (m *Match) writer(p engine.Player) prose.Writer {
	origin := engine.Origin{By: p, Written: m.Table.Now, Message: m.state.Messages + 1}
	w := prose.Writer{
		Player: p, Phase: m.Table.Phase,
		Allows: func(st orders.Statement) bool { return m.allows(origin, st) },
		Expects: func(o engine.Order) bool {
			expecter, ok := m.Game.(engine.Expecter)
			return !ok || !m.IsGameVerb(o.Verb) || expecter.Expects(m.Table, engine.Move{Order: o, Origin: origin})
		},
	}
	for _, e := range m.Table.Entries {
		if e.By == p && e.Plan == nil && e.Ahead.IsZero() {
			w.Standing = append(w.Standing, e.Order)
		}
	}
	for _, proposal := range m.Proposals(p) {
		w.Proposed = append(w.Proposed, proposal.Order)
	}
	return w
}

// allows reports whether the rules would accept a statement, lateness aside.
func (m *Match) allows(origin engine.Origin, st orders.Statement) bool {
	verb := m.Grammar().Verb(st.Order)
	if m.Table.Over != verb.AfterEnd || m.Table.Seats[origin.By].Out {
		return false
	}
	if !m.IsGameVerb(verb.Name) {
		return m.FinalCounts()
	}
	e := engine.Entry{Order: st.Order, Plan: st.Plan, Origin: origin}
	var err error
	if e.Ahead, err = m.target(st.Ahead, e); err != nil || e.Ahead.IsZero() && !verb.AllowedIn(m.Table.Phase.Name) {
		return false
	}
	return m.check(e) == nil
}

// withAnswer puts a yes or a no that was said in a sentence before the message's orders.
func (m *Match) withAnswer(p engine.Player, reading prose.Reading) []orders.Statement {
	statements := reading.Statements
	says := func(verb string) bool {
		return slices.ContainsFunc(statements, func(st orders.Statement) bool { return st.Order.Verb == verb })
	}
	if verb := map[prose.Answer]string{prose.Yes: VerbYes, prose.No: VerbNo}[reading.Answer]; verb != "" && !says(VerbYes) && !says(VerbNo) {
		answer := orders.Statement{Line: statements[0].Line, Order: m.Grammar().Complete(engine.Order{Verb: verb})}
		if !statements[0].IsOrder() && !statements[0].Question {
			statements = statements[1:]
		}
		statements = append([]orders.Statement{answer}, statements...)
	}
	if !says(VerbYes) {
		return statements
	}
	// "Yes, attack Ohio" is one attack.
	return slices.DeleteFunc(statements, func(st orders.Statement) bool { return slices.ContainsFunc(m.Proposals(p), repeats(st)) })
}

// repeats returns a test for the proposals that already say all that a statement does.
func repeats(st orders.Statement) func(Proposal) bool {
	return func(asked Proposal) bool {
		isNew := func(arg engine.Arg) bool { return !slices.Contains(asked.Order.Args, arg) }
		return asked.Order.Verb == st.Order.Verb && asked.Label == st.Ahead && (asked.Plan == nil) == (st.Plan == nil) && !slices.ContainsFunc(st.Order.Args, isNew)
	}
}
