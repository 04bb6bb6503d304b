package conquest

import (
	"cmp"
	"slices"

	"umpire/engine"
)

type secrets struct {
	Day     int                      `json:"day"`
	Owners  map[string]string        `json:"owners"`
	Players map[string]playerSecrets `json:"players"`
	Battles []battleSecrets          `json:"battles"`
	Mover   string                   `json:"mover,omitempty"`
}

type playerSecrets struct {
	Alive     bool   `json:"alive"`
	Gil       int    `json:"gil"`
	Turns     int    `json:"turns"`
	Items     []item `json:"items"`
	PlansLeft int    `json:"plans_left"`
	InEffect  []item `json:"in_effect,omitempty"`
}

type battleSecrets struct {
	Territory     string  `json:"territory"`
	Attacker      string  `json:"attacker"`
	Defender      *string `json:"defender"`
	AttackNumber  *int    `json:"attack_number"`
	DefenceNumber *int    `json:"defence_number"`
	Draw          *int    `json:"draw"`
	Winner        *string `json:"winner"`
	Void          bool    `json:"void,omitempty"`
	id            int
}

func (g *game) Secrets(t *engine.Table) any {
	s := secrets{Day: g.Day, Owners: map[string]string{}, Players: map[string]playerSecrets{}, Battles: []battleSecrets{}}
	for at, p := range g.Owners {
		if p != engine.Nobody {
			s.Owners[g.board.Name(place(at))] = t.Name(p)
		}
	}
	for i, own := range g.Players {
		p := engine.Player(i)
		s.Players[t.Name(p)] = playerSecrets{!t.Seats[p].Out, own.Gil, own.Turns, own.itemNames(), own.PlansLeft, g.secretsInEffect(p)}
	}
	for _, r := range g.Past {
		if walkover := r.Defender == engine.Nobody && r.Winner != engine.Nobody; !walkover {
			row := g.battleSecrets(t, r)
			row.Void = r.Winner == engine.Nobody
			s.Battles = append(s.Battles, row)
		}
	}
	for _, a := range g.Queue {
		if b := a.Battle; b != nil {
			s.Battles = append(s.Battles, g.battleSecrets(t, result{
				ID: a.ID, Place: a.Targets[0], Attacker: a.By, Defender: b.Defender,
				Attack: b.Attack.Numbers, Defence: b.Defence.Numbers, Winner: engine.Nobody,
			}))
		}
	}
	slices.SortFunc(s.Battles, func(a, b battleSecrets) int { return cmp.Compare(a.id, b.id) })
	if g.options.turnBased() && g.Day > 0 && !t.Over {
		s.Mover = nameOf(t, g.Mover)
	}
	return s
}

func (g *game) battleSecrets(t *engine.Table, r result) battleSecrets {
	return battleSecrets{
		id: r.ID, Territory: g.board.Name(r.Place), Attacker: t.Name(r.Attacker), Defender: known(nameOf(t, r.Defender)),
		AttackNumber: known(closer(r.Attack, r.Draw)), DefenceNumber: known(closer(r.Defence, r.Draw)),
		Draw: known(r.Draw), Winner: known(nameOf(t, r.Winner)),
	}
}

// closer returns the number that counts: the first, until there is a draw.
func closer(numbers []int, draw int) int {
	for _, n := range numbers {
		if draw == 0 || miss([]int{n}, draw) == miss(numbers, draw) {
			return n
		}
	}
	return 0
}

// known turns a zero value into JSON's null.
func known[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
