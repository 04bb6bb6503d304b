package mafia_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"umpire/engine/mafia"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

func dealt(t *testing.T, players int, options, seed string) (state, string) {
	t.Helper()
	g := gametest.Start(t, mafia.Rules(), gametest.Config{Players: referee.ExampleNames(players), Options: options, Seed: seed})
	s, counts := gametest.State[state](g), map[string]int{}
	for _, p := range s.Players {
		counts[p.Role]++
	}
	return s, strings.Trim(fmt.Sprint(counts)[3:], "[]")
}

func TestTheMix(t *testing.T) {
	for _, c := range []struct {
		players       int
		options, want string
	}{
		{20, "", "CIT:9 COM:2 DEF:1 IND:1 INH:1 LOY:1 PAR:2 SCA:1 SUR:1 TRO:1"},
		{5, "roles: {cit: 3, Loyalty Officer: 1, COM: 1}", "CIT:3 COM:1 LOY:1"},
		{5, classic, "cop:1 doctor:1 goon:1 townie:2"},
		{8, classic, "cop:1 doctor:1 goon:1 roleblocker:1 townie:3 vigilante:1"},
		{16, classic, "cop:1 doctor:1 godfather:1 goon:2 roleblocker:1 townie:9 vigilante:1"},
	} {
		_, got := dealt(t, c.players, c.options, "")
		equal(t, c.options, got, c.want)
	}
}

func TestTheDiceDealWhatIsNotAssigned(t *testing.T) {
	bobs := map[string]bool{}
	for seed := range 10 {
		s, mix := dealt(t, 20, "assign: {alice: loy}", fmt.Sprint(seed))
		equal(t, "Alice", s.Players["Alice"].Role, "LOY")
		gametest.Includes(t, mix, "LOY:1 ")
		bobs[s.Players["Bob"].Role] = true
	}
	equal(t, "Bob's role varies", len(bobs) > 1, true)
}

func problems(players int, options string) string {
	_, err := referee.SampleSetup(mafia.Rules(), referee.ExampleNames(players), options, "")
	return fmt.Sprint(err)
}

func TestBadOptions(t *testing.T) {
	for options, want := range map[string]string{
		"":                                    "is for 20 players, and this game has 6",
		"roles: {CIT: 4, COM: 1}":             "adds up to 5 players",
		"roles: {CIT: 6}":                     "no enemy",
		"roles: {COM: 6}":                     "no ally",
		"roles: {CIT: 3, COM: 3}":             "they win at half",
		"roles: {CIT: 4, PAR: 1, COM: 1}":     "2 or none",
		"roles: {CIT: 7, COM: -1}":            "from 0 to",
		"roles: {CIT: 5, KOM: 1}":             "did you mean COM",
		"roles: [CIT]":                        "name: value",
		"setup: clasic":                       "paranoia, classic or a YAML file",
		classic + "assign: {Alise: cop}":      "options:2: Alise is not a player in this game; did you mean Alice?",
		classic + "assign: {Bob: godfather}":  "the mix holds 0",
		classic + "assign: {Bob: }":           "needs a role",
		classic + "abstain_closes: sometimes": "use ballot, daily, elimination or never",
		classic + "day_time: 0s":              "too short",
		classic + "wispers: true":             "whispers",
		"{ballots: secret, votes: thread}":    "cannot be secret",
	} {
		gametest.Includes(t, problems(6, options), want)
	}
	gametest.Includes(t, problems(4, classic), "from 5 to")
}

func setupOption(t *testing.T, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "own.yaml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return "setup: '" + file + "'\n"
}

func TestAllMistakesInASetupAreListed(t *testing.T) {
	mistakes := [][2]string{
		{"narrator: dragon", "use plain or computer"},
		{"roles:"},
		{"  a: {side: town}", "use ally, enemy or neutral"},
		{"  b: {side: ally, abilities: [investigat]}", `did you mean "investigate"`},
		{"  c: {side: ally, abilities: [recruit]}", "only a role of side enemy"},
		{"  d: {side: ally, abilities: [{does: protect, when: day}]}", "only a kill can be used by day"},
		{"  e: {side: ally, abilities: [block, jail]}", "not both"},
		{"  f: {side: ally, abilities: [{does: watch, order: block}]}", "already does block"},
		{"  g: {side: ally, abilities: [{does: kill, order: 'a (b'}]}", "one word"},
		{"  h: {side: ally, abilities: [{does: kill, uses: 0}]}", "from 1 up"},
		{"  i: {side: enemy, abilities: [kill]}", "already has the team's kill"},
		{"  j: {side: neutral}", "use alone or voted_out"},
		{"  k: {side: neutral, wins: alone}", "needs an ability that does kill"},
		{"  l: {side: enemy, traits: [linked]}", "only for roles of side ally"},
		{"  m: {side: ally, shown_as: l}", "its own side"},
		{"  n: {side: ally, abilities: [{does: scan, targets: outsiders}]}", "only enemies know"},
		{"  o: {side: ally, trates: [mason]}", "traits"},
		{"  O: {side: ally}", "two roles"},
		{"mix: {nobody: 3}", "no role"},
	}
	text := ""
	for _, m := range mistakes {
		text += m[0] + "\n"
	}
	report := problems(5, setupOption(t, text))
	for i, m := range mistakes {
		_, line, _ := strings.Cut(report, fmt.Sprintf("own.yaml:%d: ", i+1))
		line, _, _ = strings.Cut(line, "\n")
		gametest.Includes(t, line, m[1])
	}
}

func TestAnAbilityCannotTakeACommonOrdersWord(t *testing.T) {
	for _, verb := range referee.CommonVerbs() {
		word := strings.Fields(verb.Name)[0]
		option := setupOption(t, "roles: {a: {side: ally, abilities: [{does: scan, order: "+word+"}]}}")
		gametest.Includes(t, problems(5, option), "already means something")
	}
}

// These words were free in the first release, so a running game may use them.
func TestAnAbilityKeepsAWordThatACommonOrderCameToUse(t *testing.T) {
	for _, word := range []string{"yes", "alias"} {
		option := setupOption(t, "roles: {a: {side: ally}, e: {side: enemy}, k: {side: ally, abilities: [{does: kill, order: "+word+"}]}}")
		g := start(t, option, "k e e a a a a")
		g.quietDay()
		g.Say("Alice", word+" Bob")
		g.Stands("Alice", word+" Bob")
		command, err := g.Grammar().Read("alias Bob as Bobcat")
		equal(t, "the host's command is read", err == nil && command[0].Order.Verb == referee.VerbAlias, true)
		g.Advance()
		g.wantOut("Bob")
	}
}

// The manual's example is the test's set-up, so that the two cannot drift apart.
func TestTheManualsSetupPlaysToTheEnd(t *testing.T) {
	page, err := os.ReadFile("../../docs/games/mafia-setups.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(page), "```yaml")
	example, _, _ = strings.Cut(example, "```")
	sample := mafia.Rules().Sample
	sample.Players, sample.Options = 13, setupOption(t, example)
	gametest.Suite(t, mafia.Rules(), sample)
}
