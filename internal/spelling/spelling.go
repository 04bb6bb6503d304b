// Package spelling compares words the way people type them.
package spelling

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Tidy removes what a keyboard or mail client adds unasked: full-width forms,
// curly quotes, invisible characters and odd or repeated spaces. It is for one
// line of text, and keeps letter case.
func Tidy(line string) string {
	if isTidy(line) {
		return line
	}
	if !isASCII(line) {
		line = strings.Map(plainRune, norm.NFKC.String(line))
	}
	return strings.Join(strings.Fields(line), " ")
}

// isTidy spares the usual line the work: it is printable ASCII with single spaces between its words.
func isTidy(line string) bool {
	for i := range len(line) {
		if c := line[i]; c < ' ' || c > '~' || c == ' ' && (i == 0 || i == len(line)-1 || line[i-1] == ' ') {
			return false
		}
	}
	return true
}

// Fold returns the form in which two spellings of one name are equal.
func Fold(name string) string {
	return strings.ToLower(Tidy(name))
}

// Bare is Fold without accents, for a name typed on a keyboard that lacks them.
func Bare(name string) string {
	name = Fold(name)
	if isASCII(name) {
		return name
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		// Only the marks of European alphabets: in kana a mark makes another letter.
		if r >= 0x300 && r <= 0x36f {
			return -1
		}
		return r
	}, norm.NFD.String(name)))
}

func plainRune(r rune) rune {
	switch {
	case r == '‘' || r == '’' || r == 'ʼ':
		return '\''
	case r == '“' || r == '”' || r == '„':
		return '"'
	case r == '‐' || r == '−':
		return '-'
	case unicode.Is(unicode.Cf, r):
		return -1
	}
	return r
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Distance counts the slips between two words. Two neighbouring letters typed
// the wrong way round are one slip.
func Distance(a, b string) int {
	a, b = Bare(a), Bare(b)
	distance := levenshtein.ComputeDistance(a, b)
	if distance == 2 && len(a) == len(b) {
		for i := range len(a) - 1 {
			if a[i] == b[i+1] && a[i+1] == b[i] && a[:i] == b[:i] && a[i+2:] == b[i+2:] {
				return 1
			}
		}
	}
	return distance
}

// Nearest returns up to three of the known words that word may be a
// misspelling of, the closest first.
func Nearest(word string, known []string) []string {
	const longestWord, most = 100, 3
	if word == "" || len(word) > longestWord {
		return nil
	}
	allowed := max(1, (utf8.RuneCountInString(word)+1)/3)
	var near []string
	distances := map[string]int{}
	for _, candidate := range known {
		distance := Distance(word, candidate)
		if len(word) >= 3 && strings.Contains(Bare(candidate), Bare(word)) {
			distance = min(distance, allowed)
		}
		if _, listed := distances[candidate]; !listed && distance <= allowed {
			distances[candidate] = distance
			near = append(near, candidate)
		}
	}
	slices.SortStableFunc(near, func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
	return near[:min(len(near), most)]
}

// List joins words as in a sentence: "Ann, Bob or Cy" for the conjunction "or".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// Count writes a number with the right form of its noun: "1 turn", "2 turns".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}
