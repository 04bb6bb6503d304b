package republic

import (
	_ "embed" // for the shipped deck
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"umpire/internal/settings"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

//go:embed deck.yaml
var shippedDeck []byte

// The limits of a deck file.
const (
	maxCards      = 200
	maxEffects    = 10
	maxNumber     = 99
	maxNameLength = 40
)

// A deck is a card list with its shops.
type deck struct {
	Cards catalogue `json:"cards"`
	// Shops are by round. That of round 0 is the pregame's, which has no stock.
	Shops [rounds + 1]shop `json:"shops"`
}

type cardEntry struct {
	Name       string
	Type       cardType
	Cost       *int
	Contraband bool
	Stackable  bool
	Recipe     []string
	Play       []yamlfile.Node
	Passive    []yamlfile.Node
}

func (e *cardEntry) table() settings.Table {
	return settings.Table{
		{Key: "name", Into: &e.Name},
		{Key: "type", Into: &e.Type, Required: true, Choices: settings.Names(cardTypes...)},
		{Key: "cost", Into: &e.Cost, Kind: settings.Number, Max: maxNumber},
		{Key: "contraband", Into: &e.Contraband, Kind: settings.Bool},
		{Key: "stackable", Into: &e.Stackable, Kind: settings.Bool},
		{Key: "recipe", Into: &e.Recipe, Shape: settings.List},
		{Key: "play", Into: &e.Play, Shape: settings.List},
		{Key: "passive", Into: &e.Passive, Shape: settings.List},
		{Key: "text", Refusal: "a card's text is generated from its effects; leave it out"},
	}
}

// A deckReader turns a deck file into a deck, and notes each mistake at its line.
type deckReader struct {
	deck
	ids map[string]cardID
}

// readDeck returns the deck in a file, or all that is wrong with it.
func readDeck(name string, data []byte) (deck, error) {
	root, err := yamlfile.Parse(name, data)
	if err != nil {
		return deck{}, err
	}
	settings.Table{{Key: "cards"}, {Key: "shops"}}.Read(root)
	list := root.Key("cards")
	if list.Len() == 0 || list.Len() > maxCards {
		list.Problemf("cards needs a list of 1 to %d cards, such as - {name: Copper, type: currency, cost: 2}", maxCards)
		return deck{}, root.Err()
	}
	r := deckReader{ids: map[string]cardID{}}
	entries := make([]cardEntry, list.Len())
	for i := range entries {
		entries[i].table().Read(list.Index(i))
		r.declare(list.Index(i), entries[i])
	}
	// Recipes and effects may name cards further down, so they are read second.
	for i, entry := range entries {
		r.define(list.Index(i), entry, &r.Cards[i])
	}
	r.readShops(root.Key("shops"))
	for name, id := range r.ids {
		sold := slices.ContainsFunc(r.Shops[:], func(s shop) bool { return s.cards().has(id) })
		if c := r.Cards[id]; !sold && name != "" && c.Type != treasure && c.Type != "" {
			list.Index(int(id)).Problemf("%s is in no shop; add it to one under shops, since only treasures are never sold", c.Name)
		}
	}
	return r.deck, root.Err()
}

func (r *deckReader) declare(at yamlfile.Node, entry cardEntry) {
	c := card{
		Name:       spelling.Tidy(entry.Name),
		Type:       entry.Type,
		Contraband: entry.Contraband,
		Stackable:  entry.Stackable,
	}
	if _, taken := r.ids[spelling.Fold(c.Name)]; taken && c.Name != "" {
		at.Key("name").Problemf("there are two cards called %s; rename one", c.Name)
	} else {
		r.ids[spelling.Fold(c.Name)] = cardID(len(r.Cards))
	}
	checkName(at.Key("name"), c.Name)
	switch cost := at.Key("cost"); {
	case entry.Cost != nil && *entry.Cost != 0 && c.Type == treasure:
		cost.Problemf("%s is a treasure, which is never sold; leave out its cost", c.Name)
	case entry.Cost != nil:
		c.Cost = *entry.Cost
	case c.Type != treasure && c.Type != "":
		cost.Problemf("%s needs a cost in CP, such as cost: 3", c.Name)
	}
	r.Cards = append(r.Cards, c)
}

// checkName refuses names that players could not put in an order.
func checkName(at yamlfile.Node, name string) {
	switch {
	case !strings.ContainsFunc(name, unicode.IsLetter):
		at.Problemf("this card needs a name with a letter in it, such as name: Copper")
	case utf8.RuneCountInString(name) > maxNameLength || strings.ContainsAny(name, ",;"):
		at.Problemf("a card's name has at most %d characters, and no comma or semicolon", maxNameLength)
	case slices.Contains([]string{"all", "everything", "nothing"}, spelling.Fold(name)):
		at.Problemf("“play %s” is an order of its own; give this card another name", spelling.Fold(name))
	}
}

func (r *deckReader) define(at yamlfile.Node, entry cardEntry, c *card) {
	onlyFor := func(key string, set bool, types ...cardType) {
		if set && c.Type != "" && !slices.Contains(types, c.Type) {
			at.Key(key).Problemf("%s is only for cards of type %s, and the type of %s is %s", key, spelling.List(settings.Names(types...), "or"), c.Name, c.Type)
		}
	}
	onlyFor("play", len(entry.Play) > 0, action, treasure)
	onlyFor("passive", len(entry.Passive) > 0, treasure)
	onlyFor("recipe", len(entry.Recipe) > 0, treasure)
	onlyFor("stackable", entry.Stackable, treasure)

	if at.Key("recipe").Exists() && len(entry.Recipe) == 0 {
		at.Key("recipe").Problemf("the recipe of %s names no resource; list some, or leave recipe out", c.Name)
	}
	for i, name := range entry.Recipe {
		place := at.Key("recipe").Index(i)
		if id, ok := r.card(place, name); ok {
			if kind := r.Cards[id].Type; kind != resource && kind != "" {
				place.Problemf("%s is not a resource, and a recipe lists only resources", r.Cards[id].Name)
			}
			c.Recipe.add(id)
		}
	}
	c.Play = r.readEffects(entry.Play, false)
	c.Passive = r.readEffects(entry.Passive, true)
}

// card finds a card by name, or reports that there is none.
func (r *deckReader) card(at yamlfile.Node, name string) (cardID, bool) {
	id, ok := r.ids[spelling.Fold(name)]
	if ok {
		return id, true
	}
	names := make([]string, len(r.Cards))
	for i, c := range r.Cards {
		names[i] = c.Name
	}
	advice := "add it under cards"
	if near := spelling.Nearest(name, names); len(near) > 0 {
		advice = "did you mean " + spelling.List(near, "or") + "?"
	}
	at.Problemf("there is no card called %q; %s", name, advice)
	return 0, false
}

func (r *deckReader) readShops(shops yamlfile.Node) {
	var byKey map[string]yamlfile.Node
	shops.Decode(&byKey)
	var found [rounds + 1]bool
	for _, key := range shops.Keys() {
		at := shops.Key(key)
		number, ok := shopNumber(key)
		switch {
		case !ok:
			at.Problemf("there is no shop %q; the shops are pregame and 1 to %d", key, rounds)
			continue
		case found[number]:
			at.Problemf("there are two shops for %s; keep one", shopTitle(number))
		case number == 0:
			r.readPregameShop(at)
		default:
			r.readRoundShop(at, number)
		}
		found[number] = true
	}
	var missing []string
	for number, ok := range found {
		if !ok {
			missing = append(missing, shopTitle(number))
		}
	}
	if missing != nil {
		shops.Problemf("shops has no entry for %s; write pregame: [Copper, Timber], and each round like 1: {Copper: 3}", spelling.List(missing, "or"))
	}
}

func shopNumber(key string) (int, bool) {
	key = spelling.Fold(key)
	number, err := strconv.Atoi(strings.TrimPrefix(key, "round "))
	return number, key == "pregame" || err == nil && number >= 1 && number <= rounds
}

func shopTitle(number int) string {
	if number == 0 {
		return "the pregame"
	}
	return fmt.Sprintf("round %d", number)
}

func (r *deckReader) readPregameShop(at yamlfile.Node) {
	if at.Len() == 0 || len(at.Keys()) > 0 {
		at.Problemf("the pregame shop has no limits, so it is a list of cards, such as [Copper, Timber]")
		return
	}
	var names []string
	at.Decode(&names)
	for i, name := range names {
		r.stock(at.Index(i), 0, name, 0)
	}
}

func (r *deckReader) readRoundShop(at yamlfile.Node, number int) {
	var stocks map[string]int
	settings.Setting{Into: &stocks, Kind: settings.Number, Shape: settings.ByName, Min: 1, Max: maxNumber}.Read(at)
	for _, name := range at.Keys() {
		if !at.Key(name).Exists() {
			at.Key(name).Problemf("%s needs its stock after the colon, such as 3", name)
		}
		r.stock(at.Key(name), number, name, stocks[name])
	}
}

func (r *deckReader) stock(at yamlfile.Node, number int, name string, copies int) {
	switch id, ok := r.card(at, name); {
	case !ok:
	case r.Cards[id].Type == treasure:
		at.Problemf("%s is a treasure, and treasures are never sold; take it out of this shop", r.Cards[id].Name)
	case r.Shops[number].cards().has(id):
		at.Problemf("%s is in this shop twice; keep one", r.Cards[id].Name)
	default:
		r.Shops[number] = append(r.Shops[number], offer{id, copies})
	}
}
