package orders

import (
	"slices"
	"strings"

	"umpire/engine"
	"umpire/parser/internal/markup"
)

// In a marked order the intent is nearly certain and only the name is in doubt,
// so it is read generously.

// readMarked reads a line's bold span. It also returns how much of the line that took.
func (r *postReader) readMarked(line markup.Line, i int) ([]Statement, markup.Span) {
	extent, to := line.Spans[i], len(line.Text)
	if i+1 < len(line.Spans) {
		to = line.Spans[i+1].Start
	}
	s := scan(line.Text[extent.Start:extent.End])
	// In "**Vote:** Bob" the span is only the start of the order.
	if r.lacksValue(s) {
		longer := scan(line.Text[extent.Start:to])
		if r.isFormal(longer.cut(0, min(s.len()+1, longer.len()))) || i == 0 && strings.TrimSpace(line.Text[:extent.Start]) == "" && r.isAllOrders(longer) {
			s, extent.End = longer, to
		} else if s.len() == 1 {
			return nil, extent
		}
	}
	found := r.readSpan(s)
	if len(found) == 0 {
		return nil, extent
	}
	const nearby = 120 // bytes
	before := scan(line.Text[max(0, extent.Start-nearby):extent.Start])
	after := scan(line.Text[extent.End:min(len(line.Text), extent.End+nearby)])
	why := doubtOfMarked(before, r.isFormal(s))
	if why == "" && !r.isFormal(s) && r.isPartOfSentence(found[0].Order, before.lastSentence(), after) {
		why = onlyMentioned
	}
	if why != "" {
		for i, st := range found {
			found[i].Unknown = ""
			if st.IsOrder() {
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
		opens := i == first && !holdsAny(s.cut(0, i), pleaWords)
		if !opens && !r.isSetOff(s, i) && (start < 0 || !r.followsOn(s.from(start), i-start)) {
			continue
		}
		// In "VOTE: vote Bob" the first verb is only the tag's.
		if before := s.cut(max(start, 0), i); start >= 0 && (!before.endsAt(1) || !r.lacksValue(before)) {
			clauses = append(clauses, before)
		}
		start = i
	}
	if start >= 0 {
		clauses = append(clauses, s.from(start))
	}
	return clauses
}

// isSetOff reports whether the verb at i begins a sentence or has a colon after it.
func (r *postReader) isSetOff(s span, i int) bool {
	return s.word(i-1) == ";" ||
		r.isFirstHead(s.word(i)) && (s.endsSentence(i-1) || s.word(i+1) == ":" && doubtOfMarked(s.cut(0, i), true) == "")
}

// followsOn reports whether the verb at i comes close after the one that begins
// s, as in "unvote Bob, vote Carol" and "vote: lynch Bob".
func (r *postReader) followsOn(s span, i int) bool {
	const near, nearWithComma = 4, 8
	if s.skipSoft(1) == i {
		return !r.beginsName(s.from(i))
	}
	return r.clears(s.word(0)) && r.isFirstHead(s.word(i)) && (i <= near || i <= nearWithComma && s.isSoft(i-1))
}

// beginsName reports whether s is a player's name that begins with a verb.
func (r *postReader) beginsName(s span) bool {
	return len(r.lexicon("player").findWhole(s.String())) > 0
}

// clears reports whether a word begins an order that withdraws another, as "unvote" does.
func (g *Grammar) clears(word string) bool {
	return slices.ContainsFunc(g.verbs.byHead[word], func(f form) bool { return g.verbs.byName[f.verb].Life == engine.Clearing })
}
