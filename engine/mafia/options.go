package mafia

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/goccy/go-json"

	"umpire/engine"
	"umpire/internal/settings"
	"umpire/internal/yamlfile"
)

// fixed is all that is settled when a game opens.
type fixed struct {
	Setup setup `json:"setup"`
	options
	// Mix has a role for each player, in the set-up's order.
	Mix []code `json:"mix"`
	// Mixes take its place where the dice pick one of several.
	Mixes [][]code `json:"mixes,omitempty"`
	// Listed are the mixes that a semi-open game publishes.
	Listed [][]code `json:"listed,omitempty"`
	// Assigned has the role that the host gave each seat, or "" for the dice to deal.
	Assigned []code `json:"assigned"`
}

// storedSettings leave out the hosting options while all have their defaults.
type storedSettings struct {
	*fixed
	Hosting *hosting `json:"hosting,omitempty"`
}

func (s *fixed) encode() ([]byte, error) {
	if s.hosting == defaultHosting() {
		return json.Marshal(storedSettings{fixed: s})
	}
	return json.Marshal(storedSettings{s, &s.hosting})
}

func (s *fixed) decode(data []byte) error {
	s.hosting = defaultHosting()
	return json.Unmarshal(data, &storedSettings{s, &s.hosting})
}

// options can be set by a set-up, and again by a game.
type options struct {
	DayTime         yamlfile.Duration `json:"day_time"`
	NightTime       yamlfile.Duration `json:"night_time"`
	AbstainCloses   closing           `json:"abstain_closes"`
	Ballots         secrecy           `json:"ballots"`
	Votes           venue             `json:"votes"`
	MarkedVotes     bool              `json:"marked_votes,omitempty"`
	CountEvery      yamlfile.Duration `json:"vote_count_every"`
	MissingVote     missingVote       `json:"missing_vote"`
	Tie             tieBreak          `json:"tie"`
	MajorityEndsDay bool              `json:"majority_ends_day"`
	Whispers        bool              `json:"whispers"`
	ReturnSide      returnSide        `json:"survivor_side"`
	ReturnsAfter    yamlfile.Duration `json:"survivor_returns_after"`
	hosting         `json:"-"`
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

// table is that of a set-up's options.
func (o *options) table() settings.Table {
	return append(settings.Table{
		{Key: "day_time", Into: &o.DayTime, Kind: settings.Duration, Shortest: time.Second, Default: "24h", Help: "The length of a day."},
		{Key: "night_time", Into: &o.NightTime, Kind: settings.Duration, Shortest: time.Second, Default: "24h", Help: "The length of a night."},
		{Key: "abstain_closes", Into: &o.AbstainCloses, Default: string(closesNever),
			Choices: settings.Names(closesAtBallot, closesDaily, closesAtElimination, closesNever),
			Help:    "[When abstaining closes](#when-abstaining-closes): at the first vote for a person, at the first each day, after the first elimination, or never."},
		{Key: "ballots", Into: &o.Ballots, Choices: settings.Names(openBallots, secretBallots), Default: string(openBallots),
			Help: "Whether everyone sees who voted for whom."},
		{Key: "votes", Into: &o.Votes, Choices: settings.Names(anywhere, inThread), Default: string(anywhere),
			Help: "With `thread`, only votes in the game's thread count."},
		{Key: "marked_votes", Into: &o.MarkedVotes, Kind: settings.Bool, Default: "false",
			Help: "Counts only [bold or tagged votes](../reading.md#votes-in-a-thread) in the thread."},
		{Key: "vote_count_every", Into: &o.CountEvery, Kind: settings.Duration, Default: "6h",
			Help: "The time between vote counts, or `0s` for none."},
		{Key: "majority_ends_day", Into: &o.MajorityEndsDay, Kind: settings.Bool, Default: "true",
			Help: "Ends the day as soon as there is a majority."},
		{Key: "missing_vote", Into: &o.MissingVote, Choices: settings.Names(votesForSelf, votesForNone), Default: string(votesForNone),
			Help: "Whom a player who sends no vote is counted as voting for."},
		{Key: "tie", Into: &o.Tie, Choices: settings.Names(diceBreakTie, tieSparesAll), Default: string(tieSparesAll),
			Help: "Whether the dice settle a tied vote, or nobody goes."},
		{Key: "whispers", Into: &o.Whispers, Kind: settings.Bool, Default: "false", Help: "Lets players write to one another with `tell`."},
		{Key: "survivor_side", Into: &o.ReturnSide, Default: string(returnsAtRandom),
			Choices: settings.Names(returnsAsAlly, returnsAsEnemy, returnsUnchanged, returnsAtRandom),
			Help:    "The side on which a role that returns, such as the Survivor, comes back."},
		{Key: "survivor_returns_after", Into: &o.ReturnsAfter, Kind: settings.Duration, Shortest: time.Second, Default: "24h",
			Help: "How long that role stays away."},
	}, o.hosting.table()...)
}

// gameTable is that of a game's options. The first five are read with the set-up.
func (o *options) gameTable() settings.Table {
	return append(settings.Table{
		{Key: "setup", Label: "Set-up", Default: defaultSetup, Help: "A [named set-up](mafia-setups.md#named-set-ups), which may change the defaults below, or [your own](mafia-setups.md)."},
		{Key: "roles", Kind: settings.Number, Shape: settings.ByName, Max: mostPlayers, Unset: "the set-up's mix",
			Help: "How many there are of each role, as in `{CIT: 4, COM: 1}`."},
		{Key: "assign", Shape: settings.ByName, Unset: "the dice deal",
			Help: "Who has which role, as in `{Alice: LOY}`. Naming everyone also sets the mix."},
		{Key: "role_cards", Shape: settings.ByName, Unset: "the set-up's", Help: "For each role, [your own words](#your-own-words) in its first letter."},
		{Key: "death_scenes", Shape: settings.ByName, Unset: "the set-up's", Help: "For each role, your own words when it is revealed."},
	}, o.table()...)
}

// optionTable gives an option that the shipped set-ups differ on the default of each.
func optionTable() settings.Table {
	table := new(options).gameTable()
	// For forms and the schema only: a set-up's file is read whatever its name ends in.
	table[0].Choices, table[0].OrFile = shippedNames, ".yaml"
	for i, s := range table {
		in := func(setup string) string {
			return cmp.Or(shippedSetups[setup]().root.Key("options").Key(s.Key).Text(), s.Default)
		}
		if table[i].Default = in("classic"); in("paranoia") != in("classic") {
			table[i].Default, table[i].Unset = "", fmt.Sprintf("`%s` in Paranoia, `%s` in Classic", in("paranoia"), in("classic"))
		}
	}
	return table
}

// check is for what a table cannot say.
func (o *options) check(node yamlfile.Node) {
	if every := time.Duration(o.CountEvery); every > 0 && every < time.Second {
		node.Key("vote_count_every").Problemf("vote_count_every is too short; give a length such as 6h, or 0s for no counts")
	}
	if o.Ballots == secretBallots && o.Votes == inThread {
		node.Key("ballots").Problemf("votes in the thread cannot be secret; use “ballots: open” or “votes: anywhere”")
	}
	o.hosting.check(node)
}

func configure(draft engine.Draft) (engine.Settings, error) {
	var o options
	file := loadSetup(draft)
	if file != nil {
		o = file.Options
	}
	if draft.Options.Exists() {
		o.gameTable().Overlay(draft.Options)
	}
	o.check(draft.Options)
	if file == nil {
		return engine.Settings{}, nil
	}
	if n := len(draft.Players); n < file.MinPlayers || n > mostPlayers {
		return engine.Settings{}, fmt.Errorf("the %s set-up needs from %d to %d players, and this game has %d", file.Title, file.MinPlayers, mostPlayers, n)
	}
	roles, assign := draft.Options.Key("roles"), draft.Options.Key("assign")
	s := fixed{Setup: file.setup, options: o, Assigned: file.readAssigned(assign, draft.Players)}
	mixes, err := file.chooseMixes(roles, assign, s.Assigned)
	if err != nil {
		return engine.Settings{}, err
	}
	if len(mixes) == 1 {
		s.Mix = mixes[0]
	} else {
		s.Mixes = mixes
	}
	if s.Known == semiOpen && len(mixes) > 0 && slices.ContainsFunc(file.mixes, func(mix []code) bool { return slices.Equal(mix, mixes[0]) }) {
		s.Listed = file.mixes
	}
	s.Setup.Roles = slices.Clone(s.Setup.Roles) // those of a shipped set-up are shared
	s.Setup.readWordsByRole(draft.Options.Key("role_cards"), func(r *role) *string { return &r.Card })
	s.Setup.readWordsByRole(draft.Options.Key("death_scenes"), func(r *role) *string { return &r.Death })
	s.checkRoles(draft.Options)

	var result engine.Settings
	if s.hasManual() {
		result.NotBlind = "this set-up has a manual ability, on which only a host who sees the night's orders can rule"
	}
	result.Data, err = s.encode()
	return result, err
}

// headCount returns the number of players that the options are meant for, or 0.
func headCount(draft engine.Draft) int {
	file, roles := loadSetup(draft), draft.Options.Key("roles")
	switch {
	case file == nil:
		return 0
	case roles.Exists():
		return len(file.readMix(roles))
	case file.mixes != nil:
		return len(file.mixes[0])
	}
	return file.UsualPlayers
}
