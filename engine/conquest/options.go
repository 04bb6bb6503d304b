package conquest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/engine/conquest/internal/atlas"
	"umpire/internal/settings"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

// maxAmount bounds every figure that a host or a player can set.
const maxAmount = 1_000_000

// The modes, and where attacks are made.
const (
	inRealTime = "realtime"
	byTurns    = "turns"

	anywhere = "anywhere"
	inThread = "thread"
)

type options struct {
	Map         string            `json:"-"`
	Mode        string            `json:"mode"`
	Homes       int               `json:"homes"`
	Annexes     int               `json:"annexes"`
	TurnsPerDay int               `json:"turns_per_day"`
	Days        int               `json:"days"`
	DayStarts   engine.ClockTime  `json:"day_starts"`
	Gil         int               `json:"gil"`
	Attacks     string            `json:"attacks"`
	DefenceTime yamlfile.Duration `json:"defence_time"`

	HoldingsByName map[string][]string `json:"-"`
	PricesByName   map[string]int      `json:"-"`

	Board    *atlas.Map              `json:"board"`
	Holdings map[place]engine.Player `json:"holdings,omitempty"`
	Prices   map[item]int            `json:"prices"`
}

func (o *options) turnBased() bool  { return o.Mode == byTurns }
func (o *options) threadOnly() bool { return o.Attacks == inThread }

func optionTable() settings.Table { return new(options).table() }

func (o *options) table() settings.Table {
	return settings.Table{
		{Key: "map", Into: &o.Map, Default: "us", Help: "`" + strings.Join(atlas.ShippedNames(), "`, `") + "`, or a [map file](#maps)."},
		{Key: "mode", Into: &o.Mode, Choices: []string{inRealTime, byTurns}, Default: inRealTime,
			Help: "Whether players move at any time, or one after another."},
		{Key: "homes", Into: &o.Homes, Kind: settings.Number, Min: 1, Max: maxAmount, Default: "2",
			Help: "The territories that each player claims. The default is 1 if the map has no room for 2 each."},
		{Key: "holdings", Into: &o.HoldingsByName, Shape: settings.ListByName, Help: "Starting territories, as in `{Alice: [Ohio, Iowa]}`."},
		{Key: "annexes", Into: &o.Annexes, Kind: settings.Number, Max: maxAmount, Default: "2",
			Help: "The free territories that each player may take on day 1."},
		{Key: "turns_per_day", Into: &o.TurnsPerDay, Kind: settings.Number, Min: 1, Max: maxAmount, Default: "4",
			Help: "The turns that each player has in a day."},
		{Key: "days", Into: &o.Days, Kind: settings.Number, Max: maxAmount, Unset: "no limit", Help: "The last day."},
		{Key: "day_starts", Into: &o.DayStarts, Kind: settings.Clock, Default: "09:00", Help: "The hour at which each day begins."},
		{Key: "gil", Into: &o.Gil, Kind: settings.Number, Max: maxAmount, Default: "20",
			Help: "Each player's starting gil. With `mode: turns` the default is 0."},
		{Key: "prices", Into: &o.PricesByName, Kind: settings.Number, Shape: settings.ByName, Min: 1, Max: maxAmount, Unset: "as listed above",
			Help: "Other prices, as in `{Tanks: 30, Spies: 10}`."},
		{Key: "attacks", Into: &o.Attacks, Choices: []string{anywhere, inThread}, Default: anywhere,
			Help: "With `thread`, only attacks imported from the thread count, and the game has `deadlines: confirm`."},
		{Key: "defence_time", Into: &o.DefenceTime, Kind: settings.Duration, Shortest: settings.Positive, Default: "24h",
			Help: "The time to send a number in a battle."},
	}
}

func configure(draft engine.Draft) (engine.Settings, error) {
	var o options
	node := draft.Options
	o.table().Read(node)
	if o.turnBased() && !node.Key("gil").Exists() {
		o.Gil = 0
	}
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
		case price < w.leastPrice():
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
