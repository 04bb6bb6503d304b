package republic

import (
	"cmp"
	"slices"
	"strings"

	"umpire/internal/settings"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

// An effectEntry is an effect as a host writes it: one key that names the
// effect, and any that qualify it.
type effectEntry struct {
	// Amount or Subject is the value of the key that names the effect.
	Amount  int
	Subject string

	Who          reach
	From, To, In zone
	Per          string
	Count, Every int
}

// table is for the effect that key names.
func (e *effectEntry) table(key string) settings.Table {
	handOrDeck := settings.Names(inHand, inDeck)
	named := settings.Setting{Key: key, Into: &e.Subject}
	switch kind := effectKind(key); {
	case units[key] != "" || kind == drawNext:
		named = settings.Setting{Key: key, Into: &e.Amount, Kind: settings.Number, Min: -maxNumber, Max: maxNumber}
	case kind == draw || kind == block:
		named = settings.Setting{Key: key, Into: &e.Amount, Kind: settings.Number, Min: 1, Max: maxNumber}
	case kind == look:
		named = settings.Setting{Key: key, Into: &e.From, Choices: handOrDeck, Default: string(inHand)}
	}
	return settings.Table{
		named,
		{Key: "who", Into: &e.Who, Choices: settings.Names("self", target, others)},
		{Key: "from", Into: &e.From, Choices: handOrDeck},
		{Key: "to", Into: &e.To, Choices: handOrDeck, Default: string(inDeck)},
		{Key: "count", Into: &e.Count, Kind: settings.Number, Min: 1, Max: maxNumber, Default: "1"},
		{Key: "per", Into: &e.Per},
		{Key: "in", Into: &e.In, Choices: settings.Names(inDeck, inHand, inPlayed, inDiscard)},
		{Key: "every", Into: &e.Every, Kind: settings.Number, Min: 1, Max: maxNumber},
	}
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
		switch key := yamlfile.FoldKey(typed); {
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
	entry.table(key).Read(at)
	e := effect{Kind: effectKind(key), Amount: entry.Count}
	if entry.Who != "self" {
		e.Who = entry.Who
	}
	value := at.Key(key)
	if !value.Exists() {
		value.Problemf("%s needs a value after its colon", key)
		return e
	}
	takes := []string{"who", "per", "in", "every"}
	switch stolen := units[spelling.Fold(entry.Subject)]; {
	case units[key] != "":
		e.Kind, e.Unit, e.Amount = change, units[key], entry.Amount
	case e.Kind == drawNext || e.Kind == draw || e.Kind == block:
		e.Amount = entry.Amount
	case e.Kind == look:
		e.From, takes = entry.From, []string{"who"}
	case e.Kind == gain:
		id, _ := r.card(value, entry.Subject)
		e.Cards, e.To, takes = filter{Card: &id}, entry.To, append(takes, "count", "to")
	case e.Kind == steal && stolen != "" && stolen != points: // "steal: glory" is for glory cards
		e.Kind, e.Unit, takes = stealFigure, stolen, append(takes, "count")
	case e.Kind == steal:
		e.Cards, e.From = r.readFilter(value, entry.Subject), cmp.Or(entry.From, inDeck)
		e.To, takes = entry.To, append(takes, "count", "from", "to")
	case e.Kind == destroy:
		e.Cards, e.From = r.readFilter(value, entry.Subject), cmp.Or(entry.From, inDeck)
		takes = append(takes, "count", "from")
	default:
		e.Cards, e.From = r.readFilter(value, entry.Subject), cmp.Or(entry.From, inHand)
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
		if entry.In != "" || entry.Every != 0 {
			at.Problemf("in and every go with per, as in {glory: 1, per: action, in: played}")
		}
		return nil
	}
	return &scale{Cards: r.readFilter(at.Key("per"), entry.Per), In: cmp.Or(entry.In, inDeck), Every: cmp.Or(entry.Every, 1)}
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
