package mafia

import (
	"cmp"
	"slices"

	"umpire/engine"
)

var inhibitRule = effectRule{
	does: inhibit, usual: "Lawyer", step: covering,
	help:  "makes a player read as an ally tonight",
	words: "inhibit, inhibition, inhibitor, inhib, cover, mask, hide, cloak, disguise, conceal, shield, make * read|look|appear|show",
	act:   isInPlace,
}

var frameRule = effectRule{
	does: frame, usual: "Framer", step: covering,
	help:  "makes a player read as an enemy tonight",
	words: "frame, set * up, incriminate, plant * evidence, smear, make * read|look|appear|show",
	act:   isInPlace,
}

var investigateRule = effectRule{
	does: investigate, usual: "Cop", step: inquiring, learns: true,
	help: "learns whether a player is an ally or an enemy",
	words: `investigate, investigation, invest, inv, check, check up on, cop, inspect, look into|at, peek, probe, scan, vet, audit, examine, interrogate,
		dig into, find out, read, snoop, know about, loyalty, background, file, alignment, check|see|know|learn|out|me if|whether|what|which`,
	act: func(n *resolution, a *action) {
		var why string
		a.Outcome, why = n.reading(a.Target)
		n.explain(a, "reads %s as an %s%s", a.Target, a.Outcome, why)
	},
}

var scanRule = effectRule{
	does: scan, usual: "Scanner", step: inquiring, learns: true,
	help:  "learns whether a player's role scans positive",
	words: "scan, scanner, check, look into|at, inspect, probe, investigate, peek, rolecop, examine, sweep",
	act: func(n *resolution, a *action) {
		if a.Outcome = negative; n.role(a.Target).has(scansPositive) {
			a.Outcome = positive
		}
		n.explain(a, "finds %s %s", a.Target, a.Outcome)
	},
}

var rolecopRule = effectRule{
	does: rolecop, usual: "Rolecop", step: inquiring, learns: true,
	help:  "learns the name of a player's role, but not their side",
	words: "rolecop, role cop|check, rc, cop, check, look into|at, inspect, investigate, peek, examine, find out",
	act: func(n *resolution, a *action) {
		if a.Words = n.role(a.Target).Name; n.role(a.Target).isVanilla() {
			a.Words = "vanilla"
		}
		n.explain(a, "finds that %s's role is %s", a.Target, a.Words)
	},
}

var trackRule = effectRule{
	does: track, usual: "Tracker", step: inquiring, learns: true,
	help:  "learns whom a player visits tonight",
	words: "track, follow, tail, trail",
	act: func(n *resolution, a *action) {
		a.Seen = n.visitedBy(a.Target)
		n.explain(a, "sees %s visit %s", a.Target, a.Seen)
	},
}

var watchRule = effectRule{
	does: watch, usual: "Watcher", step: inquiring, learns: true,
	help:  "learns who visits a player tonight",
	words: "watch, observe, stake * out, keep * eye",
	act: func(n *resolution, a *action) {
		a.Seen = without(n.visitorsOf(a.Target), a.By)
		n.explain(a, "sees %s visit %s", a.Seen, a.Target)
	},
}

var detectRule = effectRule{
	does: detect, usual: "Motion Detector", step: inquiring, learns: true,
	help:  "learns whether a player visits or is visited by anyone else tonight",
	words: "detect, motion, motion detect|check, md, sense, monitor, check",
	act: func(n *resolution, a *action) {
		if a.Outcome = noMotion; len(n.visitedBy(a.Target))+len(without(n.visitorsOf(a.Target), a.By)) > 0 {
			a.Outcome = motion
		}
		n.explain(a, "gets “%s” for %s", a.Outcome, a.Target)
	},
}

func isInPlace(n *resolution, a *action) { n.explain(a, "is in place on %s", a.Target) }

// reading returns how p reads, and why if that is not just their side.
func (n *resolution) reading(p engine.Player) (outcome, string) {
	switch r := n.role(p); {
	case len(n.all.live(frame).on(p)) > 0:
		return readEnemy, ", being framed"
	case len(n.all.live(inhibit).on(p)) > 0:
		return readAlly, ", being inhibited"
	case r.has(readsAsAlly) && !n.converted(p):
		return readAlly, ", by their trait"
	case n.isEnemy(p):
		return readEnemy, ""
	case r.has(readsAsEnemy):
		return readEnemy, ", by their trait"
	}
	return readAlly, ""
}

// visits are those that can be seen. Links have not been followed yet, so a
// visit is to the door that was knocked on.
func (n *resolution) visits() actions {
	return n.all.where(func(a *action) bool { return a.setOut() && !n.role(a.By).has(ninja) })
}

func (n *resolution) visitedBy(p engine.Player) []engine.Player {
	visits := n.visits().where(func(a *action) bool { return a.By == p })
	return n.living(func(q engine.Player) bool { return len(visits.on(q)) > 0 })
}

func (n *resolution) visitorsOf(p engine.Player) []engine.Player {
	return slices.Compact(slices.Sorted(slices.Values(n.visits().on(p).senders())))
}

func (n *resolution) tellFindings() {
	for _, a := range n.all.where(func(a *action) bool { return a.rule.learns }) {
		if tellFirst(n.t, findingOf(n.t, a), a.By); a.cancelled() {
			n.explain(a, "gives them no result")
		}
	}
}

// A finding is what one player learned in one night.
type finding struct {
	Night  int
	Does   string
	Target string
	// Blocked is set if there is no result, whatever the cause.
	Blocked bool
	Result  string
	Seen    []string
}

func (finding) Template() string { return "mafia/result" }

// findingOf names whom a result is really about. With none it names whom the
// order did, so that all failures look alike.
func findingOf(t *engine.Table, a *action) finding {
	if a.cancelled() {
		return finding{Night: a.When.Number, Does: string(a.Does), Target: t.Name(a.Named), Blocked: true}
	}
	return finding{Night: a.When.Number, Does: string(a.Does), Target: t.Name(a.Target), Result: a.result(), Seen: t.Names(a.Seen)}
}

// result is what an inquiry learned, unless that is whom it saw.
func (a *action) result() string { return cmp.Or(string(a.Outcome), a.Words) }
