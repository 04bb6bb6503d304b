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
	// Either PlayersPerEnemy or EnemyCount is set.
	PlayersPerEnemy, EnemyCount int
	Enemies                     []code
	Others                      []code
}

func (d *deal) table() settings.Table {
	return settings.Table{
		{Key: "players_per_enemy", Into: &d.PlayersPerEnemy, Kind: settings.Number, Min: 3, Max: mostPlayers},
		{Key: "enemy_count", Into: &d.EnemyCount, Kind: settings.Number, Min: 1, Max: mostPlayers},
		{Key: "enemies", Into: &d.Enemies, Shape: settings.List},
		{Key: "others", Into: &d.Others, Shape: settings.List},
	}
}

func (d *deal) mix(players int) []code {
	var mix []code
	enemies := min(d.EnemyCount, players)
	if enemies == 0 {
		// To the nearest whole number, with halves going down.
		enemies = max(1, (2*players+d.PlayersPerEnemy-1)/(2*d.PlayersPerEnemy))
	}
	for i := range enemies {
		mix = append(mix, d.Enemies[min(i, len(d.Enemies)-1)])
	}
	for i := range players - enemies {
		mix = append(mix, d.Others[min(i, len(d.Others)-1)])
	}
	return mix
}

func (f *setupFile) readDealing(root yamlfile.Node) {
	mix, mixes, at := root.Key("mix"), root.Key("mixes"), root.Key("deal")
	switch {
	case mix.Exists() && mixes.Exists():
		mixes.Problemf("keep either mix or mixes")
	case mix.Exists():
		f.addMix(mix)
	case mixes.Exists() && (mixes.Len() == 0 || mixes.Len() > mostMixes || mixes.IsMapping()):
		mixes.Problemf("mixes needs a list of from 1 to %d lines such as “- {townie: 5, goon: 2}”", mostMixes)
	default:
		for i := range mixes.Len() {
			settings.Setting{Kind: settings.Number, Shape: settings.ByName, Max: mostPlayers}.Read(mixes.Index(i))
			f.addMix(mixes.Index(i))
		}
	}
	if !at.Exists() {
		return
	}
	if mix.Exists() || mixes.Exists() {
		at.Problemf("keep either mix, for one number of players, or deal, for any")
	}
	f.Deal = &deal{}
	if f.Deal.table().Read(at); (f.Deal.PlayersPerEnemy == 0) == (f.Deal.EnemyCount == 0) {
		at.Problemf("deal needs either players_per_enemy or enemy_count, like players_per_enemy: 4")
	}
	f.readDealList(at.Key("enemies"), "enemies", f.Deal.Enemies)
	f.readDealList(at.Key("others"), "others", f.Deal.Others)
}

func (f *setupFile) addMix(at yamlfile.Node) {
	mix := f.readMix(at)
	if mix == nil || f.root.Err() != nil {
		return
	}
	if f.mixes = append(f.mixes, f.sorted(mix)); len(mix) != len(f.mixes[0]) {
		at.Problemf("this mix is for %d players, and the first for %d; make them the same size", len(mix), len(f.mixes[0]))
	}
	f.checkPlayable(at, mix)
}

// sorted puts a mix in the order of the set-up's roles, so that the deal does not depend on how it was written.
func (s *setup) sorted(mix []code) (sorted []code) {
	for _, r := range s.Roles {
		sorted = append(sorted, slices.Repeat([]code{r.Code}, count(mix, r.Code))...)
	}
	return sorted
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

// chooseMixes returns what the dice may deal: the mix of the option, or else the
// roles that the host gave everyone, or else the set-up's own that fit those given.
func (f *setupFile) chooseMixes(roles, assign yamlfile.Node, assigned []code) ([][]code, error) {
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
		mix, at = assigned, assign
	case f.Deal != nil:
		mix = f.Deal.mix(players)
	case f.mixes == nil:
		return nil, fmt.Errorf("the %s set-up has no mix or deal, so the option roles must say what its %d players are", f.Title, players)
	case len(f.mixes[0]) != players:
		return nil, fmt.Errorf("the %s set-up is for %d players, and this game has %d; set another mix with the option roles", f.Title, len(f.mixes[0]), players)
	case len(f.mixes) == 1:
		mix = f.mixes[0]
	default:
		fitting := slices.DeleteFunc(slices.Clone(f.mixes), func(mix []code) bool { return f.overdrawn(mix, assigned) != nil })
		if len(fitting) == 0 {
			assign.Problemf("none of the set-up's mixes holds all the roles that assign gives out; give out others, or set a mix with the option roles")
		}
		return fitting, nil
	}
	f.checkPlayable(at, mix)
	for _, c := range f.overdrawn(mix, assigned) {
		assign.Problemf("assign gives out %d of %s, and the mix holds %d; change the mix with the option roles", count(assigned, c), c, count(mix, c))
	}
	return [][]code{f.sorted(mix)}, nil
}

// overdrawn returns the roles of which more are given out than a mix holds.
func (s *setup) overdrawn(mix, assigned []code) (codes []code) {
	for _, r := range s.Roles {
		if count(assigned, r.Code) > count(mix, r.Code) {
			codes = append(codes, r.Code)
		}
	}
	return codes
}

const cannotPlay = "this mix cannot be played: "

func (s *setup) checkPlayable(at yamlfile.Node, mix []code) {
	var c census
	for _, dealt := range mix {
		c.add(s.role(dealt).Side, s.role(dealt).Team, s.role(dealt).Wins)
	}
	switch victor, over := c.verdict(); {
	case c.allies == 0:
		at.Problemf(cannotPlay + "it has no ally")
	case over && victor == ally:
		at.Problemf(cannotPlay + "it has no enemy, so the allies would have won at once")
	case over || 2*c.largestTeam() >= c.all:
		at.Problemf(cannotPlay+"the enemies are %d of %d, and they win at half; use fewer", c.largestTeam(), c.all)
	}
	s.checkCompany(at, mix)
}

// checkCompany refuses a role without the others that it needs.
func (s *setup) checkCompany(at yamlfile.Node, mix []code) {
	with := func(t trait) int {
		return len(slices.DeleteFunc(slices.Clone(mix), func(c code) bool { return !s.role(c).has(t) }))
	}
	for _, r := range s.rolesIn(mix) {
		switch n := count(mix, r.Code); {
		case r.has(linked) && n != 2:
			at.Problemf(cannotPlay+"%s comes as a pair, so there must be 2 or none, not %d", r.Code, n)
		case r.has(lover) && n != 2 && with(lover) != 2:
			at.Problemf(cannotPlay+"lovers come as a pair, so there must be 2 in all, or 2 of each role that is one, and there are %d of %s", n, r.Code)
		case r.has(mason) && n == 1, r.has(neighbor) && with(neighbor) == 1:
			at.Problemf(cannotPlay+"one %s would have nobody to talk to; use 2 or more", r.Code)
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

func (s *fixed) mixes() [][]code {
	if s.Mixes != nil {
		return s.Mixes
	}
	return [][]code{s.Mix}
}

// mix returns the one that was dealt.
func (g *game) mix() []code { return g.settings.mixes()[g.Dealt] }

// dealRoles returns each seat's role.
func (s *fixed) dealRoles(mix []code, dice *engine.Dice) []code {
	pack := slices.Clone(mix)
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

func rolesOnOffer(draft engine.Draft) (roles []engine.Role) {
	if file := loadSetup(draft); file != nil {
		for _, r := range file.Roles {
			roles = append(roles, engine.Role{Code: string(r.Code), Name: r.Name, Side: string(r.Side)})
		}
	}
	return roles
}
