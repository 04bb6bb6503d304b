package mafia_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"umpire/engine"
	"umpire/engine/mafia"
	"umpire/internal/gametest"
	"umpire/internal/referee"
	"umpire/templates"
)

const plainFive = " townie townie townie townie goon"

func TestModifiers(t *testing.T) {
	g := start(t, everything, "novice tired fickle jack"+plainFive)
	g.quietDay()
	g.Refuses("Alice", "investigate Bob", "only from night 2")
	g.Say("Bob", "protect Erin")
	g.Say("Carol", "protect Erin")
	g.Say("Dave", "block Erin")
	g.Advance()
	g.quietDay()
	g.Say("Alice", "investigate Bob")
	g.Refuses("Bob", "protect Frank", "two nights running")
	g.Refuses("Carol", "protect Erin", "two nights running")
	g.Say("Carol", "protect Frank")
	g.Refuses("Dave", "block Frank", "only once")
	g.Say("Dave", "jail Frank")
	g.Advance()
	g.quietDay()
	g.Say("Bob", "protect Frank")
	g.Say("Carol", "protect Erin")
}

func TestNightZeroIsEvenAndBeforeAnyFirstNight(t *testing.T) {
	g := start(t, everything+"opens_with: night", "evencop oddcop novice"+plainFive)
	equal(t, "phase", g.Table.Phase.Title, "Night 0")
	g.Say("Alice", "night 0: investigate Heidi")
	g.Refuses("Bob", "investigate Heidi", "odd nights")
	g.Refuses("Carol", "investigate Heidi", "from night 2")
	g.Say("Heidi", "kill Dave")
	g.Advance()
	equal(t, "phase", g.Table.Phase.Title, "Day 1")
	equal(t, "results", fmt.Sprint(g.state().Results), "[{0 Alice Heidi enemy}]")
	gametest.Includes(t, g.standing(), "Dave went out on night 0, and was townie (ally)")
}

func TestNewResultsAreInTheStateAndFailuresLookAlike(t *testing.T) {
	g := start(t, everything, "rolecop detector doctor"+plainFive)
	g.quietDay()
	g.Say("Alice", "rolecop Carol")
	g.Say("Bob", "detect Dave")
	g.Advance()
	equal(t, "results", fmt.Sprint(g.state().Results), "[{1 Alice Carol doctor} {1 Bob Dave none}]")

	told := map[string]bool{}
	for role, order := range map[string]string{"blocker": "block Alice", "rolestopper": "rolestop Carol", "driver": "redirect Alice to Dave"} {
		g := start(t, everything, "cop "+role+" townie ascetic"+plainFive)
		g.quietDay()
		g.Say("Alice", "investigate Carol")
		g.Say("Bob", order)
		g.Advance()
		told[g.Read("Alice")+g.Brief("Alice")] = true
		equal(t, "results", len(g.state().Results), 0)
	}
	equal(t, "ways of failing", len(told), 1)
}

func TestABackupStepsInTheNightAfter(t *testing.T) {
	g := start(t, everything, "deputy cop"+plainFive)
	g.quietDay()
	g.Refuses("Alice", "investigate Grace", "cannot investigate")
	g.Say("Grace", "kill Bob")
	g.Advance()
	gametest.Includes(t, g.Read("Alice"), "You now have the abilities of the cop")
	g.quietDay()
	g.Say("Alice", "investigate Grace")
}

func TestAVestIsUsedOnlyWhenNothingElseSaves(t *testing.T) {
	g := start(t, everything, "vested doctor"+plainFive)
	for night, want := range []string{"", "", "Alice"} {
		g.quietDay()
		if g.Say("Grace", "kill Alice"); night == 0 {
			g.Say("Bob", "protect Alice")
		}
		g.Advance()
		g.wantOut(want)
	}
}

func TestLoversAndAnInnocent(t *testing.T) {
	g := start(t, everything, "lover lover child"+plainFive)
	gametest.Includes(t, g.Read(gametest.Public), "Carol is an ally")
	gametest.Includes(t, g.Brief("Alice"), "Your lover is Bob")
	g.Say("Dave", "vote Bob")
	g.Say("host", "adjust Alice alive no")
	g.wantOut("Alice Bob")
	g.Stands("Dave")
	gametest.Includes(t, g.standing(), "With 6 alive")
}

func TestRivalTeams(t *testing.T) {
	g := start(t, "setup: fire-and-ice", "fire_goon fire_goon ice_goon townie townie")
	equal(t, "team talk", g.heard("Alice", "tell team: hello"), "Bob")
	gametest.Excludes(t, g.Brief("Carol"), "Alice", "Bob")
	g.voteOut("Dave")
	equal(t, "over with half the table but a rival left", g.Table.Over, false)
	g.Refuses("Alice", "kill Bob", "own side")
	g.Say("Alice", "kill Carol")
	g.Advance()
	gametest.Includes(t, g.Read(gametest.Public), "Carol is eliminated by the Fire Mafia", "Victory for the Fire Mafia")
	g.wantWinners("Alice Bob")
}

func TestVengeful(t *testing.T) {
	begin := func() table { return start(t, "setup: vengeful", "townie townie townie goon godfather") }
	g := begin()
	g.voteOut("Alice")
	g.wantOut("")
	g.Refuses("Bob", "avenge Dave", "on being voted out")
	g.Say("Alice", "avenge Erin")
	g.Advance()
	g.wantOut("Alice Erin") // a godfather who is shot takes nobody along
	g.voteOut("Bob")        // and on day 2 there is no shot
	g.wantWinners("Dave Erin")

	g = begin()
	g.voteOut("Erin")
	equal(t, "a pause that tells nothing", g.Table.Phase.Title, "Twilight 1")
	gametest.Excludes(t, g.standing(), "Godfather")
	g.Advance()
	g.wantWinners("Alice Bob Carol")
}

func TestEliminatingByMajorityOnly(t *testing.T) {
	g := start(t, classic+"eliminate: majority\nnights: false", classicFive)
	g.all("Alice Carol", "vote Bob")
	g.Advance()
	g.wantOut("")
	equal(t, "phase", g.Table.Phase.Title, "Day 2")
	gametest.Includes(t, g.Read(gametest.Public), "No player had a majority")
	g.all("Alice Carol Dave", "vote Erin")
	g.Advance()
	g.wantOut("Erin")
}

func TestWhatIsRevealed(t *testing.T) {
	for reveal, want := range map[string][2]string{"role": {"cop", "cop (ally)"}, "side": {"ally", "Side: ally"}, "none": {"", "Alice is eliminated.\n"}} {
		g := start(t, classic+"death_scenes: {cop: A badge lay there.}\nreveal: "+reveal, "cop"+plainFive)
		g.Read(gametest.Public)
		g.voteOut("Alice")
		public := g.Read(gametest.Public) + g.standing()
		equal(t, "revealed as", g.state().Players["Alice"].RevealedAs, want[0])
		gametest.Includes(t, public, want[1])
		equal(t, "the role shows", strings.Contains(public, "cop") || strings.Contains(public, "A badge"), reveal == "role")
		equal(t, "the side shows", strings.Contains(public, "ally"), reveal != "none")
	}
}

func TestOneActionANight(t *testing.T) {
	g := start(t, everything+"kill_carrier: true\nactions_per_night: 1", "hooker"+plainFive)
	g.quietDay()
	g.Refuses("Alice", "kill Bob by Carol", "not a living member")
	g.Say("Alice", "block Carol")
	g.Refuses("Alice", "kill Bob", "cancel block")
	g.Say("Alice", "kill Bob by Frank")
	gametest.Includes(t, g.Read("Frank"), "to be made by Frank")
	g.Say("Alice", "cancel block\nkill Bob by me")
	g.Stands("Alice", "kill Bob")
}

func TestNamedChannels(t *testing.T) {
	g := start(t, everything+"dead_chat: true", "neighbor mole neighborizer"+plainFive)
	equal(t, "neighbors", g.heard("Alice", "tell neighbours: hello"), "Bob")
	equal(t, "the one channel", g.heard("Alice", "tell team: hello"), "Bob")
	equal(t, "an enemy's team", g.heard("Bob", "tell team: hello"), "Heidi")
	gametest.Excludes(t, g.Brief("Alice"), "enemy", "mole")
	g.Refuses("Dave", "tell neighbors: hello", "no such channel")
	g.Refuses("Dave", "tell dead: hello", "no such channel")
	g.voteOut("Dave")
	g.Say("Carol", "neighborize Alice")
	g.Say("Heidi", "kill Erin")
	g.Advance()
	g.Refuses("Alice", "tell neighbors: hello", "“tell neighbors 1:” or “tell neighbors 2:”")
	g.Refuses("Alice", "tell team: hello", "more than one")
	equal(t, "the second", g.heard("Alice", "tell neighbors 2: hello"), "Carol")
	equal(t, "the dead", g.heard("Dave", "tell dead: hello"), "Erin")
	g.Refuses("Dave", "tell Alice: hello", "out of the game")
}

func TestGrantingAndSpendingUses(t *testing.T) {
	g := start(t, classic, "vigilante"+plainFive)
	g.quietDay()
	g.Say("Alice", "shoot Bob")
	g.Say("host", "adjust Alice uses shoot -1")
	g.Stands("Alice")
	g.Say("host", "adjust Alice uses shoot 2\nadjust Bob uses investigate +1")
	gametest.Includes(t, g.Brief("Alice"), "You have 2 left")
	g.Say("Bob", "investigate Frank")
	g.Advance()
	gametest.Includes(t, g.Read("Bob"), "Frank reads as an enemy")
	g.quietDay()
	g.Refuses("Bob", "investigate Alice", "only once")
}

func TestSilenceIsTimedByDayAndNotWhileAway(t *testing.T) {
	g := start(t, classic+"prod_after: 36h", classicFive)
	g.Away(g.Player("Carol"), g.Table.Now.Add(48*time.Hour))
	g.Wait(12 * time.Hour)
	g.Say("Alice", "abstain")
	g.Wait(48*time.Hour - time.Second) // the night's 24 hours do not count
	gametest.Excludes(t, g.Read("Bob"), "prod")
	g.Wait(time.Second)
	gametest.Includes(t, g.Read("Bob"), "This is a prod")
	gametest.Excludes(t, g.Read("Alice")+g.Read("Carol"), "prod")
}

func TestTheHostsWordsStayText(t *testing.T) {
	g := start(t, classic+"opening: \"# Fog\\n\\n[b]{{.Title}}\"\nrole_cards: {cop: You keep *the* peace.}", "cop"+plainFive)
	gametest.Includes(t, g.Read(gametest.Public), "# Fog\n\n[b]{{.Title}}")
	gametest.Includes(t, g.Read("Alice"), "You keep *the* peace.")
	gametest.Excludes(t, start(t, classic, "cop"+plainFive).Read("Alice"), "peace")
}

func TestTheAccountSaysWhy(t *testing.T) {
	g := start(t, everything, "blocker doctor busdriver"+plainFive)
	g.quietDay()
	g.Say("Alice", "block Bob")
	g.Say("Bob", "protect Dave")
	g.Say("Carol", "swap Dave and Erin")
	g.Say("Heidi", "kill Erin")
	g.Advance()
	gametest.Includes(t, g.Read("host"), "“protect Dave”, which is blocked by Alice", "“kill Erin”, which moves to Dave", "which hits Dave", "Dave is now out")
}

func TestSentencesForTheNewAbilities(t *testing.T) {
	for _, c := range [][3]string{
		{"commuter", "I'm leaving town tonight", "commute"},
		{"hider", "I'll hide behind Bob", "hide Bob"},
		{"busdriver", "please switch Bob with Carol tonight", "swap Bob and Carol"},
		{"busdriver", "I am bussing Bob and Carol", "swap Bob and Carol"},
		{"rolecop", "I want to check Bob", "rolecop Bob"},
		{"detector", "motion detect Bob please", "detect Bob"},
		{"framer", "let's set Bob up", "frame Bob"},
		{"friend", "I'll visit Bob", "vouch Bob"},
		{"vendor", "give Bob fruit", "gift Bob"},
		{"neighborizer", "I'd like to invite Bob", "neighborize Bob"},
		{"rolestopper", "I'm rolestopping Bob", "rolestop Bob"},
		{"goon", "kill Bob, Frank does it", "kill Bob by Frank"},
		{"goon", "I want to kill Bob using Frank", "kill Bob by Frank"},
	} {
		g := start(t, everything+"kill_carrier: true", c[0]+plainFive)
		g.quietDay()
		r := g.Send("Alice", c[1])
		equal(t, c[1], strings.Join(append(r.Accepted, r.Proposed...), "; "), c[2])
	}
}

func TestSemiOpenGamesListTheirMixesAndDealEach(t *testing.T) {
	mixes, openings := map[string]bool{}, map[string]bool{}
	for seed := range 24 {
		g := gametest.Start(t, mafia.Rules(), gametest.Config{Players: referee.ExampleNames(7), Options: "setup: c9", Seed: fmt.Sprint(seed)})
		_, mix := dealt(t, 7, "setup: c9", fmt.Sprint(seed))
		mixes[mix], openings[g.Read(gametest.Public)+g.Text(referee.NewHelp(g.Game.Language(), false))] = true, true
	}
	equal(t, "mixes", fmt.Sprint(mixes), "map[cop:1 doctor:1 goon:2 townie:3:true cop:1 goon:2 townie:4:true doctor:1 goon:2 townie:4:true goon:2 townie:5:true]")
	equal(t, "openings", len(openings), 1)
	for opening := range openings {
		gametest.Includes(t, opening, "4 Townie, 1 Cop, 2 Goon", "5 Townie, 2 Goon", "Norinel")
	}
}

func TestNamedSetups(t *testing.T) {
	for name, players := range map[string]int{"newd3": 9, "matrix6": 9, "c9": 7, "mountainous": 13, "nightless": 12, "vengeful": 5, "fire-and-ice": 13, "werewolf": 9} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options := "setup: " + name
			equal(t, "seats", referee.HeadCount(mafia.Rules(), options), players)
			gametest.Suite(t, mafia.Rules(), engine.Sample{Players: players, Options: options})
			setup := mustSetup(t, players, options)
			for seed := range uint64(20) {
				setup.Seed = fmt.Sprint(seed)
				if err := gametest.Bots(t, mafia.Rules(), setup, seed).PlayOut(gametest.Epoch); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func TestParadoxesAreRefusedWithTheirLine(t *testing.T) {
	const roles = "roles:\n  t: {side: ally}\n  g: {side: enemy}\n  "
	for text, want := range map[string]string{
		"a: {side: ally, backup_of: a}":                                                           ":4: a cannot be its own backup",
		"a: {side: ally, backup_of: b}\n  b: {side: ally, backup_of: a}":                          "b is itself a backup",
		"a: {side: ally, backup_of: t}":                                                           "no abilities",
		"a: {side: ally, team: fire}":                                                             "only a role of side enemy has a team",
		"a: {side: ally, abilities: [manual]}":                                                    "needs “text:”",
		"a: {side: ally, abilities: [{does: track, from_night: 3, until_day: 2}]}":                "could never be used",
		"a: {side: ally, abilities: [{does: commute, same_target: false}]}":                       "has no target",
		"a: {side: ally, traits: [lover, linked]}":                                                "both lover and linked",
		"a: {side: ally, traits: [lover]}\nmix: {t: 3, g: 1, a: 1}":                               ":5: this mix cannot be played: lovers come as a pair",
		"a: {side: ally, traits: [neighbor]}\nmix: {t: 3, g: 1, a: 1}":                            "nobody to talk to",
		"a: {side: ally}\nmixes:\n- {t: 4, g: 1}\n- {t: 5, g: 1}":                                 ":7: this mix is for 6 players",
		"a: {side: ally}\nmixes:\n- {t: 4, g: 1}\n- {t: 2, g: 3}":                                 ":7: this mix cannot be played",
		"a: {side: ally}\nmixes: {t: 4, g: 1}":                                                    "needs a list",
		"a: {side: ally}\noptions: {nights: false, opens_with: night}":                            ":5: a game without nights",
		"a: {side: ally, traits: [returns]}\nmix: {t: 3, g: 1, a: 1}\noptions: {dead_chat: true}": "a can return",
		"a: {side: ally, abilities: [avenge]}\nmix: {t: 3, g: 1, a: 1}\noptions: {known: closed}": "set twilight",
	} {
		gametest.Includes(t, problems(5, setupOption(t, roles+text)), want)
	}
}

// A host's template may use only the fields that the built-in one does.
func TestTemplatesKeepTheFieldsThatHostsHaveUsed(t *testing.T) {
	folder := fstest.MapFS{}
	for name, fields := range map[string]string{
		"ability": "Team Does Pierces", "power": "Order Does When Uses Targets", "shown": "Role Code Side", "traits": "Traits ShownAs Wins",
		"brief": "Others Fellows Side Findings Resting", "rules": "RecruitsShownAs DiceTie HasLoner",
	} {
		folder["mafia/"+name+".md"] = &fstest.MapFile{Data: []byte("{{." + strings.ReplaceAll(fields, " ", "}} {{.") + "}}")}
	}
	if _, err := templates.Load(folder); err != nil {
		t.Error(err)
	}
}
