package contraband

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

type options struct {
	Teams              []string          `yaml:"teams" json:"teams"`
	SmugglingTime      yamlfile.Duration `yaml:"smuggling_time" json:"smuggling_time"`
	EarlySmugglingTime yamlfile.Duration `yaml:"early_smuggling_time" json:"early_smuggling_time"`
	InspectionTime     yamlfile.Duration `yaml:"inspection_time" json:"inspection_time"`
	CardTrading        bool              `yaml:"card_trading" json:"card_trading"`
	SwitcheroosByName  map[string]int    `yaml:"switcheroos" json:"-"`
	Switcheroos        [tableSize]int    `yaml:"-" json:"switcheroos"`
}

func configure(draft engine.Draft) (engine.Settings, error) {
	const day = yamlfile.Duration(24 * time.Hour)
	o := options{Teams: []string{"North", "South"}, SmugglingTime: day, EarlySmugglingTime: 2 * day, InspectionTime: day}
	node := draft.Options
	node.Decode(&o)

	blank := func(name string) bool { return strings.TrimSpace(name) == "" }
	if len(o.Teams) != 2 || slices.ContainsFunc(o.Teams, blank) || spelling.Fold(o.Teams[0]) == spelling.Fold(o.Teams[1]) {
		node.Key("teams").Problemf("teams needs two different names, such as [North, South]")
	}
	for key, length := range map[string]yamlfile.Duration{
		"smuggling_time": o.SmugglingTime, "early_smuggling_time": o.EarlySmugglingTime, "inspection_time": o.InspectionTime,
	} {
		if time.Duration(length) < time.Second {
			node.Key(key).Problemf("%s is too short; give a length such as 24h", key)
		}
	}
	for _, name := range node.Key("switcheroos").Keys() {
		at, count := node.Key("switcheroos").Key(name), o.SwitcheroosByName[name]
		switch p, seated := engine.PlayerNamed(at, name, draft.Players); {
		case !seated:
		case count < 0:
			at.Problemf("%s cannot own fewer than 0 switcheroos", name)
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
