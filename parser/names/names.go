// Package names finds the player, territory or card that someone meant by what
// they typed.
//
// The ways in which a name may be spelt are tried from the strictest on, and the
// first that fits anything decides. If it fits several terms, that is a tie, and
// no looser way breaks it.
package names

import (
	"slices"
	"strings"
	"unicode"

	"umpire/engine"
	"umpire/internal/spelling"
)

// A Rung is a way in which a name may be spelt. A smaller one is stricter.
type Rung int

// The rungs, with examples for "Mr. Pinkerton". Letter case never counts.
const (
	Exact    Rung = iota + 1 // mr. pinkerton
	Bare                     // Mr Pinkerton: without accents, or with other marks between its words
	Alias                    // one of its aliases, in either of those ways
	Joined                   // MrPinkerton: with spaces and marks left out or put in
	Start                    // Mr Pink
	Part                     // Pinkerton, Pink
	Initials                 // MP
	Slip                     // Mr Pinketron
	Nickname                 // Pinky, mpkt
)

// A Match is what a text may name.
type Match struct {
	// Terms are places in the list given to [New], in order. One is a decision,
	// several are a tie, and none is no match.
	Terms []int
	// Rung is zero if there is no match.
	Rung Rung
}

// Loose reports whether the match is a guess, which its writer should be shown.
func (m Match) Loose() bool { return m.Rung > Start }

// A Matcher finds names among a list of terms. It is not safe for concurrent use.
type Matcher struct {
	forms []form
}

// A form is a term's name or one of its aliases.
type form struct {
	term    int
	isAlias bool
	written string
	folded  string
	// bare has no accents, and one space between words.
	bare string
	// joined has only the letters and digits of bare.
	joined string
	// parts are worked out when first needed, since most messages need none.
	parts []string
}

// longestName is in bytes. A longer text is matched only as it stands.
const longestName = 100

// New returns a matcher for terms.
func New(terms []engine.Term) *Matcher {
	m := &Matcher{forms: make([]form, 0, 2*len(terms))}
	add := func(term int, name string, isAlias bool) {
		bare := bareName(name)
		m.forms = append(m.forms, form{
			term: term, isAlias: isAlias, written: name, folded: spelling.Fold(name), bare: bare, joined: lettersAndDigits(bare),
		})
	}
	for i, term := range terms {
		add(i, term.Name, false)
		for _, alias := range term.Aliases {
			add(i, alias, true)
		}
	}
	return m
}

// Find returns what text names among the terms for which among is true, or among
// all if it is nil. The whole name of a term that is left out names nothing: it
// is not taken for the start of another, or for a slip.
func (m *Matcher) Find(text string, among func(term int) bool) Match {
	return m.FindUpTo(Nickname, text, among)
}

// FindUpTo is [Matcher.Find] without the rungs that are looser than loosest.
func (m *Matcher) FindUpTo(loosest Rung, text string, among func(term int) bool) Match {
	if among == nil {
		among = func(int) bool { return true }
	}
	t := newTyped(text)
	match := m.whole(t)
	switch {
	case match.Terms != nil:
		match.Terms = slices.DeleteFunc(match.Terms, func(term int) bool { return !among(term) })
	case loosest < Joined || t.bare == "" || IsEveryday(t.bare):
	default:
		if match = m.shortened(t, among); match.Rung == 0 && loosest > Start && len(text) <= longestName {
			match = m.guess(t, among)
		}
	}
	if len(match.Terms) == 0 || match.Rung > loosest {
		return Match{}
	}
	return match
}

// typed is the text to be matched, in the same shapes as a form.
type typed struct {
	written, folded, bare string
}

func newTyped(text string) typed {
	folded := spelling.Fold(text)
	return typed{written: text, folded: folded, bare: bareName(strings.TrimPrefix(folded, "@"))}
}

// whole matches a name or alias that is written out, word for word.
func (m *Matcher) whole(t typed) Match {
	// An alias such as ME, for Maine, is an everyday word unless it is in capitals.
	isWord := IsEveryday(t.bare) && t.written != strings.ToUpper(t.written)
	usable := func(f *form) bool { return !isWord || !f.isAlias || f.written != strings.ToUpper(f.written) }
	for _, folded := range []string{t.folded, strings.TrimLeft(t.folded, "@ ")} {
		if terms := m.terms(func(f *form) bool { return f.folded == folded && !f.isAlias }); terms != nil {
			return Match{terms, Exact}
		}
		if terms := m.terms(func(f *form) bool { return f.folded == folded && usable(f) }); terms != nil {
			return Match{terms, Alias}
		}
	}
	match := Match{Rung: Alias}
	match.Terms = m.terms(func(f *form) bool {
		fits := t.bare != "" && f.bare == t.bare && usable(f)
		if fits && !f.isAlias {
			match.Rung = Bare
		}
		return fits
	})
	if match.Terms == nil {
		return Match{}
	}
	return match
}

// shortened matches a name whose end, or whose spaces and marks, are left out.
// Other marks in the text, such as a question mark, keep it from matching.
func (m *Matcher) shortened(t typed, among func(int) bool) Match {
	starts := m.terms(func(f *form) bool { return strings.HasPrefix(f.bare, t.bare) && among(f.term) })
	joined := strings.ReplaceAll(t.bare, " ", "")
	whole := m.terms(func(f *form) bool { return f.joined == joined })
	// The start of just one name, as it is written, goes before another's without its spaces.
	if whole != nil && (len(starts) != 1 || slices.Equal(starts, whole)) {
		return Match{slices.DeleteFunc(whole, func(term int) bool { return !among(term) }), Joined}
	}
	if starts == nil {
		return Match{}
	}
	return Match{starts, Start}
}

// terms returns each term that has a form that fits.
func (m *Matcher) terms(fits func(*form) bool) []int {
	var terms []int
	for i := range m.forms {
		if f := &m.forms[i]; fits(f) {
			terms = append(terms, f.term)
		}
	}
	return slices.Compact(terms)
}

// bareName drops the marks within a name that people leave out: "Mr Pink".
func bareName(name string) string {
	const marks = " .-_'[]"
	if name = spelling.Bare(name); !strings.ContainsAny(name, marks) {
		return name
	}
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(marks, r) }), " ")
}

func lettersAndDigits(s string) string {
	return strings.Map(func(r rune) rune {
		if isMark(r) {
			return -1
		}
		return r
	}, s)
}

func isMark(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) }
