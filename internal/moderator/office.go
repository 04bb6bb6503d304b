package moderator

import (
	"slices"
	"time"

	"umpire/engine"
	"umpire/parser"
	"umpire/templates"
)

// officeVersion is raised when an office from before needs migrating.
const officeVersion = 1

// An office is all that is kept about a game apart from the play itself.
type office struct {
	Version int    `json:"version"`
	Rules   string `json:"rules"`
	// Seed is made with the office, so that its hash is out before any salt is in.
	Seed string `json:"seed"`

	Players []*person `json:"players"`
	Hosts   []*person `json:"hosts"`
	// Waiting are those on the waiting list and, with no name yet, those who
	// have asked to join and not confirmed it.
	Waiting []*person `json:"waiting,omitempty"`

	Steps      int `json:"steps"`
	Posts      int `json:"posts"`
	Deliveries int `json:"deliveries"`

	// Heralded is set once the post before the start is out.
	Heralded bool `json:"heralded,omitempty"`
	// CannotStart is why the game did not open at its time.
	CannotStart string    `json:"cannot_start,omitempty"`
	Started     time.Time `json:"started,omitzero"`
	// Ended is set once the end has been announced.
	Ended bool `json:"ended,omitempty"`
	// Listed is what games.yaml said at the start, and Drift what has changed since.
	Listed listing  `json:"listed,omitzero"`
	Drift  []string `json:"drift,omitempty"`

	// News waits for the next gathered post.
	News     []pending `json:"news,omitempty"`
	LastNews time.Time `json:"last_news,omitzero"`
	// Prompted is the deadline, and PromptedFinal the phase, of which the hosts
	// have been told that it waits for them.
	Prompted      time.Time `json:"prompted,omitzero"`
	PromptedFinal int       `json:"prompted_final,omitempty"`
	// RanOut is set if the last phase ended at its deadline rather than early.
	RanOut bool `json:"ran_out,omitempty"`
	// Postponed says when each timer that was put off for slow mail had been set.
	Postponed map[string]time.Time `json:"postponed,omitempty"`

	// Voided are the steps whose orders an undo has dropped.
	Voided []stretch `json:"voided,omitempty"`

	Queue []queued `json:"queue,omitempty"`
	// Held is mail that waits for a host's word.
	Held []held `json:"held,omitempty"`
	// Pages are the pages of each thread that have been imported.
	Pages map[string][]int `json:"pages,omitempty"`

	// Withheld is what a blind host will be told at the end.
	Withheld []templates.Markdown `json:"withheld,omitempty"`
	// WasBlind keeps the seal from being lifted in silence by an edit to games.yaml.
	WasBlind  bool `json:"was_blind,omitempty"`
	Unsealed  bool `json:"unsealed,omitempty"`
	Forgotten bool `json:"forgotten,omitempty"`
}

// A person is a player, a host, or someone who wants to play.
type person struct {
	Name      string   `json:"name,omitempty"`
	Address   string   `json:"address,omitempty"`
	ForumName string   `json:"forum_name,omitempty"`
	Aliases   []string `json:"aliases,omitempty"`
	Key       string   `json:"key,omitempty"`
	Zone      string   `json:"zone,omitempty"`
	Salt      string   `json:"salt,omitempty"`
	// Joined marks a player who signed up, and so is not in games.yaml.
	Joined bool `json:"joined,omitempty"`
	// KnowsOut is set once they have had the mail in which they went out.
	KnowsOut  bool      `json:"knows_out,omitempty"`
	AwaySince time.Time `json:"away_since,omitzero"`
	// Thread is the Message-ID of their first mail, to which the rest refer.
	Thread string `json:"thread,omitempty"`

	// Pending goes with their next mail, or by itself at DigestDue.
	Pending   []pending `json:"pending,omitempty"`
	DigestDue time.Time `json:"digest_due,omitzero"`
	Digests   tally     `json:"digests,omitzero"`
	Answers   tally     `json:"answers,omitzero"`
	Asked     tally     `json:"asked,omitzero"`
	Held      []held    `json:"held,omitempty"`
	// Nicknames are the aliases that a host has given them by command.
	Nicknames []string `json:"nicknames,omitempty"`
	Unread    []Unread `json:"unread,omitempty"`
	// Doubtful has the words of each of this phase's messages that led to a proposal.
	Doubtful     map[int]string `json:"doubtful,omitempty"`
	WaitingPosts []waitingPost  `json:"waiting_posts,omitempty"`
	// Undated are digests of this phase's pasted messages that had no time or id.
	Undated []string `json:"undated,omitempty"`

	seat engine.Player
}

// pending is wording that waits, with the delivery that it came from.
type pending struct {
	Text     templates.Markdown `json:"text"`
	Delivery int                `json:"delivery"`
}

// held is a message that does not count yet.
type held struct {
	Code    string         `json:"code"`
	From    string         `json:"from"`
	Arrived time.Time      `json:"arrived"`
	Asked   time.Time      `json:"asked"`
	Reading parser.Reading `json:"reading"`
}

// A tally counts events within a window of time.
type tally struct {
	Since time.Time `json:"since"`
	Count int       `json:"count"`
}

// admit counts an event, unless the window has already had the most allowed.
func (t *tally) admit(now time.Time, window time.Duration, most int) bool {
	if !now.Before(t.Since.Add(window)) {
		*t = tally{Since: now}
	}
	if t.Count >= most {
		return false
	}
	t.Count++
	return true
}

func (o *office) everyone() []*person { return slices.Concat(o.Players, o.Hosts, o.Waiting) }

// number gives everyone their seat, after the lists have changed.
func (o *office) number() {
	for i, p := range o.Players {
		p.seat = engine.Player(i)
	}
	for _, p := range o.Hosts {
		p.seat = engine.Host
	}
	for _, p := range o.Waiting {
		p.seat = engine.Nobody
	}
}

func (p *person) isHost() bool { return p.seat == engine.Host }

// names returns all that the player may be called.
func (p *person) names() []string { return append([]string{p.Name}, p.otherNames()...) }

func (p *person) otherNames() []string {
	if p.ForumName == "" {
		return slices.Concat(p.Aliases, p.Nicknames)
	}
	return slices.Concat(p.Aliases, p.Nicknames, []string{p.ForumName})
}

func (o *office) seats() []engine.Seat {
	seats := make([]engine.Seat, len(o.Players))
	for i, p := range o.Players {
		seats[i] = engine.Seat{Name: p.Name, Aliases: p.otherNames()}
	}
	return seats
}

func namesOf(people []*person) []string {
	var names []string
	for _, p := range people {
		if p.Name != "" {
			names = append(names, p.Name)
		}
	}
	return names
}
