package contraband

import "umpire/engine"

// The kinds of order, of which a player has one each in a phase.
const (
	kindSmuggle = "smuggle"
	kindCall    = "call"
	kindVote    = "vote"
	kindForward = "forward"
	kindGift    = "give card"
)

const nobody = "(nobody|no one|no-one|none)"

func (*game) Language() engine.Language {
	return engine.Language{
		Phases:     []engine.PhaseKind{{Name: seating}, {Name: smuggling, Unit: "round"}, {Name: inspection, Unit: "round"}},
		Verbs:      verbs,
		Conditions: conditions,
		Words: map[string]engine.Vocabulary{
			"amount":  {Read: readAmount, Everyday: everydayAmounts},
			"load":    {Read: readLoad, Everyday: everydayLoads},
			"sum":     {Read: readSum},
			"account": {Noun: "account", Listed: true, Terms: []engine.Term{{Name: "swiss", Aliases: []string{"swiss account"}}, {Name: "vault"}}},
		},
	}
}

var verbs = []engine.Verb{
	{
		Name: "smuggle", Phases: []string{smuggling}, Example: "smuggle 75 inform Bob", Hints: smuggleHints,
		Help: "Carries nothing, 50, 75 or 100 million out of your vault. For 75, name the teammate who is told.",
		Forms: []string{
			"smuggle {amount:load} [[and] (inform|informing|tell|telling|notify) {teammate:player}] [from {owner:player} ['s vault]]",
			"smuggle {amount:load} from {owner:player} ['s vault] [and] (inform|informing) {teammate:player}",
		},
	},
	{
		Name: "stop forwarding", Kind: kindForward, Per: "sender", Life: engine.Clearing, Example: "forward from Bob to nobody", Hints: stopForwardingHints,
		Help:  "Stops passing on the notices that reach you from a player.",
		Forms: []string{"(forward|fwd) [notices] from {sender:player} to " + nobody, "stop forwarding [notices] from {sender:player}"},
	},
	{
		Name: "forward", Per: "sender", Life: engine.Lasting, Example: "forward from Bob to Carol", Hints: forwardHints,
		Help:  "Passes on each notice that reaches you from one player to another, on either team. It stands until you change it.",
		Forms: []string{"(forward|fwd) [notices] from {sender:player} to {receiver:player}"},
	},
	{
		Name: "treason", Phases: []string{smuggling}, Example: "treason", Hints: treasonHints,
		Help:  "Offers the other team to betray yours this round.",
		Forms: []string{"[offer|commit] treason"},
	},
	{
		Name: "give card", Per: "owner", Phases: []string{smuggling}, Example: "give card to Bob", Hints: giveCardHints,
		Help:  "Hands over a vault's card as the phase ends, if the game allows trading. For a card that is not your own, write “give Carol's card to Bob”.",
		Forms: []string{"give [my|the] card to {player}", "give {owner:player} 's card to {player}"},
	},
	{
		Name: "pass", Kind: kindCall, Phases: []string{inspection}, Example: "pass", Hints: passHints,
		Help:  "Lets your opponent through.",
		Forms: []string{"pass"},
	},
	{
		Name: "doubt", Kind: kindCall, Phases: []string{inspection}, Example: "doubt 75", Hints: doubtHints,
		Help:  "Says that your opponent carries 50, 75 or 100 million. You need half of that free in your Swiss account.",
		Forms: []string{"doubt {amount}"},
	},
	{
		Name: "vote", Phases: []string{inspection}, Example: "vote Dave", Hints: voteHints,
		Help:  "Picks one of the other team's would-be traitors.",
		Forms: []string{"vote [for] {player}"},
	},
	{
		Name: "abstain", Kind: kindVote, Phases: []string{inspection}, Example: "abstain", Hints: abstainHints,
		Help:  "Picks none of them.",
		Forms: []string{"abstain", "vote [for] " + nobody},
	},
	{
		Name: "switcheroo", Life: engine.Stacking, Phases: []string{seating}, Example: "switcheroo Bob Carol", Hints: switcherooHints,
		Help:  "Spends a switcheroo to swap the seats of two players of one team.",
		Forms: []string{"switcheroo {player} [and|with] {teammate:player}"},
	},
	{
		Name: "adjust", Host: true, Life: engine.AtOnce, Example: "adjust Bob swiss +25",
		Help:  "Sets a player's swiss, vault, missed or penalties, or with + or - moves it.",
		Forms: []string{"adjust {player} {field:account} [to] {amount:sum}", "adjust {player} missed [to] {count:change}", "adjust {player} (penalties|penalty) [to] {penalties:sum}"},
	},
	{
		Name: "move card", Host: true, Life: engine.AtOnce, Example: "adjust Bob card Carol",
		Help:  "Gives the card of the first player's vault to the second.",
		Forms: []string{"adjust {owner:player} card [to] {holder:player}", "move {owner:player} 's card to {holder:player}"},
	},
}

var conditions = []engine.Verb{
	{
		Name: "opponent smuggles", Example: "opponent smuggles 100", Hints: opponentHints,
		Help:  "A notice of such a run by your opponent reached you this round.",
		Forms: []string{"[my] opponent (smuggles|smuggle|smuggled|is smuggling) [{amount}]"},
	},
	{
		Name: "smuggles", Example: "Dave smuggles 75", Hints: smugglesHints,
		Help:  "A notice of such a run by that player reached you this round.",
		Forms: []string{"{player} (smuggles|smuggle|smuggled|is smuggling) [{amount}]"},
	},
	{
		Name: "inactive", Example: "opponent is inactive", Hints: inactiveHints,
		Help:  "Your opponent sent no smuggling order this round.",
		Forms: []string{"[my] opponent (is|was) inactive"},
	},
	{
		Name: "offers", Example: "Dave offers treason", Hints: offersHints,
		Help:  "That player of the other team offered treason this round.",
		Forms: []string{"{player} (offers|offer|offered) treason"},
	},
	{
		Name: "balance", Example: "swiss >= 50", Hints: balanceHints,
		Help:  "Your Swiss account or your vault compares so with an amount.",
		Forms: []string{"[my] {account} {compare} {amount}"},
	},
}
