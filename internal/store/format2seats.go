package store

import (
	"slices"
	"strings"
)

// This file is the part of the migration to format 2 that works out who held each seat
// before. Format 1 forgot them, but an undo must know which letters a newcomer was retold.

// A retelling1 is a step at which a seat's history was sent to its holder.
type retelling1 struct {
	step step1
	// leaver is the id of the person who was replaced, or 0 after a change of address.
	leaver int
}

func (r retelling1) is(l letter1) bool { return *r.step.Retold == l.seat && r.step.Delivery == l.step }

func (u *upgrade2) isRetelling(l letter1) bool {
	return slices.ContainsFunc(u.retellings, func(r retelling1) bool { return r.is(l) })
}

// addReplaced puts those who were replaced on the roster, as their seat's last letter names them.
func (u *upgrade2) addReplaced() {
	for i, r := range u.retellings {
		last, ok := first(all(u.tx, func(l *letter1) []any { return []any{&l.name, &l.envelope} },
			`SELECT name, envelope FROM outbox_1 WHERE game = ? AND seat = ? AND step < ? ORDER BY id DESC LIMIT 1`, u.game, *r.step.Retold, r.step.Delivery))
		if !ok || !strings.HasPrefix(r.step.Title, "replace ") {
			continue
		}
		u.retellings[i].leaver = u.add("former", object{
			"name": u.encode(last.name), "address": u.encode(u.addressOf(last)), "replaced": u.encode(r.step.At), "last_seat": u.encode(r.step.Retold),
		}, noSeat1)
	}
}

// replacedReaderOf returns the id of a letter's reader if they were later replaced, and otherwise 0.
func (u *upgrade2) replacedReaderOf(l letter1) int {
	for _, r := range u.retellings {
		if r.leaver != 0 && *r.step.Retold == l.seat && l.step < r.step.Delivery && u.people[r.leaver-1].Name == l.name {
			return r.leaver
		}
	}
	return 0
}

// historyEnd1 is the line that ends a history in the wording of format 1.
const historyEnd1 = "\n# Now"

// noteRetelling marks a letter that retells a seat's history, and the letters that were stopped in its favour.
func (u *upgrade2) noteRetelling(l letter1, envelope object) {
	for _, r := range u.retellings {
		if !r.is(l) {
			continue
		}
		history := object{"length": u.encode(0)}
		if end := strings.LastIndex(l.body, historyEnd1); end >= 0 {
			history["length"] = u.encode(end + len(historyEnd1))
		}
		if r.leaver != 0 {
			history["replaces"] = u.encode(u.people[r.leaver-1].Name)
		}
		envelope["history"] = u.encode(history)
		// Format 1 had one state for those and for what an undo had stopped, which may since have been said again.
		u.tx.exec(`UPDATE outbox SET state = 4 WHERE state = 3 AND instr(?, body) > 0
			AND id IN (SELECT max(id) FROM outbox_1 WHERE game = ? AND seat = ? AND step < ? GROUP BY body)`, l.body, u.game, l.seat, l.step)
	}
}
