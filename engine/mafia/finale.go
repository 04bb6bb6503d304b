package mafia

import (
	"fmt"

	"umpire/engine"
)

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
