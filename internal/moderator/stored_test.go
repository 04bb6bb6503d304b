package moderator

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	yamlv3 "gopkg.in/yaml.v3"

	"umpire/engine"
	"umpire/internal/games"
	"umpire/internal/gametest"
	"umpire/internal/store"
)

var keepStore = flag.String("keep-store", "", "write a store of games in mid-round to this new folder under testdata/stores")

// A keptGame is what a stored game looked like to the version that stored it.
type keptGame struct {
	Phase    string              `json:"phase"`
	Deadline *time.Time          `json:"deadline"`
	State    json.RawMessage     `json:"state"`
	Orders   map[string][]string `json:"orders"`
	Posts    int                 `json:"posts"`
	Letters  int                 `json:"letters"`
	// Held is the code of a mail of Alice's that waits to be confirmed.
	Held string `json:"held"`
}

const keptAt = 3 * time.Hour

func (c *club) kept() keptGame {
	status := c.status()
	return keptGame{status.PhaseTitle, status.Deadline, status.State, status.Orders, len(c.posts()), len(c.letters("")), status.Held[0].Code}
}

// Every store under testdata/stores must open whole, and its games play on, in
// every later version. They are never regenerated: a new format adds a folder.
func TestStoredGamesPlayOn(t *testing.T) {
	if *keepStore != "" {
		writeStore(t, filepath.Join("testdata", "stores", *keepStore))
	}
	folders, _ := filepath.Glob(filepath.Join("testdata", "stores", "*"))
	if len(folders) == 0 {
		t.Fatal("there are no stores to open")
	}
	for _, folder := range folders {
		c, want := openStore(t, folder)
		for c.game = range want {
			c.isAsKept(want[c.game])
			c.take(c.reply("Alice", "confirm "+want[c.game].Held), store.Applied)
			c.host("undo anyway")
		}
		for c.game = range want {
			c.playOn()
		}
	}
}

func openStore(t *testing.T, folder string) (c *club, want map[string]keptGame) {
	yaml, err := os.ReadFile(filepath.Join(folder, "games.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	c, dir := newClub(t, string(yaml)), t.TempDir()
	c.now = gametest.Epoch.Add(keptAt)
	_, err = store.Restore(t.Context(), filepath.Join(folder, "store.db"), dir, c.now)
	c.must(err)
	s, err := store.Open(t.Context(), dir)
	c.must(err)
	c.Moderator = New(c.Config(), s, c.options)
	t.Cleanup(func() { _ = c.store.Close() })
	c.must(c.store.SkipSyncing(t.Context()))
	data, err := os.ReadFile(filepath.Join(folder, "want.json"))
	c.must(err)
	c.must(json.Unmarshal(data, &want))
	return c, want
}

func (c *club) isAsKept(want keptGame) {
	decoded := cmp.Transformer("JSON", func(data json.RawMessage) (value any) { c.must(json.Unmarshal(data, &value)); return value })
	if diff := cmp.Diff(want, c.kept(), decoded); diff != "" || len(want.Orders) == 0 {
		c.t.Fatalf("%s is not as it was stored:\n%s", c.game, diff)
	}
}

func (c *club) playOn() {
	for phases := 0; !c.status().Over; phases++ {
		if phases > 100 {
			c.t.Fatalf("%s does not end", c.game)
		}
		c.now = c.now.Add(day)
		c.submit(Submission{As: "host", Text: "advance"})
		c.wait(0)
	}
}

func writeStore(t *testing.T, folder string) {
	yaml := addressOnly + "games:\n"
	for _, rules := range games.Full() {
		var options map[string]any
		if err := yamlv3.Unmarshal([]byte(rules.Sample.Options), &options); err != nil {
			t.Fatal(err)
		}
		inline, _ := json.Marshal(options)
		yaml += gameYAML(rules.Name, rules.Name, rules.Sample.Players, true, "reminders: []\noptions: "+string(inline))
	}
	c, want := newClub(t, yaml), map[string]keptGame{}
	for _, rules := range games.Full() {
		c.game, c.now = rules.Name, gametest.Epoch
		c.host("start")
		var bots []engine.Bot
		for seat := range rules.Sample.Players {
			bots = append(bots, rules.NewBot(engine.Player(seat), 1))
		}
		for phase := range 3 {
			// In the last phase, half of the table has yet to move.
			for seat, bot := range bots[:len(bots)/(1+phase/2)] {
				brief, err := c.View.Brief(t.Context(), c.game, engine.Player(seat))
				if c.must(err); brief != nil {
					c.submit(Submission{As: c.status().Seats[seat].Name, Text: strings.ReplaceAll(bot.Move(brief), "final", "")})
				}
			}
			if c.now = c.now.Add(time.Hour); phase < 2 {
				c.host("advance")
			}
		}
		c.take(c.compose(alice, umpireAddress, "timezone Europe/Oslo", "Subject: ["+c.game+"]"), store.Held)
		want[c.game] = c.kept()
	}
	data, err := json.MarshalIndent(want, "", " ")
	c.must(errors.Join(err, os.MkdirAll(filepath.Dir(folder), 0o755), os.Mkdir(folder, 0o755)))
	c.must(errors.Join(c.store.Backup(t.Context(), filepath.Join(folder, "store.db")),
		os.WriteFile(filepath.Join(folder, "games.yaml"), []byte(yaml), 0o644), os.WriteFile(filepath.Join(folder, "want.json"), data, 0o644)))
}
