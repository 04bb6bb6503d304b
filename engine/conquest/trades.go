package conquest

import (
	"slices"

	"umpire/engine"
	"umpire/internal/spelling"
)

// goods are one side of a trade.
type goods struct {
	gil, turns int
	items      []item
	places     []place
	// names lists them all in plain words.
	names []string
}

// The prefixes of the slots that hold what an order gives and what it asks for.
const (
	given  = ""
	wanted = "their_"
)

func goodsOf(o engine.Order, side string) goods {
	var lot goods
	for _, arg := range o.Args {
		switch arg.Slot {
		case side + "gil":
			lot.gil += int(arg.Number)
		case side + "turns":
			lot.turns += int(arg.Number)
		case side + "item":
			lot.items = append(lot.items, item(arg.Text))
		case side + "territory":
			lot.places = append(lot.places, place(arg.Number))
		default:
			continue
		}
		lot.names = append(lot.names, arg.Text)
	}
	return lot
}

func checkAmounts(o engine.Order) error {
	for _, slot := range []string{"gil", "turns", wanted + "gil", wanted + "turns"} {
		if slices.ContainsFunc(values[int](o, slot), func(n int) bool { return n < 1 || n > maxAmount }) {
			return engine.Refuse("Name an amount from 1 to %d.", maxAmount)
		}
	}
	return nil
}

func checkOther(t *engine.Table, sender, other engine.Player) error {
	switch {
	case other == sender:
		return engine.Refuse("That is you. Name another player.")
	case t.Seats[other].Out:
		return engine.Refuse("%s is out of the game.", t.Name(other))
	}
	return nil
}

// checkOthers refuses an order that names its sender or someone who is out.
func checkOthers(t *engine.Table, m engine.Move) error {
	for _, p := range values[engine.Player](m.Order, "player") {
		if err := checkOther(t, m.By, p); err != nil {
			return err
		}
	}
	return nil
}

// checkHas refuses, in words for p alone, goods that p does not have.
func (g *game) checkHas(p engine.Player, lot goods) error {
	owner := g.Players[p]
	switch {
	case lot.gil > owner.Gil:
		return engine.Refuse("You have only %d gil.", owner.Gil)
	case lot.turns > owner.Turns:
		return engine.Refuse("You have %s left today.", spelling.Count(owner.Turns, "turn", "turns"))
	}
	needed := map[item]int{}
	for _, it := range lot.items {
		if needed[it]++; needed[it] > owner.holds(it) {
			return engine.Refuse("You hold %d of %s.", owner.holds(it), it)
		}
	}
	return nil
}

// checkLand refuses territories that p cannot trade. These are public facts.
func (g *game) checkLand(t *engine.Table, p engine.Player, places []place) error {
	for _, at := range places {
		switch {
		case g.Owners[at] != p:
			return engine.Refuse("%s does not hold %s.", t.Name(p), g.board.Name(at))
		case g.contested(at):
			return engine.Refuse("%s is under attack, and cannot be traded until that has settled.", g.board.Name(at))
		}
	}
	return g.checkDistinct(places)
}

func (g *game) checkSwap(t *engine.Table, from engine.Player, offer engine.Order) error {
	if err := g.checkLand(t, from, goodsOf(offer, given).places); err != nil {
		return err
	}
	return g.checkLand(t, offer.Player("player"), goodsOf(offer, wanted).places)
}

func (g *game) handOver(from, to engine.Player, lot goods) {
	giver, taker := &g.Players[from], &g.Players[to]
	giver.Gil, taker.Gil = giver.Gil-lot.gil, taker.Gil+lot.gil
	giver.Turns, taker.Turns = giver.Turns-lot.turns, taker.Turns+lot.turns
	for _, it := range lot.items {
		held, _ := giver.spend(it)
		held.Since = g.Actions
		taker.Items = append(taker.Items, held)
	}
	for _, at := range lot.places {
		g.Owners[at] = to
	}
}

func (g *game) checkGive(t *engine.Table, m engine.Move) error {
	if m.Has("territory") {
		return engine.Refuse("Territories move only by offer, one for one, as in “offer %s to %s for NAME”.", m.Name("territory"), m.Name("player"))
	}
	if err := checkAmounts(m.Order); err != nil {
		return err
	}
	if err := checkOthers(t, m); err != nil || !m.Certain() {
		return err
	}
	return g.checkHas(m.By, goodsOf(m.Order, given))
}

func (g *game) give(t *engine.Table, m engine.Move) {
	to, lot := m.Player("player"), goodsOf(m.Order, given)
	g.handOver(m.By, to, lot)
	whisper(t, trade{From: t.Name(m.By), To: t.Name(to), Given: lot.names}, to, engine.Host)
}

// checkOffer does not look at what the other player has, which is secret.
func (g *game) checkOffer(t *engine.Table, m engine.Move) error {
	if len(goodsOf(m.Order, given).places) != len(goodsOf(m.Order, wanted).places) {
		return engine.Refuse("Territories move one for one. Ask for as many as you offer.")
	}
	if err := checkAmounts(m.Order); err != nil {
		return err
	}
	if err := checkOthers(t, m); err != nil {
		return err
	}
	if err := g.checkSwap(t, m.By, m.Order); err != nil {
		return err
	}
	return g.checkHas(m.By, goodsOf(m.Order, given))
}

func termsOf(t *engine.Table, from engine.Player, offer engine.Order) trade {
	return trade{From: t.Name(from), To: t.Name(offer.Player("player")), Given: goodsOf(offer, given).names, Wanted: goodsOf(offer, wanted).names}
}

func (g *game) offer(t *engine.Table, m engine.Move) {
	whisper(t, proposal{termsOf(t, m.By, m.Order)}, m.Player("player"))
}

func offersTo(t *engine.Table, p engine.Player) []engine.Entry {
	return slices.DeleteFunc(t.Orders(verbOffer), func(e engine.Entry) bool { return e.Player("player") != p })
}

// answered returns the offer that an accept or a decline is for.
func answered(t *engine.Table, m engine.Move) (engine.Entry, error) {
	offers := slices.DeleteFunc(offersTo(t, m.By), func(e engine.Entry) bool { return m.Has("player") && e.By != m.Player("player") })
	switch {
	case len(offers) == 0:
		return engine.Entry{}, engine.Refuse("No such offer to you stands.")
	case len(offers) > 1:
		var names []string
		for _, e := range offers {
			names = append(names, t.Name(e.By))
		}
		return engine.Entry{}, engine.Refuse("You have offers from %s. Say which you mean, as in “%s %s”.", spelling.List(names, "and"), m.Verb, names[0])
	case offers[0].Written.After(m.Written):
		return engine.Entry{}, engine.Refuse("The offer that now stands was made after you wrote this. Read it, and answer again.")
	}
	return offers[0], nil
}

func (g *game) checkAccept(t *engine.Table, m engine.Move) error {
	if !m.Certain() {
		return nil
	}
	offer, err := answered(t, m)
	if err != nil {
		return err
	}
	if err := g.checkSwap(t, offer.By, offer.Order); err != nil {
		return err
	}
	if err := g.checkHas(m.By, goodsOf(offer.Order, wanted)); err != nil {
		return err
	}
	if g.checkHas(offer.By, goodsOf(offer.Order, given)) != nil {
		return engine.Refuse("%s cannot honour that offer now, so nothing changed hands.", t.Name(offer.By))
	}
	return nil
}

func closeOffer(t *engine.Table, m engine.Move) engine.Entry {
	offer, _ := answered(t, m)
	t.Withdraw(func(e engine.Entry) bool {
		return e.Verb == verbOffer && e.By == offer.By && e.Player("player") == m.By
	})
	return offer
}

func (g *game) accept(t *engine.Table, m engine.Move) {
	offer := closeOffer(t, m)
	gives, gets := goodsOf(offer.Order, given), goodsOf(offer.Order, wanted)
	g.handOver(offer.By, m.By, gives)
	g.handOver(m.By, offer.By, gets)
	whisper(t, termsOf(t, offer.By, offer.Order), offer.By, m.By, engine.Host)
	if len(gives.places) > 0 {
		report(t, trade{From: t.Name(offer.By), To: t.Name(m.By), Given: g.board.Names(gives.places), Wanted: g.board.Names(gets.places)})
	}
}

func checkDecline(t *engine.Table, m engine.Move) error {
	if !m.Certain() {
		return nil
	}
	_, err := answered(t, m)
	return err
}

func decline(t *engine.Table, m engine.Move) {
	whisper(t, diplomacy{Player: t.Name(m.By), Did: verbDecline}, closeOffer(t, m).By)
}

func ally(t *engine.Table, m engine.Move) {
	allies := values[engine.Player](m.Order, "player")
	whisper(t, diplomacy{Player: t.Name(m.By), Did: verbAlly, Allies: t.Names(allies)}, append(allies, engine.Host)...)
}

func leaveAlliance(t *engine.Table, m engine.Move) {
	told := []engine.Player{engine.Host}
	for _, e := range t.Withdraw(func(e engine.Entry) bool { return e.Verb == verbAlly && e.By == m.By }) {
		told = append(told, values[engine.Player](e.Order, "player")...)
	}
	slices.Sort(told)
	whisper(t, diplomacy{Player: t.Name(m.By), Did: verbLeave}, slices.Compact(told)...)
}
