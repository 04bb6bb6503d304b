package engine

import "slices"

// A Language is everything that can be said to a game. Reading orders, their
// plain form, help and the reference page all come from it.
type Language struct {
	// Phases are listed in the order in which they come round.
	Phases     []PhaseKind
	Verbs      []Verb
	Conditions []Verb
	// Words are the game's own types of slot, by the name that forms use.
	Words map[string]Vocabulary
	// Channels are the groups besides "team" that a tell can name. A number may follow one.
	Channels []string
	// MarkedOnly makes an order in the thread count only if it is bold or tagged.
	MarkedOnly bool
}

// A PhaseKind is one of the phases that a game has.
type PhaseKind struct {
	Name string
	// Unit is the word that sends an order ahead to it, as in "round 3:".
	Unit string
	// NoFinal is for a phase that final cannot end.
	NoFinal bool
	// Words are single words, besides its name, that mean it in a sentence: "tonight".
	Words []string
}

// A Verb is one kind of order or condition.
//
// Its forms are patterns of plain words and these marks:
//
//	(a|b c)      one of several
//	[a|b]        optional
//	{slot:type}  a value; {type} is short for {type:type}
//	{card}...    a list, also of a group: ({card} [on {target:player}])...
//
// The built-in types are player, number, change (a number that may be signed,
// see [Order.Adjust]), compare (see [Order.Compare]) and text (the rest of the
// line). An order's plain form is the first form that has a place for all its
// values, with the first of each choice and without optional words.
type Verb struct {
	Name    string
	Forms   []string
	Help    string // one sentence
	Example string // with the players Alice, Bob, Carol and Dave
	// Caution is added to a refusal that suggests the verb.
	Caution string
	Life    Life
	// Kind is shared by verbs whose orders replace one another. It defaults to Name.
	Kind string
	// Per names a slot; orders that differ in it stand side by side.
	Per string
	// Phases are those in which it may be sent. None means all.
	Phases []string
	// Public orders count when posted in the game's thread.
	Public bool
	// Host marks a ruling, which only a host may send.
	Host bool
	// Long marks a ruling whose forms end in ": {words:text}", and whose words run on
	// as an announcement's do.
	Long bool
	// FreeText marks an order whose first form is "name: {slot:text}". Its text is
	// never read further, and while the phase needs it, bare text is such an order.
	FreeText bool
	// TakesYes marks an order for which a bare yes or no may be the value.
	TakesYes bool
	// AfterEnd marks an order that is sent once the game is over, and only then.
	AfterEnd bool
	Hints    Hints
}

// AllowedIn reports whether the verb may be sent in the named phase.
func (v Verb) AllowedIn(phase string) bool {
	return len(v.Phases) == 0 || slices.Contains(v.Phases, phase)
}

// Life says what becomes of an order once it is accepted.
type Life int

// The values are stored with games, so new ones go at the end.
const (
	ForPhase Life = iota // stands until the phase ends or a later one replaces it
	Stacking             // stands until the phase ends, beside others of its kind
	Lasting              // stands until it is replaced or withdrawn
	Clearing             // withdraws the order of its kind, as unvote does
	AtOnce               // is applied, and does not stand
)

// A Vocabulary is a type of slot: a list of names, or a function that reads a value.
type Vocabulary struct {
	Noun  string // for messages: "territory"
	Terms []Term
	// Countable names may be plural, and in a list may be counted: "2x Copper".
	Countable bool
	// Listed names are few and no secret, so the refusal of an unknown one lists them.
	Listed bool
	// Read is given lower-case text. It returns the value with Text set to its
	// plain form, which it must itself be able to read.
	Read func(text string) (Arg, bool)
	// Everyday are further spellings that count only in sentences. Each term's
	// Name is a value in plain form: "100" for "the max".
	Everyday []Term
	// Unit, if set, is the word that a sentence may leave out after a number.
	Unit string
}

// A Term is a name with its other spellings.
type Term struct {
	Name    string
	Aliases []string
}
