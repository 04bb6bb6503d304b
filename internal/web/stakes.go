package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"umpire/internal/referee"
	"umpire/internal/spelling"
)

// verbsOf returns the first word of each host command that was accepted, or of
// each line if there is no report to go by.
func verbsOf(e entry, o outcome) (verbs []string) {
	var lines []string
	for _, r := range o.Reports {
		if r.From == "" {
			lines = append(lines, r.Own.Accepted...)
		}
	}
	if len(o.Reports) == 0 && cmp.Or(e.As, host) == host {
		lines = strings.FieldsFunc(e.Text, func(r rune) bool { return r == '\n' || r == ';' })
	}
	for _, line := range lines {
		verb, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(line)), " ")
		if verb == "break" {
			verb = referee.VerbUnseal
		}
		if !slices.Contains(verbs, verb) {
			verbs = append(verbs, verb)
		}
	}
	return verbs
}

// stakes returns the button for a command that can lose something, and says what.
func (g game) stakes(verb string) (action, warning string) {
	switch verb {
	case referee.VerbStart:
		return "Start the game", "Every player is sent their opening message. A start cannot be undone."
	case referee.VerbAdvance:
		warning = "Players are told the result at once. Undo can take it back, but not what they have learnt."
		switch {
		case g.Queues:
			return "Advance", "Enter the thread and your PMs first: what is played now comes before them. " + warning
		case len(g.Owing) > 0:
			warning = fmt.Sprintf("No orders yet from %s. %s", spelling.List(g.Owing, "or"), warning)
		case g.SecretPhase:
			warning = "Some players may not have acted yet. " + warning
		}
		return "End " + g.PhaseTitle, warning
	case referee.VerbUndo:
		return "Undo", "If this takes back a resolution, the orders sent since then are dropped. The dice are not rolled again, and an undo cannot be undone."
	case referee.VerbReplace:
		return "Replace the player", "The old player's key stops working, and the newcomer is sent all of the seat's secrets."
	case referee.VerbRemove:
		return "Remove the player", "The player is out of the game. To keep the seat in play, replace them instead."
	case referee.VerbAddress:
		return "Change the address", "The old key stops working, and all of the seat's secrets go to the new address."
	case referee.VerbDiscard:
		return "Discard the message", "The held message is dropped for good, with any orders in it."
	case referee.VerbUnseal:
		return "Break the seal", "You will see every secret, and a public post says so. This cannot be undone."
	}
	return "", ""
}
