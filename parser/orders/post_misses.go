package orders

import (
	"cmp"
	"slices"
	"strings"

	"umpire/parser/internal/markup"
)

// nearMisses points out what is nearly an order in a line, outside the spans that were taken.
func (g *Grammar) nearMisses(line markup.Line, taken []markup.Span) (misses []Statement) {
	from := 0
	for _, span := range append(taken, markup.Span{Start: len(line.Text), End: len(line.Text)}) {
		if miss, ok := g.nearMiss(line, from, span.Start); ok {
			misses = append(misses, miss)
		}
		from = span.End
	}
	return misses
}

var whyMissed = map[markup.Style]string{
	markup.Code:     "It stands in code",
	markup.Disowned: "It stands in what is typed like a quote, a spoiler or struck-out text",
}

// nearMiss finds the first verb in a stretch of a line that is set off as an
// order's would be, and has the rest of an order close behind it.
func (g *Grammar) nearMiss(line markup.Line, from, to int) (Statement, bool) {
	const mostTries = 8
	s := scan(line.Text[from:to])
	first, tries := s.len()-s.trimStart().len(), 0
	for i := 0; i < s.len() && tries < mostTries; i++ {
		head := g.headFor(s.word(i))
		if head == "" {
			continue
		}
		tries++
		style, styled := styleOf(line, from, to, s.word(i))
		start := s.signBefore(i)
		signed, exact := start < i, head == s.word(i)
		if !styled && (!exact || !signed && i != first && s.word(i+1) != ":") {
			continue
		}
		g.effort = 0
		order, ok := g.orderNear(head, s.from(i))
		if !ok && !signed {
			continue
		}
		why := "This is not in the form of an order, so it was not counted."
		if ok {
			why = "This looks like “" + order + "”. " + cmp.Or(whyMissed[style], "It is not all of a line or of a bold span") + ", so it was not counted."
		}
		const mostShown = 16
		return Statement{Line: s.cut(start, min(i+mostShown, s.len())).String(), Refusal: why}, true
	}
	return Statement{}, false
}

// signBefore returns where the sign begins in "##vote", "[vote" or "/vote", or else i.
func (s span) signBefore(i int) int {
	switch sign := s.word(i - 1); {
	case sign == "#" && s.word(i-2) == "#":
		return i - 2
	case s.touches(i) && (sign == "[" || (sign == "#" || sign == "/") && !s.touches(i-1)):
		return i - 1
	}
	return i
}

// headFor returns the public verb that a word is, or is the -ing form of, or "".
func (g *Grammar) headFor(word string) string {
	heads := []string{word}
	if stem, ok := strings.CutSuffix(word, "ing"); ok {
		heads = append(heads, stem, stem+"e")
	}
	if i := slices.IndexFunc(heads, g.isPublicHead); i >= 0 {
		return heads[i]
	}
	return ""
}

// styleOf returns the style of the first span within a stretch of a line that holds a word.
func styleOf(line markup.Line, from, to int, word string) (markup.Style, bool) {
	first, _ := slices.BinarySearchFunc(line.Spans, from, func(span markup.Span, at int) int { return cmp.Compare(span.Start, at) })
	for _, span := range line.Spans[first:] {
		if span.End > to {
			break
		}
		if slices.Contains(words(line.Text[span.Start:span.End]), word) {
			return span.Style, true
		}
	}
	return 0, false
}

// orderNear returns the order that s would begin with if its first word were
// head, and a word or two after that were left out.
func (g *Grammar) orderNear(head string, s span) (string, bool) {
	const mostSkipped, mostTokens = 2, 10
	for start := 1; start <= min(1+mostSkipped, s.len()); start++ {
		for end := min(start+mostTokens, s.len()); end >= start; end-- {
			mended := scan(head + " " + s.cut(start, end).String())
			if order, ok := g.matchAt(g.verbs, mended, wholeNames); ok && g.Verb(order).Public {
				return order.Text, true
			}
		}
	}
	return "", false
}
