package delivery

import (
	"slices"

	"umpire/internal/roster"
	"umpire/internal/store"
)

// HandOver follows the change of a seat's holder, or of its holder's address, from
// old to next. What has not gone to the old one is stopped, and the next is sent
// all that the seat has been told.
func (o *Outgoing) HandOver(old, next roster.Person) {
	g := o.game()
	was := *o.reader(old.ID)
	*o.reader(old.ID) = reader{}
	*o.reader(next.ID) = reader{Pending: was.Pending, KnowsOut: was.KnowsOut}
	letters := o.tx.Letters(g.Key, 0)
	for _, letter := range letters {
		if roster.ID(letter.Person) == old.ID && letter.State == store.Waiting {
			letter.State = store.Retold
			o.tx.UpdateLetter(letter)
		}
	}
	replaces := old.Name
	if old.ID == next.ID {
		replaces = ""
	}
	o.retell(next, replaces, letters)
}

// retell drafts a letter to p with all that their seat has been told, out of the game's letters.
func (o *Outgoing) retell(p roster.Person, replaces string, letters []store.Letter) {
	g := o.game()
	holders := g.Roster.Holders(p)
	h := &history{Name: p.Name, Replaces: replaces}
	for i, letter := range letters {
		toSeat := slices.Contains(holders, roster.ID(letter.Person)) && letter.ToName != "" && !isCopy(letters, i)
		if !toSeat || letter.Kind == store.Reminder || letter.State == store.Withdrawn || letter.Created.Before(g.Started) {
			continue
		}
		if letter.History != nil {
			letter.Body = letter.Body[letter.History.Length:]
		}
		h.Letters = append(h.Letters, pastLetter{letter.Created, letter.Body})
	}
	draft := o.draft(p, store.Result)
	draft.history, draft.brief = h, true
}
