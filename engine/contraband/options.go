package contraband

import (
	"encoding/json"
	"fmt"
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

	if len(o.Teams) != 2 || spelling.Fold(o.Teams[0]) == spelling.Fold(o.Teams[1]) {
		node.Key("teams").Problemf("teams needs two different names, such as [North, South]")
	}
	for key, length := range map[string]yamlfile.Duration{
		"smuggling_time": o.SmugglingTime, "early_smuggling_time": o.EarlySmugglingTime, "inspection_time": o.InspectionTime,
	} {
		if length <= 0 {
			node.Key(key).Problemf("%s must be longer than nothing, such as 24h", key)
		}
	}
	for name, count := range o.SwitcheroosByName {
		at := node.Key("switcheroos").Key(name)
		switch p, seated := engine.PlayerNamed(at, name, draft.Players); {
		case !seated:
		case count < 0:
			at.Problemf("%s cannot own fewer than 0 switcheroos", name)
		case p < tableSize:
			o.Switcheroos[p] = count
		}
	}
	if len(draft.Players) != tableSize {
		return engine.Settings{}, fmt.Errorf("contraband needs exactly %d players, and this game has %d", tableSize, len(draft.Players))
	}
	data, err := json.Marshal(o)
	return engine.Settings{Data: data}, err
}
