package orders

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"umpire/engine"
	"umpire/internal/spelling"
)

// A lexicon reads one type of slot.
type lexicon struct {
	engine.Vocabulary
	exact   map[string]int   // folded spelling to term
	bare    map[string][]int // spelling without accents or punctuation to terms
	longest int              // in tokens
	// codes are the aliases, such as ME, that are everyday words unless in capitals.
	codes map[string]bool
}

// longestValue bounds the tokens in a number or an amount: ¥100,000,000 yen.
const longestValue = 10

func newLexicon(v engine.Vocabulary) *lexicon {
	l := &lexicon{Vocabulary: v, longest: longestValue}
	if v.Read != nil {
		return l
	}
	l.exact, l.bare, l.longest = map[string]int{}, map[string][]int{}, 0
	l.codes = map[string]bool{}
	for i, term := range v.Terms {
		for _, name := range term.Aliases {
			l.add(name, i)
			if bare := bareName(name); name == strings.ToUpper(name) && slices.Contains(everydayWords, bare) {
				l.codes[bare] = true
			}
		}
	}
	// Names go in last, so that no alias can shadow one.
	for i, term := range v.Terms {
		l.add(term.Name, i)
		delete(l.codes, bareName(term.Name))
	}
	l.longest += 3
	return l
}

func (l *lexicon) add(name string, term int) {
	l.exact[spelling.Fold(name)] = term
	if bare := bareName(name); bare != "" && !slices.Contains(l.bare[bare], term) {
		l.bare[bare] = append(l.bare[bare], term)
	}
	l.longest = max(l.longest, scan(name).len())
}

// bareName drops the marks within a name that people leave out: "Mr Pink".
func bareName(name string) string {
	return strings.Join(strings.FieldsFunc(spelling.Bare(name), func(r rune) bool {
		return strings.ContainsRune(" .-_'[]", r)
	}), " ")
}

// Words like these are never the start of a name: "vote for me" is not for Megan.
var everydayWords = []string{
	"me", "my", "we", "us", "you", "he", "him", "his", "her", "she", "it", "the", "them", "this", "that",
	"no", "not", "none", "one", "all", "any", "some", "to", "on", "in", "for", "of", "off", "out", "up", "or", "and",
	"an", "as", "at", "is", "if", "so", "now", "back", "more", "here", "care", "too", "soon", "yes", "well", "ok",
	"nobody", "anyone", "someone", "nothing",
	"count", "tally", "today", "later",
}

// find returns the terms that text names. With starts, the start of a name will do.
func (l *lexicon) find(text string, starts bool) []int {
	folded := strings.ToLower(text)
	if len(l.codes) > 0 && text != strings.ToUpper(text) && l.codes[bareName(folded)] {
		return nil
	}
	for _, name := range []string{folded, strings.TrimLeft(folded, "@ ")} {
		if term, ok := l.exact[name]; ok {
			return []int{term}
		}
	}
	bare := bareName(strings.TrimPrefix(folded, "@"))
	if terms := l.findBare(bare); terms != nil || !starts || bare == "" || slices.Contains(everydayWords, bare) {
		return terms
	}
	var terms []int
	for name, named := range l.bare {
		if strings.HasPrefix(name, bare) {
			terms = append(terms, named...)
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

func (l *lexicon) findBare(bare string) []int {
	if terms := l.bare[bare]; terms != nil || !l.Countable {
		return terms
	}
	for _, plural := range [][2]string{{"s", ""}, {" s", ""}, {"es", ""}, {"ies", "y"}} {
		if stem, ok := strings.CutSuffix(bare, plural[0]); ok && l.bare[stem+plural[1]] != nil {
			return l.bare[stem+plural[1]]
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
	var names []string
	for _, term := range l.find(text, true) {
		names = append(names, l.Terms[term].Name)
	}
	if len(names) > 1 {
		return fmt.Sprintf("“%s” could be %s. Write the whole name.", text, spelling.List(names, "or")), true
	}
	var spellings []string
	for _, term := range l.Terms {
		spellings = append(append(spellings, term.Name), term.Aliases...)
	}
	for _, near := range spelling.Nearest(strings.TrimPrefix(text, "@"), spellings) {
		if name := l.Terms[l.exact[spelling.Fold(near)]].Name; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	why = fmt.Sprintf("There is no %s called “%s”.", l.Noun, text)
	if len(names) > 0 {
		why += fmt.Sprintf(" Did you mean %s?", spelling.List(names, "or"))
	}
	return why, len(names) > 0
}

var numberWords = []string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}

func readNumber(text string) (engine.Arg, bool) {
	n := int64(slices.Index(numberWords, text))
	if n < 0 {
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
