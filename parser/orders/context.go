package orders

import (
	"cmp"
	"slices"
	"strings"
)

// A line can be a whole order and still not be meant as one, because of the line above or below it.

var (
	reportingVerbs = []string{"said", "says", "wrote", "writes", "suggested", "suggests"}
	// ownWords make a report the writer's own, or one that they agree with.
	ownWords = []string{"i", "as", "like", "what", "so"}
	// asides end a heading above orders that are only mentioned.
	asides = phrases("do not do this", "don't do this", "do not send", "don't send", "do not apply", "don't apply",
		"ignore this", "not this", "example", "e.g.", "options", "either")
	// qualifiers begin words that take back, or put a condition on, the order before them.
	qualifiers = phrases("or", "unless", "only if", "but only", "except if", "jk", "just kidding")
)

// disowns says why the lines under a heading such as "Ben said:" are not orders for now, or returns "".
func (g *Grammar) disowns(s span) string {
	last := s.len() - 1
	for s.word(last) == "*" {
		last--
	}
	if s.word(last) != ":" {
		return ""
	}
	under := "This stands under “" + s.String() + "”"
	s = s.cut(0, last)
	for i := range s.len() {
		if s.afterAny(i, asides) == s.len() {
			return under + ", so it may not be meant. If it is, send it by itself."
		}
	}
	if unit := s.word(last - 1); last <= 3 && (slices.Contains(g.units, unit) || unit == "turn" || unit == "phase") {
		switch s.word(last - 2) {
		case "next":
			return under + ". To send an order ahead, give the number, as in “" + cmp.Or(append(slices.Clip(g.units), unit)...) + " 3:”."
		case "last", "previous":
			return under + ", so it may not be meant for now. If it is, send it by itself."
		}
	}
	isOwn := slices.ContainsFunc(s.tokens, func(t token) bool { return slices.Contains(ownWords, t.text) })
	if last > 1 && slices.Contains(reportingVerbs, s.word(last-1)) && !isOwn {
		return under + ", so it may be someone else's. If it is yours, send it by itself."
	}
	return ""
}

// refuseWhatDependsOn refuses the orders under a line that is none itself, if it makes them doubtful.
func (r *reader) refuseWhatDependsOn(s span, read []Statement, qualified bool) {
	switch {
	case read[0].IsOrder():
	case r.opensPlan(s) && leadsOn(read[0].Line):
		r.refuseBlock("This stands under a condition that I could not read. "+r.conditionAdvice(), false)
	case qualified && s.word(0) == "or" && s.endsAt(1):
		r.refuseBlock("This follows “or”. Send the one order that you mean.", true)
	default:
		if why := r.disowns(s); why != "" {
			if len(r.lines) > 0 && r.lines[0] == "" {
				r.take()
			}
			r.refuseBlock(why, true)
		}
	}
}

// leadsOn reports whether a plan's line leaves its order to the lines below.
func leadsOn(line string) bool {
	line = strings.ToLower(line)
	return slices.ContainsFunc([]string{":", ",", "then", "else"}, func(end string) bool { return strings.HasSuffix(line, end) })
}

// refuseBlock refuses all but talk up to the next blank line.
func (r *reader) refuseBlock(why string, withheld bool) {
	for r.peek() != "" {
		st := r.statement(scan(r.take()), Label{})
		if !st.IsTalk() {
			st = Statement{Line: st.Line, Refusal: why}
		}
		st.withheld = withheld
		r.add(st)
	}
}

// qualifies reports whether talk goes on from the order before it. A capital begins a sentence of its own.
func qualifies(talk string) bool {
	s := scan(talk)
	start := s.skipSoft(0)
	end := s.afterAny(start, qualifiers)
	return end >= 0 && (s.endsAt(end) || strings.HasPrefix(s.from(start).String(), s.word(start)))
}

// refuseQualified refuses the last of some statements if it is an order that talk takes back.
func refuseQualified(before []Statement, talk Statement) bool {
	last := len(before) - 1
	if last < 0 || !before[last].IsOrder() || !talk.IsTalk() || !qualifies(talk.Line) {
		return false
	}
	before[last] = Statement{Line: before[last].Line, withheld: true, Refusal: "This is followed by “" + talk.Line + "”, so it may not be meant. If it is, send it by itself."}
	return true
}
