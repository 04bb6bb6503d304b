package prose

import (
	"slices"
	"strings"
	"sync"

	"umpire/engine"
)

// A class is a set of the parts that a word or phrase can play in a sentence.
type class uint64

const (
	filler      class = 1 << iota // adds nothing to an order
	common                        // is no name, but may change the meaning
	self                          // I, we
	own                           // my, our
	addressee                     // you
	yours                         // your
	cleft                         // "that is what I", which points back to the values
	third                         // he, everyone
	crowd                         // guys, folks
	pronoun                       // stands for a value named before
	intent                        // will, want to
	plea                          // please
	finite                        // makes its clause a statement about something
	modal                         // would, should
	negation                      // not, never
	past                          // was, did
	pastTime                      // last night
	later                         // later, yet
	hedge                         // probably: the order is proposed
	musing                        // might: there is no order
	suppose                       // makes the rest of its sentence unreal
	report                        // said, asked
	asking                        // who, why
	conditional                   // if
	unless                        // unless
	otherwise                     // otherwise, failing that
	reason                        // because
	turn                          // so, but
	join                          // and, then
	consequent                    // in that case
	or                            // or
	choosing                      // stands for whichever verb is expected
	rejecting                     // comes before the value that is not meant
	adding                        // add
	removing                      // remove
	swapping                      // swap
	softFix                       // sorry: may begin a correction
	firmFix                       // I meant: does begin one
	waitFix                       // no wait: also puts the last order in doubt
	everyday                      // is a sign of a correction only where little else is said
	retraction                    // scratch that: takes the last order back
	deferral                      // still deciding
	disclaimer                    // says that nothing here is an order
	greeting                      // comes before the name of someone spoken to
	unit                          // makes the number before it a measure
	dangling                      // cannot end a sentence
	approval                      // yes, correct
	chatter                       // lol: ends a clause where there is no punctuation
	stop                          // ends a sentence
	pause                         // ends a clause
	bullet                        // begins a list item

	links  = pause | stop | bullet | join | turn | otherwise | reason
	anyFix = softFix | firmFix | waitFix | retraction
)

// A marker is a word or phrase of [wordClasses].
type marker struct {
	words []string
	class class
}

// markers holds them by first word, the longest first.
var markers = sync.OnceValue(func() map[string][]marker {
	classes := map[string]class{",": pause, "\n": stop}
	for _, group := range wordClasses {
		for _, phrase := range engine.Phrases(group.words) {
			classes[phrase] |= group.class
		}
	}
	delete(classes, "")
	byFirst := map[string][]marker{}
	for phrase, class := range classes {
		words := strings.Split(phrase, " ")
		byFirst[words[0]] = append(byFirst[words[0]], marker{words, class})
	}
	for _, list := range byFirst {
		slices.SortFunc(list, func(a, b marker) int { return len(b.words) - len(a.words) })
	}
	return byFirst
})

// classify gives each token the class of the word that it is, or of the phrase that it is part of.
func classify(tokens []token) {
	for i := 0; i < len(tokens); i++ {
		for _, mk := range markers()[tokens[i].text] {
			rest := tokens[i:min(i+len(mk.words), len(tokens))]
			if !slices.EqualFunc(rest, mk.words, func(t token, word string) bool { return t.text == word }) {
				continue
			}
			tokens[i].class |= mk.class
			for j := 1; j < len(rest); j++ {
				rest[j].class, rest[j].continues = filler, true
			}
			if mk.isFirstPerson() {
				tokens[i].class |= self
			}
			i += len(rest) - 1
			break
		}
	}
}

// isFirstPerson reports whether a phrase also says who is speaking: "I guess", "put me down".
func (mk marker) isFirstPerson() bool {
	return mk.class&(hedge|firmFix|choosing) != 0 && (slices.Contains(mk.words, "i") || slices.Contains(mk.words, "me"))
}
