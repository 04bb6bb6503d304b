package web

import (
	"os"
	"path/filepath"
	"testing"

	"umpire/engine/script"
)

func TestASeasonOfThreeGames(t *testing.T) {
	r, path := firstRun(t)
	r.get("/setup/game").press("Create the game", "rules", "sealed", "title", "Before the season", "forum", "smf", "players", "Alice\nBob")
	own, _ := script.Model(script.Starter)
	for name, text := range map[string]string{
		path: "seasons:\n  - {id: spring, currency: garnets, people: {Alice: 1, Bob: 1, Carol: 1}}\ngames: []\n", filepath.Join(filepath.Dir(path), "Mine.star"): own,
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	r.get("/setup/game").says("Share or Grab, from Mine.star")
	enter := func(game, as, text string) {
		t.Helper()
		review := r.post("/games/"+game+"/enter", "as", as, "text", text)
		review.press(review.Find("button.primary").Text())
	}
	for _, week := range []struct {
		id, rules, rounds string
		orders            [][2]string
	}{
		{"one", "minority", "", [][2]string{{"Alice", "vote yes"}, {"Bob", "vote no"}, {"Carol", "vote no"}, {host, "advance"}}},
		{"two", "Mine.star", "1", [][2]string{{"Alice", "pay 4 to Carol"}, {"Bob", "take 3"}, {host, "advance"}}},
		{"three", "sealed", "", [][2]string{{host, "finish with Bob, Carol"}}},
	} {
		r.get("/setup/game").press("Create the game", "rules", week.rules, "title", week.id, "forum", "smf", "players", "Alice\nBob\nCarol",
			"season", "spring", "prize", "5", week.rules+".rounds", week.rounds).press("Start the game…").press("Start the game")
		for _, order := range week.orders {
			enter(week.id, order[0], order[1])
		}
	}
	review := r.get("/seasons/spring").press("Adjust…", "subject", "Alice", "detail", "season +100")
	review.press(review.Find("button.primary").Text())

	r.get("/").says("The season spring")
	page := r.get("/seasons/spring").says("Alice to Carol · payment")
	if got, want := page.Find("tbody").Text(), "Alice1102"+"Bob111"+"Carol110"; got != want {
		t.Errorf("the names, opening balances and standings are %q, want %q", got, want)
	}
}
