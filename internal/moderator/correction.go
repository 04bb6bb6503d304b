package moderator

import (
	"fmt"
	"slices"
	"strings"

	"umpire/internal/delivery"
	"umpire/internal/journal"
	"umpire/internal/spelling"
)

// This file says who is told what after an undo.

// rewound reports whether what has happened since may now have gone another way, as in a real-time game.
func (u *undoing) rewound() bool {
	return u.g.Rules.RealTime && slices.ContainsFunc(u.later, func(step journal.Step) bool { return len(step.Events) > 0 })
}

func (u *undoing) listDropped() (report string) {
	dropped := u.dropped()
	for _, p := range u.g.Roster.Players() {
		if orders := dropped[p.Seat]; len(orders) > 0 {
			report += fmt.Sprintf(" Lost with it, from %s: %s.", p.Name, strings.Join(orders, ", "))
		}
	}
	return u.g.sight.Secret(report, "")
}

// correction names the step to players. A ruling's words may be a secret.
func (u *undoing) correction() correction {
	if u.Who == "" {
		return correction{What: u.Title, Sealed: true}
	}
	return correction{What: "the last ruling", Sealed: u.turned}
}

// correctPlayers stops what no longer holds and has not been sent, and sends a
// correction to all whom the step concerns. It returns, for the host, who had been told.
func (u *undoing) correctPlayers() (report string) {
	g, dropped := u.g, u.dropped()
	effects := g.out.TakeBack(delivery.Undo{Delivery: u.Delivery, All: u.turned || u.rewound(), Replayed: u.replayed})
	var told, stopped []string
	for _, p := range g.Roster.Players() {
		effect := effects[p.Seat]
		if effect.Told {
			told = append(told, p.Name)
		} else if effect.Stopped {
			stopped = append(stopped, p.Name)
		}
		if effect != (delivery.Effect{}) || u.turned || u.rewound() && !g.IsOut(p) || len(dropped[p.Seat]) > 0 {
			content := u.correction()
			content.Dropped = dropped[p.Seat]
			g.out.Correct(p, content, (u.turned || u.rewound()) && !effect.Told && len(content.Dropped) == 0)
		}
	}
	if len(told) > 0 {
		report += " Already told of it, and now sent a correction: " + spelling.List(told, "and") + "."
	}
	if len(stopped) > 0 {
		report += " Stopped before it was sent: the message to " + spelling.List(stopped, "and") + "."
	}
	return g.sight.Secret(report, " Those whom it concerns get a correction.")
}

// correctThread posts a correction if the step was public. It returns, for the
// host, which posts are void.
func (u *undoing) correctThread() (report string) {
	g := u.g
	last := g.Delivery.Posts()
	if next := slices.IndexFunc(u.later, func(step journal.Step) bool { return step.Delivery != u.Delivery }); next >= 0 {
		last = u.later[next].Posts
	}
	for _, post := range g.tx.PostsAfter(g.Key, u.Posts) {
		if post.N <= last && post.Created.Equal(u.At) {
			report += fmt.Sprintf(" Post %d, “%s”, is void.", post.N, post.Title)
			g.tx.MarkPost(g.Key, post.N, true)
			g.tx.VoidPost(g.Key, post.N)
		}
	}
	if u.turned || u.rewound() || report != "" {
		g.post(u.correction())
	}
	if u.rewound() {
		g.post(g.Match.Game.Standing(g.Match.Table))
	}
	return report
}
