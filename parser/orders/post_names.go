package orders

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"umpire/engine"
	"umpire/parser/names"
)

// mostGuesses bounds the work on one post. Past it, only exact orders count.
const mostGuesses = 100

var (
	retractions = phrases("jk", "j/k", "just kidding", "kidding", "not really", "or not")
	// postponements begin a remark that makes the order before it a condition or a plan.
	postponements = phrases("if", "unless", "only if", "but only", "when", "once", "tomorrow", "later", "next")
	// predicates make it a topic or a plea, unless it is formal: "vote Bob was a bad call".
	predicates = phrases("is", "was", "would", "means", "and you", "and we", "or", "with me", "with us", "people", "guys", "everyone", "please", "pls", "plz")
)

// readClause reads a verb with a name in any spelling, and perhaps a remark. It
// reports false if the clause is an order of a kind that must be exact.
func (r *postReader) readClause(s span) ([]Statement, bool) {
	if r.guesses++; r.guesses > mostGuesses {
		return nil, false
	}
	r.effort = 0
	if order, ok := r.match(r.verbs, s); ok && r.isForgiving(order) && (r.isFormal(s) || !holdsAny(s, pleaWords)) {
		return []Statement{{Line: s.String(), Order: order}}, true
	}
	l, start := r.nameSlot(s)
	var read typedName
	if l != nil {
		read = r.findName(l, s.from(start), r.isFormal(s))
	}
	st := Statement{Line: s.String()}
	bare, end := r.orderWithoutName(s)
	switch named := len(read.Terms) == 1; {
	case named && (end <= start || start+read.end > end):
		end = start + read.end
		st.Order, _ = r.withName(s.cut(0, start), l.Terms[read.Terms[0]].Name)
		if read.Loose() {
			st.Note = fmt.Sprintf("“%s” was read as %s.", read.text, l.Terms[read.Terms[0]].Name)
		}
	case bare.Verb != "":
		st.Order = bare
	case l == nil:
		return nil, false
	case read.text == "":
		return nil, true
	case len(read.Terms) > 1:
		st.Refusal = l.explainTie(read.text, read.Terms)
	case names.IsCommon(s.word(start)) && !r.isFormal(s):
		return nil, true
	default:
		st.Refusal, _ = l.explain(read.text)
		st.Unknown = read.text
	}
	if st.IsOrder() && r.takesBack(s, end, l) {
		st = uncounted(st, "The words after it put it in doubt")
	}
	return []Statement{st}, !st.IsTalk()
}

// takesBack reports whether the remark from a position on keeps the order before it from counting.
func (r *postReader) takesBack(s span, at int, l *lexicon) bool {
	next := at
	for s.word(next) == ";" || s.isSoft(next) && !slices.Contains(pleaWords, s.word(next)) {
		next++
	}
	if s.afterAny(next, retractions) >= 0 {
		return true
	}
	if s.word(at) == "." || s.word(at) == "!" {
		return false
	}
	// "Unvote if I had one" holds either way.
	if s.afterAny(next, postponements) >= 0 && (!r.clears(s.word(0)) || !holdsAny(s.from(next), []string{"i", "my", "needed", "necessary"})) {
		return true
	}
	if l != nil && !r.clears(s.word(0)) && slices.Contains([]string{"or", "and", "/", "&"}, s.word(next)) {
		first, second := r.findName(l, s.cut(s.skipSoft(1), max(at, s.skipSoft(1))), true), r.findName(l, s.from(next+1), true)
		if second.Terms != nil && !slices.Equal(first.Terms, second.Terms) && s.endsAt(next+1+second.end) {
			return true
		}
	}
	return !r.isFormal(s) && (s.afterAny(next, predicates) >= 0 || s.word(s.len()-1) == "?")
}

// isForgiving reports whether a guess at an order can be put right by posting
// again. One that acts at once cannot, and a remark may be part of a list.
func (g *Grammar) isForgiving(o engine.Order) bool {
	return g.Verb(o).Public && o.Life != engine.AtOnce &&
		!slices.ContainsFunc(g.verbs.forms, func(f form) bool { return f.verb == o.Verb && f.pattern.hasList() })
}

// nameSlot returns the kind of name that the verb at the start of s takes, and where it would begin.
func (r *postReader) nameSlot(s span) (*lexicon, int) {
	const mostWords = 3
	for _, f := range r.verbs.byHead[s.word(0)] {
		slots := f.pattern.slots()
		if len(slots) != 1 || r.lexicon(slots[0].kind) == nil || len(r.lexicon(slots[0].kind).Terms) == 0 {
			continue
		}
		l, longest := r.lexicon(slots[0].kind), 0
		for end, n := 1, 0; n < mostWords && end <= s.len(); end, n = s.skipSoft(end)+1, n+1 {
			if order, ok := r.withName(s.cut(0, end), l.Terms[0].Name); ok && r.isForgiving(order) && (end == 1 || f.pattern.mentions(s.word(end-1))) {
				longest = end
			}
		}
		if longest > 0 {
			for longest < s.len() && !isWordToken(s.word(longest)) {
				longest++
			}
			return l, longest
		}
	}
	return nil, 0
}

func (g *Grammar) withName(verb span, name string) (engine.Order, bool) {
	return g.matchAt(g.verbs, scan(verb.String()+" "+name), wholeNames)
}

// orderWithoutName returns the longest order that s begins with and that names
// nothing, such as "unvote" or "vote no lynch", and where it ends.
func (r *postReader) orderWithoutName(s span) (engine.Order, int) {
	const mostTokens = 6
	for end := min(s.len(), mostTokens); end > 0; end-- {
		order, ok := r.matchAt(r.verbs, s.cut(0, end), wholeNames)
		if !ok || len(order.Args) > 0 || !r.isForgiving(order) || !isWordToken(s.word(end-1)) {
			continue
		}
		// "Vote me out if you like" is no vote, but an unvote may name anyone.
		if order.Life == engine.Clearing && s.word(end) != "'" || !isWordToken(s.word(end)) && s.word(end) != "'" {
			return order, end
		}
	}
	return engine.Order{}, 0
}

// A typedName is the name at the start of some words.
type typedName struct {
	names.Match
	text string
	end  int
}

// findName finds where the name at the start of s ends, and what it names. If
// it names nothing, its text runs to the first mark or remark.
func (r *postReader) findName(l *lexicon, s span, formal bool) typedName {
	const mostTokens = 12
	var best, unknown typedName
	for end := 1; end <= min(s.len(), mostTokens); end++ {
		if !isWordToken(s.word(end-1)) || s.touches(end) && isWordToken(s.word(end)) {
			continue
		}
		next := typedName{text: s.cut(0, end).String(), end: end}
		next.Match = r.findAmongIn(l, next.text)
		stops := endsName(s, end)
		if unknown.text == "" && stops && !names.IsCommon(next.text) {
			unknown = next
		}
		isWhole := next.Rung <= names.Joined
		switch {
		case next.Terms == nil:
		case !isWhole && names.IsCommon(next.text):
		// "Lady Purple" is not Lady Jay with a remark.
		case !isWhole && !stops && (!formal || next.Rung > names.Part || unicode.IsUpper([]rune(s.from(end).String())[0])):
		case best.Terms == nil, isWhole, next.Rung <= best.Rung:
			best = next
		case len(best.Terms) > 1 && len(next.Terms) == 1 && slices.Contains(best.Terms, next.Terms[0]) && next.Rung < names.Nickname:
			best = next
		}
	}
	if best.Terms == nil {
		return typedName{text: unknown.text, end: unknown.end}
	}
	return best
}

// endsName reports whether what stands at a position cannot be more of a name.
func endsName(s span, at int) bool {
	if s.touches(at) && s.touches(at+1) && isWordToken(s.word(at+1)) && strings.ContainsAny(s.word(at), "-_.") {
		return false
	}
	return names.IsCommon(s.word(at)) || s.word(at) == "l" && s.word(at+1) == "-"
}

// findAmongIn prefers players who are still in. One who is out and fits
// better is still the one meant, and the rules say why that cannot be.
func (r *postReader) findAmongIn(l *lexicon, text string) names.Match {
	all := l.names.Find(text, nil)
	if l != r.lexicon("player") || len(all.Terms) < 2 {
		return all
	}
	if in := slices.DeleteFunc(slices.Clone(all.Terms), func(term int) bool { return r.seats[term].Out }); len(in) > 0 {
		all.Terms = in
	}
	return all
}

func isWordToken(token string) bool {
	return token != "" && classOf([]rune(token)[0]) != otherRune
}
