package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"umpire/internal/spelling"
)

// guesses are the loose ways to spell a name, the likeliest first. The text is
// given as its letters and digits.
var guesses = []struct {
	rung Rung
	fits func(f *form, text string) bool
}{
	{Part, (*form).hasParts},
	{Initials, (*form).hasInitials},
	{Part, (*form).holds},
	{Slip, func(f *form, text string) bool { return f.isSlip(text, 1) }},
	{Slip, func(f *form, text string) bool { return f.isSlip(text, allowedSlips(text)) }},
	{Slip, (*form).isSlipForPart},
	{Nickname, func(f *form, text string) bool { return length(text) > 2 && joinsStarts(text, f.parts, 0) }},
	{Nickname, (*form).sharesStem},
	{Nickname, (*form).isAbbreviated},
}

func (m *Matcher) guess(t typed, among func(int) bool) Match {
	text := lettersAndDigits(t.bare)
	if length(text) < 2 || IsEveryday(text) || IsCommon(t.bare) || withoutNumber(text) == "" && length(text) < 3 {
		return Match{}
	}
	for i := range m.forms {
		if f := &m.forms[i]; f.parts == nil {
			f.parts = partsOf(f.written)
		}
	}
	for _, guess := range guesses {
		if terms := m.terms(func(f *form) bool { return f.joined != "" && among(f.term) && guess.fits(f, text) }); terms != nil {
			return Match{terms, guess.rung}
		}
	}
	return Match{}
}

// partsOf splits a name at marks, capitals and digits: "xX_DJCool99" has the
// parts x, x, dj, cool and 99.
func partsOf(name string) []string {
	var parts []string
	for word := range strings.FieldsFuncSeq(strings.ReplaceAll(spelling.Tidy(name), "'", ""), isMark) {
		runes, start := []rune(word), 0
		for i := 1; i <= len(runes); i++ {
			if i == len(runes) || beginsPart(runes, i) {
				parts, start = append(parts, spelling.Bare(string(runes[start:i]))), i
			}
		}
	}
	return parts
}

func beginsPart(word []rune, i int) bool {
	before, r := word[i-1], word[i]
	lowerNext := i+1 < len(word) && unicode.IsLower(word[i+1])
	return unicode.IsDigit(before) != unicode.IsDigit(r) || unicode.IsUpper(r) && (unicode.IsLower(before) || lowerNext)
}

// hasParts reports whether text is some of the form's parts, in their order, or
// the form with another number after it.
func (f *form) hasParts(text string) bool {
	if stem := withoutNumber(text); stem != "" && stem == withoutNumber(f.joined) {
		return true
	}
	for first := range f.parts {
		rest := text
		for _, part := range f.parts[first:] {
			rest = strings.TrimPrefix(rest, part)
		}
		if rest == "" && (length(text) > 2 || slices.Contains(f.parts, text)) {
			return true
		}
	}
	return false
}

// hasInitials allows for a number, and for small words, being kept or left out.
func (f *form) hasInitials(text string) bool {
	rest := text
	for _, part := range f.parts {
		initial, _ := utf8.DecodeRuneInString(part)
		switch {
		case unicode.IsDigit(initial) && strings.HasPrefix(rest, part):
			rest = rest[len(part):]
		case strings.HasPrefix(rest, string(initial)):
			rest = rest[len(string(initial)):]
		case !unicode.IsDigit(initial) && !IsEveryday(part) && length(part) > 1:
			return false
		}
	}
	return rest == ""
}

// holds reports whether text begins one of the form's parts, or is its end or a long stretch of it.
func (f *form) holds(text string) bool {
	if length(text) < 3 {
		return false
	}
	return length(text) > 3 && strings.Contains(f.joined, text) || strings.HasSuffix(withoutNumber(f.joined), text) && length(f.joined) > 5 ||
		slices.ContainsFunc(f.tails(), func(tail string) bool { return strings.HasPrefix(tail, text) })
}

// tails returns the form from each of its parts on.
func (f *form) tails() []string {
	tails := make([]string, len(f.parts))
	tail := ""
	for i, part := range slices.Backward(f.parts) {
		tail = part + tail
		tails[i] = tail
	}
	return tails
}

// allowedSlips grows with the length of what was typed.
func allowedSlips(text string) int { return min((length(text)+1)/4, 3) }

// isSlip reports whether text is the whole form with at most so many slips.
func (f *form) isSlip(text string, most int) bool {
	return isNear(text, f.joined, most) || isNear(withoutNumber(text), withoutNumber(f.joined), most)
}

// isSlipForPart reports whether text is nearly a part of the form, or the start of one.
func (f *form) isSlipForPart(text string) bool {
	most := min(length(text)/4, 2)
	for i, tail := range f.tails() {
		if isNear(text, f.parts[i], most) || isNear(text, tail, most) {
			return true
		}
		runes := []rune(tail)
		for end := length(text) - 1; end <= min(length(text)+1, len(runes)) && length(text) > 4; end++ {
			if isNear(text, string(runes[:end]), most) {
				return true
			}
		}
	}
	return false
}

// isNear asks more of short words: one slip turns Tom into Tim or Mom.
func isNear(a, b string, most int) bool {
	shorter, longer := min(length(a), length(b)), max(length(a), length(b))
	if shorter < 3 || longer-shorter > most || shorter < 5 && sharedStart(a, b) == 0 {
		return false
	}
	if longer == 3 {
		return slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b))))
	}
	return spelling.Distance(a, b) <= most
}

// joinsStarts reports whether text is the starts of the first few parts, run
// together: "LaJay". Used counts the parts that are behind it.
func joinsStarts(text string, parts []string, used int) bool {
	const mostParts = 4
	if text == "" || len(parts) == 0 || used == mostParts {
		return text == "" && used > 1
	}
	for end := min(len(text), len(parts[0])); end > 0; end-- {
		if text[:end] == parts[0][:end] && joinsStarts(text[end:], parts[1:], used+1) {
			return true
		}
	}
	return false
}

// sharesStem reports whether text is a part of the form with another ending: Bobby, Frankie.
func (f *form) sharesStem(text string) bool {
	for i, tail := range f.tails() {
		shared := sharedStart(text, tail)
		ending := length(text) - shared
		if IsCommon(f.parts[i]) {
			shared -= length(f.parts[i])
		}
		if shared >= 5 || shared == 4 && ending <= 4 || shared == 3 && isPetEnding(string([]rune(text)[length(text)-ending:])) {
			return true
		}
	}
	return false
}

func isPetEnding(ending string) bool {
	const longest = 3
	return len(ending) <= longest && (strings.HasSuffix(ending, "y") || strings.HasSuffix(ending, "ie") || ending == "s" || ending == "o")
}

// isAbbreviated reports whether text is a few of the form's letters, from the
// first on. Those are the initials of a name that does not show where its words begin.
func (f *form) isAbbreviated(text string) bool {
	const longest = 4
	// With a vowel in it, it is as likely a word.
	isWord := length(text) > 2 && strings.ContainsAny(string([]rune(text)[1:]), "aeiou")
	if length(withoutNumber(text)) > longest || isWord || sharedStart(text, f.joined) == 0 || length(f.joined) < 2*length(withoutNumber(text)) {
		return false
	}
	rest := f.joined
	for _, r := range text {
		var found bool
		if _, rest, found = strings.Cut(rest, string(r)); !found {
			return false
		}
	}
	return true
}

// sharedStart counts the letters with which both begin.
func sharedStart(a, b string) (n int) {
	for i, r := range a {
		if !strings.HasPrefix(b[min(i, len(b)):], string(r)) {
			break
		}
		n++
	}
	return n
}

func withoutNumber(s string) string { return strings.TrimRightFunc(s, unicode.IsDigit) }

func length(s string) int { return utf8.RuneCountInString(s) }
