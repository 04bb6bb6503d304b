package moderator

import (
	"fmt"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/store"
	"umpire/templates"
)

func (v *visit) replace(old *person, newcomer string) (string, error) {
	v.deliver() // so that the history has what this same message has brought about
	next, err := v.successor(old, newcomer)
	if err != nil {
		return "", err
	}
	seat, past := old.seat, v.privateHistory(old)
	next.Pending, next.KnowsOut, next.Salt = old.Pending, old.KnowsOut, old.Salt
	v.Players[seat], old.seat, old.Pending = next, engine.Nobody, nil
	v.number()
	v.withdrawLetters(func(letter store.Letter) bool { return letter.Seat == int(seat) })
	if v.mails(old) {
		v.bag.leavers = append(v.bag.leavers, old)
		v.tell(old, remark{"The host has given your seat in " + v.cfg.Title + " to someone else. Thank you for playing, and please keep its secrets."})
	}
	v.match.Replace(seat, next.Name, next.otherNames())
	v.record(Step{Who: v.from.Name, Title: fmt.Sprintf("replace %s with %s", old.Name, next.Name)}, nil)
	v.tell(next, history{Name: next.Name, Replaces: old.Name, Letters: past}).brief = true
	v.publish(tableChange{old.Name, next.Name})
	v.warnOfPMs(next)
	return fmt.Sprintf("replace %s with %s", old.Name, next.Name), nil
}

// successor returns the person that a host has named, or the first who waits.
func (g *game) successor(old *person, newcomer string) (*person, error) {
	name, address := splitNewcomer(newcomer)
	waiting := slices.IndexFunc(g.Waiting, func(p *person) bool {
		return p.Name != "" && (name == "" || strings.EqualFold(p.Name, name) && (address == "" || strings.EqualFold(p.Address, address)))
	})
	switch {
	case waiting >= 0:
		next := g.Waiting[waiting]
		g.Waiting = slices.Delete(g.Waiting, waiting, waiting+1)
		return next, nil
	case name == "":
		return nil, engine.Refuse("Nobody is on the waiting list. Send “replace %s with NAME ADDRESS”.", old.Name)
	}
	return &person{Name: name, Address: address, Key: newKey()}, g.checkNewcomer(name, address, old)
}

func (g *game) privateHistory(p *person) []pastLetter {
	var past []pastLetter
	for _, letter := range g.tx.Letters(g.id) {
		if letter.Seat == int(p.seat) && letter.Kind != store.Reminder && letter.State != store.Withdrawn && !letter.Created.Before(g.Started) {
			past = append(past, pastLetter{letter.Created, templates.Markdown(letter.Body)})
		}
	}
	return past
}

// withdrawLetters stops the unsent letters that match, and returns all that match.
func (g *game) withdrawLetters(match func(store.Letter) bool) []store.Letter {
	letters := slices.DeleteFunc(g.tx.Letters(g.id), func(letter store.Letter) bool { return !match(letter) })
	for i, letter := range letters {
		if letter.State == store.Queued || letter.State == store.ToPaste || letter.State == store.ForHook {
			letter.State = store.Withdrawn
			g.tx.UpdateLetter(letter)
			letters[i] = letter
		}
	}
	return letters
}

func (v *visit) warnOfPMs(p *person) {
	if p.Address == "" && !v.cfg.Confirm {
		v.remark(p.Name + " plays by PM. Set “deadlines: confirm” in games.yaml, so that no phase ends before you have entered their orders.")
	}
}

func (v *visit) remove(p *person) error {
	if v.match == nil {
		return v.leave(p)
	}
	// Someone who is out by the rules can still be removed, which ends any way back.
	title := "the removal of " + p.Name
	if v.isOut(p) && slices.ContainsFunc(effective(v.journal()), func(step Step) bool { return step.Title == title }) {
		return engine.Refuse("%s has already been removed.", p.Name)
	}
	return v.undoable(Step{Who: v.from.Name, Title: title}, func() error {
		v.publish(tableChange{Old: p.Name})
		v.match.Remove(p.seat)
		return nil
	})
}

func (v *visit) readdress(p *person, text string) (string, error) {
	if v.match == nil {
		return "", engine.Refuse("Until the game starts, change addresses in games.yaml.")
	}
	_, address := splitNewcomer("to " + text)
	if address == "" && !strings.EqualFold(tidyName(text), "none") {
		return "", engine.Refuse("“%s” is not a mail address. Write one, or “none” for someone who plays by PM.", text)
	}
	if err := v.checkNewcomer(p.Name, address, p); err != nil {
		return "", err
	}
	v.deliver()
	past := v.privateHistory(p)
	v.withdrawLetters(func(letter store.Letter) bool { return letter.Seat == int(p.seat) })
	p.Address = address
	v.renewKey(p)
	v.tell(p, history{Name: p.Name, Letters: past}).brief = true
	v.warnOfPMs(p)
	if v.blind() {
		// This would be a quiet way for a blind host to read a seat's mail.
		v.publish(announcement{"The host has changed the address of " + p.Name + "."})
	}
	return "address " + p.Name + " " + tidyName(text), nil
}
