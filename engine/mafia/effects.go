package mafia

import "slices"

// An effect is what an ability does, as a set-up's "does" writes it.
type effect string

const (
	commute     effect = "commute"
	block       effect = "block"
	jail        effect = "jail"
	rolestop    effect = "rolestop"
	redirect    effect = "redirect"
	swap        effect = "swap"
	hide        effect = "hide"
	protect     effect = "protect"
	guard       effect = "guard"
	inhibit     effect = "inhibit"
	frame       effect = "frame"
	investigate effect = "investigate"
	scan        effect = "scan"
	rolecop     effect = "rolecop"
	track       effect = "track"
	watch       effect = "watch"
	detect      effect = "detect"
	vouch       effect = "vouch"
	gift        effect = "gift"
	neighborize effect = "neighborize"
	manual      effect = "manual"
	kill        effect = "kill"
	recruit     effect = "recruit"
	avenge      effect = "avenge"
)

// An effectRule is all that there is to one effect. The set-up's reader, the
// orders, help, role cards, the night and the manual's table work from it, so a
// new ability is one such value and its place in the catalogue.
type effectRule struct {
	does effect
	// usual is what forums call a role that has it.
	usual string
	// help completes a sentence that begins with the order.
	help string
	// words are how players put it in sentences; see [engine.Hints].
	words string
	aim   aim
	// joiner is the form of what stands between two targets. Its first word is the plain one.
	joiner []string

	// step is when in the night it resolves.
	step stepName
	// act carries out one action that nothing has stopped. It is nil if the step
	// weighs its actions against each other, or if other effects only look for them.
	act func(n *resolution, a *action)
	// stops reports whether an action of this effect, once it has worked, makes another fail.
	stops func(n *resolution, shield, a *action) bool
	// learns marks an inquiry, whose sender is always told a result or that there is none.
	learns bool
	// crossesLink marks what passes from one of a linked pair to the other.
	crossesLink bool
}

// An aim is what an order names.
type aim int

const (
	atOne aim = iota
	atNobody
	// fromOneToAnother visits the first player, and atTwo both.
	fromOneToAnother
	atTwo
	atOneWithWords
)

// catalogue is in the order of resolution.
var catalogue = []*effectRule{
	&commuteRule, &blockRule, &jailRule, &rolestopRule, &redirectRule, &swapRule, &hideRule,
	&protectRule, &guardRule, &inhibitRule, &frameRule,
	&investigateRule, &scanRule, &rolecopRule, &trackRule, &watchRule, &detectRule,
	&vouchRule, &giftRule, &neighborizeRule, &manualRule,
	&killRule, &recruitRule, &avengeRule,
}

func (e effect) rule() *effectRule {
	return catalogue[slices.IndexFunc(catalogue, func(r *effectRule) bool { return r.does == e })]
}

func effectNames() (names []string) {
	for _, r := range catalogue {
		names = append(names, string(r.does))
	}
	return names
}

func (e effect) blocks() bool { return e == block || e == jail }
