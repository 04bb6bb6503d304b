package script

import (
	"slices"

	"umpire/engine"
	"umpire/engine/script/internal/vm"
	"umpire/internal/referee"
)

// A passage is a script's text, with the players' names in it.
type passage struct {
	Heading string
	Blocks  []vm.Block
}

func (passage) Template() string { return "script/text" }

func newPassage(t *engine.Table, heading string, blocks []vm.Block) passage {
	names := seatNames(t)
	named := func(texts []string) (list []string) {
		for _, text := range texts {
			list = append(list, vm.WithNames(text, names))
		}
		return list
	}
	p := passage{Heading: heading}
	for _, b := range blocks {
		shown := vm.Block{Text: vm.WithNames(b.Text, names), Items: named(b.Items), Header: named(b.Header)}
		for _, row := range b.Rows {
			shown.Rows = append(shown.Rows, named(row))
		}
		p.Blocks = append(p.Blocks, shown)
	}
	return p
}

// notify hands on a script's notices. The heading goes above the first public one, or stands alone.
func notify(t *engine.Table, heading string, notices []vm.Notice) {
	for _, n := range notices {
		if n.To != nil {
			t.Notify(engine.Notice{Content: newPassage(t, "", n.Blocks), To: n.To, Apart: slices.Contains(n.To, engine.Host)})
			continue
		}
		t.Publish(newPassage(t, heading, n.Blocks))
		heading = ""
	}
	if heading != "" && !slices.ContainsFunc(t.Notices, func(n engine.Notice) bool { return n.Public }) {
		t.Publish(passage{Heading: heading})
	}
}

type opening struct {
	Title   string
	Players []string
	Rules   summary
}

type summary struct {
	Text   passage
	Orders []referee.HelpLine
}

type ending struct{ Winners []string }

type ruling struct{ Figure, Value string }

type lapsed struct{ Order, Why string }

type corrected struct{}

func (opening) Template() string   { return "script/opening" }
func (summary) Template() string   { return "script/rules" }
func (ending) Template() string    { return "script/final" }
func (ruling) Template() string    { return "script/ruling" }
func (lapsed) Template() string    { return "script/lapsed" }
func (corrected) Template() string { return "script/corrected" }

func (g *game) summary(t *engine.Table) summary {
	return summary{newPassage(t, "", g.program().Rules), referee.NewHelp(g.Language(), false).Game}
}

func (g *game) Summary(t *engine.Table) engine.Content { return g.summary(t) }

type position struct {
	Text         passage
	Playing, Out []string
	Over         bool
	Winners      []string
}

func (position) Template() string { return "script/standing" }

func (g *game) Standing(t *engine.Table) engine.Content {
	s := position{Text: newPassage(t, "", g.Views.Standing), Playing: t.Names(t.Playing()), Over: t.Over, Winners: t.Names(t.Winners)}
	for _, seat := range t.Seats {
		if seat.Out {
			s.Out = append(s.Out, seat.Name)
		}
	}
	return s
}

type brief struct {
	Text   passage
	Orders []referee.HelpLine
	// Excused is set if the phase asks this player for none of them.
	Excused bool

	// secret and serial are the phase's, and move finds what a bot would send in it.
	secret bool
	serial int
	move   func(dice string) string
}

func (brief) Template() string { return "script/brief" }

func (g *game) Brief(t *engine.Table, p engine.Player) engine.Content {
	var offered engine.Language
	for _, o := range g.program().Offered(t.Phase.Name) {
		offered.Verbs = append(offered.Verbs, verbOf(o))
	}
	return brief{
		Text: newPassage(t, "", g.Views.Briefs[p]), Orders: referee.NewHelp(offered, false).Game, Excused: t.Phase.Excuses(p),
		secret: t.Phase.Secret, serial: t.Phase.Serial, move: g.botMove(t, p),
	}
}

type secrets struct {
	Round   int                       `json:"round"`
	Game    map[string]any            `json:"game"`
	Players map[string]map[string]any `json:"players"`
}

func (g *game) Secrets(t *engine.Table) any {
	names := seatNames(t)
	s := secrets{g.Position.Round, vm.Readable(g.Position.Values, names), map[string]map[string]any{}}
	for p, saved := range g.Position.Players {
		s.Players[names[p]] = vm.Readable(saved, names)
		s.Players[names[p]]["out"] = t.Seats[p].Out
	}
	return s
}
