package moderator

import (
	"cmp"
	"log/slog"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"umpire/engine"
	"umpire/internal/connector"
	"umpire/internal/delivery"
	"umpire/internal/gamestate"
	"umpire/internal/journal"
	"umpire/internal/roster"
	"umpire/internal/store"
	"umpire/internal/view"
)

// A game is one game, open for work in a transaction.
type game struct {
	*gamestate.Game
	sight  view.Sight
	tx     *store.Tx
	log    *slog.Logger
	out    *delivery.Outgoing
	alerts alerts

	// dirty is set if more has changed than out knows of.
	dirty bool
	// err is the first failure, which keeps the transaction from being committed.
	err error
	// tried is set once a resolution or a ruling has been, and undone lists what was taken back.
	tried  bool
	undone []undone
	// meant are the proposals that the host has settled beforehand: see [Submission.Meant].
	meant []string
	// owners are [Submission.Owners], and strays all that the host could give an owner.
	owners map[string]string
	strays []Stray
}

func newGame(state *gamestate.Game, tx *store.Tx, log *slog.Logger) *game {
	g := &game{Game: state, sight: view.SightOf(state), tx: tx, log: log}
	g.alerts = alerts{g}
	g.out = state.Delivery.Begin(tx, log, func() delivery.Game {
		d := g.ForDelivery()
		d.HostsSeeSecrets = !g.sight.Blind()
		return d
	})
	return g
}

func (g *game) fail(err error) { g.err = cmp.Or(g.err, err) }

func (g *game) failure() error { return cmp.Or(g.err, g.out.Err()) }

func (g *game) save() error {
	_ = g.takeFault() // it was met in only reading a message, and has nobody to refuse
	if !g.dirty && !g.out.Changed() {
		return g.failure()
	}
	if g.deliver(); g.failure() == nil {
		g.saveAccount()
		g.fail(g.Save(g.tx, timekeeper{g}.wake()))
	}
	g.dirty = false
	g.out.Saved()
	return g.failure()
}

// record journals what has happened to the match since the last step, and hands
// its notices to delivery.
func (g *game) record(step journal.Step) { g.recordWith(step, nil) }

func (g *game) recordWith(step journal.Step, checkpoint []byte) {
	g.Steps++
	g.dirty = true
	step.N, step.At, step.Posts, step.Delivery, step.Undoable = g.Steps, g.Now(), g.Delivery.Posts(), g.Delivery.Next(), checkpoint != nil
	step.Phase, step.Corrections = cmp.Or(step.Phase, g.PhaseTitle()), len(g.Rules.Corrections)
	if g.Match != nil {
		outcome := g.Match.Take()
		step.Events, step.Rolls = outcome.Events, outcome.Rolls
		if outcome.Turned || g.Over() && len(outcome.Events) > 0 {
			step.State = g.encode(g.Match.Game.Secrets(g.Match.Table))
		}
		if outcome.Turned {
			g.out.Turned()
			g.Intake.BeginPhase()
			step.Archived = g.archive()
		}
		for _, notice := range outcome.Notices {
			g.out.Play(notice)
		}
		if outcome.Fault != nil {
			g.announceFault(outcome)
		}
		g.saveAccount()
	}
	g.tx.Append(g.Key, step.N, g.encode(step), checkpoint)
}

// archive moves what the match no longer needs to the store, and reports whether there was any.
func (g *game) archive() bool {
	old := g.Match.Archive()
	if old != nil {
		g.tx.Archive(g.Key, g.Steps, old)
	}
	return old != nil
}

func (g *game) encode(value any) []byte {
	data, err := json.Marshal(value)
	g.fail(err)
	return data
}

// undoable makes a change that a host can take back. It is a step and a delivery
// of its own, so that an undo stops nothing else that was said.
func (g *game) undoable(step journal.Step, change func() error) error {
	g.tried = true
	g.Delivery.HurryNews()
	g.deliver()
	checkpoint, err := g.Match.Save()
	g.fail(err)
	step.Phase = g.PhaseTitle()
	err = g.sight.Refusal(change())
	if err = cmp.Or(g.takeFault(), err); err != nil {
		return err
	}
	g.recordWith(step, checkpoint)
	g.deliver()
	return nil
}

// deliver makes the posts and letters of all that has been said since the last time.
func (g *game) deliver() {
	if g.Over() && !g.Ended {
		g.out.Ending()
		g.tellBalances()
		g.post(diceShown{g.DiceSeed(), engine.Commitment(g.DiceSeed())})
	}
	g.Ended = g.Over()
	if toAll := g.out.Deliver(); len(g.LaterAlerts) > 0 && (toAll || !g.sight.Blind()) {
		for _, text := range g.LaterAlerts {
			g.alerts.raise(text)
		}
		g.LaterAlerts = nil
		g.out.Deliver()
	}
}

// deliverInOrder follows each of many messages or timers that are played at one
// go. It makes the post that is due, since later news would go ahead of it.
func (g *game) deliverInOrder() {
	if g.Rules.RealTime && g.out.HasPost() {
		g.deliver()
	}
}

// publish posts content, and sends it to everyone still playing.
func (g *game) publish(content engine.Content) {
	g.out.Say(engine.Notice{Content: content, Public: true})
}

// postOrPublish only posts at a venue, where all read the thread and writing to each is slow.
func (g *game) postOrPublish(content engine.Content) {
	if g.Config.Place != nil {
		g.post(content)
	} else {
		g.publish(content)
	}
}

// post posts content, and sends it to no player.
func (g *game) post(content engine.Content) {
	g.out.Say(engine.Notice{Content: content, Public: true, Pace: engine.Quiet})
}

// tell sends someone a few sentences, if umpire can reach them by itself.
func (g *game) tell(p roster.Person, text string) {
	if g.ForDelivery().Reaches(p) {
		g.out.Tell(p, delivery.Remark{Text: text})
	}
}

// sinceUndoable returns the last resolution or ruling that stands before a step,
// or the last of all for 0, and the steps after it.
func (g *game) sinceUndoable(before int) []journal.Step {
	steps, err := journal.SinceUndoable(g.tx, g.Key, before)
	g.fail(err)
	return steps
}

// lastUndoable returns the last resolution or ruling that stands and passes a test.
func (g *game) lastUndoable(wanted func(journal.Step) bool) (journal.Step, bool) {
	for steps := g.sinceUndoable(0); len(steps) > 0; steps = g.sinceUndoable(steps[0].N) {
		if wanted(steps[0]) {
			return steps[0], true
		}
	}
	return journal.Step{}, false
}

// withoutKeys takes keys out of text that may be echoed or passed on: this
// game's wherever they stand, and another game's from a key line or an address.
func (g *game) withoutKeys(text string) string {
	lower := strings.ToLower(text)
	keys, _ := g.Roster.Handles()
	keys = slices.DeleteFunc(keys, func(key string) bool { return key == "" || !strings.Contains(lower, key) })
	for _, key := range slices.Concat(connector.KeyLines(text), connector.KeyTags(text)) {
		if len(g.tx.Routes(key)) > 0 {
			keys = append(keys, key)
		}
	}
	for _, key := range keys {
		text = regexp.MustCompile(`(?i)(\bkey[:\s*]+|\+)?`+key).ReplaceAllString(text, "")
	}
	return text
}

func (g *game) unseal() {
	if g.sight.Blind() {
		g.Unsealed = true
		g.publish(sealBroken{})
		g.record(journal.Step{Who: roster.HostName, Title: "breaking the seal"})
	}
}
