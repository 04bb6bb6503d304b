package moderator

import (
	"cmp"
	"fmt"
	"net/mail"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/spelling"
	"umpire/mailer"
)

const (
	maxWaiting = 50
	// applicantLife is how long a request to join waits to be confirmed.
	applicantLife = 3 * 24 * time.Hour
)

// splitJoin takes "lg5 as Alice" apart.
func splitJoin(text string) (id, name string) {
	id, name, _ = strings.Cut(strings.TrimSpace(text), " ")
	if len(name) > 3 && strings.EqualFold(name[:3], "as ") {
		return strings.Trim(id, ",:.*"), tidyName(name[3:])
	}
	return strings.Trim(id, ",:.*"), ""
}

func tidyName(name string) string {
	return strings.TrimRight(strings.Trim(withoutCourtesy(name), ` "*`), ".,!")
}

// withoutCourtesy drops a closing "please" or "thanks", which the grammar leaves
// in an order's free text.
func withoutCourtesy(text string) string {
	for _, courtesy := range []string{" thanks", " thank you", " please"} {
		if rest, ok := cutSuffixFold(strings.TrimRight(text, ".,!* "), courtesy); ok {
			text = strings.TrimRight(rest, ".,! ")
		}
	}
	return text
}

func cutSuffixFold(text, suffix string) (before string, found bool) {
	if cut := len(text) - len(suffix); cut > 0 && strings.EqualFold(text[cut:], suffix) {
		return text[:cut], true
	}
	return text, false
}

// splitNewcomer takes "Ben ben@example.org" or "Ben by PM" apart. The name may also stand alone.
func splitNewcomer(text string) (name, address string, byPM bool) {
	if name, byPM = cutSuffixFold(tidyName(text), " by PM"); byPM {
		return tidyName(name), "", true
	}
	words := strings.Fields(withoutCourtesy(text))
	for len(words) > 1 {
		// Some mail programs write an address twice, the second time as a link.
		last, _, _ := strings.Cut(strings.Trim(words[len(words)-1], "<>()[],."), "<")
		parsed, err := mail.ParseAddress(strings.TrimPrefix(last, "mailto:"))
		if err != nil {
			break
		}
		address, words = parsed.Address, words[:len(words)-1]
	}
	return tidyName(strings.Join(words, " ")), address, false
}

// clash says why someone of this name and address cannot join these people.
func clash(people []*person, name, address string) error {
	// An order may name a player with or without the @.
	bare := func(name string) string { return strings.TrimPrefix(spelling.Fold(name), "@") }
	for _, p := range people {
		if slices.ContainsFunc(p.names(), func(taken string) bool { return bare(taken) == bare(name) }) {
			return engine.Refuse("The name %s is taken in this game. Choose another.", name)
		}
		if address != "" && strings.EqualFold(p.Address, address) {
			return engine.Refuse("That address is already in this game.")
		}
	}
	return nil
}

// checkNewcomer checks a name and an address against everyone but one person.
func (g *game) checkNewcomer(name, address string, except *person) error {
	switch err := config.CheckName(name); {
	case err != nil:
		return engine.Refuse("That name cannot be used: %v.", err)
	case strings.Index(name, "@") > 0:
		return engine.Refuse("“%s” seems to hold an address. Write the name, then the whole address, and nothing after it.", name)
	case address == "" && g.cfg.Blind:
		return engine.Refuse("In a blind game every player needs an address.")
	case g.Mail != nil && mailer.Canonical(address) == mailer.Canonical(g.Mail.Address):
		return engine.Refuse("That is umpire's own address. Give the player's.")
	}
	others := slices.DeleteFunc(slices.Concat(g.Players, g.Waiting), func(p *person) bool { return p == except || p.Name == "" })
	return clash(others, name, address)
}

// applicant returns a place for someone who asks to join, or nil if too many have.
func (g *game) applicant(address string) *person {
	g.Waiting = slices.DeleteFunc(g.Waiting, func(p *person) bool {
		return p.Name == "" && g.now.Sub(p.Asked.Since) > applicantLife
	})
	if len(g.Waiting) >= maxWaiting {
		return nil
	}
	p := &person{Address: address, Key: newKey(), Asked: tally{Since: g.now}}
	g.Waiting, g.dirty = append(g.Waiting, p), true
	g.number()
	return p
}

// dropApplicant forgets the unconfirmed request of someone whom the host has
// placed, so that their address is one person's.
func (g *game) dropApplicant(address string) {
	g.Waiting = slices.DeleteFunc(g.Waiting, func(p *person) bool { return p.Name == "" && strings.EqualFold(p.Address, address) })
}

func (v *visit) join(text string) (string, error) {
	id, name := splitJoin(text)
	switch {
	case v.from.isHost():
		return "", engine.Refuse("To sign someone up, send “add NAME ADDRESS”.")
	case v.from.Name != "":
		return "", engine.Refuse("You are already signed up, as %s.", v.from.Name)
	case name == "" || !strings.EqualFold(id, v.cfg.ID):
		return "", engine.Refuse("Write it as “join %s as NAME”, with the name that you want to play under.", v.cfg.ID)
	}
	if err := v.checkNewcomer(name, v.from.Address, v.from); err != nil {
		return "", err
	}
	v.settleLobby()
	v.from.Name = name
	v.fillSeats()
	v.remark(v.placeOf(v.from, "You are"))
	v.whisperToHosts(remark{v.placeOf(v.from, name+" is")})
	return fmt.Sprintf("join %s as %s", v.cfg.ID, name), nil
}

func (v *visit) add(text string) (string, error) {
	name, address, byPM := splitNewcomer(text)
	// Without this, any sentence that began with "Add" would sign someone up.
	if address == "" && !byPM {
		return "", engine.Refuse("To sign someone up, send “add NAME ADDRESS”, or “add NAME by PM”.")
	}
	if v.match == nil && v.cfg.Signup == nil {
		return "", engine.Refuse("This game has no sign-up. Until it starts, change its players in games.yaml.")
	}
	if err := v.checkNewcomer(name, address, nil); err != nil {
		return "", err
	}
	p := &person{Name: name, Address: address, Key: newKey()}
	v.dropApplicant(address)
	v.settleLobby()
	v.Waiting = append(v.Waiting, p)
	if v.fillSeats(); v.mails(p) {
		v.tell(p, remark{v.placeOf(p, "The host has entered you as "+name+". You are")})
	}
	v.remark(v.placeOf(p, name+" is"))
	return "add " + name + " " + cmp.Or(address, "by PM"), nil
}

func (g *game) unlist(name string) (string, error) {
	i := slices.IndexFunc(g.Waiting, func(p *person) bool { return p.Name != "" && spelling.Fold(p.Name) == spelling.Fold(name) })
	if i < 0 {
		return "", engine.Refuse("%s is not on the waiting list, which has %s.", name, cmp.Or(spelling.List(namesOf(g.Waiting), "and"), "nobody"))
	}
	p := g.Waiting[i]
	if g.mails(p) {
		g.tell(p, remark{"The host has taken you off the waiting list of " + g.cfg.Title + "."})
	}
	return "unlist " + p.Name, g.leave(p)
}

// settleLobby seats and tells those for whom a seat has come free, as by a change
// to games.yaml. Whoever has been listed there waits no longer.
func (g *game) settleLobby() {
	g.Waiting = slices.DeleteFunc(g.Waiting, func(p *person) bool { return clash(g.Players, p.Name, p.Address) != nil })
	for _, p := range g.fillSeats() {
		g.tell(p, remark{"A seat has come free. " + g.placeOf(p, "You are")})
	}
}

func (g *game) hasFreeSeat() bool {
	return g.match == nil && g.cfg.Signup != nil && len(g.Players) < g.cfg.Signup.Seats
}

// fillSeats moves people from the waiting list to a table that is not yet full.
func (g *game) fillSeats() (seated []*person) {
	for g.hasFreeSeat() {
		p := g.takeFromWaitingList()
		if p == nil {
			break
		}
		p.Joined, g.CannotStart = true, ""
		g.Players, seated = append(g.Players, p), append(seated, p)
	}
	g.number()
	return seated
}

func (g *game) takeFromWaitingList() *person {
	i := slices.IndexFunc(g.Waiting, func(p *person) bool { return p.Name != "" })
	if i < 0 {
		return nil
	}
	p := g.Waiting[i]
	g.Waiting = slices.Delete(g.Waiting, i, i+1)
	return p
}

func (g *game) placeOf(p *person, whoIs string) string {
	if p.seat >= 0 {
		return fmt.Sprintf("%s signed up for %s. %d of %d seats are taken.", whoIs, g.cfg.Title, len(g.Players), g.cfg.Signup.Seats)
	}
	return fmt.Sprintf("%s number %d on the waiting list of %s.", whoIs, slices.Index(namesOf(g.Waiting), p.Name)+1, g.cfg.Title)
}

// leave takes someone off the table before the start, or off the waiting list.
func (g *game) leave(p *person) error {
	if p.seat >= 0 && !p.Joined {
		return engine.Refuse("%s is listed in games.yaml. Until the game starts, change its players there.", p.Name)
	}
	g.Players = slices.DeleteFunc(g.Players, func(other *person) bool { return other == p })
	g.Waiting = slices.DeleteFunc(g.Waiting, func(other *person) bool { return other == p })
	p.seat, g.CannotStart = engine.Nobody, ""
	g.settleLobby()
	g.bag.leavers = append(g.bag.leavers, p)
	return nil
}
