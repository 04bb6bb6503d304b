package referee

import (
	"fmt"
	"slices"

	"umpire/engine"
	"umpire/parser/orders"
)

// The verbs that every game has. Those that the referee has no use for go to
// [Message.Request]. A Mafia set-up may name an ability with any one word that
// was free in the first release, so a verb added since has a name of two.
const (
	VerbFinal    = "final"
	VerbUnfinal  = "unfinal"
	VerbYes      = "confirm proposal"
	VerbNo       = "no"
	VerbOrders   = "orders"
	VerbCancel   = "cancel"
	VerbStatus   = "status"
	VerbHelp     = "help"
	VerbRules    = "rules"
	VerbAway     = "away"
	VerbBack     = "back"
	VerbTimezone = "timezone"
	VerbNewKey   = "new key"
	VerbConfirm  = "confirm"
	VerbJoin     = "join"
	VerbSalt     = "salt"
	VerbQuit     = "quit"

	VerbStart    = "start"
	VerbAdvance  = "advance"
	VerbPause    = "pause"
	VerbResume   = "resume"
	VerbExtend   = "extend"
	VerbDeadline = "deadline"
	VerbReopen   = "reopen"
	VerbReplace  = "replace"
	VerbRemove   = "remove"
	VerbAddress  = "address"
	VerbAlias    = "add alias"
	VerbAdd      = "add"
	VerbUnlist   = "unlist"
	VerbUndo     = "undo"
	VerbRelease  = "release"
	VerbDiscard  = "discard"
	VerbUnseal   = "unseal"
)

// CommonVerbs returns the orders and host commands of every game.
func CommonVerbs() []engine.Verb {
	player := func(name, help, example string, forms ...string) engine.Verb {
		return engine.Verb{Name: name, Forms: forms, Help: help, Example: example, Life: engine.AtOnce}
	}
	host := func(name, help, example string, forms ...string) engine.Verb {
		verb := player(name, help, example, forms...)
		verb.Host = true
		return verb
	}
	quit := player(VerbQuit, "Leaves the game. Once it has started, this asks the host for a replacement.", "quit", "quit")
	quit.Caution = "Be careful: “quit” leaves the whole game, for good."
	return []engine.Verb{
		player(VerbFinal, "Says that you are done. The phase ends early once everyone is final; a later order lifts it.", "final",
			"final", "(am|i'm|i am) final", "(finalize|finalise)"),
		player(VerbUnfinal, "Takes final back.", "unfinal", "unfinal"),
		player(VerbYes, "Confirms the order that umpire last asked you about. It counts from when you first wrote it.", "yes",
			"(yes|y|yep|yup|yeah|yea|aye|correct)"),
		player(VerbNo, "Turns down the order that umpire last asked you about.", "no", "(no|n|nope|nah)"),
		player(VerbOrders, "Shows your orders that stand.", "orders", "[my] orders [?]"),
		player(VerbCancel, "Withdraws one order, one kind of order, your plans, or with nothing after it all your orders.", "cancel plans",
			"cancel [{order:text}]"),
		player(VerbStatus, "Shows where you and the game stand.", "status", "status [?]"),
		player(VerbHelp, "Lists the orders.", "help", "help [?]"),
		player(VerbRules, "Gives the rules in brief.", "rules", "rules [?]"),
		player(orders.Tell, "Passes on your text, up to the next blank line, to a player, your team or the host.", "tell host: I may be late tonight",
			"tell {name:player}: {words:text}"),
		player(VerbAway, "Tells the host that you are away.", "away until 14 March", "away (until|till|til) {date:text}"),
		player(VerbBack, "Ends your absence.", "back", "back", "(am|i'm|i am) back"),
		player(VerbTimezone, "Sets the zone in which you are shown times.", "timezone Europe/Oslo", "(timezone|time zone) {zone:text}"),
		player(VerbNewKey, "Replaces your key, if someone else may have seen one of your mails.", "new key", "new key"),
		player(VerbConfirm, "Confirms orders that were held because they came without your key.", "confirm 7KQ2M9", "confirm {code:text}"),
		player(VerbJoin, "Signs you up, as in the sign-up post.", "join lg5 as Alice", "join {game:text}"),
		player(VerbSalt, "Before the start, adds your own words to the dice.", "salt purple monkey", "salt {words:text}"),
		quit,

		host(VerbStart, "Opens the game.", "start", "start [the game]"),
		host(VerbAdvance, "Resolves the phase now. Name the phase, and a repeated command does nothing. In a real-time game, advance through TIME applies the entries up to then.",
			"advance", "advance [{phase:text}]"),
		host(VerbPause, "Stops every timer.", "pause", "pause [the game]"),
		host(VerbResume, "Starts them again, with the time that they had left.", "resume", "resume [the game]"),
		host(VerbExtend, "Moves the deadline on.", "extend 12h", "extend [the] [deadline] [by] {duration:text}"),
		host(VerbDeadline, "Sets the deadline.", "deadline Friday 21:00", "deadline {time:text}"),
		host(VerbReopen, "After an undo, lets players change their orders again.", "reopen", "reopen"),
		host(VerbReplace, "Gives a seat, with its private history and a new key, to a newcomer. With no newcomer named it goes to the first on the waiting list.",
			"replace Bob with Ben ben@example.org", "replace {old:player} [(with|by) {new:text}]"),
		host(VerbRemove, "Takes a player out of the game.", "remove Bob", "remove {player}"),
		host(VerbAddress, "Changes a player's address, or with @NAME their account at the venue, or with none has them play by PM.", "address Bob bob@example.net",
			"address [of|for] {player} [is|to] {address:text}"),
		host(VerbAlias, "Gives a player another name, at any time. Posts that used it, and were not understood, are read again.",
			"alias Bob as Bobcat", "alias {player} as {other:text}"),
		host(VerbAdd, "Signs someone up, or once the game is full or started puts them on the waiting list. For someone without an address, write “add Ben by PM”, or at a venue “add Ben @ACCOUNT”.", "add Ben ben@example.org", "add {newcomer:text}"),
		host(VerbUnlist, "Takes someone off the waiting list.", "unlist Ben", "unlist {name:text}"),
		host(VerbUndo, "Takes back the last resolution or ruling. If later orders would be lost, it asks for “undo anyway”.", "undo", "undo [{anyway:text}]"),
		host(orders.Announce, "Posts your text, up to the next blank line, and mails it to everyone.", "announce: no deadline on New Year's Eve",
			"announce: {words:text}"),
		host(VerbRelease, "Lets a held message count.", "release 7KQ2M9", "release {code:text}"),
		host(VerbDiscard, "Drops a held message.", "discard 7KQ2M9", "discard {code:text}"),
		host(VerbUnseal, "Shows a blind host the secrets, and says so in a public post.", "unseal", "unseal", "break the seal"),
	}
}

// NewGrammar returns the grammar of a game's language with the common verbs.
// It panics on a faulty language, which the shared game tests catch.
func NewGrammar(language engine.Language, seats []engine.Seat) *orders.Grammar {
	common := CommonVerbs()
	for i, verb := range common {
		// The grammar reads these two by itself; their forms are only for help.
		if verb.Name == orders.Tell || verb.Name == orders.Announce {
			common[i].Forms = nil
		}
	}
	language.Verbs = slices.Concat(language.Verbs, common)
	grammar, err := orders.New(language, seats)
	if err != nil {
		panic(fmt.Sprintf("faulty language: %v", err))
	}
	return grammar
}

// Help lists what a player or a host can send.
type Help struct {
	Host       bool
	Game       []HelpLine
	Common     []HelpLine
	Conditions []HelpLine
	// Unit is the word for sending orders ahead, if there is one.
	Unit string
}

// A HelpLine describes one verb.
type HelpLine struct{ Usage, Help, Example string }

// Template implements [engine.Content].
func (Help) Template() string { return "play/help" }

// NewHelp returns the help for a language's players or for its hosts.
func NewHelp(language engine.Language, host bool) Help {
	lines := func(verbs []engine.Verb) []HelpLine {
		var lines []HelpLine
		for _, verb := range verbs {
			if verb.Host == host {
				lines = append(lines, HelpLine{orders.Usage(verb), verb.Help, verb.Example})
			}
		}
		return lines
	}
	help := Help{Host: host, Game: lines(language.Verbs), Common: lines(CommonVerbs()), Conditions: lines(language.Conditions)}
	for _, phase := range language.Phases {
		if phase.Unit != "" {
			help.Unit = phase.Unit
		}
	}
	return help
}
