package mafia_test

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"umpire/engine/mafia"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

type scenario struct {
	title, setup  string
	roles         []string
	orders        [][2]string
	out, turned   string
	told, notTold [][2]string
}

func readLines(t *testing.T, file string) []string {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.ReplaceAll(string(data), "\r", ""), "\n")
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" || line[0] == '#' })
}

func readScenarios(t *testing.T) []*scenario {
	var all []*scenario
	var s *scenario
	for _, line := range readLines(t, "testdata/nights.txt") {
		switch first, rest, _ := strings.Cut(line, " "); {
		case first == "==":
			s = &scenario{title: rest}
			all = append(all, s)
		case first == "set-up":
			s.setup = rest
		case first == "roles":
			s.roles = strings.Fields(rest)
		case first == "out":
			s.out = rest
		case first == "turned":
			s.turned = rest
		case strings.HasSuffix(first, ":"):
			s.orders = append(s.orders, [2]string{strings.TrimSuffix(first, ":"), rest})
		case strings.HasPrefix(rest, "is told "):
			s.told = append(s.told, [2]string{first, strings.TrimPrefix(rest, "is told ")})
		case strings.HasPrefix(rest, "is not told "):
			s.notTold = append(s.notTold, [2]string{first, strings.TrimPrefix(rest, "is not told ")})
		default:
			t.Fatalf("cannot read %q", line)
		}
	}
	return all
}

// nightfall seats the scenario's roles, Zed and the plain allies, and passes day 1.
func (s *scenario) nightfall(t *testing.T) table {
	plainAlly, plainEnemy := "townie", "goon"
	if s.setup == "paranoia" {
		plainAlly, plainEnemy = "CIT", "COM"
	}
	const seats = 13
	names := append(referee.ExampleNames(seats-1), "Zed")
	roles := slices.Concat(s.roles, slices.Repeat([]string{plainAlly}, seats-1-len(s.roles)), []string{plainEnemy})
	options := "setup: " + cmp.Or(s.setup, "testdata/everything.yaml") + "\nassign:\n"
	for i, name := range names {
		options += fmt.Sprintf("  %s: %s\n", name, roles[i])
	}
	g := table{gametest.Start(t, mafia.Rules(), gametest.Config{Players: names, Options: options}), t}
	g.quietDay()
	return g
}

func (s *scenario) play(t *testing.T) {
	g := s.nightfall(t)
	before := g.state()
	for _, order := range s.orders {
		g.Say(order[0], order[1])
	}
	g.Advance()
	g.wantOut(s.out)
	var turned []string
	mail := map[string]string{}
	for name, p := range g.state().Players {
		if mail[name] = g.Read(name); p.Side != before.Players[name].Side {
			turned = append(turned, name)
		}
	}
	equal(t, "turned", strings.Join(turned, " "), s.turned)
	for _, want := range s.told {
		gametest.Includes(t, mail[want[0]], want[1])
	}
	for _, unwanted := range s.notTold {
		gametest.Excludes(t, mail[unwanted[0]], unwanted[1])
	}
}

func TestNightScenarios(t *testing.T) {
	for _, s := range readScenarios(t) {
		t.Run(s.title, func(t *testing.T) {
			s.play(t)
			slices.Reverse(s.orders)
			s.play(t)
		})
	}
}

func TestEveryPairOnOneTarget(t *testing.T) {
	lines := readLines(t, "testdata/pairs.txt")
	columns := strings.Fields(lines[0])
	for i, line := range lines[1:] {
		cells := strings.Fields(line)
		equal(t, "row", cells[0], columns[i])
		equal(t, "cells in row "+cells[0], len(cells)-1, i+1)
		for j, cell := range cells[1:] {
			t.Run(columns[i]+" and "+columns[j], pairScenario([2]string{columns[i], columns[j]}, cell).play)
		}
	}
}

// pairScenario has Alice and Bob use two abilities on Carol.
func pairScenario(pair [2]string, cell string) *scenario {
	users := map[string][2]string{
		"block": {"blocker", "block Carol"}, "jail": {"jailer", "jail Carol"}, "redirect": {"driver", "redirect Carol to Dave"},
		"protect": {"doctor", "protect Carol"}, "guard": {"bodyguard", "guard Carol"}, "inhibit": {"lawyer", "inhibit Carol"},
		"investigate": {"cop", "investigate Carol"}, "scan": {"scanner", "scan Carol"}, "track": {"tracker", "track Carol"},
		"watch": {"watcher", "watch Carol"}, "kill": {"vigilante", "shoot Carol"}, "pierce": {"sniper", "snipe Carol"},
		"recruit": {"recruiter", "recruit Carol"},
	}
	names := [2]string{"Alice", "Bob"}
	s := &scenario{roles: []string{users[pair[0]][0], users[pair[1]][0], "miller"}}
	for i, ability := range pair {
		s.orders = append(s.orders, [2]string{names[i], users[ability][1]})
		learns := map[string]string{
			"investigate": "Carol reads as an enemy", "scan": "Carol scans negative",
			"track": "Carol visited nobody", "watch": "Carol was visited by " + names[1-i] + ".",
		}
		if pair[1-i] == "inhibit" {
			learns["investigate"] = "Carol reads as an ally"
		}
		s.told = append(s.told, [2]string{names[i], learns[ability]})
		if cell == "G" && ability == "guard" {
			s.out = names[i]
		}
	}
	switch cell {
	case "D":
		s.out = "Carol"
	case "R":
		s.turned = "Carol"
	}
	return s
}

func TestDiceBreakATieForTheKill(t *testing.T) {
	victims := map[string]int{}
	for seed := range 20 {
		g := startSeeded(t, "", "COM COM CIT CIT CIT CIT CIT", fmt.Sprint(seed))
		g.quietDay()
		g.Say("Alice", "kill Carol")
		g.Say("Bob", "kill Dave")
		g.Advance()
		victims[g.out()]++
	}
	if len(victims) != 2 || victims["Carol"] == 0 || victims["Dave"] == 0 {
		t.Errorf("the victims were %v, want sometimes Carol and sometimes Dave", victims)
	}
}

func TestANightWaitsForEveryonesFinal(t *testing.T) {
	g := start(t, "", "COM LOY CIT CIT CIT")
	g.quietDay()
	equal(t, "secret", g.Table.Phase.Secret, true)
	equal(t, "expected", len(g.Owing()), 5)
	g.Say("Alice", "kill Carol\nfinal")
	g.Say("Bob", "investigate Alice\nfinal")
	g.all("Carol Dave", "final")
	equal(t, "ends early", g.AllFinal(), false)
	g.Say("Erin", "final")
	equal(t, "ends early", g.AllFinal(), true)
}
