package mafia

import (
	"math/rand/v2"
	"slices"
	"strings"

	"umpire/engine"
)

// A bot acts on its own results, spares those it trusts and tends to follow the
// crowd. It neither talks nor lies. Now and then it sleeps through a phase, so
// that a demo shows reminders and missing votes too.
type bot struct {
	luck     *rand.Rand
	answered engine.When
}

func newBot(seat engine.Player, seed uint64) engine.Bot {
	return &bot{luck: rand.New(rand.NewPCG(seed, uint64(seat)+1))}
}

func (b *bot) oneIn(n int) bool { return b.luck.IntN(n) == 0 }

func (b *bot) pick(names []string) string { return names[b.luck.IntN(len(names))] }

func (b *bot) Move(content engine.Content) string {
	view := content.(brief)
	now := engine.When{Name: view.Phase, Number: view.Number}
	if view.Out || b.answered == now {
		return ""
	}
	if b.answered = now; b.oneIn(25) {
		return ""
	}
	var lines []string
	for _, pw := range view.Powers {
		if view.Phase == night && view.ActionsPerNight > 0 && (len(lines) == view.ActionsPerNight || pw.Team && len(view.TeamChoices) > 0) {
			continue
		}
		if line := b.use(view, pw); line != "" {
			lines = append(lines, line)
		}
	}
	// The vote comes last: it may end the day, and what followed would be late.
	if view.Phase == day && !view.ThreadOnly {
		lines = append(lines, b.vote(view))
	}
	if view.Phase != day && len(lines) == 0 {
		return "final"
	}
	return strings.Join(lines, "\n")
}

func (b *bot) vote(view brief) string {
	suspects, sure := view.suspects(view.Others)
	if crowd := among(view.Leaders, suspects); len(crowd) > 0 && !b.oneIn(3) {
		suspects = crowd
	}
	if !sure && view.AbstainOpen && b.oneIn(8) {
		return "abstain"
	}
	return "vote " + b.pick(suspects)
}

func (b *bot) use(view brief, pw power) string {
	targets, sure := view.suspects(pw.Among)
	switch does := effect(pw.Does); {
	case len(targets) == 0, does == kill && pw.Uses > 0 && !sure && !b.oneIn(6):
		return ""
	case pw.Team && len(view.TeamChoices) > 0 && slices.Contains(targets, view.TeamChoices[0].Target) && !b.oneIn(4):
		targets = []string{view.TeamChoices[0].Target}
	case does.rule().aim == atNobody:
		return pw.Order
	case does.rule().aim == atTwo:
		return b.pickTwo(pw)
	case does == redirect:
		return pw.Order + " " + b.pick(targets) + " to " + b.pick(view.Others)
	case does == protect, does == guard, does == watch, does == hide, does == rolestop:
		targets = pw.Among
	case does == inhibit:
		targets = orElse(among(pw.Among, view.Comrades), pw.Among)
	case does == investigate, does == scan, does == rolecop:
		fresh := slices.DeleteFunc(slices.Clone(pw.Among), func(name string) bool { return view.trusts(name) || view.resultOn(name) != "" })
		targets = orElse(fresh, targets)
	}
	return pw.Order + " " + b.pick(targets)
}

func (b *bot) pickTwo(pw power) string {
	if len(pw.Among) < 2 {
		return ""
	}
	order := b.luck.Perm(len(pw.Among))
	return pw.Order + " " + pw.Among[order[0]] + " and " + pw.Among[order[1]]
}

// suspects narrows names to those found out, or else to those not trusted.
func (b brief) suspects(names []string) (suspects []string, sure bool) {
	doubted := slices.DeleteFunc(slices.Clone(names), b.trusts)
	found := slices.DeleteFunc(slices.Clone(doubted), func(name string) bool {
		return b.resultOn(name) != readEnemy && b.resultOn(name) != positive
	})
	return orElse(found, orElse(doubted, names)), len(found) > 0
}

func (b brief) trusts(name string) bool {
	return name == b.Name || slices.Contains(b.Comrades, name) ||
		side(b.Side) == ally && (slices.Contains(b.Fellows, name) || b.resultOn(name) == readAlly)
}

func (b brief) resultOn(name string) outcome {
	for _, f := range slices.Backward(b.Findings) {
		if f.Target == name && f.Result != "" {
			return outcome(f.Result)
		}
	}
	return ""
}

func among(names, allowed []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !slices.Contains(allowed, name) })
}

func orElse(names, fallback []string) []string {
	if len(names) == 0 {
		return fallback
	}
	return names
}
