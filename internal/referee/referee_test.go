package referee_test

import (
	"strings"
	"testing"
	"time"

	"umpire/engine/contraband"
	"umpire/engine/republic"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

func start(t *testing.T) *gametest.Game {
	return gametest.Start(t, contraband.Rules(), gametest.Config{})
}

func TestWhichOrdersStand(t *testing.T) {
	const rich, poor = "if swiss > 50 then smuggle 100", "if swiss < 50 then smuggle nothing"
	for name, c := range map[string]struct{ messages, want []string }{
		"a later order replaces its kind": {[]string{"smuggle 50\ntreason", "smuggle 100"}, []string{"treason", "smuggle 100"}},
		"plans of one message add up":     {[]string{rich + "\n" + poor + "\nsmuggle 50"}, []string{rich, poor, "smuggle 50"}},
		"a later plan keeps the fallback": {[]string{"smuggle 50", rich, poor}, []string{"smuggle 50", poor}},
		"a plan with an else needs none":  {[]string{"smuggle 50", rich + " else smuggle 0"}, []string{rich + " else smuggle nothing"}},
		"a later order replaces plans":    {[]string{rich, "smuggle 50"}, []string{"smuggle 50"}},
		"each phase has its own":          {[]string{"round 1: smuggle 50; doubt 50", "round 2: smuggle 100"}, []string{"smuggle 50", "round 1: doubt 50", "round 2: smuggle 100"}},
		"cancel by verb":                  {[]string{"smuggle 50; treason\nround 2: smuggle 100", "cancel my smuggle order"}, []string{"treason", "round 2: smuggle 100"}},
		"cancel by order":                 {[]string{"forward from Bob to Erin; forward from Dave to Erin", "cancel forward from bob to erin"}, []string{"forward from Dave to Erin"}},
		"cancel by an order's start":      {[]string{"forward from Bob to Erin; forward from Dave to Erin", "cancel forward from bob."}, []string{"forward from Dave to Erin"}},
		"cancel a round":                  {[]string{"treason\nround 2: smuggle 100; pass", "cancel round 2"}, []string{"treason"}},
		"cancel plans":                    {[]string{"treason\n" + rich, "cancel plans"}, []string{"treason"}},
		"cancel all":                      {[]string{"treason\nround 2: pass\nforward from Bob to Erin", "cancel"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			g := start(t)
			for _, message := range c.messages {
				g.Say("Alice", message)
			}
			g.Stands("Alice", c.want...)
		})
	}
}

func TestRefusals(t *testing.T) {
	g := start(t)
	g.Say("Alice", "smuggle 50")
	g.Refuses("Alice", "cancel smuggle 100", "No such order")
	g.Refuses("Alice", "if swiss > 0 then final", "cannot be part of a plan")
	g.Refuses("Alice", "round 2: final", "cannot be sent ahead")
	g.Refuses("Alice", "tell team: hello", "no team channel")
	g.Refuses("host", "smuggle 50", "as NAME:")
	g.Advance()
	g.Refuses("Alice", "round 1: smuggle 100", "too late")
}

func TestTwoOrdersOfAKindInOneMessageAreWarnedOf(t *testing.T) {
	g := start(t)
	g.Say("Alice", "smuggle 100")
	gametest.Excludes(t, g.Text(g.Send("Alice", "smuggle 50\nsmuggle 50\ntreason").Answers...), "takes the place")
	gametest.Includes(t, g.Text(g.Send("Alice", "smuggle nothing\nsmuggle 100").Answers...), "smuggle 100 takes the place of smuggle nothing")
}

func TestTheFirstPlanThatComesToAnOrderWins(t *testing.T) {
	g := start(t)
	g.Say("Alice", "if swiss < 50 then smuggle 50\nif vault > 0 then smuggle 100\nif not swiss < 50 then smuggle 50\nsmuggle nothing")
	g.Say("Bob", "if swiss < 50 then smuggle 100\nsmuggle 50")
	g.Advance()
	gametest.Includes(t, g.Brief("Alice"), "carrying 100m")
	gametest.Includes(t, g.Read("Alice"), "so it gave no order", "you ordered smuggle 100", "An earlier plan")
	gametest.Includes(t, g.Brief("Bob"), "carrying 50m")
}

func TestAnOrderAheadIsCheckedAgain(t *testing.T) {
	g := start(t)
	g.Say("Alice", "smuggle 75 inform Bob\nround 2: smuggle 75 inform Bob; treason")
	g.Advance()
	g.Advance()
	g.Stands("Alice", "treason")
	gametest.Includes(t, g.Read("Alice"), "is not accepted. Bob has been informed once", "round 2: treason, now stands")
}

func TestAnOrderThatNamesItsRoundMayBeWrittenBeforeIt(t *testing.T) {
	g := start(t)
	written := g.Table.Now
	g.Wait(72 * time.Hour)
	for text, accepted := range map[string]bool{"smuggle 50": false, "round 2: smuggle 100": true} {
		if receipt := g.Play(referee.Message{By: 0, Written: written, Relayed: true}, text); len(receipt.Accepted) == 1 != accepted {
			t.Errorf("%q: %+v", text, receipt)
		}
	}
	g.Stands("Alice", "smuggle 100")
}

func TestAnOrderTooLongToReplayIsRefused(t *testing.T) {
	g := gametest.Start(t, republic.Rules(), gametest.Config{})
	g.Advance()
	g.Refuses("Alice", "round 2: if gp > 1 then buy "+strings.Repeat("50x Copper, ", 4)+"Copper else buy 50x Copper", "too long")
}
