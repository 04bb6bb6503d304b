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
	// Team is set where the enemies have teams with names.
	Team      string
	Converted bool
	Returned  bool
	// Fate and When are empty for those still standing.
	Fate, When string
}

type diaryPage struct {
	Day     bool
	Number  int
	Actions []diaryLine
}

type diaryLine struct {
	// Named is empty for an order that names nobody.
	By, Order, Does, Named string
	// Landed is set if the action came down on someone else.
	Landed, Other string
	// Joiner stands before Other, and Words are those of a manual ability.
	Joiner, Words string
	Outcome       string
	Seen          []string
}

func (g *game) finale(t *engine.Table) finale {
	f := finale{voice: g.voice(), Victor: string(g.Victor), Side: g.teamName(g.Victor, g.VictorTeam), Winners: t.Names(t.Winners)}
	for p := range engine.Player(len(g.Players)) {
		player := g.Players[p]
		member := castMember{Name: t.Name(p), Role: g.role(p).Name, Side: string(player.Side), Converted: g.converted(p), Returned: player.Returned}
		if player.Side == enemy && player.Team != "" {
			member.Team = g.teamName(enemy, player.Team)
		}
		if player.Out {
			member.Fate, member.When = string(player.Exit.Cause), fmt.Sprintf("%s %d", player.Exit.When.Name, player.Exit.When.Number)
		}
		f.Cast = append(f.Cast, member)
	}
	for number := 0; number <= g.Day; number++ {
		for _, phase := range []string{day, night} {
			page := g.diaryPage(t, engine.When{Name: phase, Number: number})
			if len(page.Actions) > 0 || phase == night && number < g.Day && g.settings.hasNight(number) {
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
		switch rule := a.Does.rule(); {
		case rule.learns:
			line.Outcome = a.result()
		case rule.aim == atNobody:
			line.Named = ""
		case rule.joiner != nil:
			line.Other, line.Joiner = t.Name(a.Other), rule.joiner[0]
		default:
			line.Words = a.Words
		}
		page.Actions = append(page.Actions, line)
	}
	return page
}
