package moderator

import (
	"fmt"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/spelling"
	"umpire/internal/store"
)

// This file says who is told what after an undo.

func (g *game) listDropped(u undoing) (report string) {
	for _, p := range g.Players {
		if orders := u.dropped[p.seat]; len(orders) > 0 && !g.blind() {
			report += fmt.Sprintf(" Lost with it, from %s: %s.", p.Name, strings.Join(orders, ", "))
		}
	}
	if u.rewound {
		report += " What happened since was played again without it, and a post gives the standing now."
	}
	return report
}

// An undoing is a step that has been taken back.
type undoing struct {
	Step
	// turned is set if the step ended a phase.
	turned bool
	// rewound is set if later results may have changed.
	rewound bool
	// dropped are the later orders that went with it.
	dropped map[engine.Player][]string
}

// correction names the step to players. A ruling's words may be a secret.
func (u undoing) correction() correction {
	if u.Who == "" {
		return correction{What: u.Title, Sealed: true}
	}
	return correction{What: "the last ruling", Sealed: u.turned}
}

func (u undoing) carriedFor(p *person) []pending {
	if i := slices.IndexFunc(u.Carried, func(c carried) bool { return c.Seat == p.seat }); i >= 0 {
		return u.Carried[i].Pending
	}
	return nil
}

// correctPlayers stops what the step had not yet sent, and sends a correction to
// all whom it concerns. It returns, for the host, who had been told.
func (g *game) correctPlayers(u undoing) (report string) {
	letters := g.withdrawLetters(func(letter store.Letter) bool { return letter.Step == u.Delivery && letter.Seat != int(engine.Host) })
	isVoid := func(item pending) bool { return item.Delivery == u.Delivery }
	g.News = slices.DeleteFunc(g.News, func(item pending) bool { return isVoid(item) || u.turned && item.Delivery > u.Delivery })

	var told, stopped []string
	for _, p := range g.Players {
		p.Pending, p.Undated = slices.DeleteFunc(p.Pending, isVoid), nil
		i := slices.IndexFunc(letters, func(letter store.Letter) bool { return letter.Seat == int(p.seat) })
		// One that had been withdrawn already went into the seat's history.
		withdrawn := i >= 0 && isUnsent(letters[i])
		switch {
		// A letter that was mailed to the hosts may have been pasted since.
		case i >= 0 && (!withdrawn || letters[i].To == "" && g.Mail != nil):
			told = append(told, p.Name)
		case i >= 0:
			stopped = append(stopped, p.Name)
		}
		if withdrawn {
			p.Pending = append(u.carriedFor(p), p.Pending...)
		}
		if i >= 0 || u.turned || u.rewound && !g.isOut(p) || len(u.dropped[p.seat]) > 0 {
			content := u.correction()
			content.Dropped = u.dropped[p.seat]
			g.tell(p, content).brief = true
			p.KnowsOut = g.isOut(p)
		}
	}
	if g.blind() {
		return " Those whom it concerns get a correction."
	}
	if len(told) > 0 {
		report += " Already told of it, and now sent a correction: " + spelling.List(told, "and") + "."
	}
	if len(stopped) > 0 {
		report += " Stopped before it was sent: the message to " + spelling.List(stopped, "and") + "."
	}
	return report
}

// correctThread posts a correction if the step was public. It returns, for the
// host, which posts are void.
func (g *game) correctThread(u undoing, later []Step) (report string) {
	last := g.Posts
	if next := slices.IndexFunc(later, func(step Step) bool { return step.Delivery != u.Delivery }); next >= 0 {
		last = later[next].Posts
	}
	for _, post := range g.tx.Posts(g.id) {
		if post.N > u.Posts && post.N <= last && post.Created.Equal(u.At) {
			report += fmt.Sprintf(" Post %d, “%s”, is void.", post.N, post.Title)
			g.tx.MarkPost(g.id, post.N, true)
		}
	}
	if u.turned || u.rewound || report != "" {
		g.notify(engine.Notice{Content: u.correction(), Public: true, Pace: engine.Quiet})
	}
	if u.rewound {
		g.notify(engine.Notice{Content: g.match.Game.Standing(g.match.Table), Public: true, Pace: engine.Quiet})
	}
	return report
}
