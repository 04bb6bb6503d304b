package moderator

import (
	"errors"
	"maps"
	"slices"

	"umpire/internal/store"
	"umpire/mailer"
)

// errKeyChanged sends a batch back to be taken one mail at a time.
var errKeyChanged = errors.New("a key has changed within the batch")

// takeAll takes mails, and notes the fate of each. Each game gets its mail in
// order, but a run of plain replies is taken for all their games at once.
func (s *session) takeAll(mails []*incoming, notes []store.Mail, judge judge) error {
	homes, run := s.openHomes(mails), map[string][]int{}
	takeRun := func() error {
		defer clear(run)
		return s.inParallel(slices.Sorted(maps.Keys(run)), func(g *game) (err error) {
			for _, i := range run[g.id] {
				// Without its key, the mail could lead to another game.
				in := *mails[i]
				if in.owner = (sender{g, g.ownerOfKey(&in)}); in.owner.who == nil {
					return errKeyChanged
				}
				if notes[i], err = s.take(&in, judge); err != nil {
					return err
				}
			}
			return nil
		})
	}
	for i, in := range mails {
		if home := homes[i]; home != "" && s.opened[home].ownerOfKey(in) != nil {
			run[home] = append(run[home], i)
			continue
		}
		err := takeRun()
		if err == nil {
			notes[i], err = s.take(in, judge)
		}
		if err != nil {
			return err
		}
	}
	return takeRun()
}

// openHomes opens the game whose key each person's plain reply carries, and
// returns its id, or "" for any mail that could concern another game.
func (s *session) openHomes(mails []*incoming) []string {
	homes, games := make([]string, len(mails)), map[string]bool{}
	if s.Mail == nil || len(mails) < 2 {
		return homes
	}
	for i, in := range mails {
		if in.err != nil || in.Robot != mailer.Person || len(in.keys) == 0 || in.mentionsJoin() {
			continue
		}
		if ids := s.tx.Routes(in.keys[0]); len(ids) == 1 && s.games[ids[0]] != nil {
			homes[i], games[ids[0]] = ids[0], true
		}
	}
	if s.inParallel(slices.Sorted(maps.Keys(games)), func(*game) error { return nil }) != nil {
		clear(homes) // the fault is met again by the mail that it concerns
	}
	return homes
}

func (g *game) ownerOfKey(in *incoming) *person {
	if p := g.holderOf(in.keys[0]); p != nil && in.isFrom(p) {
		return p
	}
	return nil
}
