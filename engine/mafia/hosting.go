package mafia

import (
	"slices"
	"sync"
	"time"

	"umpire/internal/settings"
	"umpire/internal/yamlfile"
)

// hosting has the options in which forums' customs differ.
type hosting struct {
	Known            openness          `json:"known"`
	Reveal           revelation        `json:"reveal"`
	Eliminate        threshold         `json:"eliminate"`
	Twilight         yamlfile.Duration `json:"twilight"`
	OpensWith        string            `json:"opens_with"`
	Nights           bool              `json:"nights"`
	KillCarrier      bool              `json:"kill_carrier"`
	ActionsPerNight  int               `json:"actions_per_night"`
	BlockBeatsJail   bool              `json:"block_beats_jail"`
	RivalKillsCancel bool              `json:"rival_kills_cancel"`
	NameKillers      bool              `json:"name_killers"`
	DeadChat         bool              `json:"dead_chat"`
	ProdAfter        yamlfile.Duration `json:"prod_after"`
	NightAccount     bool              `json:"night_account"`
	DawnWaits        bool              `json:"dawn_waits"`
	Opening          string            `json:"opening"`
}

type (
	openness   string
	revelation string
	threshold  string
)

const (
	known    openness = "open"
	closed   openness = "closed"
	semiOpen openness = "semi"

	revealsRole    revelation = "role"
	revealsSide    revelation = "side"
	revealsNothing revelation = "none"

	byPlurality threshold = "plurality"
	byMajority  threshold = "majority"
)

func (h *hosting) table() settings.Table {
	flag := func(key string, into *bool, byDefault, help string) settings.Setting {
		return settings.Setting{Key: key, Into: into, Kind: settings.Bool, Default: byDefault, Help: help}
	}
	return settings.Table{
		{Key: "known", Label: "Set-up is", Into: &h.Known, Choices: settings.Names(known, closed, semiOpen), Default: string(known),
			Help: "[What players are told](#closed-and-semi-open-games) of the roles: the mix, nothing, or the mixes that it could be."},
		{Key: "reveal", Into: &h.Reveal, Choices: settings.Names(revealsRole, revealsSide, revealsNothing), Default: string(revealsRole),
			Help: "What is published of an eliminated player."},
		{Key: "eliminate", Into: &h.Eliminate, Choices: settings.Names(byPlurality, byMajority), Default: string(byPlurality),
			Help: "Whether the most votes are enough, or nobody goes without a majority of the living."},
		{Key: "twilight", Into: &h.Twilight, Kind: settings.Duration, Help: "A [pause](#twilight) between the deciding vote and the reveal."},
		{Key: "opens_with", Into: &h.OpensWith, Choices: []string{day, night}, Default: day, Help: "The first phase: day 1, or night 0."},
		flag("nights", &h.Nights, "true", "With `false`, one day follows another and no night ability can be used."),
		flag("kill_carrier", &h.KillCarrier, "false", "One member [carries the team's kill](#who-makes-the-kill), and only they visit or can be blocked."),
		{Key: "actions_per_night", Into: &h.ActionsPerNight, Kind: settings.Number, Min: 1, Unset: "no limit",
			Help: "How much one player can do in a night. With 1, whoever makes the kill cannot also use an ability."},
		flag("block_beats_jail", &h.BlockBeatsJail, "false", "When a blocker and a jailer pick each other, only the block works."),
		flag("rival_kills_cancel", &h.RivalKillsCancel, "false", "When two enemy teams attack the same player, both fail."),
		flag("name_killers", &h.NameKillers, "false", "The morning post says which team made each kill."),
		flag("dead_chat", &h.DeadChat, "false", "Those who are out can write to each other with `tell dead:`."),
		{Key: "prod_after", Into: &h.ProdAfter, Kind: settings.Duration, Help: "How long a player may be silent by day before they are [prodded](#prods)."},
		flag("night_account", &h.NightAccount, "true", "Sends the hosts a step-by-step account of each night."),
		flag("dawn_waits", &h.DawnWaits, "false", "Each night waits for your `advance`, so that you can [write its flavour](#your-own-words) first."),
		{Key: "opening", Label: "Opening words", Into: &h.Opening, Kind: settings.Lines, Help: "Your own words for the first post."},
	}
}

var defaultHosting = sync.OnceValue(func() (h hosting) {
	h.table().Read(yamlfile.Empty("defaults"))
	return h
})

// shortestProd keeps a slip from sending a prod every few seconds.
const shortestProd = time.Minute

func (h *hosting) check(node yamlfile.Node) {
	if h.OpensWith == night && !h.Nights {
		node.Key("opens_with").Problemf("a game without nights cannot open with one; use “opens_with: day” or “nights: true”")
	}
	if after := time.Duration(h.ProdAfter); after > 0 && after < shortestProd {
		node.Key("prod_after").Problemf("prod_after is too short; give a length such as 36h, or 0s for no prods")
	}
	if length := time.Duration(h.Twilight); length > 0 && length < time.Second {
		node.Key("twilight").Problemf("twilight is too short; give a length such as 2h, or 0s for none")
	}
	checkWords(node.Key("opening"), h.Opening)
}

// checkRoles refuses options that do not go with the roles that may be dealt.
func (s *fixed) checkRoles(node yamlfile.Node) {
	at := func(key string) yamlfile.Node {
		if node.Key(key).Exists() {
			return node.Key(key)
		}
		return node.Key("setup") // which has set it
	}
	for _, r := range s.Setup.rolesIn(slices.Concat(s.mixes()...)) {
		if s.DeadChat && r.has(returns) {
			at("dead_chat").Problemf("%s can return, and would bring back what the dead have said; use “dead_chat: false”, or leave that role out", r.Code)
		}
		if s.Known == closed && s.Twilight == 0 && r.does(avenge) {
			at("known").Problemf("the pause for %s to avenge would show that there is such a role; in a closed game, set twilight to a length such as 12h", r.Code)
		}
	}
}

func (s *fixed) hasManual() bool {
	return slices.ContainsFunc(s.Setup.Roles, func(r role) bool { return r.does(manual) })
}

// dawnWaits goes by the set-up and not by the deal or the orders, so that the wait tells nothing.
func (s *fixed) dawnWaits() bool { return s.DawnWaits || s.hasManual() }

func (s *fixed) hasNight(number int) bool { return s.Nights && (number > 0 || s.OpensWith == night) }

// title is that of the first post. A set-up's own would give a closed game away.
func (s *fixed) title() string {
	if s.Known == closed {
		return "Mafia"
	}
	return s.Setup.Title
}
