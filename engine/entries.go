package engine

import "slices"

// An Entry is an order or a plan that stands. The table keeps them in the order
// in which they were written.
type Entry struct {
	// Order is the order itself, or a plan's first branch.
	Order  `json:"order"`
	Origin `json:"origin"`
	Plan   *Plan `json:"plan,omitempty"`
}

// Branches returns each order that the entry could come to.
func (e Entry) Branches() []Order {
	if e.Plan != nil && e.Plan.Else != nil {
		return []Order{e.Order, *e.Plan.Else}
	}
	return []Order{e.Order}
}

// Concerns reports whether the entry could come to an order of a kind.
func (e Entry) Concerns(kind string) bool {
	return e.Kind == kind || e.Plan != nil && e.Plan.Else != nil && e.Plan.Else.Kind == kind
}

// Orders returns everyone's orders of a kind that stand for this phase, oldest
// first. Plans are left out until they are decided.
func (t *Table) Orders(kind string) []Entry {
	var found []Entry
	for _, e := range t.Entries {
		if e.Kind == kind && e.Plan == nil && e.Ahead.IsZero() {
			found = append(found, e)
		}
	}
	return found
}

// Order returns the first of p's [Table.Orders] of a kind.
func (t *Table) Order(p Player, kind string) (Entry, bool) {
	for _, e := range t.Entries {
		if e.By == p && e.Kind == kind && e.Plan == nil && e.Ahead.IsZero() {
			return e, true
		}
	}
	return Entry{}, false
}

// Withdraw removes the entries that match, and returns them.
func (t *Table) Withdraw(match func(Entry) bool) []Entry {
	var gone []Entry
	t.Entries = slices.DeleteFunc(t.Entries, func(e Entry) bool {
		if match(e) {
			gone = append(gone, e)
			return true
		}
		return false
	})
	return gone
}

// Enter puts an entry on the table as it is, in its place by time of writing.
func (t *Table) Enter(e Entry) {
	at := len(t.Entries)
	for at > 0 && t.Entries[at-1].Written.After(e.Written) {
		at--
	}
	t.Entries = slices.Insert(t.Entries, at, e)
}

// Owing returns the players that a timer is still waiting for. It is the one
// answer for reminders, the host's list and missed phases. A plan counts as an
// order, so ask before plans are decided.
func (t *Table) Owing(timer Timer) []Player {
	return slices.DeleteFunc(slices.Clone(timer.Waiting), func(p Player) bool { return !t.Owes(timer, p) })
}

// Owes is [Table.Owing] for one player.
func (t *Table) Owes(timer Timer, p Player) bool {
	return slices.Contains(timer.Waiting, p) && !t.Seats[p].Out && (timer.Name != Deadline || !t.HasActed(p))
}

// HasActed reports whether p has sent what the phase needs.
func (t *Table) HasActed(p Player) bool {
	needs := t.Phase.Needs
	if len(needs) == 0 && t.Seats[p].Final {
		return true
	}
	return slices.ContainsFunc(t.Entries, func(e Entry) bool {
		if e.By != p || !e.Ahead.IsZero() {
			return false
		}
		return slices.ContainsFunc(needs, e.Concerns) || len(needs) == 0 && e.Life != Lasting
	})
}
