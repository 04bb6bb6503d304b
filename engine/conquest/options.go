package conquest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/engine/conquest/internal/atlas"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

const (
	defaultGil   = 20
	defaultHomes = 2
	// maxAmount bounds every figure that a host or a player can set.
	maxAmount = 1_000_000
)

type options struct {
	Map         string            `yaml:"map" json:"-"`
	Mode        string            `yaml:"mode" json:"mode"`
	Homes       int               `yaml:"homes" json:"homes"`
	Annexes     int               `yaml:"annexes" json:"annexes"`
	TurnsPerDay int               `yaml:"turns_per_day" json:"turns_per_day"`
	Days        int               `yaml:"days" json:"days"`
	DayStarts   engine.ClockTime  `yaml:"day_starts" json:"day_starts"`
	Gil         int               `yaml:"gil" json:"gil"`
	Attacks     string            `yaml:"attacks" json:"attacks"`
	DefenceTime yamlfile.Duration `yaml:"defence_time" json:"defence_time"`

	HoldingsByName map[string][]string `yaml:"holdings" json:"-"`
	PricesByName   map[string]int      `yaml:"prices" json:"-"`

	Board    *atlas.Map              `yaml:"-" json:"board"`
	Holdings map[place]engine.Player `yaml:"-" json:"holdings,omitempty"`
	Prices   map[item]int            `yaml:"-" json:"prices"`
}

func (o *options) turnBased() bool  { return o.Mode == "turns" }
func (o *options) threadOnly() bool { return o.Attacks == "thread" }

func configure(draft engine.Draft) (engine.Settings, error) {
	o := options{
		Map: "us", Mode: "realtime", Attacks: "anywhere", Homes: defaultHomes, Annexes: 2, TurnsPerDay: 4, Gil: defaultGil,
		DayStarts: engine.ClockTime{Hour: 9}, DefenceTime: yamlfile.Duration(24 * time.Hour),
	}
	node := draft.Options
	node.Decode(&o)
	o.Mode = choice(node, "mode", o.Mode, "realtime", "turns")
	o.Attacks = choice(node, "attacks", o.Attacks, "anywhere", "thread")
	if o.turnBased() && !node.Key("gil").Exists() {
		o.Gil = 0
	}
	o.checkFigures(node)
	o.readPrices(node.Key("prices"))
	if len(draft.Players) < 2 {
		return engine.Settings{}, fmt.Errorf("conquest needs at least 2 players, and this game has %d", len(draft.Players))
	}
	if o.Board = readMap(draft, o.Map); o.Board != nil {
		if len(draft.Players) > len(o.Board.Territories) {
			return engine.Settings{}, fmt.Errorf("this map has room for %d players, and this game has %d", len(o.Board.Territories), len(draft.Players))
		}
		o.readHoldings(draft)
		o.fitHomes(draft)
	}
	data, err := json.Marshal(o)
	return engine.Settings{Data: data, Confirm: o.threadOnly()}, err
}

func choice(node yamlfile.Node, key, typed string, choices ...string) string {
	tidy := strings.NewReplacer("-", "", "_", "", " ", "").Replace(spelling.Fold(typed))
	if !slices.Contains(choices, tidy) {
		node.Key(key).Problemf("%s cannot be %q; use %s", key, typed, spelling.List(choices, "or"))
	}
	return tidy
}

func (o *options) checkFigures(node yamlfile.Node) {
	for _, f := range []struct {
		key          string
		value, least int
	}{{"homes", o.Homes, 1}, {"annexes", o.Annexes, 0}, {"turns_per_day", o.TurnsPerDay, 1}, {"days", o.Days, 0}, {"gil", o.Gil, 0}} {
		if f.value < f.least || f.value > maxAmount {
			node.Key(f.key).Problemf("%s must be from %d to %d", f.key, f.least, maxAmount)
		}
	}
	if o.DefenceTime <= 0 {
		node.Key("defence_time").Problemf("defence_time must be longer than nothing, such as 24h")
	}
}

func (o *options) readPrices(node yamlfile.Node) {
	o.Prices = map[item]int{}
	var names []string
	for _, w := range catalogue {
		o.Prices[w.item], names = w.price, append(names, string(w.item))
	}
	for _, name := range node.Keys() {
		w, known := findWare(name)
		switch price := o.PricesByName[name]; {
		case !known:
			if near := spelling.Nearest(name, names); len(near) > 0 {
				node.Key(name).Problemf("there is no item called %s; did you mean %s?", name, spelling.List(near, "or"))
			} else {
				node.Key(name).Problemf("there is no item called %s; use %s", name, spelling.List(names, "or"))
			}
		case price < w.leastPrice() || price > maxAmount:
			node.Key(name).Problemf("the price of %s must be from %d to %d gil", w.item, w.leastPrice(), maxAmount)
		default:
			o.Prices[w.item] = price
		}
	}
}

func readMap(draft engine.Draft, name string) *atlas.Map {
	at := draft.Options.Key("map")
	if folded := spelling.Fold(name); slices.Contains(atlas.ShippedNames(), folded) {
		board, err := atlas.Shipped(folded)
		at.Include(err)
		return board
	}
	data, err := draft.ReadFile(name)
	if err != nil {
		at.Problemf("map must be %s, or a map file: %v", strings.Join(atlas.ShippedNames(), ", "), err)
		return nil
	}
	board, err := atlas.Parse(name, data)
	at.Include(err)
	return board
}

func (o *options) readHoldings(draft engine.Draft) {
	node := draft.Options.Key("holdings")
	o.Holdings = map[place]engine.Player{}
	for _, name := range node.Keys() {
		p, seated := engine.PlayerNamed(node.Key(name), name, draft.Players)
		if !seated {
			continue
		}
		for i, territory := range o.HoldingsByName[name] {
			at, known := o.Board.Find(territory)
			switch holder, taken := o.Holdings[at]; {
			case !known:
				node.Key(name).Index(i).Problemf("%s is not on the map; %s", territory, o.Board.Suggest(territory))
			case taken:
				node.Key(name).Index(i).Problemf("%s is already held by %s; give it to one player, once", territory, draft.Players[holder])
			default:
				o.Holdings[at] = p
			}
		}
	}
}

// fitHomes makes sure that there are homes for all who are given no holdings.
func (o *options) fitHomes(draft engine.Draft) {
	housed := map[engine.Player]bool{}
	for _, p := range o.Holdings {
		housed[p] = true
	}
	homeless, free := len(draft.Players)-len(housed), len(o.Board.Territories)-len(o.Holdings)
	switch homes := draft.Options.Key("homes"); {
	case homeless*o.Homes <= free:
	case homeless > free:
		draft.Options.Key("holdings").Problemf("holdings leaves too few free territories for the players that it does not name; give everyone some")
	case homes.Exists():
		homes.Problemf("the map has room for %d homes each; lower homes or use a larger map", free/homeless)
	default:
		o.Homes = free / homeless
	}
}
