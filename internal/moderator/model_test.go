package moderator

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	yamlv3 "gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/games"
	"umpire/internal/mailaddr"
	"umpire/internal/roster"
	"umpire/internal/store"
)

// The model test does whatever players, a host and a laptop can, in any order, and
// checks after each step what promises_test.go says. For a longer search:
//
//	go test ./internal/moderator -run Model -rapid.checks 500 -rapid.seed 7
func TestModel(t *testing.T) {
	for name, value := range map[string]string{"rapid.checks": "8", "rapid.steps": "40", "rapid.seed": "1", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			_ = f.Value.Set(value) // the values are constants
		}
	}
	council, _ := games.Named("council")
	for _, rules := range append(games.Full(), council) {
		for _, deadlines := range []string{"auto", "confirm"} {
			t.Run(rules.Name+"/"+deadlines, func(t *testing.T) {
				t.Parallel()
				rapid.Check(t, func(rt *rapid.T) {
					m := newModel(trial{t, rt}, rules, deadlines)
					rt.Repeat(m.actions())
					m.finish()
				})
			})
		}
	}
}

// A trial lets the club's checks fail one of rapid's runs rather than the whole test.
type trial struct {
	testing.TB
	rapid *rapid.T
}

func (t trial) Fatal(args ...any)                 { t.rapid.Fatal(args...) }
func (t trial) Fatalf(format string, args ...any) { t.rapid.Fatalf(format, args...) }
func (t trial) Errorf(format string, args ...any) { t.rapid.Fatalf(format, args...) }
func (t trial) Logf(format string, args ...any)   { t.rapid.Logf(format, args...) }
func (t trial) Cleanup(f func())                  { t.rapid.Cleanup(f) }

// A model is a game on disk, with what it has promised its people so far.
type model struct {
	*club
	promises
	rules     engine.Rules
	deadlines string
	dir       string
	bots      []engine.Bot
	// named counts the names and words that have been made up.
	named int
	// backup is the latest one's path, and backedUp the promises as of then.
	backup   string
	backedUp promises
}

func newModel(t trial, rules engine.Rules, deadlines string) *model {
	m := &model{rules: rules, deadlines: deadlines, dir: t.TempDir()}
	m.club = newClub(t, m.yaml(t))
	m.options.Rules = []engine.Rules{undrawn(rules)}
	m.open()
	t.Cleanup(func() { _ = m.store.Close() })
	for seat := range rules.Sample.Players {
		m.bots = append(m.bots, rules.NewBot(engine.Player(seat), 1))
	}
	m.host("start")
	return m
}

func (m *model) yaml(t testing.TB) string {
	var options map[string]any
	if err := yamlv3.Unmarshal([]byte(m.rules.Sample.Options), &options); err != nil {
		t.Fatal(err)
	}
	inline, _ := json.Marshal(options)
	return addressOnly + "games:\n" + gameYAML("g", m.rules.Name, m.rules.Sample.Players, true, fmt.Sprintf("deadlines: %s\noptions: %s", m.deadlines, inline))
}

func (m *model) config() *config.Config {
	cfg := m.parse(m.yaml(m.t))
	cfg.Games[0].Rules = m.options.Rules[0]
	return cfg
}

// A mapGame is all that Conquest can do, but for drawing its map.
type mapGame interface {
	engine.Game
	engine.Adviser
	engine.Archiver
	engine.Expecter
	engine.Keeper
	engine.Watcher
}

type withoutMap struct{ mapGame }

func (g withoutMap) MarshalJSON() ([]byte, error)     { return json.Marshal(g.mapGame) }
func (g *withoutMap) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, g.mapGame) }

// undrawn leaves out the map, which would take nine tenths of the test's time.
func undrawn(rules engine.Rules) engine.Rules {
	load := rules.Load
	rules.Load = func(settings engine.Settings) (engine.Game, error) {
		game, err := load(settings)
		if _, draws := game.(engine.Illustrator); draws {
			game = &withoutMap{game.(mapGame)}
		}
		return game, err
	}
	return rules
}

func (m *model) open() {
	s, err := store.Open(m.t.Context(), m.dir)
	m.must(err)
	m.must(s.SkipSyncing(m.t.Context()))
	m.Moderator = New(m.config(), s, m.options)
	m.must(m.Sync(m.t.Context()))
}

// actions lists the likelier ones twice.
func (m *model) actions() map[string]func(*rapid.T) {
	command := func(texts ...string) func(*rapid.T) {
		return func(t *rapid.T) { m.command(rapid.SampledFrom(texts).Draw(t, "command")) }
	}
	return map[string]func(*rapid.T){
		"":          func(*rapid.T) { m.now = m.now.Add(time.Minute); m.check() },
		"order":     m.order,
		"all order": m.allOrder,
		"team talk": m.teamTalk,
		"wait":      m.letTimePass,
		"advance":   command("advance"),
		"catch up":  command("advance through now", "advance"),
		"undo":      command("undo", "undo anyway"),
		"go back":   command("undo anyway"),
		"pause":     command("pause", "resume"),
		"extend":    command("extend 1h", "extend 2d"),
		"table":     m.changeTable,
		"laptop":    m.useLaptop,
	}
}

func (m *model) command(text string) Report {
	report := m.submit(Submission{As: "host", Text: text})
	m.t.Logf("%s: %s", text, report.Text)
	m.heard(text, string(report.Text))
	return report
}

func (m *model) somebody(t *rapid.T) roster.Person {
	return m.load().Roster.Player(engine.Player(rapid.IntRange(0, len(m.bots)-1).Draw(t, "seat")))
}

func (m *model) move(p roster.Person) string {
	brief, err := m.View.Brief(m.t.Context(), m.game, p.Seat)
	if m.must(err); brief == nil {
		return ""
	}
	return m.bots[p.Seat].Move(brief)
}

// order sends one player's move by mail or through the host, at once or long after it was written.
func (m *model) order(t *rapid.T) {
	p := m.somebody(t)
	written := m.now.Add(-rapid.SampledFrom([]time.Duration{0, 0, 30 * time.Second, time.Hour, 30 * time.Hour}).Draw(t, "age"))
	switch text := m.move(p); {
	case text == "":
	case rapid.Bool().Draw(t, "by mail"):
		m.takeAt(written, m.compose(p.Address, mailaddr.WithTag(umpireAddress, p.Key), text))
	default:
		m.submit(Submission{As: p.Name, Text: text, Written: written})
	}
}

func (m *model) allOrder(t *rapid.T) {
	final := rapid.Bool().Draw(t, "final")
	for _, p := range m.load().Roster.Players() {
		text := m.move(p)
		if !final {
			text = strings.ReplaceAll(text, "final", "")
		}
		if strings.TrimSpace(text) != "" {
			m.submit(Submission{As: p.Name, Text: text})
		}
	}
}

func (m *model) teamTalk(*rapid.T) {
	g := m.load()
	for _, p := range g.Roster.Players() {
		if team := teamOf(g, p.Seat); len(team) > 0 && g.Playing() {
			m.named++
			talk := secret{word: fmt.Sprintf("psst%dx", m.named), by: p.Seat, audience: append(team, p.Seat)}
			m.submit(Submission{As: p.Name, Text: "tell team: " + talk.word})
			talk.step = m.load().Steps
			m.secrets = append(m.secrets, talk)
			return
		}
	}
}

func (m *model) letTimePass(t *rapid.T) {
	m.wait(rapid.SampledFrom([]time.Duration{0, time.Hour, 30 * time.Hour}).Draw(t, "time"))
}

func (m *model) changeTable(t *rapid.T) {
	p := m.somebody(t)
	m.named++
	name := fmt.Sprint("Sub", m.named)
	m.command(rapid.SampledFrom([]string{fmt.Sprintf("replace %s with %s %s", p.Name, name, addressOf(name)), "remove " + p.Name}).Draw(t, "change"))
}

func (m *model) useLaptop(t *rapid.T) {
	ctx := m.t.Context()
	switch rapid.SampledFrom([]string{"send", "edit the config", "edit the config", "restart", "back up", "restore"}).Draw(t, "use") {
	case "send":
		m.send()
	case "edit the config":
		m.deadlines = map[string]string{"auto": "confirm", "confirm": "auto"}[m.deadlines]
		m.Configure(m.config())
		m.must(m.Sync(ctx))
	case "restart":
		m.must(m.store.Close())
		m.open()
	case "back up":
		m.backup, m.backedUp = filepath.Join(m.t.TempDir(), "backup.db"), m.clone()
		m.must(m.store.Backup(ctx, m.backup))
	case "restore":
		if m.backup != "" {
			m.must(m.store.Close())
			_, err := store.Restore(ctx, m.backup, m.dir, m.now)
			m.must(err)
			m.open()
			m.promises = m.backedUp.clone()
		}
	}
}

// send lets all that waits go out. Who has heard a secret may then hear it again.
func (m *model) send() {
	g := m.load()
	m.must(m.store.Update(m.t.Context(), func(tx *store.Tx) error {
		for _, letter := range tx.WaitingFor(store.MailSink) {
			letter.State, letter.Sent = store.Sent, m.now
			tx.UpdateLetter(letter)
			for i, s := range m.secrets {
				if strings.Contains(string(letter.Body), s.word) {
					m.secrets[i].heardBy = append(slices.Clip(s.heardBy), g.Roster.Get(roster.ID(letter.Person)).Seat)
				}
			}
		}
		return nil
	}))
}

// finish plays the game to its end, as a host would who has only "resume" and "advance".
func (m *model) finish() {
	for phases := 0; !m.load().Over(); phases++ {
		if phases > 100 {
			m.t.Fatal("the game does not end")
		}
		m.now = m.now.Add(2 * day)
		m.command(cmp.Or(m.wayOn(), "advance through now"))
		m.wait(0)
	}
	m.check()
}
