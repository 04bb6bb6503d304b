package mafia

import "slices"

// resolveBlocks works outward from the blockers whom nobody blocks: a block
// fails if its sender is hit by one that works. Since a player sends at most
// one, those never reached form closed rings, and they all work.
func resolveBlocks(all actions) {
	unsettled := all.live(block, jail)
	for {
		i := slices.IndexFunc(unsettled, func(a *action) bool { return len(unsettled.on(a.By)) == 0 })
		if i < 0 {
			break
		}
		stopped := unsettled[i].Target
		unsettled = slices.DeleteFunc(slices.Delete(unsettled, i, i+1), func(a *action) bool {
			if a.By == stopped {
				a.Outcome = blocked
			}
			return a.By == stopped
		})
	}
	working := all.live(block, jail)
	for _, a := range all {
		if !a.Does.blocks() && len(working.on(a.By)) > 0 {
			a.Outcome = blocked
		}
	}
}

// resolveRedirects moves actions once. It moves neither blocks nor redirects,
// so there can be no loop. Redirects that disagree about a player all fail.
func resolveRedirects(all actions) {
	redirects := all.live(redirect)
	for _, r := range redirects {
		if slices.ContainsFunc(redirects.on(r.Target), func(rival *action) bool { return rival.Other != r.Other }) {
			r.Outcome = failed
			continue
		}
		for _, a := range all.live() {
			if a.By == r.Target && !a.Does.blocks() && a.Does != redirect {
				a.Target = r.Other
			}
		}
	}
}
