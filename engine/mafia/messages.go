package mafia

import (
	"slices"
	"strings"

	"umpire/engine"
)

var vouchRule = effectRule{
	does: vouch, usual: "Friendly Neighbor", step: delivering,
	help:  "tells a player your name and your side",
	words: "vouch, visit, befriend, greet, call on, friendly neighbor|neighbour, fn, reveal * to, confirm * to",
	act: func(n *resolution, a *action) {
		n.explain(a, "reaches %s", a.Target)
		sender := n.Players[a.By]
		tellFirst(n.t, vouched{n.Day, n.t.Name(a.By), string(sender.Side), n.teamName(sender.Side, sender.Team)}, a.Target)
	},
}

var giftRule = effectRule{
	does: gift, usual: "Fruit Vendor", step: delivering,
	help:  "tells a player that they got something, but not from whom",
	words: "gift, give, fruit, present, deliver, vend, send * fruit|gift",
	act: func(n *resolution, a *action) {
		n.explain(a, "reaches %s", a.Target)
		tellFirst(n.t, gifted{n.Day}, a.Target)
	},
}

var neighborizeRule = effectRule{
	does: neighborize, usual: "Neighborizer", step: delivering,
	help:  "brings a player into your private channel",
	words: "neighborize, neighbourise, neighborise, neighbourize, neighbor, neighbour, hood, invite, bring * in|into",
	act: func(n *resolution, a *action) {
		if a.Target == a.By || slices.Contains(n.Players[a.Target].Neighborhoods, a.By) {
			n.explain(a, "changes nothing, as %s is already in the channel", a.Target)
			return
		}
		n.explain(a, "brings %s into the channel", a.Target)
		for _, p := range []engine.Player{a.By, a.Target} {
			if member := &n.Players[p]; !slices.Contains(member.Neighborhoods, a.By) {
				member.Neighborhoods = append(member.Neighborhoods, a.By)
			}
		}
		members := n.neighborhoodOf(a.By)
		for _, p := range members {
			tellFirst(n.t, neighborJoined{p == a.Target, n.t.Name(a.Target), n.t.Names(without(members, p))}, p)
		}
	},
}

var manualRule = effectRule{
	does: manual, usual: "anything else", step: delivering, aim: atOneWithWords,
	help: "goes to the host, who decides what comes of it",
	act: func(n *resolution, a *action) {
		words := ""
		if a.Words != "" {
			words = " They wrote: “" + a.Words + "”."
		}
		n.explain(a, "reaches %s, and is yours to rule on.%s The ability: “%s”", a.Target, words, strings.TrimRight(a.ability.Text, "."))
	},
}

type vouched struct {
	Night                int
	Name, Side, SideName string
}

func (vouched) Template() string { return "mafia/vouched" }

type gifted struct{ Night int }

func (gifted) Template() string { return "mafia/gifted" }

type neighborJoined struct {
	You    bool
	Name   string
	Others []string
}

func (neighborJoined) Template() string { return "mafia/neighbor-joined" }
