package moderator

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/gamestate"
	"umpire/internal/journal"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/schedule"
	"umpire/internal/store"
)

// promises are what the model test holds a game to.
type promises struct {
	// steps is how much of the journal has been looked through for them.
	steps   int
	orders  []acceptedOrder
	moves   []time.Time // of the deadline
	secrets []secret
	// told is what the host has been answered since the last check, and insisted whether they wrote "anyway".
	told     string
	insisted bool
}

// An acceptedOrder is a message whose receipt accepted orders.
type acceptedOrder struct {
	by      engine.Player
	written time.Time
	text    string
}

// A secret is a word of team talk.
type secret struct {
	word              string
	by                engine.Player
	step              int
	audience, heardBy []engine.Player
}

func (p promises) clone() promises {
	p.orders, p.moves, p.secrets = slices.Clone(p.orders), slices.Clone(p.moves), slices.Clone(p.secrets)
	return p
}

func (p *promises) heard(command, answer string) {
	p.told, p.insisted = p.told+answer, p.insisted || strings.HasSuffix(command, "anyway")
}

// load reads the game from the store, and not from the moderator's memory.
func (c *club) load() (g *gamestate.Game) {
	c.must(c.store.View(c.t.Context(), func(tx *store.Tx) (err error) {
		if g, err = c.catalog.Load().Load(tx, c.game); err == nil {
			g.Refresh(c.catalog.Load(), c.now)
		}
		return err
	}))
	return g
}

func teamOf(g *gamestate.Game, seat engine.Player) []engine.Player {
	return slices.DeleteFunc(g.Match.Table.Playing(), func(other engine.Player) bool {
		return g.Match.Table.Seats[seat].Out || !g.Match.WouldHear(seat, "team", other)
	})
}

func (m *model) check() {
	g := m.load()
	var steps []journal.Step
	var letters []store.Letter
	m.must(m.store.View(m.t.Context(), func(tx *store.Tx) (err error) {
		letters = tx.WaitingFor(store.MailSink)
		steps, err = journal.Read(tx, g.Key, 0)
		return errors.Join(err, g.Match.Recall(tx.Archives(g.Key)))
	}))
	m.notePromises(g, steps[m.steps:])
	m.checkOrders(g, steps)
	m.checkReplay(g, journal.Effective(steps))
	m.checkLetters(g, steps, letters)
	if command := m.wayOn(); command != "" {
		if report := m.submit(Submission{As: "host", Text: command, Rehearsal: true}); len(report.Refused) > 0 && !strings.Contains(report.Refused[0].Why, "still open") {
			m.t.Fatalf("the game cannot go on: %+v", report.Refused)
		}
	}
	m.steps, m.told, m.insisted = len(steps), "", false
}

// wayOn returns the command with which a host would go on, or "" if only time can.
func (m *model) wayOn() string {
	switch g := m.load(); {
	case g.Over():
		return ""
	case g.Match.Paused():
		return "resume"
	case !g.Match.Table.Ends().IsZero():
		return "advance"
	case len(g.Match.Table.Timers) == 0:
		m.t.Fatal("the game is not over, and nothing is due")
	}
	return ""
}

func (m *model) notePromises(g *gamestate.Game, steps []journal.Step) {
	for _, step := range steps {
		p, isPlayer := roster.Table(g.Roster.Players()).Called(step.Who)
		if isPlayer && step.Via != "queue" && len(step.Receipt.Accepted) > 0 && !strings.HasPrefix(step.Received, "tell") {
			m.orders = append(m.orders, acceptedOrder{p.Seat, step.Written, step.Received})
		}
		if strings.HasPrefix(step.Title, "extend") {
			m.moves = append(m.moves, step.Events[len(step.Events)-1].Until)
		}
		for i, s := range m.secrets {
			// What was said in a position that is gone is for the team as it is now.
			if step.Undoes > 0 && step.Undoes <= s.step {
				m.secrets[i].audience = append(teamOf(g, s.by), s.by)
			}
		}
	}
}

// checkOrders checks that each accepted order and extension has been played, waits
// to be, was refused by the rules when its turn came, or was dropped with the
// host's knowledge and consent.
func (m *model) checkOrders(g *gamestate.Game, steps []journal.Step) {
	var stored struct{ Queue []schedule.Queued }
	data, _ := json.Marshal(g.Schedule)
	m.must(json.Unmarshal(data, &stored))
	kept := map[string]bool{}
	key := func(by engine.Player, at time.Time) string { return fmt.Sprint(by, at.Unix()) }
	for _, entry := range stored.Queue {
		kept[key(entry.By, entry.Written)], kept[key(engine.Host, entry.Deadline)] = true, true
	}
	for _, step := range journal.Effective(steps) {
		for _, e := range step.Events {
			kept[key(e.By, e.Written)], kept[key(engine.Host, e.Until)] = true, true
		}
	}
	m.orders = slices.DeleteFunc(m.orders, func(o acceptedOrder) bool {
		name := g.Roster.Player(o.by).Name
		switch {
		case kept[key(o.by, o.written)]:
			return false
		case m.insisted && strings.Contains(m.told, "Lost with it, from "+name), wasRefusedInTurn(o, name, steps, m.steps):
			return true
		}
		m.t.Fatalf("%s's %q of %v is lost, and the host was told only: %s", name, o.text, o.written, m.told)
		return false
	})
	m.moves = slices.DeleteFunc(m.moves, func(ends time.Time) bool {
		lost := !kept[key(engine.Host, ends)]
		if lost && !strings.Contains(m.told, "goes with it") && !m.hostIsTold("no longer holds") {
			m.t.Fatalf("the extension to %v is lost, and the host was told only: %s", ends, m.told)
		}
		return lost
	})
}

// wasRefusedInTurn looks at the steps from one on. What was once in time cannot become late.
func wasRefusedInTurn(o acceptedOrder, name string, steps []journal.Step, from int) bool {
	wasPlayed := slices.ContainsFunc(steps[:from], func(step journal.Step) bool {
		return slices.ContainsFunc(step.Events, func(e referee.Event) bool { return e.By == o.by && e.Written.Equal(o.written) })
	})
	return slices.ContainsFunc(steps[from:], func(step journal.Step) bool {
		return step.Via == "queue" && step.Who == name && step.Written.Equal(o.written) && len(step.Receipt.Refused) > 0 &&
			(!wasPlayed || !strings.Contains(step.Receipt.Refused[0].Why, "too late"))
	})
}

func (m *model) hostIsTold(phrase string) bool {
	pending, _ := json.Marshal(m.load().Delivery)
	return strings.Contains(string(pending)+fmt.Sprint(m.letters("host")), phrase)
}

func (m *model) checkReplay(g *gamestate.Game, steps []journal.Step) {
	replayed, err := referee.New(g.Rules, g.Setup)
	m.must(err)
	for _, step := range steps {
		for _, event := range step.Events {
			if err := replayed.Replay(event); err != nil {
				m.t.Fatalf("step %d does not replay: %+v: %v", step.N, event, err)
			}
		}
	}
	if stored, replayed := m.position(g.Match), m.position(replayed); stored != replayed {
		m.t.Fatalf("the stored game is\n%s\nand its replay is\n%s", stored, replayed)
	}
}

func (m *model) position(match *referee.Match) string {
	t := match.Table
	state, err := json.Marshal(match.Game.Secrets(t))
	m.must(err)
	text := fmt.Sprintln(string(state), t.Phase.Title, t.Over, match.Paused(), match.Locked())
	for _, timer := range t.Timers {
		text += fmt.Sprintln(timer.Name, timer.At.Unix())
	}
	for p, seat := range t.Seats {
		text += fmt.Sprintln(seat.Name, seat.Out, match.Standing(engine.Player(p)), match.IsFinal(engine.Player(p)))
	}
	return text
}

// checkLetters checks that nothing waits for someone who has left but their
// farewell, for a player about a step that was undone, or for anyone outside a team.
func (m *model) checkLetters(g *gamestate.Game, steps []journal.Step, waiting []store.Letter) {
	for _, letter := range waiting {
		p, body := g.Roster.Get(roster.ID(letter.Person)), string(letter.Body)
		undone := slices.ContainsFunc(steps, func(step journal.Step) bool {
			return step.Undoes > 0 && steps[step.Undoes-1].Delivery == letter.Delivery
		})
		overheard := slices.ContainsFunc(m.secrets, func(s secret) bool {
			return strings.Contains(body, s.word) && !slices.Contains(s.audience, p.Seat) && !slices.Contains(s.heardBy, p.Seat)
		})
		if p.IsSeated() && (undone || overheard) || p.Seat == engine.Nobody && !strings.Contains(body, "has given your seat") {
			m.t.Fatalf("this waits for %s (undone %t, overheard %t):\n%s", p.Name, undone, overheard, body)
		}
	}
}
