package orders

import (
	"slices"
	"strings"

	"umpire/engine"
	"umpire/parser/internal/markup"
)

// In a marked order the intent is nearly certain and only the name is in doubt,
// so it is read generously.

var (
	// denials, right before bold words, make them stress and not an order.
	denials = phrases("not", "never", "don't", "dont", "won't", "wont", "can't", "cannot", "shouldn't", "wouldn't", "didn't",
		"not to", "not going to", "not gonna", "not want to", "don't want to", "refuse to", "no reason to", "nobody", "no one")
	// reports make them someone else's words.
	reports = phrases("said", "says", "wrote", "posted", "typed", "e.g.", "for example")
	// urgings make them a plea or a plan, unless they have the form of a vote.
	urgings = phrases("please", "pls", "plz", "everyone", "everybody", "you", "you to", "you all", "you should", "you must", "you can", "you need to",
		"we", "we should", "we need to", "people", "guys", "someone", "somebody", "if i", "would", "might", "could", "should", "his", "her", "their", "your")
	// idioms end in a denial and mean the opposite.
	idioms = phrases("why not", "why the hell not", "or not", "if not", "that said", "being said", "as i said", "like i said", "enough said", "nuff said", "thank you", "screw you")
)

// readMarked reads a line's bold span. It also returns how much of the line that took.
func (r *postReader) readMarked(line markup.Line, i int) ([]Statement, markup.Span) {
	extent, from, to := line.Spans[i], 0, len(line.Text)
	if i > 0 {
		from = line.Spans[i-1].End
	}
	if i+1 < len(line.Spans) {
		to = line.Spans[i+1].Start
	}
	s := scan(line.Text[extent.Start:extent.End])
	// In "**Vote:** Bob" the span is only the start of the order.
	if r.lacksValue(s) {
		longer := scan(line.Text[extent.Start:to])
		if r.isFormal(longer.cut(0, min(s.len()+1, longer.len()))) || from == 0 && strings.TrimSpace(line.Text[:extent.Start]) == "" && r.isAllOrders(longer) {
			s, extent.End = longer, to
		} else if s.len() == 1 {
			return nil, extent
		}
	}
	found := r.readSpan(s)
	if why := r.doubtOfMarked(scan(line.Text[from:extent.Start]), s); why != "" {
		for i, st := range found {
			if found[i].Unknown = ""; st.IsOrder() {
				found[i] = uncounted(st, why)
			}
		}
	}
	return found, extent
}

// lacksValue reports whether s ends in a public verb that is no order by itself.
func (r *postReader) lacksValue(s span) bool {
	last := s.len() - 1
	for s.isSoft(last) {
		last--
	}
	if !r.isPublicHead(s.word(last)) {
		return false
	}
	r.effort = 0
	_, alone := r.match(r.verbs, s.from(last))
	_, whole := r.match(r.verbs, s.from(max(last-1, 0)))
	return !alone && !whole
}

// doubtOfMarked says why the words before a bold span keep it from counting, or returns "".
func (r *postReader) doubtOfMarked(before, s span) string {
	if last := before.len() - 1; before.word(last) == "\"" && !before.touches(last) {
		return "It stands in quotation marks"
	}
	endsIn := func(list [][]string) bool {
		const longest = 5
		for i := max(0, before.len()-longest); i < before.len(); i++ {
			if slices.ContainsFunc(list, func(phrase []string) bool { return before.after(i, phrase) == before.len() }) {
				return true
			}
		}
		return false
	}
	for slices.Contains([]string{"ever", "even", "just", "all"}, before.word(before.len()-1)) {
		before = before.cut(0, before.len()-1)
	}
	switch {
	case endsIn(idioms):
	case endsIn(denials):
		return "Its sentence says not to"
	case endsIn(reports), !r.isFormal(s) && endsIn(urgings):
		return "Its sentence asks others to, or speaks of what may be or was done"
	}
	return ""
}

// readSpan reads marked text, which may hold several orders and remarks on them.
func (r *postReader) readSpan(s span) []Statement {
	// A semicolon after a verb is a colon typed without the shift key.
	for i := 1; i < s.len() && len(s.line) <= maxLineLength; i++ {
		if s.word(i) == ";" && r.lacksValue(s.cut(0, i)) {
			s = scan(s.line[:s.tokens[i].start] + ":" + s.line[s.tokens[i].end:])
		}
	}
	exact := r.public(s.String())
	if len(exact) > 0 && !slices.ContainsFunc(exact, func(st Statement) bool { return !st.IsOrder() }) && len(splitAt(s, ";")) == len(exact) {
		for i, st := range exact {
			if st.Order.Life != engine.AtOnce && !r.isFormal(s) && holdsAny(s, pleaWords) {
				exact[i] = uncounted(st, "It may be asking others")
			}
		}
		return exact
	}
	if len(s.String()) > maxLineLength || r.opensPlan(s) {
		return exact
	}
	var found []Statement
	for _, clause := range r.markedClauses(s) {
		st, ok := r.readClause(clause)
		if !ok {
			return exact
		}
		found = append(found, st...)
	}
	if len(found) == 0 {
		return exact
	}
	return found
}

// markedClauses cuts marked text before each verb that begins an order.
func (r *postReader) markedClauses(s span) (clauses []span) {
	first, start := s.len()-s.trimStart().len(), -1
	for i := first; i < s.len(); i++ {
		if !r.isPublicHead(s.word(i)) {
			continue
		}
		follows := start >= 0 && (r.clears(s.word(start)) && i-start <= 8 && r.isFirstHead(s.word(i)) && (s.isSoft(i-1) || i-start <= 4) ||
			s.skipSoft(start+1) == i && !r.beginsName(s.from(i)))
		afterStop := s.endsSentence(i-1) && r.isFirstHead(s.word(i)) || s.word(i-1) == ";"
		isLabel := s.word(i+1) == ":" && r.isFirstHead(s.word(i)) && r.doubtOfMarked(s.cut(0, i), span{}) == ""
		if i == first && (!holdsAny(s.cut(0, i), pleaWords) || isLabel) || follows || afterStop || isLabel {
			if start >= 0 {
				clauses = append(clauses, s.cut(start, i))
			}
			start = i
		}
	}
	if start >= 0 {
		clauses = append(clauses, s.from(start))
	}
	// In "VOTE: vote Bob" the first verb is only the tag's.
	last := len(clauses) - 1
	var kept []span
	for i, clause := range clauses {
		if i == last || !clause.endsAt(1) || !r.lacksValue(clause) {
			kept = append(kept, clause)
		}
	}
	return kept
}

// beginsName reports whether s is a player's name that begins with a verb.
func (r *postReader) beginsName(s span) bool {
	return len(r.lexicons["player"].findWhole(s.String())) > 0
}

// clears reports whether a word begins an order that withdraws another, as "unvote" does.
func (g *Grammar) clears(word string) bool {
	return slices.ContainsFunc(g.verbs.byHead[word], func(f form) bool { return g.verbs.byName[f.verb].Life == engine.Clearing })
}
