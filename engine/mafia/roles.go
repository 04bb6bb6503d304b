package mafia

import (
	"cmp"
	"slices"
	"strings"

	"umpire/internal/lazy"
	"umpire/internal/settings"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

// readRoles reads a set-up's roles, and reports whether there are any to go on with.
func (s *setup) readRoles(node yamlfile.Node) bool {
	keys := node.Keys()
	if len(keys) == 0 || len(keys) > mostRoles {
		node.Problemf("roles needs from 1 to %d lines such as “townie: {side: ally}”", mostRoles)
		return false
	}
	// The team's kill takes its word first.
	meanings := map[string]effect{teamKill.Order: teamKill.Does}
	for _, key := range keys {
		if slices.ContainsFunc(s.Roles, func(r role) bool { return spelling.Fold(string(r.Code)) == spelling.Fold(key) }) {
			node.Key(key).Problemf("there are two roles called %s; keep one, or rename it", key)
			continue
		}
		s.Roles = append(s.Roles, readRole(node.Key(key), code(key), meanings))
	}
	for i := range s.Roles {
		r := &s.Roles[i]
		at := node.Key(string(r.Code)).Key("shown_as")
		if s.resolve(at, &r.ShownAs) && s.role(r.ShownAs).Side != r.Side {
			at.Problemf("%s can be shown only as a role of its own side, and %s is not one", r.Code, r.ShownAs)
		}
		if at := node.Key(string(r.Code)).Key("backup_of"); s.resolve(at, &r.BackupOf) {
			s.checkBackup(at, r)
		}
	}
	return true
}

func (s *setup) checkBackup(at yamlfile.Node, r *role) {
	switch of := s.role(r.BackupOf); {
	case of == r:
		at.Problemf("%s cannot be its own backup; name another role", r.Code)
	case of.BackupOf != "":
		at.Problemf("%s is itself a backup; name a role that has its abilities from the start", of.Code)
	case len(of.Abilities) == 0:
		at.Problemf("%s has no abilities for %s to gain", of.Code, r.Code)
	default:
		for _, a := range of.Abilities {
			if _, has := findAbility(r.Abilities, a.Order); has || !a.suits(r.Side) || r.Side == enemy && a.Order == teamKill.Order {
				at.Problemf("%s could not take on the order “%s” of %s, given its own side and abilities", r.Code, a.Order, of.Code)
			}
		}
	}
}

func (r *role) table() settings.Table {
	return settings.Table{
		{Key: "side", Into: &r.Side, Required: true, Choices: settings.Names(ally, enemy, neutral),
			Help: "Enemies know their team, and share a channel and the team's `kill`."},
		{Key: "name", Into: &r.Name, Unset: "the code", Help: "What players read."},
		{Key: "team", Into: &r.Team, Unset: "one team for all", Help: "For an enemy, the name of its [team](#several-enemy-teams)."},
		{Key: "abilities", Kind: settings.Group, Shape: settings.List, Fields: new(abilityKeys).table(), Short: true,
			Help: "Its [abilities](#abilities). Two of a kind, or `block` and `jail`, need `uses` and an `order` each."},
		{Key: "traits", Into: &r.Traits, Shape: settings.List, Choices: traitNames(), Help: "Its [traits](#traits)."},
		{Key: "vests", Into: &r.Vests, Kind: settings.Number, Max: mostUses, Help: "How many ordinary kills it survives."},
		{Key: "backup_of", Into: &r.BackupOf, Help: "A role whose abilities it gains, with fresh uses, while a holder of that role is out."},
		{Key: "shown_as", Into: &r.ShownAs, Unset: "itself", Help: "Another role of its side, published in its place."},
		{Key: "wins", Into: &r.Wins, Choices: settings.Names(winsAlone, winsVotedOut), Help: "For a neutral, [how it wins](#third-parties)."},
		{Key: "card", Into: &r.Card, Help: "Your own words for the role's first letter."},
		{Key: "death", Into: &r.Death, Help: "Your own words, posted when the role is revealed."},
	}
}

func readRole(node yamlfile.Node, c code, meanings map[string]effect) role {
	r := role{Code: c}
	r.table().Read(node)
	r.Name, r.Team = cmp.Or(r.Name, string(c)), team(spelling.Fold(string(r.Team)))
	if strings.TrimSpace(string(c)) == "" {
		node.Problemf("a role needs a code before its colon")
	}
	if node.Key("abilities").Len() > len(catalogue) {
		node.Key("abilities").Problemf("a role can have at most %d abilities", len(catalogue))
	}
	for i := range min(node.Key("abilities").Len(), len(catalogue)) {
		at := node.Key("abilities").Index(i)
		if a, ok := readAbility(at); ok {
			r.checkAbility(at, a, meanings)
			r.Abilities = append(r.Abilities, a)
		}
	}
	if r.Team != "" && r.Side != enemy {
		node.Key("team").Problemf("only a role of side enemy has a team; leave it out for %s", r.Code)
	} else if r.Team != "" && !orderWord().MatchString(string(r.Team)) {
		node.Key("team").Problemf("team must be one word of 2 to 20 letters, such as fire")
	}
	checkWords(node.Key("card"), r.Card)
	checkWords(node.Key("death"), r.Death)
	r.checkTraits(node.Key("traits"))
	r.checkGoal(node.Key("wins"))
	return r
}

var orderWord = lazy.Regexp(`^\pL{2,20}$`)

// takenWords begin other orders, or are skipped as the opening of a sentence.
var takenWords = strings.Fields(`vote unvote lynch abstain no murder adjust day night tomorrow if then else otherwise not
	final finalize finalise unfinal am my orders order move cancel status help rules tell away back timezone time new confirm join
	salt quit key as start advance pause resume extend deadline reopen replace remove address add undo announce release discard
	unlist unseal break ill ok okay actually also and oh ps please pls plz thanks thx`)

// abilityKeys are an ability as a file has it, where some keys are true unless it says otherwise.
type abilityKeys struct {
	ability
	consecutive, sameTarget, weak bool
}

func (a *abilityKeys) table() settings.Table {
	return settings.Table{
		{Key: "does", Into: &a.Does, Required: true, Choices: effectNames(), Help: "What it does."},
		{Key: "order", Into: &a.Order, Unset: "as `does`", Help: "The one word that players send."},
		{Key: "when", Into: &a.When, Choices: settings.Names(nightly, oddNights, evenNights, daily, anyTime), Default: string(nightly),
			Help: "Only a kill can have `day` or `any`. Night 0 is even."},
		{Key: "uses", Into: &a.Uses, Kind: settings.Number, Min: 1, Unset: "no limit", Help: "How often in a game. A try that fails counts, except for `recruit`."},
		{Key: "targets", Into: &a.Targets, Choices: settings.Names(others, anyone, outsiders), Default: string(others),
			Help: "With `anyone`, oneself too. `outsiders`, for an enemy, are those not on their team."},
		{Key: "from_night", Into: &a.FromNight, Kind: settings.Number, Min: 1, Help: "The first night on which it can be used: 2 for a novice."},
		{Key: "until_day", Into: &a.UntilDay, Kind: settings.Number, Min: 1, Help: "The last day, with its twilight, up to which it can be used."},
		{Key: "consecutive", Into: &a.consecutive, Kind: settings.Bool, Default: "true", Help: "With `false`, not two nights running."},
		{Key: "same_target", Into: &a.sameTarget, Kind: settings.Bool, Default: "true", Help: "With `false`, not on the same player two nights running."},
		{Key: "pierces", Into: &a.Pierces, Kind: settings.Bool, Default: "false", Help: "For a kill that no protection stops."},
		{Key: "weak", Into: &a.weak, Kind: settings.Bool, Default: "true", Help: "For `hide`: whether hiding behind an enemy is fatal."},
		{Key: "text", Into: &a.Text, Help: "For `manual`, which needs it: what the ability does, as its holder is told."},
	}
}

func readAbility(node yamlfile.Node) (ability, bool) {
	var keys abilityKeys
	if keys.table().ReadShort(node); keys.Does == "" {
		return ability{}, false
	}
	a := keys.ability
	a.NotConsecutive, a.NotSameTarget, a.Sturdy = !keys.consecutive, !keys.sameTarget, !keys.weak
	a.Order, a.Text = cmp.Or(spelling.Fold(a.Order), string(a.Does)), strings.TrimSpace(a.Text)
	if !orderWord().MatchString(a.Order) {
		node.Key("order").Problemf("order must be one word of 2 to 20 letters, such as shoot")
	} else if slices.Contains(takenWords, a.Order) {
		node.Key("order").Problemf("“%s” already means something to umpire; pick another word", a.Order)
	}
	a.checkKeys(node)
	if a.Does == avenge {
		a.When = onVote
	}
	return a, true
}

// checkKeys refuses keys that do not go with the effect, or with each other.
func (a ability) checkKeys(node yamlfile.Node) {
	if a.Does == avenge && node.Key("when").Exists() {
		node.Key("when").Problemf("avenge is used on being voted out; leave when out")
	} else if a.Does != kill && (a.When == daily || a.When == anyTime) {
		node.Key("when").Problemf("only a kill can be used by day; %s works at night", a.Does)
	}
	if a.Does != kill && a.Pierces {
		node.Key("pierces").Problemf("only a kill can pierce; leave pierces out")
	}
	if a.Does != hide && a.Sturdy {
		node.Key("weak").Problemf("weak is only for hide; leave it out")
	}
	if a.Does == manual && a.Text == "" {
		node.Problemf("a manual ability needs “text:”, which says what it does")
	} else if a.Does != manual && a.Text != "" {
		node.Key("text").Problemf("text is only for manual; for your own words on the role, use card")
	}
	checkWords(node.Key("text"), a.Text)
	if a.NotSameTarget && a.Does.rule().aim == atNobody {
		node.Key("same_target").Problemf("%s has no target; for not two nights running, use “consecutive: false”", a.Does)
	}
	if a.UntilDay > 0 && a.FromNight >= a.UntilDay {
		node.Key("until_day").Problemf("day %d is over before night %d, so this could never be used", a.UntilDay, a.FromNight)
	}
}

// checkAbility refuses an ability that does not go with the role, or with the
// meanings that earlier abilities have given to words.
func (r *role) checkAbility(at yamlfile.Node, a ability, meanings map[string]effect) {
	meant := cmp.Or(meanings[a.Order], a.Does)
	meanings[a.Order] = meant
	clashes := func(b ability) bool {
		alike := b.Does == a.Does && a.Does != manual || b.Does.blocks() && a.Does.blocks()
		return b.Order == a.Order || alike && (a.Uses == 0 || b.Uses == 0)
	}
	switch {
	case meant != a.Does:
		at.Problemf("the order “%s” already does %s; give this ability another word with “order:”", a.Order, meant)
	case r.Side == enemy && a.Order == teamKill.Order:
		at.Problemf("every enemy already has the team's kill; for a kill of %s's own, add a word such as “order: shoot”", r.Code)
	case slices.ContainsFunc(r.Abilities, clashes):
		at.Problemf("%s already has such an ability; a role can have one of each, and not both block and jail, unless each has its own order and uses", r.Code)
	case r.Side != enemy && a.Does == recruit:
		at.Problemf("only a role of side enemy can recruit")
	case r.Side != enemy && a.Targets == outsiders:
		at.Problemf("only enemies know who the outsiders are; for %s use others or anyone", r.Code)
	}
}

func (r *role) checkTraits(at yamlfile.Node) {
	if r.has(readsAsAlly) && r.has(readsAsEnemy) {
		at.Problemf("%s cannot read as both ally and enemy; keep one", r.Code)
	}
	if r.has(vital) && r.Side != enemy {
		at.Problemf("the trait vital is only for roles of side enemy")
	}
	if r.has(lover) && r.has(linked) {
		at.Problemf("%s cannot be both lover and linked, since whichever is hit both would die; keep one", r.Code)
	}
	for _, t := range []trait{mason, linked, returns} {
		if r.has(t) && (r.Side == enemy || r.Side == neutral) {
			at.Problemf("the trait %s is only for roles of side ally", t)
		}
	}
}

func (r *role) checkGoal(at yamlfile.Node) {
	if r.Side == neutral && r.Wins == "" {
		at.Problemf("“wins” is missing for the neutral %s; use %s or %s", r.Code, winsAlone, winsVotedOut)
	} else if r.Side != neutral && r.Wins != "" {
		at.Problemf("%s wins with its side; wins is only for side neutral", r.Code)
	}
	if r.Wins == winsAlone && !r.does(kill) && !r.does(manual) {
		at.Problemf("%s must outlast everyone, so it needs an ability that does kill", r.Code)
	}
}
