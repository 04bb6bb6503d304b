package conquest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"umpire/internal/gametest"
	"umpire/internal/referee"
)

// A deed is an accepted order, as the reference sees it.
type deed struct {
	by      string
	item    item // none for an attack
	targets []string
}

// A reference settles one day's deeds strictly in order. It shares no code with the game.
type reference struct {
	day             int
	players         []string
	owners          map[string]string
	gil, satellites map[string]int
	out, shielded   map[string]bool
	tries           map[string]int
	// number is what a player always picks for a territory, or 0 if they never do.
	number func(player, territory string) int
}

func (r *reference) play(d deed) {
	seat := slices.Index(r.players, d.by) + 1
	r.tries[fmt.Sprint(d)]++
	switch {
	case r.out[d.by]:
	case d.item == shield:
		r.shielded[d.by] = true
	case d.item == "":
		territory := d.targets[0]
		holder := r.owners[territory]
		draw := roll(100, "day %d: attack %d of seat %d on %s", r.day, r.tries[fmt.Sprint(d)], seat, territory)
		attack, defence := r.number(d.by, territory), r.number(holder, territory)
		closer := (attack-draw)*(attack-draw) < (defence-draw)*(defence-draw)
		if holder == "" || !r.shielded[holder] && attack > 0 && (defence == 0 || closer) {
			r.take(d.by, territory)
		}
	default:
		stopped := map[string]bool{}
		for _, territory := range d.targets {
			holder := r.owners[territory]
			if !stopped[holder] && holder != d.by && !r.shielded[holder] && r.satellites[holder] > 0 {
				stopped[holder] = true
				r.satellites[holder]--
			}
			if !stopped[holder] && !r.shielded[holder] {
				r.take(d.by, territory)
			}
		}
	}
}

func (r *reference) take(winner, territory string) {
	loser := r.owners[territory]
	r.owners[territory] = winner
	if loser != "" && r.day > 1 && !slices.Contains(slices.Collect(maps.Values(r.owners)), loser) {
		r.out[loser] = true
		r.gil[winner], r.gil[loser] = r.gil[winner]+r.gil[loser], 0
		r.satellites[winner], r.satellites[loser] = r.satellites[winner]+r.satellites[loser], 0
	}
}

const crowdedMap = 9

// A melee is a random day on a crowded map, with numbers that come in any order.
type melee struct {
	table
	*reference
	rng *rand.Rand
	// slow games have players who never send some numbers, and so run into the next day.
	slow bool
}

func newMelee(t *testing.T, board string, seed uint64) melee {
	rng, players := rand.New(rand.NewPCG(seed, 0)), referee.ExampleNames(5)
	m := melee{rng: rng, slow: seed%3 == 1}
	m.table = table{gametest.Start(t, Rules(), gametest.Config{Players: players, Options: board + "homes: 1\nturns_per_day: 9"}), t}
	for i, at := range rng.Perm(crowdedMap)[:crowdedMap-1] {
		if i < len(players) {
			m.Say(players[i], fmt.Sprint("claim T", at+1))
		} else {
			m.Say(players[rng.IntN(len(players))], fmt.Sprint("attack T", at+1))
		}
	}
	if seed%9 != 0 {
		m.Advance()
	}
	m.reference = &reference{
		day: m.state().Day, players: players, owners: m.state().Owners,
		gil: map[string]int{}, satellites: map[string]int{}, out: map[string]bool{}, shielded: map[string]bool{}, tries: map[string]int{},
		number: func(player, territory string) int {
			if n := roll(100, "%d %s %s", seed, player, territory); !m.slow || n%5 > 0 {
				return n
			}
			return 0
		},
	}
	for _, r := range m.Game.Game.(*game).Past {
		if r.Day == m.day {
			m.tries[fmt.Sprint(deed{by: players[r.Attacker], targets: []string{fmt.Sprint("T", r.Place+1)}})]++
		}
	}
	for i, name := range players {
		m.gil[name], m.satellites[name] = 100<<i, rng.IntN(3)/2+rng.IntN(2)
		m.Say("host", fmt.Sprintf("adjust %[1]s gil %[2]d\nadjust %[1]s Satellite %[3]d\nadjust %[1]s Tanks 2\nadjust %[1]s Blitzkrieg 1\nadjust %[1]s Shield %[4]d",
			name, m.gil[name], m.satellites[name], rng.IntN(2)))
	}
	return m
}

func (m melee) act() {
	at := m.rng.IntN(crowdedMap) + 1
	d := deed{by: m.players[m.rng.IntN(len(m.players))], targets: []string{fmt.Sprint("T", at)}}
	text := "attack " + d.targets[0]
	switch m.rng.IntN(12) {
	case 0, 1:
		d.item, text = tanks, "use Tanks on "+d.targets[0]
	case 2:
		d.item, d.targets = blitzkrieg, append(d.targets, fmt.Sprint("T", at+1))
		text = "use Blitzkrieg on " + strings.Join(d.targets, ", ")
	case 3:
		d.item, text = shield, "use Shield"
	}
	if len(m.Send(d.by, text).Accepted) > 0 {
		m.play(d)
	}
}

// answer sends each number that is wanted with the given chance, and reports whether any was.
func (m melee) answer(chance float64) (wanted bool) {
	for _, p := range m.Table.Playing() {
		for _, f := range m.Game.Game.Brief(m.Table, p).(brief).Fronts {
			if n := m.number(m.Table.Name(p), f.Territory); f.Numbers == nil && n > 0 {
				if wanted = true; m.rng.Float64() < chance {
					m.Send(m.Table.Name(p), fmt.Sprintf("number %d for %s", n, f.Territory))
				}
			}
		}
	}
	return wanted
}

func (m melee) totalGil() (total int) {
	for _, p := range m.Game.Game.(*game).Players {
		total += p.Gil
	}
	return total
}

// finish lets every battle settle, and holds that gil only comes in at dawn.
func (m melee) finish(gil, deeds int) {
	deadline := m.Table.Now.Add(time.Duration(deeds) * 24 * time.Hour)
	for {
		for m.answer(0.5) {
			equal(m.t, "gil in play", m.totalGil(), gil)
		}
		if len(m.Game.Game.(*game).Queue) == 0 {
			return
		}
		timer, _ := m.Next()
		if timer.At.After(deadline) {
			m.t.Fatal("a battle waits for ever")
		}
		if timer.Name == "deadline" {
			gil += 5 * len(m.Table.Playing())
		}
		m.At(timer.At, timer.At)
		m.Wake(timer.Name)
		equal(m.t, "gil in play", m.totalGil(), gil)
	}
}

func TestBoardsAgreeWithStrictOrder(t *testing.T) {
	const games, deeds = 400, 16
	board, eliminations, overtaken := chain(t, crowdedMap), 0, 0
	for seed := range uint64(games) {
		m := newMelee(t, board, seed)
		gil := m.totalGil()
		for range deeds {
			m.act()
			m.answer(0.15)
		}
		m.finish(gil, deeds)
		state := m.state()
		if diff := cmp.Diff(m.owners, state.Owners); diff != "" {
			t.Fatalf("seed %d: the boards differ:\n%s", seed, diff)
		}
		for name, p := range state.Players {
			satellites := strings.Count(fmt.Sprint(p.Items), string(satellite))
			if p.Alive == m.out[name] || satellites != m.satellites[name] || !m.slow && p.Gil != m.gil[name] {
				t.Fatalf("seed %d: %s is %+v; want out %v, %d satellites, %d gil", seed, name, p, m.out[name], m.satellites[name], m.gil[name])
			}
		}
		eliminations += len(m.out)
		if !slices.IsSortedFunc(m.Game.Game.(*game).Past, func(a, b result) int { return a.ID - b.ID }) {
			overtaken++
		}
	}
	if eliminations < games/2 || overtaken < games/2 {
		t.Errorf("too little was tried: %d eliminations, and %d games settled out of order", eliminations, overtaken)
	}
}
