package contraband

import (
	"fmt"
	"slices"
	"testing"

	"umpire/internal/gametest"
)

func (g table) noticesAre(want ...string) {
	g.t.Helper()
	var got []string
	for _, n := range gametest.State[secrets](g.Game).Notices {
		got = append(got, fmt.Sprint(n.To, " hears ", n.Smuggler, " ", n.Amount, " from ", n.From))
	}
	if !slices.Equal(got, want) {
		g.t.Errorf("notices are\n%q, want\n%q", got, want)
	}
}

func TestWhoIsTold(t *testing.T) {
	g := start(t, "")
	g.phase("Alice: smuggle 50", "Bob: smuggle 75 inform Dave", "Erin: smuggle 100", "Heidi:")
	g.noticesAre("Dave hears Bob 75m from [Bob]",
		"Frank hears Erin 100m from [Erin]", "Grace hears Erin 100m from [Erin]", "Heidi hears Erin 100m from [Erin]")
	gametest.Includes(t, g.Brief("Dave"), "Bob is smuggling 75m", "Heidi sent no smuggling order")
	gametest.Excludes(t, g.Brief("Carol"), "is smuggling", "sent no")
}

func TestChainsNameOnlyTheLastLinks(t *testing.T) {
	g := start(t, "")
	g.phase("Alice: smuggle 100", "Bob: forward from Alice to Frank", "Carol: forward from Alice to Frank",
		"Frank: forward from Carol to Erin; forward from Alice to Grace")
	g.noticesAre("Bob hears Alice 100m from [Alice]", "Carol hears Alice 100m from [Alice]", "Dave hears Alice 100m from [Alice]",
		"Erin hears Alice 100m from [Frank]", "Frank hears Alice 100m from [Bob Carol]")
	gametest.Excludes(t, g.Brief("Erin"), "Carol")
}

func TestLoopsEnd(t *testing.T) {
	g := start(t, "")
	g.phase("Alice: smuggle 75 inform Bob", "Bob: forward from Alice to Erin; forward from Erin to Erin", "Erin: forward from Bob to Bob")
	g.noticesAre("Bob hears Alice 75m from [Alice Erin]", "Erin hears Alice 75m from [Bob]")
}

func TestForwardingStandsUntilChanged(t *testing.T) {
	g := start(t, "")
	g.Refuses("Bob", "forward from Alice to Bob", "yourself")
	g.phase("Alice: smuggle 75 inform Bob", "Bob: forward from Alice to Erin; forward from Carol to Erin")
	// Notices went out as inspection opened, so this is for the next round.
	g.phase("Bob: forward from Alice to Grace")
	g.Stands("Bob", "forward from Carol to Erin", "forward from Alice to Grace")
	g.phase("Alice: smuggle 75 inform Carol", "Carol: smuggle 75 inform Bob")
	g.noticesAre("Carol hears Alice 75m from [Alice]", "Bob hears Carol 75m from [Carol]", "Erin hears Carol 75m from [Bob]")
	g.Say("Bob", "forward from Carol to nobody")
	g.Stands("Bob", "forward from Alice to Grace")
}

func TestStopForwarding(t *testing.T) {
	g := start(t, "")
	g.Say("Alice", "forward from Bob to Erin; forward from Carol to Erin")
	g.Say("Alice", "Please stop forwarding from Bob.")
	g.Stands("Alice", "forward from Carol to Erin")
}
