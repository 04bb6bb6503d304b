package orders

import (
	"slices"

	"umpire/internal/spelling"
)

// BeginsPublic reports whether a line begins with a verb that counts in the
// thread, or with a slip for one.
func (g *Grammar) BeginsPublic(line string) bool {
	typed := scan(line).trimStart().word(0)
	return slices.ContainsFunc(g.verbs.forms, func(f form) bool {
		return g.verbs.byName[f.verb].Public && slices.ContainsFunc(f.pattern.heads(), func(head string) bool {
			return head == typed || len(head) > 3 && len(typed) < 20 && spelling.Distance(head, typed) == 1
		})
	})
}
