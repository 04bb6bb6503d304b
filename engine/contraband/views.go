package contraband

import (
	"time"

	"umpire/engine"
)

type summary struct {
	EarlySmuggling, Smuggling, Inspection time.Duration
	CardTrading                           bool
}

func (summary) Template() string { return "contraband/rules" }

func (g *game) summary() summary {
	o := g.options
	return summary{time.Duration(o.EarlySmugglingTime), time.Duration(o.SmugglingTime), time.Duration(o.InspectionTime), o.CardTrading}
}

func (g *game) Summary(*engine.Table) engine.Content { return g.summary() }

type standing struct {
	Teams []roster
	Round int
	Pairs pairs
}

func (standing) Template() string { return "contraband/standing" }

func (g *game) Standing(t *engine.Table) engine.Content {
	switch {
	case t.Over:
		return g.finalCount(t)
	case g.Round == 0:
		return standing{Teams: g.rosters(t)}
	}
	return standing{Teams: g.rosters(t), Round: g.Round, Pairs: g.pairs(t, g.Round)}
}

type secrets struct {
	Round   int                      `json:"round"`
	Players map[string]playerSecrets `json:"players"`
	Notices []noticeSecrets          `json:"notices"`
}

type playerSecrets struct {
	Swiss    yen    `json:"swiss"`
	Vault    yen    `json:"vault"`
	Card     string `json:"card_holder"`
	Missed   int    `json:"missed"`
	Treasons int    `json:"treasons"`
	Payout   *yen   `json:"payout,omitempty"`
	Advances *bool  `json:"advances,omitempty"`
}

type noticeSecrets struct {
	To       string   `json:"to"`
	Smuggler string   `json:"smuggler"`
	Amount   yen      `json:"amount"`
	From     []string `json:"from"`
}

func (g *game) Secrets(t *engine.Table) any {
	s := secrets{Round: g.Round, Players: map[string]playerSecrets{}, Notices: []noticeSecrets{}}
	for p, a := range g.Accounts {
		player := playerSecrets{Swiss: a.Swiss, Vault: a.Vault, Card: t.Name(a.CardHolder), Missed: a.Missed, Treasons: a.Treasons}
		if t.Over {
			pay := g.Payouts[p]
			player.Payout, player.Advances = &pay.Total, &pay.Advances
		}
		s.Players[t.Name(engine.Player(p))] = player
	}
	for _, n := range g.Notices {
		s.Notices = append(s.Notices, noticeSecrets{t.Name(n.To), t.Name(n.Smuggler), n.Amount, t.Names(n.From)})
	}
	return s
}
