//go:build linux

package e2e

import (
	"fmt"
	"testing"
	"time"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/connector/mail"
	"umpire/internal/games"
	"umpire/internal/mailtest"
	"umpire/internal/moderator"
	"umpire/internal/referee"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/internal/view"
	"umpire/mailer"
)

// opening is far ahead, as in a rehearsal: mail that the real servers stamp with
// an earlier time then counts from the moment given by --now.
var opening = time.Date(2100, time.January, 4, 12, 0, 0, 0, time.UTC)

// thinkingTime outlasts the first retry of a letter, and earns nobody more time.
const thinkingTime = 7 * time.Minute

// A table is a kind of game for bots to play.
type table struct {
	rules   string
	players int
	options string
}

// A script is a game that bots have played without faults, and what came of it.
type script struct {
	table
	seed  uint64
	steps []step
	want  outcome
}

// A step is a moment of the game, with the orders that are sent in it.
type step struct {
	at     time.Time
	orders []order
}

type order struct {
	number, seat int
	text         string
}

func (o order) from() string { return mailtest.Address(userAt(o.seat)) }

func (o order) mail(to string) []byte {
	return fmt.Appendf(nil, "From: %s\r\nTo: %s\r\nSubject: My move\r\nDate: %s\r\nMessage-ID: <order-%d@%s>\r\n"+
		"Content-Type: text/plain; charset=utf-8\r\n\r\n%s\r\n", o.from(), to, opening.Format(time.RFC1123Z), o.number, mailtest.Domain, o.text)
}

func (s *script) names() []string { return referee.ExampleNames(s.players) }

func (s *script) gameSection() string {
	return gameSection(s.rules, s.names(), "start: "+opening.Format(time.RFC3339), fmt.Sprint("seed: faults-", s.seed), "reminders: [1h]", "options: "+s.options)
}

// A rehearsal is bots playing against a moderator in memory.
type rehearsal struct {
	t *testing.T
	*moderator.Moderator
	store *store.Store
	now   time.Time
	bots  []engine.Bot
	// answered is the last letter that each bot has answered.
	answered []int64
	sent     int
}

// writeScript plays a game to its end, or for so many steps.
func writeScript(t *testing.T, table table, seed uint64, mostSteps int) *script {
	s := &script{table: table, seed: seed, steps: []step{{at: opening}}}
	// With an inbox, which is never opened, only a tick resolves anything.
	inbox := mailer.Server{Host: "127.0.0.1", Port: 1, Security: mailer.None}
	cfg, err := config.Load(newSite(t, addressSection+serverLine("imap", inbox)+s.gameSection()).configPath(), games.All())
	must(t, err)
	r := &rehearsal{t: t, now: opening, answered: make([]int64, table.players)}
	r.store, err = store.InMemory(t.Context())
	must(t, err)
	defer r.store.Close()
	r.Moderator = moderator.New(cfg, r.store, moderator.Options{Rules: games.All(), Now: func() time.Time { return r.now }})
	rules, _ := games.Named(table.rules)
	for seat := range table.players {
		r.bots = append(r.bots, rules.NewBot(engine.Player(seat), seed))
	}
	must(t, r.Sync(t.Context()))
	for r.tick(); !r.status().Over && len(s.steps) < mostSteps; r.tick() {
		s.steps = append(s.steps, r.step())
	}
	s.want = readOutcome(t, r.Moderator, r.store)
	// These must not rest on what any moderator made of them.
	s.want.orders = nil
	for _, step := range s.steps {
		for _, o := range step.orders {
			s.want.orders = append(s.want.orders, orderLine(s.names()[o.seat], o.text))
		}
	}
	return s
}

func (r *rehearsal) status() view.Status {
	status, err := r.View.Status(r.t.Context(), gameID, false)
	must(r.t, err)
	return status
}

func (r *rehearsal) nextWake() time.Time {
	next, err := r.NextWake(r.t.Context())
	must(r.t, err)
	return next
}

func isDue(wake, now time.Time) bool { return !wake.IsZero() && !wake.After(now) }

func (r *rehearsal) tick() {
	await(r.t, "the game to come to rest", func() bool {
		must(r.t, r.Tick(r.t.Context(), schedule.Through{connector.ByMail: r.now}))
		return !isDue(r.nextWake(), r.now)
	})
}

// step lets the bots answer their mail, or else goes on to the next timer. It ends
// as soon as something falls due, so that it cannot matter how many of its orders
// a daemon takes at once.
func (r *rehearsal) step() step {
	wake := r.nextWake()
	if wake.IsZero() {
		r.t.Fatal("the game is not over, and waits for nothing")
	}
	r.now = r.now.Add(thinkingTime)
	s := step{at: r.now}
	for seat := 0; seat < len(r.bots) && !isDue(r.nextWake(), r.now); seat++ {
		if o, ok := r.answer(seat); ok {
			s.orders = append(s.orders, o)
		}
	}
	if len(s.orders) == 0 {
		r.now, s.at = wake, wake
	}
	return s
}

func (r *rehearsal) answer(seat int) (o order, ok bool) {
	var latest store.Letter
	for _, letter := range readLetters(r.t, r.store) {
		if letter.ToName == referee.ExampleNames(seat + 1)[seat] {
			latest = letter
		}
	}
	brief, err := r.View.Brief(r.t.Context(), gameID, engine.Player(seat))
	if must(r.t, err); brief == nil || latest.ID == r.answered[seat] {
		return o, false
	}
	r.answered[seat] = latest.ID
	r.sent++
	if o = (order{r.sent, seat, r.bots[seat].Move(brief)}); o.text == "" {
		return o, false
	}
	_, err = r.Take(r.t.Context(), mail.Reader{}.Read(r.t.Context(), mailer.Arrival{Raw: o.mail(latest.ReplyTo), Arrived: time.Now()}), nil)
	must(r.t, err)
	return o, true
}
