package moderator

import (
	"errors"
	"maps"
	"slices"

	"umpire/internal/connector"
	"umpire/internal/store"
)

// errKeyChanged sends a batch back to be taken one message at a time.
var errKeyChanged = errors.New("a key has changed within the batch")

// takeAll takes messages, and notes the fate of each. Each game gets its own in
// order, but a run of plain replies is taken for all their games at once.
func (t *transaction) takeAll(messages []connector.Message, notes []store.Mail, judge judge) error {
	homes, run := t.openHomes(messages), map[string][]int{}
	var isNew map[string]bool
	if slices.ContainsFunc(homes, func(home string) bool { return home != "" }) {
		isNew = t.newAmong(messages)
	}
	takeRun := func() error {
		defer clear(run)
		return t.inParallel(slices.Sorted(maps.Keys(run)), func(g *game) (err error) {
			for _, i := range run[g.Key] {
				// Without its key, the message could lead to another game.
				owner, ok := ownerOfKey(g, &messages[i])
				if !ok {
					return errKeyChanged
				}
				if notes[i], err = t.take(router{t, &messages[i], owner, isNew[messages[i].ID]}, judge); err != nil {
					return err
				}
			}
			return nil
		})
	}
	for i := range messages {
		if home := homes[i]; home != "" {
			if _, ok := ownerOfKey(t.opened[home], &messages[i]); ok {
				run[home] = append(run[home], i)
				continue
			}
		}
		err := takeRun()
		if err == nil {
			notes[i], err = t.take(router{t: t, msg: &messages[i]}, judge)
		}
		if err != nil {
			return err
		}
	}
	return takeRun()
}

// openHomes opens the game whose key each person's plain reply carries, and
// returns its id, or "" for any message that could concern another game.
func (t *transaction) openHomes(messages []connector.Message) []string {
	homes, games := make([]string, len(messages)), map[string]bool{}
	if t.Mail == nil || len(messages) < 2 {
		return homes
	}
	keys := make([]string, len(messages))
	for i, msg := range messages {
		if mail := msg.Mail; mail != nil && mail.Err == nil && mail.Sender == connector.Person && len(mail.Keys) > 0 && !mentionsJoin(mail.Content) {
			keys[i] = mail.Keys[0]
		}
	}
	routes := t.tx.RoutesOf(keys)
	for i, key := range keys {
		if ids := routes[key]; key != "" && len(ids) == 1 && t.Listed(ids[0]) != nil {
			homes[i], games[ids[0]] = ids[0], true
		}
	}
	if t.inParallel(slices.Sorted(maps.Keys(games)), func(*game) error { return nil }) != nil {
		clear(homes) // the fault is met again by the message that it concerns
	}
	return homes
}

// newAmong says, by id, whether a mail comes only once and was not taken before.
func (t *transaction) newAmong(messages []connector.Message) map[string]bool {
	isNew := make(map[string]bool, len(messages))
	for _, msg := range messages {
		_, seen := isNew[msg.ID]
		isNew[msg.ID] = !seen
	}
	for _, id := range t.tx.TakenAmong(slices.Collect(maps.Keys(isNew))) {
		isNew[id] = false
	}
	return isNew
}

func ownerOfKey(g *game, msg *connector.Message) (sender, bool) {
	p, ok := g.Roster.HolderOf(msg.Mail.Keys[0], msg.Arrived)
	return sender{g, p, msg}, ok && p.WritesFrom(msg.Address)
}
