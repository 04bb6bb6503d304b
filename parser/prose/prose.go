// Package prose reads orders that are written as ordinary sentences.
//
// The exact grammar goes first, so that a plain form always means the same.
// [Reader.Read] then takes these steps, in the files named:
//
//  1. Scan. The text becomes tokens (tokens, lines, spelling), and each English
//     word gets the classes that it can have (english, classes, neighbours, senses).
//  2. Mark. Names and amounts become values (index, values, amounts, guesses,
//     describe), and words for the game's verbs become cues (verbs, cues).
//  3. Cut. Tokens are grouped in sentences and clauses (clauses, breaks, questions).
//  4. Follow. Each clause begins a draft of an order (drafts, exact), adds to one
//     (extend, fragments, repeat), corrects one (corrections, edits, unannounced)
//     or puts a condition on one (plans, conditions). A draft is always the order
//     that best fits what it has so far (choose, fill, implied).
//  5. Judge. A draft's mood says whether the writer means it (mood, subject,
//     address, bystander), and the words that it leaves unexplained say how surely (decide,
//     unnamed). Its stance is then sure, doubtful or talk.
//  6. Settle. Drafts are weighed against each other (settle), and a sentence that
//     gave none is tried once more as a whole (retry).
//  7. Report. Sure drafts become orders and doubtful ones proposals (statements),
//     and a yes or a no is picked out (answer).
//
// A wrong order is worse than a question, so a rule that guesses makes its draft
// doubtful. Every look ahead or back has a fixed reach, which keeps the work linear.
//
// The package knows English and no game: all else comes from [engine.Language].
// It sees a game's state only through [Writer], so it can reveal nothing that
// sending the plain order would not.
package prose

import (
	"umpire/engine"
	"umpire/parser/orders"
)

// MaxLength is in bytes. In a longer message only plain orders count.
const MaxLength = 20_000

// A Reader reads the messages of one game. It is not safe for concurrent use.
type Reader struct {
	grammar    *orders.Grammar
	phases     []engine.PhaseKind
	verbs      *verbSet
	conditions *verbSet
	values     *valueIndex
}

// New returns a reader for the verbs of a language, all of which the grammar
// must know. Host commands are left out.
func New(grammar *orders.Grammar, language engine.Language) *Reader {
	r := &Reader{grammar: grammar, phases: language.Phases}
	r.verbs, r.conditions = newVerbSet(language.Verbs), newVerbSet(language.Conditions)
	r.values = newValueIndex(grammar, r.verbs, r.conditions)
	return r
}

// A Writer is whoever wrote a message, with what they may know of the game.
type Writer struct {
	Player engine.Player
	Phase  engine.Phase
	// Allows reports whether the rules would accept a statement from the writer now.
	Allows func(orders.Statement) bool
	// Expects is as in [engine.Expecter].
	Expects func(engine.Order) bool
	// Standing are the writer's orders for this phase, and Proposed those that wait for a yes.
	Standing, Proposed []engine.Order
}

// A message is one text being read.
type message struct {
	*Reader
	Writer
	passages []orders.Passage
	text     string
	tokens   []token
	clauses  []*clause
	// named holds the verbs that the message names outright.
	named map[*verb]bool
	// labels are keyed by their first token.
	labels map[int]orders.Label
	// unknownWords counts its words that no order explains, and speaks is set if it says "I".
	unknownWords int
	speaks       bool
	// guesses counts the words tried as misspelt names, which is slow.
	guesses int

	drafts []*draft
	// fix is the strongest sign of a correction that nothing has followed up yet.
	fix   class
	fixAt *clause
	// heading is the label that stood by itself, and headed is set once something has followed it.
	heading orders.Label
	headed  bool
	// pending is the condition whose sentence is being read.
	pending *condition
	// retracted holds the passages that took an order back.
	retracted map[int]bool
}

// A Reading is what a message says.
type Reading struct {
	Statements []orders.Statement
	// Answer is set only if something waits for one.
	Answer Answer
}

// Grammar returns the exact grammar that the reader builds on.
func (r *Reader) Grammar() *orders.Grammar { return r.grammar }

// Read reads a message. Its error is that of [orders.Grammar.Read].
func (r *Reader) Read(w Writer, text string) (Reading, error) {
	passages, err := r.grammar.Passages(text)
	if err != nil {
		return Reading{}, err
	}
	if len(text) > MaxLength {
		for i := range passages {
			passages[i].Closed, passages[i].Unsure = true, false
		}
	}
	m := &message{Reader: r, Writer: w, passages: passages, retracted: map[int]bool{}, named: map[*verb]bool{}, labels: map[int]orders.Label{}}
	m.tokens = make([]token, 0, min(len(text), MaxLength)/3+len(passages))
	m.scan()
	m.cut()
	for _, c := range m.clauses {
		m.follow(c)
	}
	m.closeCondition()
	m.closeFix()
	m.settle()
	return Reading{m.statements(), m.answer()}, nil
}
