package mafia

import (
	"slices"

	"umpire/engine"
)

// resolveInquiries answers investigations, scans, tracks and watches. It comes
// before links are followed, so a visit is to the door that was knocked on.
func (g *game) resolveInquiries(t *engine.Table, all actions) {
	visits := all.live()
	for _, a := range visits {
		switch a.Does {
		case investigate:
			a.Outcome = g.reading(a.Target, len(all.live(inhibit).on(a.Target)) > 0)
		case scan:
			if a.Outcome = negative; g.role(a.Target).has(scansPositive) {
				a.Outcome = positive
			}
		case track, watch:
			a.Seen = sightings(a, visits)
		}
	}
	for _, a := range all {
		if a.Does.learns() {
			t.Tell(g.findingOf(t, *a), a.By)
		}
	}
}

func (g *game) reading(p engine.Player, inhibited bool) outcome {
	switch r := g.role(p); {
	case inhibited || r.has(readsAsAlly) && !g.converted(p):
		return readAlly
	case g.isEnemy(p) || r.has(readsAsEnemy):
		return readEnemy
	}
	return readAlly
}

func sightings(a *action, visits actions) []engine.Player {
	var seen []engine.Player
	for _, visit := range visits {
		switch {
		case a.Does == track && visit.By == a.Target:
			seen = append(seen, visit.Target)
		case a.Does == watch && visit.Target == a.Target && visit.By != a.By:
			seen = append(seen, visit.By)
		}
	}
	slices.Sort(seen)
	return slices.Compact(seen)
}

// A finding is what one player learned in one night.
type finding struct {
	Night   int
	Does    string
	Target  string
	Blocked bool
	Result  string
	Seen    []string
}

func (finding) Template() string { return "mafia/result" }

func (*game) findingOf(t *engine.Table, a action) finding {
	f := finding{Night: a.When.Number, Does: string(a.Does), Target: t.Name(a.Target), Blocked: a.Outcome == blocked, Seen: t.Names(a.Seen)}
	if !f.Blocked {
		f.Result = string(a.Outcome)
	}
	return f
}
