package contraband

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/settings"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

type options struct {
	Teams              []string          `json:"teams"`
	SmugglingTime      yamlfile.Duration `json:"smuggling_time"`
	EarlySmugglingTime yamlfile.Duration `json:"early_smuggling_time"`
	InspectionTime     yamlfile.Duration `json:"inspection_time"`
	CardTrading        bool              `json:"card_trading"`
	SwitcheroosByName  map[string]int    `json:"-"`
	Switcheroos        [tableSize]int    `json:"switcheroos"`
}

func optionTable() settings.Table { return new(options).table() }

func (o *options) table() settings.Table {
	return settings.Table{
		{Key: "teams", Into: &o.Teams, Shape: settings.List, Default: "North, South", Help: "The two teams' names."},
		{Key: "early_smuggling_time", Into: &o.EarlySmugglingTime, Kind: settings.Duration, Shortest: time.Second, Default: "48h",
			Help: "The time for smuggling in rounds 1 to 4."},
		{Key: "smuggling_time", Into: &o.SmugglingTime, Kind: settings.Duration, Shortest: time.Second, Default: "24h",
			Help: "The time for smuggling in rounds 5 to 8."},
		{Key: "inspection_time", Into: &o.InspectionTime, Kind: settings.Duration, Shortest: time.Second, Default: "24h",
			Help: "The time for each inspection."},
		{Key: "switcheroos", Into: &o.SwitcheroosByName, Kind: settings.Number, Shape: settings.ByName,
			Help: "Who owns how many, as in `{Alice: 1}`."},
		{Key: "card_trading", Into: &o.CardTrading, Kind: settings.Bool, Default: "false",
			Help: "Lets players give cards away. The host can always move one."},
	}
}

func configure(draft engine.Draft) (engine.Settings, error) {
	var o options
	node := draft.Options
	o.table().Read(node)

	blank := func(name string) bool { return strings.TrimSpace(name) == "" }
	if len(o.Teams) != 2 || slices.ContainsFunc(o.Teams, blank) || spelling.Fold(o.Teams[0]) == spelling.Fold(o.Teams[1]) {
		node.Key("teams").Problemf("teams needs two different names, such as [North, South]")
	}
	for _, name := range node.Key("switcheroos").Keys() {
		at, count := node.Key("switcheroos").Key(name), o.SwitcheroosByName[name]
		switch p, seated := engine.PlayerNamed(at, name, draft.Players); {
		case !seated:
		case p >= tableSize: // the size of the table is refused below
		case o.Switcheroos[p] > 0:
			at.Problemf("%s is given switcheroos twice; keep one line", draft.Players[p])
		default:
			o.Switcheroos[p] = count
		}
	}
	if len(draft.Players) != tableSize {
		return engine.Settings{}, fmt.Errorf("contraband needs exactly %d players, and this game has %d", tableSize, len(draft.Players))
	}
	data, err := json.Marshal(o)
	return engine.Settings{Data: data}, err
}
