package mafia

import (
	"encoding/json"
	"fmt"
	"slices"

	"umpire/engine"
	"umpire/internal/spelling"
)

// An account tells the host, step by step, why a night came out as it did.
type account struct {
	Night int
	// Preview is set while the night is still the host's to end.
	Preview bool
	Steps   []accountStep

	step stepName
}

func (account) Template() string { return "mafia/account" }

type accountStep struct {
	Title string
	Lines []accountLine
}

// An accountLine says what came of a player's order, or with no Order what became of them.
type accountLine struct{ Name, Order, What string }

func (c *account) add(line accountLine) {
	if len(c.Steps) == 0 || c.Steps[len(c.Steps)-1].Title != string(c.step) {
		c.Steps = append(c.Steps, accountStep{Title: string(c.step)})
	}
	last := &c.Steps[len(c.Steps)-1]
	last.Lines = append(last.Lines, line)
}

// explain notes what has come of an action. Players among the values are given their names.
func (n *resolution) explain(a *action, format string, values ...any) {
	n.account.add(accountLine{n.t.Name(a.By), n.describe(a), n.inWords(format, values)})
}

func (n *resolution) explainFate(p engine.Player, format string, values ...any) {
	n.account.add(accountLine{Name: n.t.Name(p), What: n.inWords(format, values)})
}

func (n *resolution) inWords(format string, values []any) string {
	for i, value := range values {
		switch value := value.(type) {
		case engine.Player:
			values[i] = n.t.Name(value)
		case []engine.Player:
			if values[i] = "nobody"; len(value) > 0 {
				values[i] = spelling.List(n.t.Names(value), "and")
			}
		}
	}
	return fmt.Sprintf(format, values...)
}

// describe returns an action as it was ordered.
func (n *resolution) describe(a *action) string {
	switch a.rule.aim {
	case atNobody:
		return a.Order
	case fromOneToAnother, atTwo:
		return a.Order + " " + n.t.Name(a.Named) + " " + a.rule.joiner[0] + " " + n.t.Name(a.Other)
	}
	return a.Order + " " + n.t.Name(a.Named)
}

// Preview implements [engine.Previewer]. It resolves a copy of a night that waits
// for the host's rulings or flavour.
func (g *game) Preview(t *engine.Table) engine.Content {
	if t.Phase.Name != night || !g.settings.dawnWaits() {
		return nil
	}
	trial := &game{settings: g.settings}
	if saved, err := json.Marshal(g); err != nil || json.Unmarshal(saved, trial) != nil {
		return nil
	}
	table := *t
	table.Seats, table.Entries, table.Timers = slices.Clone(t.Seats), slices.Clone(t.Entries), slices.Clone(t.Timers)
	table.Notices, table.Dice.Rolls = nil, nil
	preview := trial.resolveNight(&table).account
	preview.Preview = true
	return preview
}
