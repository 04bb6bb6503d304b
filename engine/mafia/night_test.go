package mafia_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"umpire/engine"
	"umpire/engine/mafia"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

type scenario struct {
	title, setup string
	options      string
	// expect is all that comes of the night, if the case gives it in one line.
	expect        *string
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
	return slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" || line[0] == '#' })
}

func readScenarios(t *testing.T, file string) []*scenario {
	var all []*scenario
	var s *scenario
	for _, line := range readLines(t, file) {
		switch first, rest, _ := strings.Cut(line, " "); {
		case first == "==":
			s = &scenario{title: rest}
			all = append(all, s)
		case first == "set-up":
			s.setup = rest
		case first == "option":
			s.options += rest + "\n"
		case first == "expect":
			s.expect = &rest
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
	options := "setup: " + cmp.Or(s.setup, "testdata/everything.yaml") + "\n" + s.options + "assign:\n"
	for i, name := range names {
		options += fmt.Sprintf("  %s: %s\n", name, roles[i])
	}
	g := table{gametest.Start(t, mafia.Rules(), gametest.Config{Players: names, Options: options}), t}
	g.quietDay()
	for _, name := range names {
		g.Forget(name)
	}
	return g
}

func (s *scenario) play(t *testing.T) {
	g := s.nightfall(t)
	before := g.state()
	for _, order := range s.orders {
		g.Say(order[0], order[1])
	}
	if s.expect != nil {
		equal(t, "the night", g.endNight(before), inOrder(strings.Split(*s.expect, ";")))
		return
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

// endNight returns all that comes of the night, as an expect line has it.
func (g table) endNight(before state) string {
	g.Wake(engine.Deadline)
	var facts []string
	for _, n := range g.Take().Notices {
		for _, fact := range factsIn(g.t, n.Content) {
			facts = append(facts, g.Table.Name(n.To[0])+": "+fact)
		}
	}
	for name, p := range g.state().Players {
		if !p.Alive {
			facts = append(facts, name+" dies")
		} else if p.Side != before.Players[name].Side {
			facts = append(facts, name+" turns")
		}
	}
	if facts == nil {
		return "nothing"
	}
	return inOrder(facts)
}

func inOrder(facts []string) string {
	for i := range facts {
		facts[i] = strings.Join(strings.Fields(facts[i]), " ")
	}
	return strings.Join(slices.Sorted(slices.Values(facts)), "; ")
}

var manualReach = regexp.MustCompile(`^reaches (\w+), and is yours to rule on`)

// factsIn returns what a private notice tells its reader, apart from its wording.
func factsIn(t *testing.T, content engine.Content) (facts []string) {
	if !slices.Contains(strings.Fields("result vouched gifted neighbor-joined account"), strings.TrimPrefix(content.Template(), "mafia/")) {
		return nil
	}
	var fields [1]struct {
		Name, Result string
		Blocked, You bool
		Seen         []string
		Steps        []struct{ Lines []struct{ What string } }
	}
	if err := json.Unmarshal([]byte(asJSON(t, content)), &fields); err != nil {
		t.Fatal(err)
	}
	switch c, template := fields[0], content.Template(); {
	case template == "mafia/account":
		for _, step := range c.Steps {
			for _, line := range step.Lines {
				if match := manualReach.FindStringSubmatch(line.What); match != nil {
					facts = append(facts, "manual on "+match[1])
				}
			}
		}
		return facts
	case template == "mafia/vouched":
		return []string{"vouch from " + c.Name}
	case template == "mafia/gifted":
		return []string{"gift"}
	case c.You:
		return []string{"joins"}
	case template != "mafia/result":
		return nil
	case c.Blocked:
		return []string{"no result"}
	default:
		return []string{cmp.Or(c.Result, "sees "+cmp.Or(strings.Join(c.Seen, " "), "nobody"))}
	}
}

// Each case is also played with its orders reversed.
func TestNights(t *testing.T) {
	files, _ := filepath.Glob("testdata/nights/*.txt")
	if len(files) == 0 {
		t.Fatal("there are no case files")
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			t.Parallel()
			for _, s := range readScenarios(t, file) {
				t.Run(s.title, func(t *testing.T) {
					s.play(t)
					if slices.Reverse(s.orders); len(s.orders) > 1 && !t.Failed() {
						s.play(t)
					}
				})
			}
		})
	}
}

func TestEveryPairOnOneTarget(t *testing.T) {
	lines := readLines(t, "testdata/one-target.txt")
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
