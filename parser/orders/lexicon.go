package orders

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"umpire/engine"
	"umpire/internal/spelling"
	"umpire/parser/names"
)

// A lexicon reads one type of slot.
type lexicon struct {
	engine.Vocabulary
	names   *names.Matcher
	longest int // in tokens
}

// longestValue bounds the tokens in a number or an amount: ¥100,000,000 yen.
const longestValue = 10

func newLexicon(v engine.Vocabulary) *lexicon {
	l := &lexicon{Vocabulary: v, names: names.New(v.Terms), longest: longestValue}
	if v.Read != nil {
		return l
	}
	l.longest = 0
	for _, spelt := range l.spellings() {
		l.longest = max(l.longest, scan(spelt).len())
	}
	l.longest += 3
	return l
}

func (l *lexicon) spellings() []string {
	var spellings []string
	for _, term := range l.Terms {
		spellings = append(append(spellings, term.Name), term.Aliases...)
	}
	return spellings
}

// find returns the terms that text names. With starts, the start of a name will
// do, and so will a name with its spaces left out.
func (l *lexicon) find(text string, starts bool) []int {
	if !starts {
		if terms := l.findWhole(text); terms != nil {
			return terms
		}
		return l.findPlural(text)
	}
	match := l.names.FindUpTo(names.Start, text, nil)
	if match.Terms == nil || match.Rung > names.Alias {
		if terms := l.findPlural(text); terms != nil {
			return terms
		}
	}
	return match.Terms
}

func (l *lexicon) findWhole(text string) []int { return l.names.FindUpTo(names.Alias, text, nil).Terms }

func (l *lexicon) findPlural(text string) []int {
	if !l.Countable {
		return nil
	}
	text = strings.TrimRight(strings.ToLower(text), " .-_'[]")
	for _, plural := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}} {
		if stem, ok := strings.CutSuffix(text, plural[0]); ok {
			if terms := l.findWhole(stem + plural[1]); terms != nil {
				return terms
			}
		}
	}
	return nil
}

func (l *lexicon) read(text string, starts bool) (engine.Arg, bool) {
	if l.Read != nil {
		return l.Read(strings.ToLower(text))
	}
	terms := l.find(text, starts)
	if len(terms) != 1 {
		return engine.Arg{}, false
	}
	return engine.Arg{Text: l.Terms[terms[0]].Name, Number: int64(terms[0])}, true
}

// explain says why text is not a name, and what may have been meant. It is
// sure when text is close enough to a name to have been meant as one.
func (l *lexicon) explain(text string) (why string, sure bool) {
	terms := l.find(text, true)
	if len(terms) > 1 {
		return l.explainTie(text, terms), true
	}
	for _, near := range spelling.Nearest(strings.TrimPrefix(text, "@"), l.spellings()) {
		for _, term := range l.findWhole(near) {
			if !slices.Contains(terms, term) {
				terms = append(terms, term)
			}
		}
	}
	why = fmt.Sprintf("There is no %s called “%s”.", l.Noun, text)
	if len(terms) > 0 {
		why += fmt.Sprintf(" Did you mean %s?", l.oneOf(terms))
	} else if l.Listed {
		var all []string
		for _, term := range l.Terms {
			all = append(all, term.Name)
		}
		why += fmt.Sprintf(" Write %s.", spelling.List(all, "or"))
	}
	return why, len(terms) > 0
}

func (l *lexicon) explainTie(text string, terms []int) string {
	return fmt.Sprintf("“%s” could be %s. Write the whole name.", text, l.oneOf(terms))
}

func (l *lexicon) oneOf(terms []int) string {
	list := make([]string, len(terms))
	for i, term := range terms {
		list[i] = l.Terms[term].Name
	}
	return spelling.List(list, "or")
}

var numberWords = []string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}

func readNumber(text string) (engine.Arg, bool) {
	n := int64(slices.Index(numberWords, text))
	if n < 0 {
		if !strings.ContainsAny(text, "0123456789") {
			return engine.Arg{}, false // ParseInt would build an error for every word
		}
		var err error
		if n, err = strconv.ParseInt(strings.TrimPrefix(text, "#"), 10, 32); err != nil || text[0] == '+' {
			return engine.Arg{}, false
		}
	}
	return engine.Arg{Text: strconv.FormatInt(n, 10), Number: n}, true
}

func readChange(text string) (engine.Arg, bool) {
	digits, raised := strings.CutPrefix(text, "+")
	if digits == "" {
		return engine.Arg{}, false
	}
	arg, ok := readNumber(digits)
	if raised {
		arg.Text = "+" + arg.Text
	}
	return arg, ok && (!raised || arg.Number >= 0)
}

var comparisons = map[string]string{
	"<": "<", "under": "<", "below": "<", "less than": "<", "fewer than": "<",
	">": ">", "over": ">", "above": ">", "more than": ">", "greater than": ">",
	"<=": "<=", "≤": "<=", "=<": "<=", "at most": "<=",
	">=": ">=", "≥": ">=", "=>": ">=", "at least": ">=",
	"=": "=", "==": "=", "is": "=", "equals": "=", "exactly": "=", "equal to": "=",
}

func readComparison(text string) (engine.Arg, bool) {
	sign, ok := comparisons[strings.TrimPrefix(text, "is ")]
	return engine.Arg{Text: sign}, ok
}
