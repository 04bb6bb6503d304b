package moderator

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/referee"
	"umpire/parser"
	"umpire/parser/orders"
)

// In a real-time game that the host feeds by hand, orders wait in a queue. When
// the host says that all is in up to some time, they are played in the order in
// which they were written, with the timers in between, as if it had been live.

type queued struct {
	By      engine.Player `json:"by"`
	Text    string        `json:"text"`
	Written time.Time     `json:"written"`
	Relayed bool          `json:"relayed,omitempty"`
	Post    *engine.Post  `json:"post,omitempty"`
}

// maxQueued bounds one player's messages in the queue.
const maxQueued = 300

func (v *visit) mustQueue(st orders.Statement) bool {
	timely := []string{referee.VerbFinal, referee.VerbUnfinal, referee.VerbCancel, referee.VerbAway, referee.VerbBack}
	return slices.Contains(timely, st.Order.Verb) || v.match.IsGameVerb(st.Order.Verb) && !v.match.IsRuling(st)
}

func (v *visit) enqueue(st orders.Statement) (string, error) {
	waiting := 0
	for _, entry := range v.Queue {
		if entry.By == v.from.seat {
			waiting++
		}
	}
	if waiting >= maxQueued {
		return "", engine.Refuse("%d of your messages wait for the host. Send this again once they have been applied.", waiting)
	}
	if played := v.match.Table.Now; v.written.Before(played.Truncate(timeShown)) {
		v.note("The game has already been played through %s. This was written before then, but can only take effect after it.", v.spell(played))
	}
	plain := st.Plain()
	v.toQueue = append(v.toQueue, plain)
	return plain, nil
}

// queueProposals takes a yes. What it confirms waits in the place of its first writing.
func (v *visit) queueProposals() error {
	settled, err := v.match.Visit(v.circumstances()).Answer(true)
	for _, p := range settled {
		plain := p.Statement().Line
		v.addToQueue(queued{By: p.By, Text: plain, Written: p.Written, Relayed: p.Relayed || v.relayed})
		v.receipt.Accepted, v.receipt.Queued = append(v.receipt.Accepted, plain), true
	}
	return err
}

func (g *game) addToQueue(entry queued) {
	if !entry.Relayed && !slices.ContainsFunc(g.Queue, func(other queued) bool { return !other.Relayed }) {
		g.whisperToHosts(remark{"Mailed orders are waiting. When the thread and your PMs are in too, send “advance through now”."})
	}
	g.Queue = append(g.Queue, entry)
	slices.SortStableFunc(g.Queue, func(a, b queued) int { return a.Written.Compare(b.Written) })
}

func (v *visit) advanceThrough(text string) error {
	if !v.rules.RealTime {
		return engine.Refuse("Only a real-time game advances through a time. Send “advance” to resolve %s.", v.phaseTitle())
	}
	// By mail, "now" is when the host said it.
	through := earliest(v.written, v.clock())
	if !strings.EqualFold(text, "now") {
		var err error
		if through, err = parser.ParseTime(text, v.zoneOf(v.from), through); err != nil {
			return refusal(err)
		}
	}
	if through.After(v.clock()) {
		return engine.Refuse("%s is still to come. Send “advance through now”.", v.spell(through))
	}
	waiting := len(v.Queue)
	for _, r := range v.playEntries(through) {
		for _, refused := range r.Refused {
			v.note("Not accepted from %s, %s: “%s”. %s", r.Name, v.spell(r.Written), refused.Line, refused.Why)
		}
	}
	v.reach(through)
	v.remark(fmt.Sprintf("The game is played through %s. Messages applied: %d. Still waiting: %d.", v.spell(through), waiting-len(v.Queue), len(v.Queue)))
	return nil
}

// reach brings the game to a time up to which its queue has been played.
func (g *game) reach(through time.Time) {
	g.playTimers(through)
	g.match.At(through, through)
	g.LastNews = zeroTime // the host is here to paste it
}

func (g *game) playQueue(through time.Time) {
	for _, r := range g.playEntries(through) {
		g.tellHosts(r)
	}
}

// playEntries plays the queue up to a time. It returns the receipts that refuse
// something which a host entered, and which they may see.
func (g *game) playEntries(through time.Time) (refusals []receipt) {
	for len(g.Queue) > 0 && !g.Queue[0].Written.After(through) && g.err == nil {
		entry := g.Queue[0]
		g.Queue = g.Queue[1:]
		g.playTimers(entry.Written.Add(-time.Second))
		g.match.At(entry.Written, entry.Written)
		v := g.enter(message{
			from: g.Players[entry.By], text: entry.Text, written: entry.Written, via: "queue",
			relayed: entry.Relayed, post: entry.Post, fromQueue: true,
		})
		// What was accepted has had its receipt, and will have its result.
		if len(v.receipt.Refused) > 0 || len(g.match.Advice(entry.By)) > 0 && entry.Post == nil {
			v.answer()
		}
		if r := g.forHost(v); len(r.Refused) > 0 && entry.Relayed {
			refusals = append(refusals, r)
		}
		g.keepPostsInOrder()
		if g.match.AllFinal() {
			g.runOut(*g.match.Table.Timer(engine.Deadline), g.match.Table.Now)
		}
	}
	return refusals
}

func (g *game) playTimers(through time.Time) {
	for timer, ok := g.match.Next(); ok && !timer.At.After(through) && g.err == nil; timer, ok = g.match.Next() {
		g.runOut(timer, timer.At)
		g.keepPostsInOrder()
	}
}
