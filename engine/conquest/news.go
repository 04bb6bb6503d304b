package conquest

import (
	"time"

	"umpire/engine"
)

// nameOf returns a player's name, or "" for Nobody.
func nameOf(t *engine.Table, p engine.Player) string {
	if p == engine.Nobody {
		return ""
	}
	return t.Name(p)
}

// What is public.
type (
	opening struct {
		Players  []string
		Claiming bool
		Rules    summary
	}
	dawn struct {
		Dealt          []settlement
		Turns, Annexes int
		Standing       standing
	}
	// A settlement is free land taken, or with How "removal" land set free.
	settlement struct {
		Player, How string
		Territories []string
	}
	declaration struct {
		Attacker, Territory, Holder string
		Stacked                     bool
	}
	outcome struct {
		Territory, Attacker, Defender string
		Taken                         bool
		Draw, Die                     int
		// Silent lost by sending no number.
		Silent string
	}
	voided struct {
		Player      string
		Territories []string
		Out         bool
	}
	itemUse struct {
		User, Opponent string
		Item           item
		Die            int
		Waiting        []string
		Taken          []capture
		Stopped        []string
	}
	capture  struct{ Territory, From, To string }
	seaPower struct {
		Player string
		Turns  int
	}
	landless struct {
		Player string
		You    bool
	}
	elimination struct{ Player, Conqueror string }
	goOpens     struct {
		Player  string
		Ends    time.Time
		Skipped bool
	}
	lastBattles struct{ Open []openBattle }
	victory     struct {
		Winner, How string
		Standing    standing
	}
	// A ruling is about a territory, a field of its reader's, or else the turns per day.
	ruling struct {
		Territory, Holder, Field string
		Value                    int
	}
)

// What is private.
type (
	challenge struct {
		front
		// Only is set if no other battle waits for the reader.
		Only bool
	}
	numberInPublic struct{ Territory string }
	tribute        struct {
		Warlord, Payer string
		Gil            int
	}
	spoils struct {
		From  string
		Gil   int
		Items []item
	}
	purchase struct {
		Item       item
		Paid, Left int
		Buyers     []string
	}
	pledge struct {
		From       string
		Item       item
		Gil, Price int
	}
	satelliteSpent struct{ Left int }
	spyReport      struct{ Arsenals []arsenal }
	arsenal        struct {
		Player          string
		Items, InEffect []item
	}
	intercept struct {
		Rival, Territory string
		Numbers          []int
	}
	trade struct {
		From, To      string
		Given, Wanted []string
	}
	proposal  struct{ trade }
	diplomacy struct {
		Player, Did string
		Allies      []string
	}
	aheadReport struct {
		Orders  []string
		Refusal string
	}
)

func (opening) Template() string        { return "conquest/opening" }
func (dawn) Template() string           { return "conquest/dawn" }
func (settlement) Template() string     { return "conquest/settlement" }
func (declaration) Template() string    { return "conquest/declaration" }
func (outcome) Template() string        { return "conquest/outcome" }
func (voided) Template() string         { return "conquest/voided" }
func (itemUse) Template() string        { return "conquest/item-use" }
func (seaPower) Template() string       { return "conquest/sea-power" }
func (landless) Template() string       { return "conquest/landless" }
func (elimination) Template() string    { return "conquest/elimination" }
func (goOpens) Template() string        { return "conquest/go-opens" }
func (lastBattles) Template() string    { return "conquest/last-battles" }
func (victory) Template() string        { return "conquest/victory" }
func (ruling) Template() string         { return "conquest/ruling" }
func (challenge) Template() string      { return "conquest/challenge" }
func (numberInPublic) Template() string { return "conquest/number-in-public" }
func (tribute) Template() string        { return "conquest/tribute" }
func (spoils) Template() string         { return "conquest/spoils" }
func (purchase) Template() string       { return "conquest/purchase" }
func (pledge) Template() string         { return "conquest/pledge" }
func (satelliteSpent) Template() string { return "conquest/satellite-spent" }
func (spyReport) Template() string      { return "conquest/spy-report" }
func (intercept) Template() string      { return "conquest/intercept" }
func (trade) Template() string          { return "conquest/trade" }
func (proposal) Template() string       { return "conquest/proposal" }
func (diplomacy) Template() string      { return "conquest/diplomacy" }
func (aheadReport) Template() string    { return "conquest/ahead-report" }
func (summary) Template() string        { return "conquest/rules" }
func (standing) Template() string       { return "conquest/standing" }
func (brief) Template() string          { return "conquest/brief" }

// A lead is what a reader must see first of their brief.
type lead brief

func (lead) Template() string { return "conquest/lead" }

// Lead implements [engine.Led].
func (b brief) Lead() engine.Content { return lead(b) }

// Headline implements [engine.Headliner]. Each attack is declared in the thread.
func (c challenge) Headline() string {
	if c.Attacking {
		return ""
	}
	return c.Rival + " attacks " + c.Territory
}
