package conquest

import (
	"testing"
	"time"

	"umpire/internal/gametest"
)

func TestTheLastTerritoryBringsGilAndItems(t *testing.T) {
	g := dayTwo(t)
	g.Say("Dave", "buy Spies")
	g.take("Alice", "Ohio")
	g.has("Alice", 385, 3, spies)
	g.has("Dave", 0, 0)
	g.Refuses("Dave", "attack Utah", "out of the game")
	excludes(t, g.public(), "185", "Spies")
}

func TestOnDayOneTheLandlessCanWinTheirWayBack(t *testing.T) {
	g := open(t, usual)
	g.take("Alice", "Ohio")
	g.take("Dave", "Texas")
	g.Advance()
	g.has("Dave", 25, 4)
}

func TestGraceEndsWithTheDayAndTheSpoilsGoToTheLastTaker(t *testing.T) {
	g := open(t, usual)
	g.take("Alice", "Ohio")
	g.Say("Dave", "attack Utah")
	g.take("Bob", "Utah")
	equal(t, "Dave is alive", g.player("Dave").Alive, true)
	g.Advance()
	equal(t, "Dave is alive", g.player("Dave").Alive, false)
	g.has("Alice", 25, 4)
	g.has("Bob", 45, 4)
}

func TestGraceLastsUntilThatDaysAttacksHaveSettled(t *testing.T) {
	for defence, survives := range map[string]bool{"status": true, "5": false} {
		g := open(t, usual)
		g.take("Alice", "Ohio")
		g.Say("Dave", "attack Texas with 5")
		g.Advance()
		equal(t, "Dave is alive at dawn", g.player("Dave").Alive, true)
		g.Refuses("Dave", "attack Utah", "hold no territory")
		g.Say("Bob", defence)
		g.Wait(time.Hour)
		equal(t, "Dave is alive", g.player("Dave").Alive, survives)
	}
}

func TestABattleThatSettlesAfterDayOneGivesNoGrace(t *testing.T) {
	g := open(t, usual)
	g.Say("Alice", "attack Ohio with 5")
	g.Say("Dave", "attack Texas with 5")
	g.Wait(24 * time.Hour)
	equal(t, "Dave is alive", g.player("Dave").Alive, false)
	g.holds("Bob", "Texas")
}

func TestRemovalFreesTerritoriesAndTheLastOneInWins(t *testing.T) {
	g := dayTwo(t)
	g.Say("Alice", "attack Texas")
	g.Say("Bob", "attack Maine with 5")
	g.Remove(g.Player("Bob"))
	g.holds("Alice", "Texas", "Maine")
	g.holds("", "Kansas")
	g.Remove(g.Player("Carol"))
	g.take("Alice", "Ohio")
	g.won("Alice", "last one in")
}

func (g table) won(name, how string) {
	g.t.Helper()
	if !g.Table.Over || len(g.Table.Winners) != 1 || g.Table.Name(g.Table.Winners[0]) != name {
		g.t.Errorf("over: %v, winners %v; want %s", g.Table.Over, g.Table.Winners, name)
	}
	includes(g.t, g.public(), how)
}

func TestHoldingEverythingWins(t *testing.T) {
	g := table{gametest.Start(t, Rules(), gametest.Config{Players: four[:2], Options: chain(t, 2) + "holdings: {Alice: T1, Bob: T2}"}), t}
	g.take("Alice", "T2")
	g.won("Alice", "the whole map")
}

func TestTheLastDayWaitsForOpenBattles(t *testing.T) {
	g := dayTwo(t, "days: 2")
	g.Wait(time.Hour)
	g.Say("Alice", "attack Texas with 5\nattack Kansas\nattack Kansas with 6")
	g.Advance()
	g.Refuses("Carol", "attack Utah", "last day has ended")
	g.Wait(24 * time.Hour)
	equal(t, "over", g.Table.Over, false)
	g.Wait(time.Hour)
	g.won("Alice", "most territories")
}

func TestGilAndThenDiceBreakATieInWhichWaterCounts(t *testing.T) {
	const tied = "days: 1\nholdings: {Alice: [Maine, Pacific], Bob: [Ohio, Iowa], Carol: [Utah], Dave: [Texas]}"
	g := open(t, tied)
	g.Say("Bob", "buy Spies")
	g.Advance()
	g.won("Alice", "most gil")
	g = open(t, tied)
	g.Advance()
	g.won(four[roll(2, "winner")-1], "the dice chose")
}
