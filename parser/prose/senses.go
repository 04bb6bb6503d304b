package prose

// A sense is a class that a word has in some places, instead of its usual one.
type sense struct {
	class class
	holds func(m *message, i int) bool
}

var (
	reportsOthers = sense{report, func(m *message, i int) bool { // "the rules say"
		return m.at(i).class&^choosing == 0 && !m.at(i-1).is(self|intent|modal|links|filler)
	}}
	shrugs = sense{filler, func(m *message, i int) bool { // "idk just pass"
		return m.span(i, min(i+4, len(m.tokens))).hasWord("just")
	}}
)

var otherSenses = map[string]sense{
	"say": reportsOthers, "reckon": reportsOthers, "idk": shrugs, "dunno": shrugs,

	"as": {common, func(m *message, i int) bool { // "as in every game"
		return m.at(i).is(suppose) && m.at(i+2).isAny("every", "the", "all", "most", "my", "any")
	}},
	"before": {reason, func(m *message, i int) bool { // "before Ann is back"
		return m.at(i).class == common && m.at(i+2).is(finite) && m.at(i+1).text != "i"
	}},
	"do": {retraction, func(m *message, i int) bool { // "actually don't"
		return m.at(i+1).text == "not" && m.at(i-1).is(anyFix) && m.at(i+2).is(stop|pause)
	}},
	"have": {finite | musing, (*message).statesHaving},
	"in": {conditional, func(m *message, i int) bool { // "In case Ohio fails, …"
		return m.at(i).is(reason) && m.at(i+1).text == "case" && m.at(i-1).is(stop) && m.nameAt(i+2, len(m.tokens)).readings != nil
	}},
	"n": {join, func(m *message, i int) bool { // "Iron n Brick"
		return !m.at(i-1).is(links) && m.at(i+1).isWord()
	}},
	"once": {filler, func(m *message, i int) bool { // "not even once."
		return m.at(i).is(conditional) && m.at(i+1).is(stop|pause)
	}},
	"r": {finite, func(m *message, i int) bool { // "tanks r better"
		return m.at(i-1).isWord() && m.at(i+1).isWord()
	}},
	"regret": {filler, func(m *message, i int) bool { // "with regret"
		return !m.at(i-1).is(self) || m.at(i+1).text == "to"
	}},
	"s": {filler, func(m *message, i int) bool { // "#s"
		return m.at(i-1).text == "#"
	}},
	"so": {filler, func(m *message, i int) bool { // "she is so quiet"
		return m.at(i).is(turn) && (m.at(i-1).is(finite|negation|intent) || m.at(i-1).text == "is")
	}},
	"wait": {common, func(m *message, i int) bool { // "I will wait"
		return m.at(i-1).is(negation|intent) || m.at(i+1).isAny("for", "to")
	}},
	"when": {asking, func(m *message, i int) bool { // "when is"
		return m.at(i).is(asking) && m.at(i+1).is(finite)
	}},
	"wrong": {common, func(m *message, i int) bool { // "I may be wrong"
		return m.at(i-1).isAny("be", "am", "was", "is", "are", "go", "went")
	}},
	"you": {addressee, func(m *message, i int) bool { // "it says you can"
		return m.at(i).is(plea) && !m.at(i-1).is(links|filler|greeting)
	}},
}
