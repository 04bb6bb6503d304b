package republic

import (
	"testing"

	"umpire/internal/gametest"
)

func TestCardTextComesFromEffects(t *testing.T) {
	g := start(t, "")
	g.Advance()
	g.told(gametest.Public,
		"Bribe (3 CP): +6 GP. Contraband.",
		"Courier (2 CP): Draw 2 cards; +1 AP.",
		"Plague (3 CP): The target gains 1 Parasite.",
		"Draw 2 cards more next round; each rival draws 1 card fewer next round.",
		"Gain 1 Copper into hand; gain 2x Laurel.",
		"Destroy 2 contraband cards from each rival's deck.",
		"Steal 3 GP from the target.",
		"Steal 1 card from the target's hand into hand.",
		"Look at the target's deck.",
		"Block 1 targeted card.",
		"+3 Glory per 2 currency cards in your deck; +1 CP per card you have played this round; +1 AP per Laurel in your hand;",
		"Basilica: Each round: +2 CP. When played: +1 Glory. Recipe: Timber and Marble.",
		"Parasite: Each round: -1 GP. Copies add up.",
	)
}
