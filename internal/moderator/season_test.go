package moderator

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"strconv"
	"testing"

	"umpire/internal/games"
	"umpire/internal/record"
	"umpire/internal/referee"
)

func seasonOf(t *testing.T, currency string, opening int, games string) *club {
	people := ""
	for _, name := range referee.ExampleNames(8) {
		people += fmt.Sprintf("%s: %d, ", name, opening)
	}
	return newClub(t, addressOnly+"seasons:\n  - {id: s, currency: "+currency+", people: {"+people+"}}\ngames:\n"+games)
}

func (c *club) balances() (standing, now map[string]int64) {
	c.t.Helper()
	s, err := c.View.Season(c.t.Context(), "s")
	c.must(err)
	standing, now = map[string]int64{}, map[string]int64{}
	for _, p := range s.People {
		standing[p.Name], now[p.Name] = p.Standing, p.Balance
	}
	return standing, now
}

func (c *club) has(name string, wantStanding, wantNow int64) {
	c.t.Helper()
	if standing, now := c.balances(); standing[name] != wantStanding || now[name] != wantNow {
		c.t.Errorf("%s stands at %d and has %d, want %d and %d", name, standing[name], now[name], wantStanding, wantNow)
	}
}

func (c *club) finish() {
	for !c.status().Over {
		c.host("advance")
	}
}

func TestRepublicStakesGarnets(t *testing.T) {
	players := must(games.Named("republic")).Sample.Players
	c := seasonOf(t, "garnets", 5, gameYAML("g", "republic", players, true, "season: s\noptions: {garnets: {Alice: 3, Bob: 9}}")+
		gameYAML("side", "sealed", 3, true, "season: s"))
	c.host("start")
	includes(t, c.last("Alice").Text, "5 garnets, with 3 staked")
	c.refuses("Bob", "bid 6", "you own 5")
	c.as("Alice", "bid 2")
	c.game = "side"
	c.host("start")
	c.refuses("Alice", "pay 3 to Carol", "You can pay 2 garnets at most")
	c.as("Alice", "pay 2 garnets to Carol")
	c.game = "g"
	c.host("advance")
	c.has("Alice", 5, 3)
	c.host("replace Alice with Ann ann@example.org")
	c.finish()
	c.has("Alice", 3, 1)
	c.has("Ann", 0, 0)
	r, err := c.View.Record(t.Context(), "g")
	c.must(err)
	_, err = record.Verify(r, must(games.Named("republic")))
	c.must(err)
	c.host("undo")
	c.has("Alice", 5, 3)
}

func must[T any](value T, _ bool) T { return value }

func TestContrabandPaysYenAndAnUndoTakesItBack(t *testing.T) {
	c := seasonOf(t, "yen", 0, gameYAML("g", "contraband", 8, true, "season: s")+gameYAML("next", "sealed", 8, true, "season: s"))
	c.host("start")
	c.finish()
	// Nobody smuggled, so each got their stake back, and paid 50 million for each of the eight rounds missed.
	c.has("Alice", -400_000_000, -400_000_000)
	c.host("adjust Alice season 40m")
	c.refuses("Alice", "pay 41m to Bob", "You have 40,000,000 yen")
	c.as("Alice", "pay 37.5m to Bob")
	c.has("Alice", 2_500_000, 2_500_000)
	r, err := c.View.Record(t.Context(), "g")
	c.must(err)
	_, err = record.Verify(r, must(games.Named("contraband")))
	c.must(err)
	c.host("undo")
	c.host("undo anyway")
	c.has("Alice", 0, 0)
	c.has("Bob", 0, 0)
}

func TestContrabandsPayoutsStaySecretInAnOpenSeason(t *testing.T) {
	c := seasonOf(t, "yen", 0, gameYAML("g", "contraband", 8, true, "season: s\nblind: true")+gameYAML("next", "minority", 8, true, "season: s"))
	c.host("start")
	for over := false; !over; {
		c.has("Alice", 0, 0)
		c.host("advance")
		status, err := c.View.Status(t.Context(), "g", false)
		c.must(err)
		over = status.Over
	}
	c.host("adjust Alice season 987654321")
	for _, c.game = range []string{"g", "next"} {
		if c.game == "next" {
			c.host("start")
		}
		c.as("Bob", "balance")
		includes(t, c.last("Bob").Text, "-400,000,000 yen")
		excludes(t, c.last("Bob").Text, "987,654,321", "After the finished games")
	}
	if s, err := c.View.Season(t.Context(), "s"); err != nil || !s.Private {
		t.Errorf("the host is not told that the season is private: %v", err)
	}
	c.finish()
	r, err := c.View.Record(t.Context(), "next")
	c.must(err)
	published, err := json.Marshal(r)
	c.must(err)
	excludes(t, string(published), "987654321")
	_, err = record.Verify(r, must(games.Named("minority")))
	c.must(err)
}

func TestContrabandLeavesASeasonOfAnotherCurrencyOpen(t *testing.T) {
	c := seasonOf(t, "coins", 7, gameYAML("g", "contraband", 8, true, "season: s"))
	c.host("start")
	c.as("Bob", "balance")
	includes(t, c.last("Bob").Text, "After the finished games")
}

func TestAPaymentReachesAnyoneInTheSeason(t *testing.T) {
	c := seasonOf(t, "coins", 10, gameYAML("g", "lowest-unique", 3, true, "season: s"))
	c.host("start")
	c.as("Alice", "pay 2 to erin")
	c.as("Alice", "I'll pay Bob 1 coin")
	c.refuses("Alice", "pay 1 to Zebedee", "no player called")
	c.host("replace Bob with Dave dave@example.org")
	c.as("Alice", "pay Bob 3")
	c.as("Alice", "pay 4 to Dave")
	c.finish()
	for name, want := range map[string]int64{"Alice": 0, "Bob": 14, "Dave": 14, "Erin": 12} {
		c.has(name, want, want)
	}
	r, err := c.View.Record(t.Context(), "g")
	c.must(err)
	_, err = record.Verify(r, must(games.Named("lowest-unique")))
	c.must(err)
}

func TestStandingsShowNothingOfARunningGame(t *testing.T) {
	c := seasonOf(t, "coins", 1000, gameYAML("g", "minority", 3, true, "season: s\nblind: true"))
	c.host("start")
	c.submit(Submission{As: "Alice", Text: "pay 123 to Bob"})
	c.has("Alice", 1000, 1000)
	c.host("unseal")
	c.has("Alice", 1000, 877)
	c.as("Carol", "balance")
	includes(t, c.last("Carol").Text, "1,000 coins", "Alice")
	excludes(t, c.last("Carol").Text, "877", "1,123")
}

// A model of the ledger, which keeps what each undoable step and all since has moved, must agree with it after every step.
func TestTheLedgerBalances(t *testing.T) {
	ids, names := []string{"a", "b", "c"}, referee.ExampleNames(3)
	type move struct {
		changes          map[string]int64
		undoable, result bool
	}
	for seed := range uint64(4) {
		yaml := ""
		for _, id := range ids {
			yaml += gameYAML(id, "lowest-unique", 3, true, "season: s\nprize: 7\noptions: {rounds: 2}")
		}
		c, chance, moves := seasonOf(t, "coins", 10, yaml), rand.New(rand.NewPCG(seed, 0)), map[string][]move{}
		for _, c.game = range ids {
			c.host("start")
		}
		_, opening := c.balances()
		want := maps.Clone(opening)
		for step := range 60 {
			c.game = ids[chance.IntN(len(ids))]
			from, to, amount := names[step%3], names[(step+1+chance.IntN(2))%3], 1+chance.Int64N(14)
			made := moves[c.game]
			switch chance.IntN(7) {
			case 0:
				c.host(fmt.Sprintf("adjust %s season %+d", to, 2*amount-15))
				made = append(made, move{changes: map[string]int64{to: 2*amount - 15}, undoable: true})
			case 1, 2:
				if c.status().Over {
					continue
				}
				c.as(from, "pick 1")
				c.host("advance")
				prizes := map[string]int64{}
				for _, winner := range c.status().Winners {
					prizes[winner] = 7
				}
				made = append(made, move{prizes, true, true})
			case 3:
				for i := len(made) - 1; i >= 0; i-- {
					if !made[i].undoable {
						continue
					}
					// Payments after a result go with it, and those after a ruling stay.
					if c.host("undo anyway"); made[i].result {
						made = made[:i]
					} else {
						made = append(made[:i], made[i+1:]...)
					}
					break
				}
				c.Rest()
			default:
				order := "pay " + strconv.FormatInt(amount, 10) + " to " + to
				if amount > want[from] {
					c.refuses(from, order, "cannot pay that")
					break
				}
				c.as(from, order)
				made = append(made, move{changes: map[string]int64{from: -amount, to: amount}})
			}
			moves[c.game], want = made, maps.Clone(opening)
			for _, made := range moves {
				for _, m := range made {
					for name, change := range m.changes {
						want[name] += change
					}
				}
			}
			if _, got := c.balances(); !maps.Equal(got, want) {
				t.Fatalf("seed %d, step %d: the balances are %v, want %v", seed, step, got, want)
			}
		}
	}
}
