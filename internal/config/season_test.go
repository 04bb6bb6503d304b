package config_test

import (
	"fmt"
	"strings"
	"testing"

	"umpire/internal/config"
	"umpire/internal/games"
)

func TestSeasons(t *testing.T) {
	const file = `seasons:
  - {id: spring, currency: yen, people: PEOPLE}
games:
  - {id: g, rules: sealed, season: Spring, prize: 3, players: [alice, Bob]}
`
	const usual = `{Alice: "1,000", Bob: -2}`
	for _, c := range []struct{ people, old, changed, want string }{
		{usual, "", "", "[{Alice 1000} {Bob -2}]"},
		{"[{name: Alice, balance: 7}, Bob]", "", "", "[{Alice 7} {Bob 0}]"},
		{"{Alice: lots, Bob: 1}", "", "", "wants a whole number"},
		{"{Alice: 1, ALICE: 2, Bob: 1}", "", "", "ALICE is in the season twice"},
		{usual, "Bob]", "Bobb]", "games.yaml:4: Bobb is not in the season spring; did you mean Bob?"},
		{usual, "Spring", "autumn", `there is no season "autumn"; use spring`},
		{usual, "season: Spring, ", "", "a prize is paid in a season's currency"},
		{usual, "yen", "gold coins", "must be one word"},
	} {
		text := strings.Replace(strings.Replace(file, c.old, c.changed, 1), "PEOPLE", c.people, 1)
		cfg, err := config.Parse("games.yaml", []byte(text), games.All())
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(cfg.Games[0].Season.People)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s gives %s, want %s", text, got, c.want)
		}
	}
}
