package moderator

import (
	"fmt"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/referee"
	"umpire/internal/store"
	"umpire/parser/orders"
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
	before := v.match.Grammar()
	v.match.Replace(seat, next.Name, next.otherNames())
	for i := range v.Queue {
		v.Queue[i].Text = respell(v.match, before, v.Queue[i].Text)
	}
	plain := fmt.Sprintf("replace %s with %s", old.Name, next.Name)
	v.record(Step{Who: v.from.Name, Title: plain, Retold: &seat}, nil)
	v.tell(next, history{Name: next.Name, Replaces: old.Name, Letters: past}).brief = true
	v.publish(tableChange{old.Name, next.Name})
	v.warnOfPMs(next)
	if v.isOut(next) {
		v.remark(fmt.Sprintf("%s was out of the game, so %s is out too.", old.Name, next.Name))
	}
	return plain, nil
}

// respell writes orders that were read before a replacement with the names of now.
func respell(m *referee.Match, before *orders.Grammar, text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if read, _ := before.Read(line); len(read) == 1 && read[0].IsOrder() {
			m.Respell(&read[0].Order, read[0].Plan)
			lines[i] = read[0].Plain()
		}
	}
	return strings.Join(lines, "\n")
}

// successor returns the person that a host has named, or the first who waits.
func (g *game) successor(old *person, newcomer string) (*person, error) {
	name, address, _ := splitNewcomer(newcomer)
	waiting := slices.IndexFunc(g.Waiting, func(p *person) bool {
		return p.Name != "" && (name == "" || strings.EqualFold(p.Name, name) && (address == "" || strings.EqualFold(p.Address, address)))
	})
	next := &person{Name: name, Address: address, Key: newKey()}
	if waiting >= 0 {
		next = g.Waiting[waiting]
	} else if name == "" {
		return nil, engine.Refuse("Nobody is on the waiting list. Send “replace %s with NAME ADDRESS”.", old.Name)
	} else if err := g.checkNewcomer(name, address, old); err != nil {
		return nil, err
	}
	// A blind host may take a seat, but not a second one.
	for _, host := range peopleAt(g.Hosts, next.Address) {
		if !g.hostMaySee(old.seat) && len(peopleAt(g.Players, host.Address)) > 0 {
			return nil, errShowsHost
		}
	}
	g.Waiting = slices.DeleteFunc(g.Waiting, func(p *person) bool { return p == next })
	g.dropApplicant(next.Address)
	return next, nil
}

const errShowsHost = engine.Refusal("That address is a host's, so this would show them another player's secrets. To break the seal, which is announced, send “unseal” first.")

// privateHistory returns all that a seat has been told. A letter that retold it
// stands for those before.
func (g *game) privateHistory(p *person) []pastLetter {
	since := 0
	for _, step := range g.journal() {
		if step.Retold != nil && *step.Retold == p.seat {
			since = step.Delivery
		}
	}
	var past []pastLetter
	for _, letter := range g.tx.Letters(g.id) {
		if letter.Seat == int(p.seat) && letter.Step >= since && letter.Kind != store.Reminder && letter.State != store.Withdrawn && !letter.Created.Before(g.Started) {
			past = append(past, pastLetter{letter.Created, templates.Markdown(letter.Body)})
		}
	}
	return past
}

func isUnsent(letter store.Letter) bool {
	return letter.State == store.Queued || letter.State == store.ToPaste || letter.State == store.ForHook
}

// withdrawLetters stops the unsent letters that match. It returns all that match, as they were.
func (g *game) withdrawLetters(match func(store.Letter) bool) []store.Letter {
	letters := slices.DeleteFunc(g.tx.Letters(g.id), func(letter store.Letter) bool { return !match(letter) })
	for _, letter := range letters {
		if isUnsent(letter) {
			letter.State = store.Withdrawn
			g.tx.UpdateLetter(letter)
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
		err := v.leave(p)
		if err == nil && v.mails(p) {
			v.tell(p, remark{"The host has taken you off the list of players for " + v.cfg.Title + "."})
		}
		return err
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
	_, address, byPM := splitNewcomer("to " + text)
	if address == "" && !byPM && !strings.EqualFold(tidyName(text), "none") {
		return "", engine.Refuse("“%s” is not a mail address. Write one, or “none” for someone who plays by PM.", text)
	}
	if err := v.checkNewcomer(p.Name, address, p); err != nil {
		return "", err
	}
	if !v.hostMaySee(p.seat) && len(peopleAt(v.Hosts, address)) > 0 {
		return "", errShowsHost
	}
	v.dropApplicant(address)
	v.deliver()
	past := v.privateHistory(p)
	v.withdrawLetters(func(letter store.Letter) bool { return letter.Seat == int(p.seat) })
	p.Address = address
	v.renewKey(p)
	v.record(Step{Who: v.from.Name, Title: "a new address for " + p.Name, Retold: new(p.seat)}, nil)
	v.tell(p, history{Name: p.Name, Letters: past}).brief = true
	v.warnOfPMs(p)
	if v.blind() {
		// This would be a quiet way for a blind host to read a seat's mail.
		v.publish(announcement{"The host has changed the address of " + p.Name + "."})
	}
	return "address " + p.Name + " " + tidyName(text), nil
}
