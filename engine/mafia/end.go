package mafia

import (
	"fmt"
	"slices"

	"umpire/engine"
)

// A census counts the living. Loners are third parties who win alone.
type census struct{ all, allies, enemies, loners int }

func (c *census) add(s side, wins goal) {
	c.all++
	switch {
	case s == ally:
		c.allies++
	case s == enemy:
		c.enemies++
	case wins == winsAlone:
		c.loners++
	}
}

// verdict reports whether the game is over, and who has won unless it is a draw.
func (c census) verdict() (victor side, over bool) {
	switch {
	case c.all == 0:
		return "", true
	case c.loners > 0:
		return neutral, c.loners == 1 && c.enemies == 0 && c.all <= 2
	case c.enemies == 0:
		return ally, true
	}
	return enemy, 2*c.enemies >= c.all
}

func (g *game) census() census {
	var c census
	for _, p := range g.living(everyone) {
		c.add(g.Players[p].Side, g.role(p).Wins)
	}
	return c
}

func (g *game) won(p engine.Player) bool {
	switch player := g.Players[p]; {
	case player.Side != neutral:
		return player.Side == g.Victor
	case g.role(p).Wins == winsVotedOut:
		return player.Out && player.Exit.Cause == votedOut
	default:
		return g.Victor == neutral && !player.Out
	}
}

func (g *game) finishIfOver(t *engine.Table) bool {
	victor, over := g.census().verdict()
	if !over {
		return false
	}
	g.Victor = victor
	var winners []engine.Player
	for p := range engine.Player(len(g.Players)) {
		if g.won(p) {
			winners = append(winners, p)
		} else if !g.Players[p].Out {
			g.putOut(t, fall{p, defeated})
		}
	}
	t.Finish(winners...)
	t.Publish(g.finale(t))
	return true
}

// A finale is the last post, with every secret.
type finale struct {
	voice
	// Victor is ally, enemy, neutral, or empty for a draw.
	Victor  string
	Side    string
	Winners []string
	Cast    []castMember
	Diary   []diaryPage
}

func (f finale) Template() string { return f.template("final") }

type castMember struct {
	Name, Role, Side string
	Converted        bool
	Returned         bool
	// Fate and When are empty for those still standing.
	Fate, When string
}

type diaryPage struct {
	Day     bool
	Number  int
	Actions []diaryLine
}

type diaryLine struct {
	By, Order, Does, Named string
	// Landed is set if the action came down on someone else.
	Landed, Other string
	Outcome       string
	Seen          []string
}

func (g *game) finale(t *engine.Table) finale {
	f := finale{voice: g.voice(), Victor: string(g.Victor), Side: g.sideName(g.Victor), Winners: t.Names(t.Winners)}
	for p := range engine.Player(len(g.Players)) {
		player := g.Players[p]
		member := castMember{Name: t.Name(p), Role: g.role(p).Name, Side: string(player.Side), Converted: g.converted(p), Returned: player.Returned}
		if player.Out {
			member.Fate, member.When = string(player.Exit.Cause), fmt.Sprintf("%s %d", player.Exit.When.Name, player.Exit.When.Number)
		}
		f.Cast = append(f.Cast, member)
	}
	for number := 1; number <= g.Day; number++ {
		for _, phase := range []string{day, night} {
			page := g.diaryPage(t, engine.When{Name: phase, Number: number})
			if len(page.Actions) > 0 || phase == night && number < g.Day {
				f.Diary = append(f.Diary, page)
			}
		}
	}
	return f
}

func (g *game) diaryPage(t *engine.Table, when engine.When) diaryPage {
	page := diaryPage{Day: when.Name == day, Number: when.Number}
	for _, a := range g.History {
		if a.When != when {
			continue
		}
		line := diaryLine{By: t.Name(a.By), Order: a.Order, Does: string(a.Does), Named: t.Name(a.Named), Outcome: string(a.Outcome), Seen: t.Names(a.Seen)}
		if a.Target != a.Named {
			line.Landed = t.Name(a.Target)
		}
		if a.Does == redirect {
			line.Other = t.Name(a.Other)
		}
		page.Actions = append(page.Actions, line)
	}
	return page
}

func (g *game) sideName(s side) string {
	switch s {
	case ally:
		return g.settings.Setup.Sides.Ally.Name
	case enemy:
		return g.settings.Setup.Sides.Enemy.Name
	}
	return ""
}

// Measure implements [engine.Measurer].
func (g *game) Measure(t *engine.Table, _ []engine.Bot) []engine.Measure {
	var rows []engine.Measure
	share := func(row string, won bool) {
		m := engine.Measure{Table: "Win rate", Row: row, Percent: true}
		if won {
			m.Value = 1
		}
		rows = append(rows, m)
	}
	share(g.sideName(ally), g.Victor == ally)
	share(g.sideName(enemy), g.Victor == enemy)
	for _, r := range g.settings.Setup.Roles {
		if r.Side == neutral && slices.Contains(g.settings.Mix, r.Code) {
			share(r.Name, slices.ContainsFunc(t.Winners, func(p engine.Player) bool { return g.Players[p].Role == r.Code }))
		}
	}
	share("Draw", g.Victor == "")
	return append(rows, engine.Measure{Table: "Length", Row: "Game days", Value: float64(g.Day)})
}
