package mafia

import "slices"

var blockRule = effectRule{
	does: block, usual: "Roleblocker", step: blocking,
	help:  "makes all that a player does tonight fail",
	words: "block, roleblock, rb, distract, stop, hook",
	act:   blockTarget,
}

var jailRule = effectRule{
	does: jail, usual: "Jailkeeper", step: blocking,
	help:  "blocks a player tonight, and keeps them from harm",
	words: "jail, jailkeep, jk, imprison, detain, lock * up",
	act:   blockTarget,
}

var rolestopRule = effectRule{
	does: rolestop, usual: "Rolestopper", step: blocking,
	help:  "makes every other action that is aimed at a player tonight fail",
	words: "rolestop, role stop, stop, ward, isolate, seal * off, shield, protect",
	act:   func(n *resolution, a *action) { n.explain(a, "works") },
	stops: func(n *resolution, shield, a *action) bool {
		passes := a.Does == kill && (n.pierces(a) || n.role(a.Target).has(macho))
		return a.aimsAt(shield.Target) && !passes
	},
}

// blockTarget leaves the target's own blocks alone, which [resolution.settleBlocks] has judged.
func blockTarget(n *resolution, a *action) {
	n.explain(a, "works")
	for _, held := range n.all.live() {
		if held.By == a.Target && held.rule.step != blocking && !held.settled {
			n.cancel(held, a)
		}
	}
}

// undoes reports whether one block, jail or rolestop would make another fail.
func undoes(a, b *action) bool {
	if a.Does == rolestop {
		return a != b && b.Target == a.Target
	}
	return b.By == a.Target
}

func (n *resolution) cancel(a, by *action) {
	if by.Does.blocks() {
		a.Outcome = blocked
		n.explain(a, "is blocked by %s", by.By)
	} else {
		a.Outcome = stopped
		n.explain(a, "fails because of %s's %s", by.By, by.Order)
	}
}

// settleBlocks works outward from those that nothing can undo: each fails if one
// that works undoes it. Those that undo each other in a closed ring all work.
func (n *resolution) settleBlocks() {
	n.turnAway(n.all.in(blocking))
	for open := n.all.in(blocking); len(open) > 0; {
		working := n.firstAmong(open)
		open = open.where(func(a *action) bool {
			if slices.Contains(working, a) {
				return false
			}
			i := slices.IndexFunc(working, func(w *action) bool { return undoes(w, a) })
			if i >= 0 {
				n.cancel(a, working[i])
			}
			return i < 0
		})
	}
}

// firstAmong returns the actions that nothing can undo, or else a ring that nothing outside it can.
func (n *resolution) firstAmong(open actions) actions {
	var ring actions
	for _, a := range open {
		// The fewest threats are those of a ring's member, and are that ring.
		if threats := threatsTo(a, open); ring == nil || len(threats) < len(ring) {
			ring = threats
		}
	}
	if blocks := ring.live(block); n.settings.BlockBeatsJail && len(blocks) > 0 {
		return blocks
	}
	return ring
}

// threatsTo returns an action with all that could undo it, directly or not.
func threatsTo(a *action, open actions) actions {
	found := actions{a}
	for i := 0; i < len(found); i++ {
		found = append(found, open.where(func(b *action) bool { return undoes(b, found[i]) && !slices.Contains(found, b) })...)
	}
	return found
}
