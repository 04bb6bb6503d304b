package conquest

import (
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/spelling"
)

// An item is one of the dealer's wares, by name.
type item string

const (
	atomicBomb  item = "Atomic Bomb"
	tanks       item = "Tanks"
	pirates     item = "Pirates"
	missiles    item = "Missiles"
	blitzkrieg  item = "Blitzkrieg"
	deathRay    item = "Death Ray"
	satellite   item = "Satellite Defenses"
	shield      item = "Phoenix Shield"
	chemicals   item = "Chemical Weapons"
	energyBoost item = "Energy Boost"
	blackout    item = "Communications Blackout"
	spies       item = "Spies"
	ninjas      item = "Ninjas"
	doubleTeam  item = "Double Team"
	shockAndAwe item = "Shock and Awe"
)

// A ware is a line of the dealer's catalogue.
type ware struct {
	item    item
	aliases []string
	price   int
	// territories is how many it is used on; for the Atomic Bomb, at most.
	territories int
	connected   bool
	opponent    bool
	alliance    bool
}

var catalogue = []ware{
	{item: atomicBomb, price: 40, territories: 4, aliases: []string{"Bomb", "Atom Bomb", "A-Bomb", "Nuke"}},
	{item: tanks, price: 20, territories: 1, aliases: []string{"Tank"}},
	{item: pirates, price: 15, territories: 1, aliases: []string{"Pirate"}},
	{item: missiles, price: 15, territories: 1, aliases: []string{"Missile"}},
	{item: blitzkrieg, price: 35, territories: 2, connected: true, aliases: []string{"Blitz"}},
	{item: deathRay, price: 50, territories: 3, connected: true},
	{item: satellite, price: 15, aliases: []string{"Satellite", "Satellite Defense", "Satellite Defence", "Satellite Defences"}},
	{item: shield, price: 30, aliases: []string{"Shield", "Phoenix"}},
	{item: chemicals, price: 15, opponent: true, aliases: []string{"Chemical Weapon", "Chemicals"}},
	{item: energyBoost, price: 15, aliases: []string{"Boost"}},
	{item: blackout, price: 25, aliases: []string{"Blackout", "Communication Blackout"}},
	{item: spies, price: 15, aliases: []string{"Spy"}},
	{item: ninjas, price: 10, aliases: []string{"Ninja"}},
	{item: doubleTeam, price: 45, territories: 2, opponent: true, alliance: true},
	{item: shockAndAwe, price: 90, territories: 6, connected: true, alliance: true, aliases: []string{"Shock & Awe"}},
}

func findWare(name string) (ware, bool) {
	folded := spelling.Fold(strings.ReplaceAll(name, "_", " "))
	same := func(other string) bool { return spelling.Fold(other) == folded }
	for _, w := range catalogue {
		if same(string(w.item)) || slices.ContainsFunc(w.aliases, same) {
			return w, true
		}
	}
	return ware{}, false
}

// leastPrice leaves each of an alliance's two buyers something to pay.
func (w ware) leastPrice() int {
	if w.alliance {
		return 2
	}
	return 1
}

func wareOf(o engine.Order) ware {
	named := item(o.Name("item"))
	return catalogue[slices.IndexFunc(catalogue, func(w ware) bool { return w.item == named })]
}

// A holding is an item in a player's hands.
type holding struct {
	Item item `json:"item"`
	// Buyers are those who pooled for it.
	Buyers []engine.Player `json:"buyers,omitempty"`
	// Since is the last action to have arrived before it did. A satellite stops only later ones.
	Since int `json:"since,omitempty"`
}

func (p *player) holds(it item) (n int) {
	for _, h := range p.Items {
		if h.Item == it {
			n++
		}
	}
	return n
}

// spend takes one of an item out of the player's hands, if there is one.
func (p *player) spend(it item) (holding, bool) {
	i := slices.IndexFunc(p.Items, func(h holding) bool { return h.Item == it })
	if i < 0 {
		return holding{}, false
	}
	spent := p.Items[i]
	p.Items = slices.Delete(p.Items, i, i+1)
	return spent, true
}

func (p *player) itemNames() []item {
	names := []item{}
	for _, h := range p.Items {
		names = append(names, h.Item)
	}
	return names
}

// maxItems bounds what one player can buy or be granted, and so a game's size.
const maxItems = 200

func (g *game) checkBuy(_ *engine.Table, m engine.Move) error {
	wanted, cost := values[int](m.Order, "item"), 0
	for _, i := range wanted {
		w := catalogue[i]
		if w.alliance {
			return engine.Refuse("%[1]s is an alliance item, bought by two or more players. Each sends “pool 20 gil for %[1]s with NAME”.", w.item)
		}
		cost += g.options.Prices[w.item]
	}
	switch buyer := g.Players[m.By]; {
	case !m.Certain():
	case cost > buyer.Gil:
		return engine.Refuse("That costs %d gil, and you have %d.", cost, buyer.Gil)
	case len(buyer.Items)+len(wanted) > maxItems:
		return engine.Refuse("You can hold %d items. Use some first.", maxItems)
	}
	return nil
}

func (g *game) buy(t *engine.Table, m engine.Move) {
	buyer := &g.Players[m.By]
	for _, i := range values[int](m.Order, "item") {
		it := catalogue[i].item
		buyer.Gil -= g.options.Prices[it]
		buyer.Items = append(buyer.Items, holding{Item: it, Since: g.Actions})
		whisper(t, purchase{Item: it, Paid: g.options.Prices[it], Left: buyer.Gil}, m.By)
	}
}
