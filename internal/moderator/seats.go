package moderator

import (
	"cmp"
	"fmt"
	"strings"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/journal"
	"umpire/internal/roster"
	"umpire/internal/schedule"
	"umpire/internal/spelling"
)

// This file has the host's commands about people.

func (c command) add(text string) (string, error) {
	g, l := c.g, lobby{c.g}
	n := splitNewcomer(text)
	name := n.name
	switch {
	// Without this, any sentence that began with "Add" would sign someone up.
	case !n.hasWay():
		return "", engine.Refuse("To sign someone up, send “add NAME ADDRESS”, or “add NAME by PM”.")
	case g.Match == nil && g.Config.Signup == nil:
		return "", engine.Refuse("This game has no sign-up. Until it starts, change its players in games.yaml.")
	}
	if err := l.checkNewcomer(n, 0); err != nil {
		return "", err
	}
	l.fillSeats()
	id := l.add(n)
	place := l.place(id)
	g.tell(g.Roster.Get(id), "The host has entered you as "+name+". You are "+place)
	c.remark(name + " is " + place)
	c.noteIfByPM(g.Roster.Get(id))
	return "add " + name + " " + n.way(), nil
}

func (c command) unlist(name string) (string, error) {
	g, waiting := c.g, c.g.Roster.Waiting()
	p, ok := roster.Table(waiting).Called(name)
	if !ok {
		return "", engine.Refuse("%s is not on the waiting list, which has %s.", name, cmp.Or(spelling.List(roster.Names(waiting), "and"), "nobody"))
	}
	g.tell(p, "The host has taken you off the waiting list of "+g.Config.Title+".")
	return "unlist " + p.Name, lobby{g}.leave(p)
}

func (c command) alias(p roster.Person, name string) (string, error) {
	g := c.g
	if err := config.CheckName(name); err != nil {
		return "", engine.Refuse("That name cannot be used: %v.", err)
	}
	if err := g.Roster.AddNickname(p.ID, name); err != nil {
		return "", err
	}
	plain := "alias " + p.Name + " as " + name
	if g.Match != nil {
		g.Match.Alias(p.Seat, name)
		g.record(journal.Step{Who: c.from.Name, Title: plain})
		relay(c).readWaitingPosts()
	}
	return plain, nil
}

func (c command) replace(old roster.Person, text string) (string, error) {
	g := c.g
	id, err := c.successor(old, text)
	if err != nil {
		return "", err
	}
	g.deliver() // so that the history has what this same message has brought about
	g.Roster.Replace(old.ID, id, schedule.Earliest(c.written, g.Now()))
	next, before := g.Roster.Get(id), g.Grammar()
	g.Match.Replace(next.Seat, next.Name, next.OtherNames())
	g.Schedule.Reword(func(text string) string { return g.Match.RespellText(before, text) })
	plain := fmt.Sprintf("replace %s with %s", old.Name, next.Name)
	g.record(journal.Step{Who: c.from.Name, Title: plain})
	g.out.HandOver(old, next)
	g.tell(old, "The host has given your seat in "+g.Config.Title+" to someone else. Thank you for playing, and please keep its secrets.")
	g.publish(tableChange{old.Name, next.Name})
	if c.noteIfByPM(next); g.IsOut(next) {
		c.remark(fmt.Sprintf("%s was out of the game, so %s is out too.", old.Name, next.Name))
	}
	return plain, nil
}

// successor returns the person that a host has named, or the first who waits.
func (c command) successor(old roster.Person, text string) (roster.ID, error) {
	g := c.g
	n := splitNewcomer(text)
	name, address := n.name, n.address
	for _, p := range g.Roster.Waiting() {
		if p.Name != "" && (name == "" || strings.EqualFold(p.Name, name) && (address == "" || strings.EqualFold(p.Address, address))) {
			return p.ID, g.sight.CheckReader(old, p, true)
		}
	}
	if name == "" {
		return 0, engine.Refuse("Nobody is on the waiting list. Send “replace %s with NAME ADDRESS”.", old.Name)
	}
	if err := cmp.Or(lobby{g}.checkNewcomer(n, old.ID), g.sight.CheckReader(old, roster.Person{Address: address, ForumName: n.account}, true)); err != nil {
		return 0, err
	}
	return lobby{g}.add(n), nil
}

// noteIfByPM tells the host what a player without an address means for the deadlines.
func (c command) noteIfByPM(p roster.Person) {
	switch {
	case p.Address != "" || c.g.ForDelivery().Reaches(p) || !p.IsSeated() || c.g.Config.Confirm:
	case c.g.Config.Auto:
		c.remark(p.Name + " plays by PM. Set “deadlines: confirm” in games.yaml, so that no phase ends before you have entered their orders.")
	default:
		c.remark(p.Name + " plays by PM, so each deadline now waits for your “advance”.")
	}
}

func (c command) remove(p roster.Person) error {
	g := c.g
	if g.Match == nil {
		err := lobby{g}.leave(p)
		if err == nil {
			g.tell(p, "The host has taken you off the list of players for "+g.Config.Title+".")
		}
		return err
	}
	// Someone who is out by the rules can still be removed, which ends any way back.
	title := "the removal of " + p.Name
	if g.IsOut(p) {
		if _, removed := g.lastUndoable(func(step journal.Step) bool { return step.Title == title }); removed {
			return engine.Refuse("%s has already been removed.", p.Name)
		}
	}
	return g.undoable(journal.Step{Who: c.from.Name, Title: title}, func() error {
		g.publish(tableChange{Old: p.Name})
		g.Match.Remove(p.Seat)
		return nil
	})
}

func (c command) readdress(p roster.Person, text string) (string, error) {
	g := c.g
	n := splitNewcomer("to " + text)
	address := n.address
	if n.name = p.Name; !n.hasWay() && !strings.EqualFold(tidyName(text), "none") {
		return "", engine.Refuse("“%s” is not a mail address. Write one, or “none” for someone who plays by PM.", text)
	}
	if err := cmp.Or(lobby{g}.checkNewcomer(n, p.ID), g.sight.CheckReader(p, roster.Person{Address: address, ForumName: n.account}, false)); err != nil {
		return "", err
	}
	g.deliver()
	g.Roster.SetAddress(p.ID, address)
	if g.Config.Place != nil && address == "" {
		g.Roster.SetForumName(p.ID, n.account)
	}
	g.Intake.DropHeld(p.ID)
	g.record(journal.Step{Who: c.from.Name, Title: "a new address for " + p.Name})
	g.out.HandOver(p, g.Roster.Get(p.ID))
	// This would be a quiet way for a blind host to read a seat's mail.
	if c.noteIfByPM(g.Roster.Get(p.ID)); g.sight.Blind() {
		g.publish(announcement{"The host has changed the address of " + p.Name + "."})
	}
	return "address " + p.Name + " " + tidyName(text), nil
}
