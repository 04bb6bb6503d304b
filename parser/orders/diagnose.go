package orders

import (
	"fmt"
	"slices"
	"strings"

	"umpire/internal/spelling"
)

// talkative is the number of words from which a line that merely begins with a
// verb is taken for talk.
const talkative = 9

// diagnose says why s is no order, or returns "" if it does not set out to be one.
func (g *Grammar) diagnose(s span) string {
	if s.len() == 0 || strings.HasSuffix(strings.TrimRight(s.String(), "!*_ )"), "?") {
		return ""
	}
	forms := g.verbs.byHead[s.word(0)]
	if s.word(0) == "[" && g.isPublicHead(s.word(1)) {
		if order, ok := g.orderNear(s.word(1), s.from(1)); ok {
			return fmt.Sprintf("This tag is not complete. If you mean “%s”, send that.", order)
		}
	}
	if len(forms) == 0 {
		return g.misspeltVerb(s)
	}
	if isIdiom(s, forms) {
		return ""
	}
	unknown := g.unknownName(forms, s)
	if unknown.near {
		return unknown.why
	}
	length := len(strings.Fields(s.String()))
	takesValues := slices.ContainsFunc(forms, func(f form) bool { return len(f.slots) > 0 })
	order, begins := g.longestOrder(s)
	if !begins && length >= talkative || !takesValues && length > 3 {
		return ""
	}
	if begins && !unknown.followsValue {
		return fmt.Sprintf("Only the start of this line is an order. If you mean “%s”, send that on a line of its own. %s", order, g.advice(forms))
	}
	if unknown.why != "" {
		return unknown.why
	}
	return "I could not read this as an order. " + g.advice(forms)
}

var (
	farewells = phrases("take care", "take it easy", "play nice", "play well", "play fair", "back soon")
	// weakHeads begin some forms, and far more talk.
	weakHeads = []string{"my", "no", "i", "am", "stop"}
)

// isIdiom reports whether s shares its first word with the forms only by chance.
func isIdiom(s span, forms []form) bool {
	if s.afterAny(0, farewells) >= 0 {
		return true
	}
	return slices.Contains(weakHeads, s.word(0)) && !slices.ContainsFunc(forms, func(f form) bool { return f.pattern.mentions(s.word(1)) })
}

// A missingName is what keeps a line from fitting a form.
type missingName struct {
	why string
	// near is set if a known name is close to it, and followsValue if it comes
	// after one that was read.
	near, followsValue bool
}

// unknownName finds the name that keeps s from fitting one of the forms.
func (g *Grammar) unknownName(forms []form, s span) (first missingName) {
	for _, f := range forms {
		m, fits := g.fit(f, s, anyNames)
		if !fits {
			continue
		}
		for i, v := range m.values {
			if v.unknownIn == nil {
				continue
			}
			g.effort += len(v.unknownIn.Terms)
			why, near := v.unknownIn.explain(v.Text)
			if near {
				return missingName{why: why, near: true}
			}
			if first.why == "" {
				first = missingName{why: why, followsValue: i > 0}
			}
		}
	}
	return first
}

// longestOrder returns the longest order that s begins with.
func (g *Grammar) longestOrder(s span) (string, bool) {
	const tokensTried = 24
	for end := min(s.len()-1, tokensTried); end > 0; end-- {
		if s.touches(end) && !s.isSoft(end) {
			continue
		}
		if order, ok := g.match(g.verbs, s.cut(0, end)); ok {
			return order.Text, true
		}
	}
	return "", false
}

func (g *Grammar) advice(forms []form) string {
	var usages []string
	for _, f := range forms {
		if usage := "“" + Usage(g.verbs.named(f.verb)) + "”"; !slices.Contains(usages, usage) {
			usages = append(usages, usage)
		}
	}
	advice := "The form is " + spelling.List(usages, "or")
	if example := g.verbs.byName[forms[0].verb].Example; example != "" && usages[0] != "“"+example+"”" {
		advice += ", as in “" + example + "”"
	}
	return g.withCaution(advice+".", forms[0].verb)
}

func (g *Grammar) withCaution(hint, verb string) string {
	return strings.TrimSpace(hint + " " + g.verbs.byName[verb].Caution)
}

// misspeltVerb suggests the order that s would be with its first word mended.
func (g *Grammar) misspeltVerb(s span) string {
	typed := s.word(0)
	if len(typed) < 3 || s.len() > 3*talkative {
		return ""
	}
	for _, head := range g.verbs.heads {
		inflected := len(head) > 3 && strings.HasPrefix(typed, strings.TrimSuffix(head, "e")) && strings.HasSuffix(typed, "ing")
		// One slip in a short word alone on its line is as likely another word.
		slip := len(head) > 3 && (s.len() > 1 || len(head) > 4) && isSlipFor(typed, head)
		if !inflected && !slip {
			continue
		}
		mended := span{line: s.line, tokens: slices.Clone(s.tokens)}
		mended.tokens[0].text = head
		if order, ok := g.match(g.verbs, mended); ok && !slices.ContainsFunc(g.verbs.byHead[head], form.takesText) {
			return g.withCaution(fmt.Sprintf("I do not know the order “%s”. If you mean “%s”, send that.", typed, order.Text), order.Verb)
		}
	}
	return ""
}

// isSlipFor rules most words out by their length and ends, since every line of talk is tried.
func isSlipFor(typed, word string) bool {
	sharesAnEnd := typed[0] == word[0] || typed[len(typed)-1] == word[len(word)-1]
	return sharesAnEnd && len(typed) >= len(word)-1 && len(typed) <= len(word)+1 && spelling.Distance(typed, word) == 1
}

func (f form) takesText() bool {
	return slices.ContainsFunc(f.slots, func(slot Slot) bool { return slot.Type == "text" })
}
