package republic

import (
	"fmt"
	"strings"

	"umpire/internal/spelling"
)

// describe writes a card's text from its effects.
func (cs catalogue) describe(c card) string {
	var sentences []string
	switch c.Type {
	case currency:
		sentences = append(sentences, fmt.Sprintf("%+d GP.", c.income()))
	case glory:
		sentences = append(sentences, fmt.Sprintf("Worth %d Glory at the end.", c.Cost))
	case resource:
		sentences = append(sentences, "Counts toward recipes.")
	}
	if len(c.Passive) > 0 {
		sentences = append(sentences, "Each round: "+cs.describeEffects(c.Passive))
	}
	switch text := cs.describeEffects(c.Play); {
	case len(c.Play) == 0:
	case c.Type == treasure:
		sentences = append(sentences, "When played: "+text)
	default:
		sentences = append(sentences, strings.ToUpper(text[:1])+text[1:])
	}
	if c.Contraband {
		sentences = append(sentences, "Contraband.")
	}
	if c.Stackable {
		sentences = append(sentences, "Copies add up.")
	}
	if len(c.Recipe) > 0 {
		sentences = append(sentences, "Recipe: "+spelling.List(cs.counted(c.Recipe), "and")+".")
	}
	if sentences == nil {
		return "No effect."
	}
	return strings.Join(sentences, " ")
}

func (cs catalogue) describeEffects(effects []effect) string {
	clauses := make([]string, len(effects))
	for i, e := range effects {
		clauses[i] = cs.describeEffect(e) + cs.describeScale(e.Per)
	}
	return strings.Join(clauses, "; ") + "."
}

func (cs catalogue) describeEffect(e effect) string {
	who, whose := "you", "your"
	switch e.Who {
	case target:
		who, whose = "the target", "the target's"
	case others:
		who, whose = "each rival", "each rival's"
	}
	// does words an act as an instruction to the player, or as what another does.
	does := func(verb, rest string) string {
		if e.Who == self {
			return verb + " " + rest
		}
		return who + " " + verb + "s " + rest
	}
	cards := cs.describeCards(e.Cards, max(e.Amount, -e.Amount))
	toHand := ""
	if e.To == inHand {
		toHand = " into hand"
	}
	switch e.Kind {
	case change:
		if e.Who == self {
			return fmt.Sprintf("%+d %s", e.Amount, e.Unit)
		}
		return fmt.Sprintf("%s gets %+d %s", who, e.Amount, e.Unit)
	case draw:
		return does("draw", cards)
	case drawNext:
		if e.Amount < 0 {
			return does("draw", cards+" fewer next round")
		}
		return does("draw", cards+" more next round")
	case gain:
		return does("gain", cards+toHand)
	case block:
		return does("block", strings.Replace(cards, " ", " targeted ", 1))
	case look:
		return fmt.Sprintf("look at %s %s", whose, e.From)
	case stealFigure:
		return fmt.Sprintf("steal %d %s from %s", e.Amount, e.Unit, who)
	}
	return fmt.Sprintf("%s %s from %s %s%s", e.Kind, cards, whose, e.From, toHand)
}

func (cs catalogue) describeCards(f filter, count int) string {
	noun := "card"
	switch {
	case f.Card != nil && count == 1:
		return "1 " + cs[*f.Card].Name
	case f.Card != nil:
		return copiesOf(cs[*f.Card].Name, count)
	case f.Contraband:
		noun = "contraband card"
	case f.Type != "":
		noun = string(f.Type) + " card"
	}
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

func (cs catalogue) describeScale(per *scale) string {
	if per == nil {
		return ""
	}
	where := "in your " + string(per.In)
	switch per.In {
	case inPlayed:
		where = "you have played this round"
	case inDiscard:
		where = "in the discard pile"
	}
	return " per " + strings.TrimPrefix(cs.describeCards(per.Cards, per.Every), "1 ") + " " + where
}
