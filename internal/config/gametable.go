package config

import (
	"fmt"
	"time"

	"umpire/engine"
	"umpire/engine/script"
	"umpire/internal/season"
	"umpire/internal/settings"
	"umpire/parser"
	"umpire/templates"
)

// gameEntry is a game's single values and lists, as written.
type gameEntry struct {
	ID, Rules, Title       string
	Hosts                  []string
	Forum                  templates.Forum
	Timezone, Start        string
	Deadlines              string
	DeadlineAt             *engine.ClockTime
	Reminders              []Reminder
	Gather                 time.Duration
	Seed                   string
	Blind, AllPMs          bool
	PMLink                 string
	ForumSender, DateOrder string
	Templates, Season      string
	Prize                  int
}

const (
	autoDeadlines    = "auto"
	confirmDeadlines = "confirm"

	dayFirst   = "dmy"
	monthFirst = "mdy"
)

func (e *gameEntry) table(rules []engine.Rules) settings.Table {
	names := make([]string, len(rules))
	for i, r := range rules {
		names[i] = r.Name
	}
	return settings.Table{
		{Key: "id", Fixed: true, Into: &e.ID, Required: true, Example: "lg5", Help: "The game's name in commands: up to 40 letters, digits, `-` and `_`."},
		{Key: "rules", Fixed: true, Into: &e.Rules, Label: "Game", Required: true, Choices: names, OrFile: script.Suffix,
			Help: "Which game to play. A file is [a script of your own](scripts.md)."},
		{Key: "title", Into: &e.Title, Unset: "the id", Example: "Liar Game 5", Help: "The game's name in mail and posts."},
		{Key: "hosts", Into: &e.Hosts, Kind: settings.Address, Shape: settings.List, Unset: "required with `mail`", Example: "you@example.org",
			Help: "Your own address, and any other host's. A host may also be a player."},
		{Key: "forum", Into: &e.Forum, Choices: settings.Names(templates.Forums()...), Unset: "the venue's; `discord` with a webhook; or `text`",
			Help: "Your forum's software, which sets the [markup of the posts](templates.md#forums)."},
		{Key: "timezone", Fixed: true, Into: &e.Timezone, Kind: settings.Zone, Label: "Time zone", Default: "UTC",
			Help: "A name such as `Europe/London`. `EST` and its like are refused, since they ignore daylight saving."},
		{Key: "start", Fixed: true, Into: &e.Start, Kind: settings.Moment, Label: "Start by itself at",
			Help: "[When the game opens](#start). Without it, the game waits for a host to start it."},
		{Key: "deadlines", Into: &e.Deadlines, Choices: []string{autoDeadlines, confirmDeadlines}, Unset: "[see below](#deadlines)",
			Help: "Whether a phase resolves at its deadline, or waits for a host."},
		{Key: "deadline_at", Fixed: true, Into: &e.DeadlineAt, Kind: settings.Clock, Label: "End each phase at",
			Help: "A phase ends the first time that this hour comes after three quarters of its length."},
		{Key: "reminders", Into: &e.Reminders, Shape: settings.List, Default: "25%, 1h",
			Help: "The share of the phase, or the time, left at each reminder. `[]` sends none."},
		{Key: "gather", Into: &e.Gather, Label: "Gather news for", Kind: settings.Duration, Default: "1h", Help: "The interval between gathered posts and digests."},
		{Key: "seed", Fixed: true, Into: &e.Seed, Unset: "secret and random", Help: "Fixes the dice, for a rehearsal. Whoever knows it can foresee them."},
		{Key: "players", Fixed: true, Kind: settings.Group, Shape: settings.List, Fields: new(Player).table(), Short: true, Unset: "required without `signup`",
			Help: fmt.Sprintf("[The players](#players), in seat order. At most %d.", maxPlayers)},
		{Key: "options", Fixed: true, Kind: settings.Group, ChosenBy: "rules", Help: "The game's own, listed on its rules page."},
		{Key: "season", Fixed: true, Into: &e.Season, Help: "The [season](seasons.md) that it is part of."},
		{Key: "prize", Fixed: true, Into: &e.Prize, Kind: settings.Number, Max: season.Most, Default: "0", Help: "What its season pays each winner."},
		{Key: "signup", Fixed: true, Label: "Sign-up", Kind: settings.Group, Fields: new(Signup).table(), Help: "[Lets players join](#signup)."},
		{Key: "blind", Fixed: true, Into: &e.Blind, Kind: settings.Bool, Label: "I play too", Default: "false",
			Help: "Hides the players' secrets from the hosts, so that a host can play. Every player needs an email, or an account at the venue."},
		{Key: "all_pms", Into: &e.AllPMs, Kind: settings.Bool, Label: "Offer me every PM", Default: "false",
			Help: "Also offers for pasting the receipts that say only that all was accepted, and the letters that only repeat the post."},
		{Key: "pm_link", Into: &e.PMLink, Label: "The link for a new PM", Example: "https://forum.example.org/conversations/add?to={name}",
			Help: "The forum's page for writing a PM, which the desk opens with each. `{name}` stands for the player's forum name."},
		{Key: "pages", Label: "Pages that umpire was shown how to read", Kind: settings.Group, Shape: settings.List, Fields: layoutTable(new(parser.Layout)),
			Help: "[Where a board that umpire does not know has its messages](#pages). The desk writes these."},
		{Key: "forum_sender", Into: &e.ForumSender, Label: "The forum's mail comes from", Kind: settings.Address, Help: "The address that the forum's notifications come from."},
		{Key: "board", Label: "The wording of the forum's mail", Kind: settings.Group, Fields: boardTable(new(parser.Board)),
			Help: "[How the forum words its notifications](#board), if umpire does not recognise it."},
		{Key: "date_order", Into: &e.DateOrder, Choices: []string{dayFirst, monthFirst},
			Help: "How to read a date such as 01/02/2027 in a paste or an export that does not settle it."},
		{Key: "venue", Kind: settings.Group, Fields: new(placeEntry).table(), Help: "[The thread or channel](#venue) in which umpire reads and posts by itself."},
		{Key: "discord", Label: "Discord webhook", Kind: settings.Group, Fields: new(Discord).table(), Help: "[A channel to post to](#discord)."},
		{Key: "templates", Into: &e.Templates, Unset: "the top level's", Help: "A folder of wording for this game, used instead of the top level's."},
	}
}

func (s *Signup) table() settings.Table {
	return settings.Table{
		{Key: "seats", Into: &s.Seats, Kind: settings.Number, Label: "Seats, if players sign up", Min: 1, Max: maxPlayers, Required: true, Example: "8",
			Help: "The size of the table, counting the players who are listed."},
	}
}

func layoutTable(l *parser.Layout) settings.Table {
	return settings.Table{
		{Key: "post", Into: &l.Post, Required: true, Example: "div.post", Help: "A CSS selector for each message. The next three are looked up inside it."},
		{Key: "author", Into: &l.Author, Required: true, Example: "a.name", Help: "The author's name."},
		{Key: "text", Into: &l.Text, Required: true, Example: "div.text", Help: "What they wrote."},
		{Key: "date", Into: &l.Date, Help: "When they wrote it. A post without a time does not count."},
		{Key: "private", Into: &l.Private, Kind: settings.Bool, Default: "false", Help: "Set for an inbox, as opposed to a thread."},
	}
}

func boardTable(b *parser.Board) settings.Table {
	return settings.Table{
		{Key: "author", Into: &b.Author, Required: true, Example: `"message from {name} on"`,
			Help: "The phrase round the sender's name: `\"message from {name} on\"`."},
		{Key: "body_after", Into: &b.BodyAfter, Help: "The phrase just before the message. Leave it out if the mail holds no message."},
		{Key: "body_before", Into: &b.BodyBefore, Help: "The phrase just after the message. Leave it out if the message runs to the end."},
	}
}
