package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/engine/script/internal/vm"
	"umpire/internal/referee"
	"umpire/internal/spelling"
	"umpire/parser/orders"
)

const verbAdjust = "adjust"

// mostChoices is how many of a slot's choices help and refusals will list.
const mostChoices = 12

func (g *game) Language() engine.Language { return g.program().language(g.Figures) }

// language is the script's, in which a host can adjust some figures.
func (p *program) language(figures []string) engine.Language {
	language := engine.Language{Words: map[string]engine.Vocabulary{}}
	for _, phase := range p.Phases {
		// Where players have nothing to send, the time is the host's.
		language.Phases = append(language.Phases, engine.PhaseKind{Name: phase.Name, Unit: "round", NoFinal: len(p.Offered(phase.Name)) == 0})
	}
	for _, o := range p.Orders {
		language.Verbs = append(language.Verbs, verbOf(o))
		for _, slot := range o.Slots {
			if slot.Kind == vm.ChoiceSlot {
				language.Words[slotType(o, slot)] = engine.Vocabulary{Noun: slot.Name, Terms: slot.Terms, Listed: len(slot.Terms) <= mostChoices}
			}
		}
	}
	if len(figures) > 0 {
		var terms []engine.Term
		for _, name := range figures {
			terms = append(terms, engine.Term{Name: name})
		}
		language.Words["figure"] = engine.Vocabulary{Noun: "figure", Terms: terms, Listed: true}
		language.Verbs = append(language.Verbs, engine.Verb{
			Name: verbAdjust, Host: true, Life: engine.AtOnce, Example: "adjust Bob " + figures[0] + " +1",
			Forms: []string{"adjust {player} {figure} [to] {value:change}"},
			Help:  "Sets a player's " + spelling.List(figures, "or") + ", or with + or - moves it.",
		})
	}
	language.Verbs = append(language.Verbs, engine.Verb{
		Name: engine.VerbReload, Host: true, Life: engine.AtOnce, Example: engine.VerbReload, Forms: []string{"reload [the] script"},
		Help: "Has the game follow its script's file as that now is. Players are told that it has changed.",
	})
	return language
}

func slotType(o vm.Order, slot vm.Slot) string {
	switch slot.Kind {
	case vm.NumberSlot, vm.TextSlot:
		return string(slot.Kind)
	case vm.ChoiceSlot:
		return strings.ReplaceAll(o.Name, " ", "-") + "-" + slot.Name
	}
	return "player"
}

func verbOf(o vm.Order) engine.Verb {
	verb := engine.Verb{Name: o.Name, Kind: o.Kind, Phases: o.Phases, Host: o.Host, Help: helpOf(o), Hints: engine.Hints{Loose: o.Words}}
	if o.Name != o.Opening() {
		verb.Hints.Words = []string{o.Opening()}
	}
	switch {
	case o.AtOnce:
		verb.Life = engine.AtOnce
	case o.Many:
		verb.Life = engine.Stacking
	}
	forms := slices.Clone(o.Forms)
	for _, word := range o.Words {
		forms = append(forms, word+strings.TrimPrefix(o.Forms[0], o.Opening()))
	}
	if len(o.Slots) == 1 && o.Forms[0] == o.Opening()+" {"+o.Slots[0].Name+"}" {
		verb.FreeText, verb.TakesYes = o.Slots[0].Kind == vm.TextSlot, o.Slots[0].Kind == vm.ChoiceSlot
	}
	if verb.FreeText {
		forms = slices.Insert(forms, 0, o.Opening()+": {"+o.Slots[0].Name+"}")
	}
	for _, form := range forms {
		for _, slot := range o.Slots {
			form = strings.ReplaceAll(form, "{"+slot.Name+"}", "{"+slot.Name+":"+slotType(o, slot)+"}")
		}
		verb.Forms = append(verb.Forms, form)
	}
	// A list of names, or a row of a table, would too often pass for several values.
	if o.IsOwed() && len(o.Slots) == 1 && !o.Slots[0].List {
		verb.Hints.Unnamed = engine.ByValues
	}
	if verb.TakesYes {
		verb.Hints.Idioms = yesAndNo(o)
	}
	verb.Example = cmp.Or(o.Example, exampleOf(o, verb))
	return verb
}

// yesAndNo spells out the orders whose value a sentence would take for an answer or a denial.
func yesAndNo(o vm.Order) (idioms []engine.Idiom) {
	for _, term := range o.Slots[0].Terms {
		if word := strings.ToLower(term.Name); word == "yes" || word == "no" {
			order := o.Opening() + " " + word
			idioms = append(idioms, engine.Idiom{Order: order, Words: []string{order, o.Opening() + " for|is " + word}, Loose: []string{"go with|for " + word, "say|choose|pick " + word}})
		}
	}
	return idioms
}

// helpOf adds to an order's help what its slots allow.
func helpOf(o vm.Order) string {
	help := o.Help
	for _, slot := range o.Slots {
		var choices []string
		for _, term := range slot.Terms {
			choices = append(choices, term.Name)
		}
		switch {
		case slot.Kind == vm.NumberSlot && slot.High != vm.NoHigh:
			help += fmt.Sprintf(" %s can be %s.", strings.ToUpper(slot.Name), slot.Range())
		case choices != nil && len(choices) <= mostChoices:
			help += fmt.Sprintf(" %s can be %s.", strings.ToUpper(slot.Name), spelling.List(choices, "or"))
		}
	}
	return help
}

// exampleOf puts a value in each slot of an order's usage.
func exampleOf(o vm.Order, verb engine.Verb) string {
	words := strings.Fields(strings.NewReplacer(", …", "", "[", "", "]", "").Replace(orders.Usage(verb)))
	players := referee.ExampleNames(2)
	for _, slot := range o.Slots {
		var value string
		switch slot.Kind {
		case vm.NumberSlot:
			value = fmt.Sprint(min(max(slot.Low, 2), slot.High))
		case vm.ChoiceSlot:
			value = slot.Terms[0].Name
		case vm.TextSlot:
			value = "your words"
		default:
			slices.Reverse(players)
			value = players[0]
		}
		if i := slices.Index(words, strings.ToUpper(slot.Name)); i >= 0 {
			words[i] = value
		}
	}
	return strings.Join(words, " ")
}

// reservedWords begin what umpire reads in every game, besides the names of its common verbs.
var reservedWords = []string{verbAdjust, "reload", "pay", "balance", "alias", "if", "else", "as", "round", "yes", "no", orders.Tell, orders.Announce}

func isReserved(words string) bool {
	return slices.Contains(reservedWords, words) || words == engine.VerbReload ||
		slices.ContainsFunc(slices.Concat(referee.CommonVerbs(), referee.SeasonVerbs()), func(verb engine.Verb) bool { return verb.Name == words })
}

// checkLanguage makes sure that each order can be sent, and hides no other.
func (p *program) checkLanguage() error {
	for _, o := range p.Orders {
		for _, form := range verbOf(o).Forms {
			head := strings.TrimSuffix(strings.Fields(form)[0], ":")
			if isReserved(head) {
				return problem(p.Script.File, o.Line, fmt.Sprintf("“%s” means something in every game, so no order can begin with it; choose another word", head))
			}
		}
		if isReserved(o.Name) {
			return problem(p.Script.File, o.Line, fmt.Sprintf("“%s” means something in every game, so it cannot name an order; choose another name", o.Name))
		}
	}
	var seats []engine.Seat
	for _, name := range referee.ExampleNames(max(4, p.Sample)) {
		seats = append(seats, engine.Seat{Name: name})
	}
	language := p.language(nil)
	if _, err := orders.New(language, seats); err != nil {
		return problem(p.Script.File, 0, err.Error())
	}
	grammar := referee.NewGrammar(language, seats)
	for i, o := range p.Orders {
		example := language.Verbs[i].Example
		switch read, _ := grammar.Read(example); {
		case len(read) != 1 || !read[0].IsOrder():
			return problem(p.Script.File, o.Line, fmt.Sprintf("the example “%s” does not fit this order's form; its players may be Alice, Bob, Carol and Dave", example))
		case read[0].Order.Verb != o.Name:
			return problem(p.Script.File, o.Line, fmt.Sprintf("“%s” would be read as the order %s; make their forms differ", example, read[0].Order.Verb))
		}
	}
	return nil
}
