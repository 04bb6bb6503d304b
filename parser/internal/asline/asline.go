// Package asline tells the name in "as Ben:" from the talk in "as promised:".
package asline

import (
	"slices"
	"strings"
)

var (
	openings = []string{
		"i", "you", "we", "they", "he", "she", "it", "a", "an", "for", "of", "per", "to", "far", "soon", "long", "well", "always", "usual", "before", "follows",
	}
	participles = []string{"promised", "agreed", "discussed", "requested", "planned", "expected", "mentioned", "suggested", "said", "asked"}
)

// IsTalk reports whether the words between "as" and the colon make a sentence.
func IsTalk(label string) bool {
	words := strings.Fields(strings.ToLower(label))
	return len(words) == 0 || slices.Contains(openings, words[0]) ||
		slices.ContainsFunc(words, func(word string) bool { return slices.Contains(participles, word) })
}
