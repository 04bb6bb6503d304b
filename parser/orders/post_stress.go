package orders

import (
	"slices"
	"strings"

	"umpire/engine"
)

// Bold is also used for stress, and then the sentence around it shows that no order is meant.

var (
	// denials, right before bold words, make them stress and not an order.
	denials = phrases("not", "never", "don't", "dont", "won't", "wont", "can't", "cannot", "shouldn't", "wouldn't", "didn't",
		"not to", "not going to", "not gonna", "not want to", "don't want to", "refuse to", "no reason to", "nobody", "no one")
	// reports make them someone else's words, or only an example.
	reports = phrases("said", "says", "wrote", "posted", "typed", "e.g.", "for example", "intent to", "intend to", "fake", "mock", "pretend")
	// sequels do the same from behind, in lower case.
	sequels = phrases("if he", "if she", "if they", "unless", "tomorrow", "was", "would")
	// urgings make them a plea or a plan, unless they have the form of a vote.
	urgings = phrases("please", "pls", "plz", "everyone", "everybody", "you", "you to", "you all", "you should", "you must", "you can", "you need to",
		"we", "we should", "we need to", "people", "guys", "someone", "somebody", "if i", "would", "might", "might have to", "may have to", "could", "should", "his", "her", "their", "your")
	// idioms end in a denial and mean the opposite.
	idioms = phrases("why not", "why the hell not", "or not", "if not", "that said", "being said", "as i said", "like i said", "enough said", "nuff said", "thank you", "screw you")
)

const onlyMentioned = "Its sentence asks others to, or speaks of what may be or was done"

// isPartOfSentence reports whether the words around a bold order make it a
// condition, a topic or a plea: "If he lies vote Bob", "Ann, vote Bob".
func (r *postReader) isPartOfSentence(o engine.Order, before, after span) bool {
	last := before.len() - 1
	switch {
	case before.word(last) == "," && r.namesOther(before.cut(0, last).String(), o):
		return true
	case !isChoice(o):
		return false
	}
	return before.word(0) == "if" && !holdsAny(before, []string{",", "then", ":"}) ||
		after.afterAny(0, sequels) >= 0 && strings.HasPrefix(after.String(), after.word(0))
}

// doubtOfMarked says why the words before a bold span keep it from counting, or returns "".
func doubtOfMarked(before span, formal bool) string {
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
	case endsIn(reports), !formal && endsIn(urgings):
		return onlyMentioned
	}
	return ""
}
