package mafia

import (
	"encoding/json"
	"fmt"
	"time"

	"umpire/engine"
	"umpire/internal/yamlfile"
)

// settings are all that is fixed when a game opens.
type settings struct {
	Setup setup `json:"setup"`
	options
	// Mix has a role for each player, in the set-up's order.
	Mix []code `json:"mix"`
	// Assigned has the role that the host gave each seat, or "" for the dice to deal.
	Assigned []code `json:"assigned"`
}

// options can be set by a set-up, and again by a game.
type options struct {
	DayTime         yamlfile.Duration `yaml:"day_time" json:"day_time"`
	NightTime       yamlfile.Duration `yaml:"night_time" json:"night_time"`
	AbstainCloses   closing           `yaml:"abstain_closes" json:"abstain_closes"`
	Ballots         secrecy           `yaml:"ballots" json:"ballots"`
	Votes           venue             `yaml:"votes" json:"votes"`
	MarkedVotes     bool              `yaml:"marked_votes" json:"marked_votes,omitempty"`
	CountEvery      yamlfile.Duration `yaml:"vote_count_every" json:"vote_count_every"`
	MissingVote     missingVote       `yaml:"missing_vote" json:"missing_vote"`
	Tie             tieBreak          `yaml:"tie" json:"tie"`
	MajorityEndsDay bool              `yaml:"majority_ends_day" json:"majority_ends_day"`
	Whispers        bool              `yaml:"whispers" json:"whispers"`
	ReturnSide      returnSide        `yaml:"survivor_side" json:"survivor_side"`
	ReturnsAfter    yamlfile.Duration `yaml:"survivor_returns_after" json:"survivor_returns_after"`
}

type (
	closing     string
	secrecy     string
	venue       string
	missingVote string
	tieBreak    string
	returnSide  string
)

const (
	closesAtBallot      closing = "ballot"
	closesDaily         closing = "daily"
	closesAtElimination closing = "elimination"
	closesNever         closing = "never"

	openBallots   secrecy = "open"
	secretBallots secrecy = "secret"

	anywhere venue = "anywhere"
	inThread venue = "thread"

	votesForSelf missingVote = "self"
	votesForNone missingVote = "none"

	diceBreakTie tieBreak = "dice"
	tieSparesAll tieBreak = "nobody"

	returnsAsAlly    returnSide = "ally"
	returnsAsEnemy   returnSide = "enemy"
	returnsUnchanged returnSide = "unchanged"
	returnsAtRandom  returnSide = "random"
)

func defaultOptions() options {
	const hour = yamlfile.Duration(time.Hour)
	return options{
		DayTime: 24 * hour, NightTime: 24 * hour, CountEvery: 6 * hour, ReturnsAfter: 24 * hour,
		AbstainCloses: closesNever, Ballots: openBallots, Votes: anywhere, MissingVote: votesForNone,
		Tie: tieSparesAll, MajorityEndsDay: true, ReturnSide: returnsAtRandom,
	}
}

func (o *options) check(node yamlfile.Node) {
	choose(node.Key("abstain_closes"), "abstain_closes", &o.AbstainCloses, closesAtBallot, closesDaily, closesAtElimination, closesNever)
	choose(node.Key("ballots"), "ballots", &o.Ballots, openBallots, secretBallots)
	choose(node.Key("votes"), "votes", &o.Votes, anywhere, inThread)
	choose(node.Key("missing_vote"), "missing_vote", &o.MissingVote, votesForSelf, votesForNone)
	choose(node.Key("tie"), "tie", &o.Tie, diceBreakTie, tieSparesAll)
	choose(node.Key("survivor_side"), "survivor_side", &o.ReturnSide, returnsAsAlly, returnsAsEnemy, returnsUnchanged, returnsAtRandom)
	checkLength(node, "day_time", o.DayTime)
	checkLength(node, "night_time", o.NightTime)
	checkLength(node, "survivor_returns_after", o.ReturnsAfter)
	if o.CountEvery != 0 {
		checkLength(node, "vote_count_every", o.CountEvery)
	}
	if o.Ballots == secretBallots && o.Votes == inThread {
		node.Key("ballots").Problemf("votes in the thread cannot be secret; use “ballots: open” or “votes: anywhere”")
	}
}

func checkLength(node yamlfile.Node, key string, length yamlfile.Duration) {
	if time.Duration(length) < time.Second {
		node.Key(key).Problemf("%s is too short; give a length such as 24h", key)
	}
}

func configure(draft engine.Draft) (engine.Settings, error) {
	var written struct {
		Setup  yamlfile.Node `yaml:"setup"`
		Roles  yamlfile.Node `yaml:"roles"`
		Assign yamlfile.Node `yaml:"assign"`
		options
	}
	written.options = defaultOptions()
	file := loadSetup(draft)
	if file != nil {
		written.options = file.Options
	}
	draft.Options.Decode(&written)
	written.check(draft.Options)
	if file == nil {
		return engine.Settings{}, nil
	}
	if n := len(draft.Players); n < file.MinPlayers || n > mostPlayers {
		return engine.Settings{}, fmt.Errorf("the %s set-up needs from %d to %d players, and this game has %d", file.Title, file.MinPlayers, mostPlayers, n)
	}
	s := settings{Setup: file.setup, options: written.options, Assigned: file.readAssigned(written.Assign, draft.Players)}
	var err error
	if s.Mix, err = file.chooseMix(written.Roles, written.Assign, s.Assigned); err != nil {
		return engine.Settings{}, err
	}
	data, err := json.Marshal(s)
	return engine.Settings{Data: data}, err
}
