package orders

import (
	"fmt"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/spelling"
)

// maxPlanTokens bounds the search for where a plan's parts begin and end.
const maxPlanTokens = 400

var (
	elseWords = phrases("or else", "else", "otherwise", "if not")
	negations = phrases("does not", "doesn't", "doesnt", "did not", "didn't", "do not", "don't", "not")
)

// plan reads "if COND then ORDER [else ORDER]" or "ORDER if COND [else ORDER]".
// Names may hold these very words, so each place where one stands is tried.
func (g *Grammar) plan(s span) (engine.Order, *engine.Plan, bool) {
	if s.len() > maxPlanTokens || !slices.ContainsFunc(s.tokens, func(t token) bool { return t.text == "if" }) {
		return engine.Order{}, nil, false
	}
	for i := 1; i < s.len(); i++ {
		after := s.afterAny(i, elseWords)
		if after < 0 {
			continue
		}
		if otherwise, ok := g.match(g.verbs, s.from(after).trimStart()); ok {
			if then, plan, ok := g.conditional(s.cut(0, i)); ok {
				plan.Else = &otherwise
				return then, plan, true
			}
		}
	}
	return g.conditional(s)
}

func (g *Grammar) conditional(s span) (engine.Order, *engine.Plan, bool) {
	leading := s.word(0) == "if"
	for i := 1; i < s.len(); i++ {
		var condition, order span
		switch word := s.word(i); {
		case leading && (word == "then" || word == "," || word == ":"):
			condition, order = s.cut(1, i), s.from(i+1).trimStart()
		case !leading && word == "if":
			condition, order = s.from(i+1), s.cut(0, i)
		default:
			continue
		}
		if then, ok := g.match(g.verbs, order); ok {
			if groups, ok := g.condition(condition); ok {
				return then, &engine.Plan{If: groups}, true
			}
		}
	}
	return engine.Order{}, nil, false
}

// condition reads tests joined by "and" and "or". And binds closer.
func (g *Grammar) condition(s span) ([][]engine.Test, bool) {
	groups := [][]engine.Test{nil}
	for start := 0; start < s.len(); {
		test, end := g.firstTest(s, start)
		if end < 0 || end == s.len()-1 {
			return nil, false
		}
		last := len(groups) - 1
		groups[last] = append(groups[last], test)
		if s.word(end) == "or" {
			groups = append(groups, nil)
		}
		start = end + 1
	}
	return groups, s.len() > 0
}

// firstTest reads the longest test from start that ends at a conjunction.
func (g *Grammar) firstTest(s span, start int) (test engine.Test, end int) {
	const longestTest = 30
	for end = min(s.len(), start+longestTest); end > start; end-- {
		if end == s.len() || s.word(end) == "and" || s.word(end) == "or" {
			if test, ok := g.test(s.cut(start, end)); ok {
				return test, end
			}
		}
	}
	return engine.Test{}, -1
}

func (g *Grammar) test(s span) (engine.Test, bool) {
	if order, ok := g.match(g.conditions, s); ok {
		return engine.Test{Order: order}, true
	}
	for i := range s.len() {
		var positive string
		switch word, after := s.word(i), s.afterAny(i, negations); {
		case after >= 0:
			positive = s.cut(0, i).String() + " " + s.from(after).String()
		case (word == "isn" || word == "wasn" || word == "hasn") && s.word(i+2) == "t":
			positive = s.cut(0, i).String() + " " + strings.TrimSuffix(word, "n") + " " + s.from(i+3).String()
		default:
			continue
		}
		if order, ok := g.match(g.conditions, scan(positive)); ok {
			return engine.Test{Order: order, Not: true}, true
		}
	}
	return engine.Test{}, false
}

// diagnosePlan says what is wrong with a line that begins with "if", or returns
// "" if it holds no order and is only talk.
func (g *Grammar) diagnosePlan(s span) string {
	const form = "The form is “if CONDITION then ORDER else ORDER”, and the else part may be left out."
	then := slices.IndexFunc(s.tokens, func(t token) bool { return t.text == "then" })
	if then < 0 {
		for i := 1; i < min(s.len(), maxPlanTokens); i++ {
			if _, ok := g.match(g.verbs, s.from(i)); ok && !s.isDigits(i) {
				return "I could not read this as a plan. " + form
			}
		}
		return ""
	}
	condition, branches := s.cut(1, then), s.from(then+1).trimStart()
	if _, ok := g.condition(condition); !ok {
		if len(g.verbs.byHead[branches.word(0)]) == 0 {
			return ""
		}
		if unknown := g.unknownName(g.conditions.candidates(condition), condition); unknown.near {
			return unknown.why
		}
		return fmt.Sprintf("I cannot test “%s”. %s", condition, g.conditionAdvice())
	}
	for _, branch := range splitAtElse(branches) {
		if _, ok := g.match(g.verbs, branch); !ok {
			if why := g.diagnose(branch); why != "" {
				return fmt.Sprintf("In “%s”: %s", branch, why)
			}
		}
	}
	return "I could not read the orders in this plan. " + form
}

func splitAtElse(s span) []span {
	for i := 1; i < s.len(); i++ {
		if after := s.afterAny(i, elseWords); after >= 0 {
			return []span{s.cut(0, i), s.from(after).trimStart()}
		}
	}
	return []span{s}
}

// NoConditions is the advice on a plan in a game that has nothing to test.
const NoConditions = "This game takes no conditional orders. Send the order by itself once you have decided."

func (g *Grammar) conditionAdvice() string {
	if len(g.conditions.forms) == 0 {
		return NoConditions
	}
	var usages []string
	for _, f := range g.conditions.forms {
		if usage := "“" + Usage(g.conditions.named(f.verb)) + "”"; !slices.Contains(usages, usage) {
			usages = append(usages, usage)
		}
	}
	return "The conditions are " + spelling.List(usages, "and") + "."
}
