package mafia_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"umpire/engine"
	"umpire/engine/mafia"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

// By the rules a player may know their own role, orders and results; who is in
// their channel and, for an enemy, the team's choices; open ballots; and what is
// announced: who is out and as what, that someone was recruited, who returns, and
// the end. These tests play two games that differ in anything else, and compare
// all that Alice sees until one of those things differs.

// A world is a game with Alice looking on.
type world struct {
	table
	seen []string
}

// rulesReveal is what Alice may know of the hidden state, read from the host's
// view and not from any notice.
func (w *world) rulesReveal() string {
	s := w.state()
	me := s.Players["Alice"]
	known := fmt.Sprint(w.Table.Over, me)
	if w.Table.Over {
		return known + fmt.Sprint(s)
	}
	enemies := 0
	for _, name := range slices.Sorted(maps.Keys(s.Players)) {
		p := s.Players[name]
		known += fmt.Sprint(name, p.Alive, p.RevealedAs, p.Role == "PAR" && me.Role == "PAR")
		if !p.Alive || me.Side == "enemy" {
			known += p.Side
		}
		if p.Side == "enemy" {
			enemies++
		}
	}
	for _, r := range s.Results {
		if r.Player == "Alice" {
			known += fmt.Sprint(r)
		}
	}
	return known + fmt.Sprint(enemies)
}

func (w *world) note(values ...any) { w.seen = append(w.seen, asJSON(w.t, values...)) }

// look notes Alice's mail, the posts, her views, and whether she would be reminded.
func (w *world) look() {
	for _, n := range w.Take().Notices {
		if n.Public || slices.Contains(n.To, 0) {
			w.note(n.Content.Template(), n.Content, n.Public, n.Pace)
		}
	}
	game, t := w.Match.Game, w.Table
	w.note(game.Brief(t, 0), game.Standing(t), game.Summary(t), t.Phase, t.Ends(), w.Standing(0), w.Advice(0), slices.Contains(w.Owing(), 0))
	if !t.Phase.Secret {
		w.note(w.Owing())
	}
}

// probe notes the answers to every order that Alice could try, on a copy of the game.
func (w *world) probe(setup referee.Setup) {
	saved, err := w.Save()
	if err != nil {
		w.t.Fatal(err)
	}
	trial, err := referee.Restore(w.Rules, setup, saved)
	if err != nil {
		w.t.Fatal(err)
	}
	for _, seat := range trial.Table.Seats {
		text := strings.ReplaceAll("vote X\nkill X\nshoot X\ninvestigate X\nprotect X\nscan X\ninhibit X\nrecruit X\nnight 9: protect X\n"+
			"if X is enemy or X was revealed as SUR then vote X\nabstain\ntell X: hello\n\ntell team: hello", "X", seat.Name)
		w.note(trial.Play(referee.Message{By: 0, Written: trial.Table.Now}, text))
		for _, line := range []string{"X is enemy", "X is ally", "X is alive", "X was revealed as SUR", "X has 1 vote"} {
			statements, _ := trial.Grammar().Read("if " + strings.ReplaceAll(line, "X", seat.Name) + " then unvote")
			holds, err := trial.Game.Holds(trial.Table, 0, statements[0].Plan.If[0][0].Order)
			w.note(holds, fmt.Sprint(err))
		}
	}
}

var leakRoles = strings.Fields("CIT CIT CIT LOY DEF TRO SUR PAR PAR INH SCA IND")

// twinDeals returns two deals that are the same as far as Alice knows.
func twinDeals(luck *rand.Rand) (deals [2][]string) {
	deals[0] = slices.Clone(leakRoles)
	luck.Shuffle(len(leakRoles), func(i, j int) { deals[0][i], deals[0][j] = deals[0][j], deals[0][i] })
	isEnemy := func(role string) bool { return role == "INH" || role == "SCA" || role == "IND" }
	mine := deals[0][0]
	for {
		i, j := 1+luck.IntN(len(leakRoles)-1), 1+luck.IntN(len(leakRoles)-1)
		a, b := deals[0][i], deals[0][j]
		if a == b || isEnemy(mine) && isEnemy(a) != isEnemy(b) || mine == "PAR" && (a == "PAR" || b == "PAR") {
			continue
		}
		deals[1] = slices.Clone(deals[0])
		deals[1][i], deals[1][j] = b, a
		return deals
	}
}

// act has everyone try orders. Those that Alice may know of are the same in both
// worlds, and the rest are drawn afresh for each.
func act(worlds [2]*world, luck *rand.Rand, secretBallots bool) {
	playing := worlds[0].Table.Names(worlds[0].Table.Playing())
	anyone := func() string { return playing[luck.IntN(len(playing))] }
	suspect, victim := anyone(), anyone()
	for _, name := range playing {
		shared := fmt.Sprintf("vote %s\nkill %s", suspect, victim)
		hidden := func() string {
			return fmt.Sprintf("investigate %s\nscan %[1]s\ninhibit %[1]s\nprotect %[1]s\n", anyone()) +
				[]string{"final", "unfinal", "unfinal", "recruit " + anyone(), "cancel protect"}[luck.IntN(5)]
		}
		if name == "Alice" {
			shared += "\n" + strings.ReplaceAll(hidden(), "recruit", "scan")
		}
		for _, w := range worlds {
			send := func(text string) referee.Receipt {
				return w.Play(referee.Message{By: w.Player(name), Written: w.Table.Now}, text)
			}
			if name == "Alice" {
				w.note(send(shared))
				continue
			}
			if send(hidden()); secretBallots {
				send("vote " + anyone())
				w.look()
			}
			send(shared)
			if me := w.state().Players["Alice"]; me.Side == "ally" && me.Role != "PAR" {
				send("tell team: " + anyone())
			}
		}
	}
}

// findLeak plays one pair. It returns the first difference in what Alice sees,
// and how many phases were compared.
func findLeak(t *testing.T, rules engine.Rules, seed uint64) (leak string, phases int) {
	luck, secretBallots := rand.New(rand.NewPCG(seed, 0)), seed%3 == 0
	var worlds [2]*world
	var setups [2]referee.Setup
	for i, deal := range twinDeals(luck) {
		options := fmt.Sprintf("ballots: %s\nsurvivor_side: unchanged\nassign:\n", map[bool]string{true: "secret", false: "open"}[secretBallots])
		names := referee.ExampleNames(len(deal))
		for p, role := range deal {
			options += fmt.Sprintf("  %s: %s\n", names[p], role)
		}
		setups[i] = mustSetup(t, len(deal), options)
		worlds[i] = &world{table: table{gametest.Start(t, rules, gametest.Config{Players: names, Options: options}), t}}
		worlds[i].note(worlds[i].Read("Alice"), worlds[i].Read(gametest.Public))
	}
	for ; !worlds[0].Table.Over && worlds[0].rulesReveal() == worlds[1].rulesReveal(); phases++ {
		act(worlds, luck, secretBallots)
		for i, w := range worlds {
			w.look()
			w.probe(setups[i])
		}
		if a, b := worlds[0].seen, worlds[1].seen; !slices.Equal(a, b) {
			for len(a) > 1 && len(b) > 1 && a[0] == b[0] {
				a, b = a[1:], b[1:]
			}
			return fmt.Sprintf("%s:\n%s\n%s", worlds[0].Table.Phase.Title, a[0], b[0]), phases
		}
		for _, w := range worlds {
			w.seen = nil
			w.runToNextPhase()
		}
	}
	return "", phases
}

func (w *world) runToNextPhase() {
	ends := w.Table.Ends()
	for timer, ok := w.Next(); ok && !timer.At.After(ends); timer, ok = w.Next() {
		w.At(timer.At, timer.At)
		w.Wake(timer.Name)
	}
}

const leakPairs = 30

func TestNothingLeaks(t *testing.T) {
	t.Parallel()
	compared := 0
	for seed := range uint64(leakPairs) {
		leak, phases := findLeak(t, mafia.Rules(), seed)
		if compared += phases; leak != "" {
			t.Fatalf("seed %d, %s", seed, leak)
		}
	}
	if compared < 2*leakPairs {
		t.Errorf("only %d phases were compared, which proves too little", compared)
	}
}

// A leakyGame is the real game with a fault planted in it.
type leakyGame struct {
	engine.Game
	engine.TalkRules `json:"-"`
	fault            string
}

func (g *leakyGame) Check(t *engine.Table, m engine.Move) error {
	if _, err := g.Team(t, max(0, m.Player("player"))); g.fault == "a refusal shows who has a team" && m.Verb == "protect" && err == nil {
		return engine.Refuse("Not that one.")
	}
	return g.Game.Check(t, m)
}

func (g *leakyGame) Apply(t *engine.Table, m engine.Move) {
	if g.Game.Apply(t, m); g.fault == "a scan's target gets mail" && m.Verb == "scan" {
		t.Tell(g.Summary(t), m.Player("player"))
	}
}

func TestAPlantedLeakIsCaught(t *testing.T) {
	for fault, want := range map[string]bool{"": false, "a refusal shows who has a team": true, "a scan's target gets mail": true} {
		rules := mafia.Rules()
		rules.Load = func(s engine.Settings) (engine.Game, error) {
			g, err := mafia.Rules().Load(s)
			return &leakyGame{g, g.(engine.TalkRules), fault}, err
		}
		caught := false
		for seed := uint64(0); seed < leakPairs && !caught && (want || seed < 3); seed++ {
			leak, _ := findLeak(t, rules, seed)
			caught = leak != ""
		}
		equal(t, "caught: "+fault, caught, want)
	}
}

func TestTheMorningDoesNotTellAFailedKillFromNone(t *testing.T) {
	morning := func(orders map[string]string) string {
		g := start(t, "", "COM DEF TRO CIT CIT CIT")
		g.quietDay()
		for name, text := range orders {
			g.Say(name, text)
		}
		g.Advance()
		return g.Read(gametest.Public) + g.Read("Dave")
	}
	equal(t, "a failed kill", morning(map[string]string{"Alice": "kill Dave", "Bob": "protect Dave"}), morning(nil))
	equal(t, "who killed whom", morning(map[string]string{"Alice": "kill Dave", "Carol": "shoot Erin"}),
		morning(map[string]string{"Alice": "kill Erin", "Carol": "shoot Dave"}))
}

func TestAnEliminatedSurvivorLooksLikeAnyCitizen(t *testing.T) {
	seen := func(role string) string {
		g := start(t, "", role+" COM CIT CIT CIT CIT")
		g.Read("Alice")
		g.voteOut("Alice")
		answer := g.Send("Alice", "status\nday 2: vote Bob\ntell team: hello")
		return asJSON(t, g.Read(gametest.Public), g.Read("Alice"), answer, answer.Answers, g.Owing(), g.Table.Seats,
			g.Send("Bob", "kill Alice\nnight 2: kill Alice\nday 2: vote Alice"))
	}
	equal(t, "all that is seen", seen("SUR"), seen("CIT"))
}
