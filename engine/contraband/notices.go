package contraband

import (
	"slices"

	"umpire/engine"
)

// A notice is what one player has heard of one run.
type notice struct {
	To       engine.Player `json:"to"`
	Smuggler engine.Player `json:"smuggler"`
	Amount   yen           `json:"amount"`
	// From are all who handed it to the reader: the last links only.
	From []engine.Player `json:"from"`
}

type link struct{ from, to engine.Player }

func checkForward(m engine.Move) error {
	switch m.By {
	case m.Player("sender"):
		return engine.Refuse("No notice reaches you from yourself. Name the player from whom it comes.")
	case m.Player("receiver"):
		return engine.Refuse("You cannot forward to yourself. Name another player, or “nobody”.")
	}
	return nil
}

func (g *game) sendNotices(t *engine.Table) {
	// onward says to whom a notice goes next after it has crossed a link.
	onward := map[link]engine.Player{}
	for _, rule := range t.Orders(kindForward) {
		onward[link{rule.Player("sender"), rule.By}] = rule.Player("receiver")
	}
	for smuggler := range engine.Player(tableSize) {
		crossed := spread(smuggler, g.firstTold(smuggler), onward)
		for reader := range engine.Player(tableSize) {
			n := notice{To: reader, Smuggler: smuggler, Amount: g.Runs[smuggler].Declared}
			// In seat order, since the order of arrival would hint at the path.
			for sender := range engine.Player(tableSize) {
				if crossed[link{sender, reader}] {
					n.From = append(n.From, sender)
				}
			}
			if n.From != nil {
				g.Notices = append(g.Notices, n)
			}
		}
	}
}

func (g *game) firstTold(smuggler engine.Player) []engine.Player {
	switch r := g.Runs[smuggler]; r.Declared {
	case medium:
		return []engine.Player{r.Informs}
	case large:
		return teammates(smuggler)
	}
	return nil
}

// spread returns the links that one notice crosses. It crosses none twice.
func spread(smuggler engine.Player, told []engine.Player, onward map[link]engine.Player) map[link]bool {
	crossed := map[link]bool{}
	for _, first := range told {
		for at, goesOn := (link{smuggler, first}), true; goesOn && !crossed[at]; {
			crossed[at] = true
			var next engine.Player
			next, goesOn = onward[at]
			at = link{at.to, next}
		}
	}
	return crossed
}

// heard reports whether p has a notice of a run, of any amount if amount is 0.
func (g *game) heard(p, smuggler engine.Player, amount yen) bool {
	return slices.ContainsFunc(g.Notices, func(n notice) bool {
		return n.To == p && n.Smuggler == smuggler && (amount == 0 || n.Amount == amount)
	})
}
