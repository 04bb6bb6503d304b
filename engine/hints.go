package engine

import "strings"

// Hints say how people put a verb in ordinary sentences. A verb with none is
// still read by its name and its forms.
//
// A phrase is a few words, each of which fits in any inflection. In it a|b is
// either word, * is a gap of up to four words, and a leading _ is the order's
// own value as the subject: "_ has to go".
type Hints struct {
	// Words are phrases that name the verb.
	Words []string
	// Loose are everyday phrases that mean it only if the rest fits, such as "take". In a
	// condition they count only without a value: "if I lose".
	Loose []string
	// Shared are phrases that give this order together with all others that list them.
	Shared []string
	// Idioms are phrases for one whole order.
	Idioms []Idiom
	// Leads holds, by slot, the words before its value, beyond those in the forms.
	Leads map[string][]string
	// Extras are single words that go with the verb and add nothing. A type in
	// braces, such as {player}, lets a value of that type be named in passing.
	Extras []string
	// When are single words that make an "if" clause part of the order itself,
	// as "sold" does in a shopping list that skips what is sold out.
	When []string
	// Opposite names the condition that holds whenever this one does not.
	Opposite string
	Unnamed  Unnamed
	// Binding marks an order that stands and yet may be too late to take back.
	// Like one that acts at once, it is applied only when every word is explained.
	Binding bool
	// Now marks an order that is always for the current phase, and never part of a plan.
	Now bool
	// Ranked lists are in order of preference, so "or" and "otherwise" continue
	// them. A ranked list of numbers may be typed without spaces: 4352617.
	Ranked bool
}

// An Idiom is a way to give one whole order without naming its values.
type Idiom struct {
	Order string // in plain form
	// Words are sure, and Loose are only ever proposed.
	Words, Loose []string
}

// Unnamed says whether an order can be given without a word for its verb.
type Unnamed int

// Each allows what the one before it does.
const (
	NeverUnnamed Unnamed = iota
	// ByValues allows its values alone, or with a word of choosing: "I'll go with Bob".
	ByValues
	// ByAnyWords also proposes it for words that umpire does not know: "I'll tail Bob".
	ByAnyWords
)

// Phrases splits a list that is written with commas.
func Phrases(list string) []string {
	phrases := strings.Split(list, ",")
	for i := range phrases {
		phrases[i] = strings.TrimSpace(phrases[i])
	}
	return phrases
}

// An Expecter helps to choose between legal orders that the same words could mean.
type Expecter interface {
	// Expects reports whether a move is one that its sender would send now without
	// naming it. It goes only by what the sender may know.
	Expects(t *Table, m Move) bool
}
