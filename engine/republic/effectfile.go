package republic

import (
	"cmp"
	"slices"
	"strings"

	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

// An effectEntry is an effect as a host writes it: one key that names the
// effect, and any that qualify it.
type effectEntry struct {
	CP, AP, GP, Glory, Draw, Block int
	DrawNext                       int `yaml:"draw_next"`

	Gain, Destroy, Discard, Steal, Look string

	Who, From, To, Per, In string
	Count, Every           *int
}

var (
	effectKeys = []string{"cp", "ap", "gp", "glory", "draw", "draw_next", "gain", "destroy", "discard", "steal", "look", "block"}
	qualifiers = []string{"who", "from", "to", "count", "per", "in", "every"}
	units      = map[string]unit{"cp": cp, "ap": ap, "gp": gp, "glory": points}
)

func (r *deckReader) readEffects(nodes []yamlfile.Node, passive bool) []effect {
	if len(nodes) > maxEffects {
		nodes[maxEffects].Problemf("a list may hold %d effects at most", maxEffects)
		return nil
	}
	var effects []effect
	for _, at := range nodes {
		key, ok := effectKey(at)
		if !ok {
			continue
		}
		e := r.readEffect(at, key)
		switch {
		case passive && e.Who == target:
			at.Problemf("a passive effect has no target; use who: self or who: others")
		case passive && e.Kind == block && e.Who != self:
			at.Problemf("a passive block guards only its holder; leave out who")
		case e.Who == self && (e.Kind == steal || e.Kind == stealFigure || e.Kind == look):
			at.Problemf("%s needs another player; add who: target or who: others", key)
		}
		effects = append(effects, e)
	}
	return effects
}

// effectKey finds the one key that says what an effect does.
func effectKey(at yamlfile.Node) (string, bool) {
	var found []string
	for _, typed := range at.Keys() {
		switch key := strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(typed)); {
		case slices.Contains(effectKeys, key):
			found = append(found, key)
		case strings.Contains(key, ":"):
			at.Key(typed).Problemf("put a space after the colon in %q", typed)
			return "", false
		case !slices.Contains(qualifiers, key):
			advice := "the effects are " + spelling.List(effectKeys, "and")
			if near := spelling.Nearest(key, slices.Concat(effectKeys, qualifiers)); len(near) > 0 {
				advice = "did you mean " + near[0] + "?"
			}
			at.Key(typed).Problemf("unknown effect %q; %s", typed, advice)
			return "", false
		}
	}
	if len(found) != 1 {
		at.Problemf("write one effect in each pair of braces, as in [{draw: 2}, {ap: 1}]; the effects are %s", spelling.List(effectKeys, "and"))
		return "", false
	}
	return found[0], true
}

func (r *deckReader) readEffect(at yamlfile.Node, key string) effect {
	var entry effectEntry
	at.Decode(&entry)
	e := effect{Kind: effectKind(key), Amount: 1}
	if who := oneOf(at.Key("who"), "who", entry.Who, "self", target, others); who != "self" {
		e.Who = who
	}
	if entry.Count != nil {
		e.Amount = within(at.Key("count"), "count", *entry.Count, 1)
	}
	value := at.Key(key)
	if !value.Exists() {
		value.Problemf("%s needs a value after its colon", key)
		return e
	}
	handOrDeck := func(key, typed string, usual zone) zone {
		return cmp.Or(oneOf(at.Key(key), key, typed, inHand, inDeck), usual)
	}
	takes := []string{"who", "per", "in", "every"}
	switch stolen := units[spelling.Fold(entry.Steal)]; {
	case units[key] != "":
		e.Kind, e.Unit = change, units[key]
		e.Amount = within(value, key, cmp.Or(entry.CP, entry.AP, entry.GP, entry.Glory), -maxNumber)
	case e.Kind == drawNext:
		e.Amount = within(value, key, entry.DrawNext, -maxNumber)
	case e.Kind == draw || e.Kind == block:
		e.Amount = within(value, key, cmp.Or(entry.Draw, entry.Block), 1)
	case e.Kind == look:
		e.From, takes = handOrDeck(key, entry.Look, inHand), []string{"who"}
	case e.Kind == gain:
		id, _ := r.card(value, entry.Gain)
		e.Cards, e.To, takes = filter{Card: &id}, handOrDeck("to", entry.To, inDeck), append(takes, "count", "to")
	case stolen != "" && stolen != points: // "steal: glory" is for glory cards
		e.Kind, e.Unit, takes = stealFigure, stolen, append(takes, "count")
	case e.Kind == steal:
		e.Cards, e.From = r.readFilter(value, entry.Steal), handOrDeck("from", entry.From, inDeck)
		e.To, takes = handOrDeck("to", entry.To, inDeck), append(takes, "count", "from", "to")
	case e.Kind == destroy:
		e.Cards, e.From = r.readFilter(value, entry.Destroy), handOrDeck("from", entry.From, inDeck)
		takes = append(takes, "count", "from")
	default:
		e.Cards, e.From = r.readFilter(value, entry.Discard), handOrDeck("from", entry.From, inHand)
		takes = append(takes, "count", "from")
	}
	for _, qualifier := range qualifiers {
		if at.Key(qualifier).Exists() && !slices.Contains(takes, qualifier) {
			at.Key(qualifier).Problemf("%s does not go with this effect, which takes %s", qualifier, spelling.List(takes, "and"))
		}
	}
	e.Per = r.readScale(at, entry)
	return e
}

func (r *deckReader) readScale(at yamlfile.Node, entry effectEntry) *scale {
	if entry.Per == "" {
		if entry.In != "" || entry.Every != nil {
			at.Problemf("in and every go with per, as in {glory: 1, per: action, in: played}")
		}
		return nil
	}
	per := &scale{Cards: r.readFilter(at.Key("per"), entry.Per), Every: 1}
	per.In = cmp.Or(oneOf(at.Key("in"), "in", entry.In, inDeck, inHand, inPlayed, inDiscard), inDeck)
	if entry.Every != nil {
		per.Every = within(at.Key("every"), "every", *entry.Every, 1)
	}
	return per
}

// readFilter reads a card's name, a type, "contraband" or "any".
func (r *deckReader) readFilter(at yamlfile.Node, typed string) filter {
	word := spelling.Fold(typed)
	id, named := r.ids[word]
	switch {
	case named:
		return filter{Card: &id}
	case word == "contraband":
		return filter{Contraband: true}
	case slices.Contains(cardTypes, cardType(word)):
		return filter{Type: cardType(word)}
	case word == "any" || word == "card":
	case strings.Trim(word, "0123456789") == "":
		at.Problemf("name the cards here (a card, a type, contraband or any), and give a number with count, as in {discard: any, count: 2}")
	default:
		r.card(at, typed)
	}
	return filter{}
}
