package mafia

import (
	"fmt"
	"slices"

	"umpire/engine"
	"umpire/internal/settings"
	"umpire/internal/yamlfile"
)

// A deal gives a mix for any number of players. Each list is taken from its
// start, and its last role fills what seats are left.
type deal struct {
	PlayersPerEnemy int
	Enemies         []code
	Others          []code
}

func (d *deal) table() settings.Table {
	return settings.Table{
		{Key: "players_per_enemy", Into: &d.PlayersPerEnemy, Kind: settings.Number, Min: 3, Max: mostPlayers, Required: true, Example: "4"},
		{Key: "enemies", Into: &d.Enemies, Shape: settings.List},
		{Key: "others", Into: &d.Others, Shape: settings.List},
	}
}

func (d *deal) mix(players int) []code {
	var mix []code
	// To the nearest whole number, with halves going down.
	enemies := max(1, (2*players+d.PlayersPerEnemy-1)/(2*d.PlayersPerEnemy))
	for i := range enemies {
		mix = append(mix, d.Enemies[min(i, len(d.Enemies)-1)])
	}
	for i := range players - enemies {
		mix = append(mix, d.Others[min(i, len(d.Others)-1)])
	}
	return mix
}

func (f *setupFile) readDealing(root yamlfile.Node) {
	mix, at := root.Key("mix"), root.Key("deal")
	if mix.Exists() {
		if f.mix = f.readMix(mix); root.Err() == nil {
			f.checkPlayable(mix, f.mix)
		}
	}
	if !at.Exists() {
		return
	}
	if mix.Exists() {
		at.Problemf("keep either mix, for one number of players, or deal, for any")
	}
	f.Deal = &deal{}
	f.Deal.table().Read(at)
	f.readDealList(at.Key("enemies"), "enemies", f.Deal.Enemies)
	f.readDealList(at.Key("others"), "others", f.Deal.Others)
}

func (f *setupFile) readDealList(at yamlfile.Node, key string, list []code) {
	if len(list) == 0 || slices.Contains(list, "") {
		at.Problemf("%s needs a list of roles, with no gaps", key)
	}
	for i := range list {
		if f.resolve(at.Index(i), &list[i]) && (f.role(list[i]).Side == enemy) != (key == "enemies") {
			at.Index(i).Problemf("%s is of side %s, so it does not belong under %s", list[i], f.role(list[i]).Side, key)
		}
	}
}

// readMix reads "code: count" lines. It returns nil if one is wrong.
func (s *setup) readMix(node yamlfile.Node) []code {
	var counts map[string]int
	node.Decode(&counts)
	mix, sound := []code{}, counts != nil
	for _, key := range node.Keys() {
		switch c, count := code(key), counts[key]; {
		case !s.resolve(node.Key(key), &c):
			sound = false
		case count < 0 || count > mostPlayers: // the table has reported it
			sound = false
		default:
			mix = append(mix, slices.Repeat([]code{c}, count)...)
		}
	}
	if !sound {
		return nil
	}
	return mix
}

// readAssigned returns the role given to each seat. It returns nil if a line is wrong.
func (s *setup) readAssigned(node yamlfile.Node, players []string) []code {
	var typed map[string]code
	node.Decode(&typed)
	assigned, sound := make([]code, len(players)), true
	for _, name := range node.Keys() {
		at, c := node.Key(name), typed[name]
		p, seated := engine.PlayerNamed(at, name, players)
		switch {
		case !seated:
		case assigned[p] != "":
			at.Problemf("%s is given two roles; keep one", players[p])
		case c == "":
			at.Problemf("%s needs a role after the colon; to leave it to the dice, remove the line", name)
		case s.resolve(at, &c):
			assigned[p] = c
			continue
		}
		sound = false
	}
	if !sound {
		return nil
	}
	return assigned
}

// chooseMix returns the game's roles: those of the option, or else those that
// the host gave everyone, or else the set-up's own.
func (f *setupFile) chooseMix(roles, assign yamlfile.Node, assigned []code) ([]code, error) {
	var mix []code
	if roles.Exists() {
		if mix = f.readMix(roles); mix == nil {
			return nil, nil
		}
	}
	players, at := len(assigned), roles
	switch {
	case assigned == nil:
		return nil, nil
	case mix != nil:
		if len(mix) != players {
			return nil, fmt.Errorf("the option roles adds up to %d players, and this game has %d", len(mix), players)
		}
	case !slices.Contains(assigned, ""):
		mix, at = slices.Clone(assigned), assign
	case f.Deal != nil:
		mix = f.Deal.mix(players)
	case len(f.mix) == players:
		mix = f.mix
	case f.mix == nil:
		return nil, fmt.Errorf("the %s set-up has no mix or deal, so the option roles must say what its %d players are", f.Title, players)
	default:
		return nil, fmt.Errorf("the %s set-up is for %d players, and this game has %d; set another mix with the option roles", f.Title, len(f.mix), players)
	}
	f.checkPlayable(at, mix)
	var sorted []code
	for _, r := range f.Roles {
		if given, held := count(assigned, r.Code), count(mix, r.Code); given > held {
			assign.Problemf("assign gives out %d of %s, and the mix holds %d; change the mix with the option roles", given, r.Code, held)
		}
		sorted = append(sorted, slices.Repeat([]code{r.Code}, count(mix, r.Code))...)
	}
	return sorted, nil
}

func (s *setup) checkPlayable(at yamlfile.Node, mix []code) {
	var c census
	for _, dealt := range mix {
		c.add(s.role(dealt).Side, s.role(dealt).Wins)
	}
	const cannot = "this mix cannot be played: "
	switch victor, over := c.verdict(); {
	case c.allies == 0:
		at.Problemf(cannot + "it has no ally")
	case over && victor == ally:
		at.Problemf(cannot + "it has no enemy, so the allies would have won at once")
	case over || 2*c.enemies >= c.all:
		at.Problemf(cannot+"the enemies are %d of %d, and they win at half; use fewer", c.enemies, c.all)
	}
	for _, r := range s.Roles {
		switch n := count(mix, r.Code); {
		case r.has(linked) && n != 0 && n != 2:
			at.Problemf(cannot+"%s comes as a pair, so there must be 2 or none, not %d", r.Code, n)
		case r.has(mason) && n == 1:
			at.Problemf(cannot+"one %s would have nobody to talk to; use 2 or more", r.Code)
		}
	}
}

func count[T comparable](items []T, item T) int {
	n := 0
	for _, other := range items {
		if other == item {
			n++
		}
	}
	return n
}

// dealRoles returns each seat's role.
func (s *fixed) dealRoles(dice *engine.Dice) []code {
	pack := slices.Clone(s.Mix)
	for _, given := range s.Assigned {
		if i := slices.Index(pack, given); i >= 0 {
			pack = slices.Delete(pack, i, i+1)
		}
	}
	engine.Shuffle(dice, "deal", pack)
	dealt := slices.Clone(s.Assigned)
	for p := range dealt {
		if dealt[p] == "" {
			dealt[p], pack = pack[0], pack[1:]
		}
	}
	return dealt
}

// mixIsPublic reports whether players are told how many there are of each role.
// A host who hands out the roles may want that kept from them.
func (s *fixed) mixIsPublic() bool { return count(s.Assigned, "") == len(s.Assigned) }
