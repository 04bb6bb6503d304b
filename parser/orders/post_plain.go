package orders

import (
	"slices"
	"strings"

	"umpire/engine"
	"umpire/parser/names"
)

// A thread is mostly talk about votes, so text that is not marked is read strictly.

var (
	pleaWords = []string{"please", "pls", "plz"}
	// crowdWords show that a heading speaks to the table.
	crowdWords = []string{"everyone", "everybody", "guys", "people", "folks", "someone", "somebody", "rest", "please", "pls", "plz"}
	// otherPeople show that it speaks to or of someone besides its writer.
	otherPeople = []string{"you", "your", "town", "we", "us", "let", "he", "she", "they", "his", "her", "their"}
	// pastWords show that a heading is above an account.
	pastWords = []string{"did", "went", "posted", "voted", "votes", "history", "yesterday", "earlier"}
	// conclusions end a heading that leads to the writer's own order.
	conclusions = phrases("so", "therefore", "thus", "hence", "anyway", "for now", "my vote", "that reason", "that said", "meantime")
)

// A plainLine is a line of unmarked text, with the talk that leads up to it.
type plainLine struct{ text, above span }

func (r *postReader) readPlain() {
	var text strings.Builder
	for _, line := range r.plain {
		text.WriteString(line.Text + "\n")
	}
	found := r.public(text.String())
	lines := r.orderLines()
	for _, st := range found {
		p := posted{Statement: st}
		if st.IsOrder() {
			var line plainLine
			if i := slices.IndexFunc(lines, func(l plainLine) bool { return strings.Contains(l.text.String(), st.Line) }); i >= 0 {
				// A line may hold several orders, and is done with at its last.
				if line, lines = lines[i], lines[i:]; strings.HasSuffix(line.text.String(), st.Line) {
					lines = lines[1:]
				}
			}
			p.formal = r.isFormal(scan(st.Line))
			if why := r.doubtOfPlain(p, line); why != "" {
				p.Statement = uncounted(st, why)
			}
		}
		r.found = append(r.found, p)
	}
	for _, line := range r.plain {
		for _, miss := range r.nearMisses(line, nil) {
			if !slices.ContainsFunc(found, func(st Statement) bool { return overlap(st.Line, miss.Line) }) {
				r.found = append(r.found, posted{Statement: miss})
			}
		}
	}
	r.plain = nil
}

// orderLines returns the waiting lines that are nothing but orders.
func (r *postReader) orderLines() (lines []plainLine) {
	var above span
	listed := false
	for _, line := range r.plain[:min(len(r.plain), 2*MaxLines)] {
		switch s := scan(line.Text); {
		case r.beginsPublic(line.Text) && r.isAllOrders(s):
			lines, listed = append(lines, plainLine{s, above}), true
		// A blank line may stand between a heading and its list.
		case s.len() > 0 || listed || above.word(above.len()-1) != ":":
			above, listed = s, false
		}
	}
	return lines
}

func (g *Grammar) isAllOrders(s span) bool {
	g.effort = 0
	return len(s.line) <= maxLineLength && !slices.ContainsFunc(g.statements(s, Label{}), func(st Statement) bool { return !st.IsOrder() })
}

// isFormal reports whether s has a colon after a public verb, or a sign before one.
func (g *Grammar) isFormal(s span) bool {
	for i := range s.len() {
		if g.isPublicHead(s.word(i)) && (s.word(i+1) == ":" || s.signBefore(i) < i) {
			return true
		}
	}
	return false
}

// doubtOfPlain says why an order that is not marked does not count, or returns "".
func (r *postReader) doubtOfPlain(p posted, line plainLine) string {
	s := scan(p.Line)
	// A move such as an attack is announced in any words, and "please" is said to the host.
	isMove := p.Order.Life == engine.AtOnce
	switch {
	case r.markedOnly:
		return "It is not in bold or in a tag, as this game asks"
	case r.setsAside(line.above, p):
		return "It is not in bold, and stands under words to or about someone else"
	case isMove:
	case line.text.len() == 0:
		return "It is not in bold, and not all of its line"
	case !p.formal && holdsAny(s, pleaWords):
		return "It is not in bold, and may be asking others"
	case !r.isUsual(s, p):
		return "It is neither in bold nor in the usual form"
	}
	return ""
}

// isUsual reports whether s is worded as the order's plain form is: "vote Bob",
// and not "lynch Bob" or "I want to vote Bob".
func (r *postReader) isUsual(s span, p posted) bool {
	start := s.len() - s.trimStart().len()
	switch {
	case s.word(s.len()-1) == ":":
		return false
	case p.formal:
		return true
	case slices.ContainsFunc(s.tokens[:start], func(t token) bool { return classOf([]rune(t.text)[0]) == letterRune || t.text == "\"" }):
		return false
	}
	if len(p.Order.Args) == 0 {
		return true
	}
	// "Vote for Bo!" is how people campaign, so a choice needs the bare verb and the whole name.
	_, whole := r.matchAt(r.verbs, s.from(start), wholeNames)
	return r.isFirstHead(s.word(start)) && (!isChoice(p.Order) || whole && !isFiller(r.verbs.byHead[s.word(start)], s.word(start+1)))
}

// isFiller reports whether word is one of the forms' own, as "for" is in "vote for Bob".
func isFiller(forms []form, word string) bool {
	return slices.ContainsFunc(forms, func(f form) bool { return len(f.slots) > 0 && f.pattern.mentions(word) })
}

// isFirstHead reports whether word begins the plain form of a public verb.
func (g *Grammar) isFirstHead(word string) bool {
	return slices.ContainsFunc(g.verbs.byHead[word], func(f form) bool { return g.isPublic(f) && f.pattern.heads()[0] == word })
}

// setsAside reports whether a line of talk makes the order under it a plea or an account.
func (r *postReader) setsAside(above span, p posted) bool {
	last := above.len() - 1
	sentence := above.lastSentence()
	if above.word(last) != ":" {
		// "Erin, think again." makes a bare "unvote" under it Erin's to do.
		comma := slices.IndexFunc(above.tokens, func(t token) bool { return t.text == "," })
		return !p.formal && p.Order.Life != engine.AtOnce && comma > 0 && r.namesOther(above.cut(0, comma).String(), p.Order)
	}
	for i := range last {
		if above.afterAny(i, conclusions) == last {
			return false
		}
	}
	if holdsAny(sentence, pastWords) && !holdsAny(sentence, []string{"i"}) || !p.formal && holdsAny(sentence, crowdWords) {
		return true
	}
	if p.Order.Life == engine.AtOnce || p.formal && holdsAny(sentence, []string{"i", "my"}) {
		return false
	}
	return !p.formal && holdsAny(sentence, otherPeople) || slices.ContainsFunc(sentence.tokens, func(t token) bool { return r.namesOther(t.text, p.Order) })
}

// namesOther reports whether text is the name of a player whom the order does not name.
func (r *postReader) namesOther(text string, o engine.Order) bool {
	players := r.lexicon("player")
	terms := players.findWhole(text)
	return len(terms) == 1 && !names.IsCommon(text) &&
		!slices.ContainsFunc(o.Args, func(arg engine.Arg) bool { return arg.Text == players.Terms[terms[0]].Name })
}

func holdsAny(s span, list []string) bool {
	return slices.ContainsFunc(s.tokens, func(t token) bool { return slices.Contains(list, t.text) })
}

// lastSentence returns what follows the last full stop or the like, which may be nothing.
func (s span) lastSentence() span {
	start := s.len()
	for start > 0 && !s.endsSentence(start-1) {
		start--
	}
	return s.from(start)
}
