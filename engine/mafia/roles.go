package mafia

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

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
	}
	return true
}

func (r *role) table() settings.Table {
	return settings.Table{
		{Key: "name", Into: &r.Name},
		{Key: "side", Into: &r.Side, Required: true, Choices: settings.Names(ally, enemy, neutral)},
		{Key: "abilities", Kind: settings.Group, Shape: settings.List},
		{Key: "traits", Into: &r.Traits, Shape: settings.List, Choices: settings.Names(traits...)},
		{Key: "shown_as", Into: &r.ShownAs},
		{Key: "wins", Into: &r.Wins, Choices: settings.Names(winsAlone, winsVotedOut)},
	}
}

func readRole(node yamlfile.Node, c code, meanings map[string]effect) role {
	r := role{Code: c}
	r.table().Read(node)
	r.Name = cmp.Or(r.Name, string(c))
	if strings.TrimSpace(string(c)) == "" {
		node.Problemf("a role needs a code before its colon")
	}
	for i := range min(node.Key("abilities").Len(), len(effects)+1) {
		at := node.Key("abilities").Index(i)
		if a, ok := readAbility(at); ok {
			r.checkAbility(at, a, meanings)
			r.Abilities = append(r.Abilities, a)
		}
	}
	r.checkTraits(node.Key("traits"))
	r.checkGoal(node.Key("wins"))
	return r
}

var orderWord = regexp.MustCompile(`^\pL{2,20}$`)

// takenWords begin other orders, or are skipped as the opening of a sentence.
var takenWords = strings.Fields(`vote unvote lynch abstain no murder adjust day night tomorrow if then else otherwise not
	final finalize finalise unfinal am my orders order move cancel status help rules tell away back timezone time new confirm join
	salt quit key as start advance pause resume extend deadline reopen replace remove address add undo announce release discard
	unlist unseal break ill ok okay actually also and oh ps please pls plz thanks thx`)

func (a *ability) table() settings.Table {
	return settings.Table{
		{Key: "does", Into: &a.Does, Required: true, Choices: settings.Names(effects...)},
		{Key: "order", Into: &a.Order},
		{Key: "when", Into: &a.When, Choices: settings.Names(nightly, oddNights, evenNights, daily, anyTime), Default: string(nightly)},
		{Key: "uses", Into: &a.Uses, Kind: settings.Number, Min: 1},
		{Key: "targets", Into: &a.Targets, Choices: settings.Names(others, anyone, outsiders), Default: string(others)},
		{Key: "pierces", Into: &a.Pierces, Kind: settings.Bool},
	}
}

func readAbility(node yamlfile.Node) (ability, bool) {
	var a ability
	if a.table().ReadShort(node); a.Does == "" {
		return a, false
	}
	a.Order = cmp.Or(spelling.Fold(a.Order), string(a.Does))
	if !orderWord.MatchString(a.Order) {
		node.Key("order").Problemf("order must be one word of 2 to 20 letters, such as shoot")
	} else if slices.Contains(takenWords, a.Order) {
		node.Key("order").Problemf("“%s” already means something to umpire; pick another word", a.Order)
	}
	if a.Does != kill && (a.When == daily || a.When == anyTime) {
		node.Key("when").Problemf("only a kill can be used by day; %s works at night", a.Does)
	}
	if a.Does != kill && a.Pierces {
		node.Key("pierces").Problemf("only a kill can pierce; leave pierces out")
	}
	return a, true
}

// checkAbility refuses an ability that does not go with the role, or with the
// meanings that earlier abilities have given to words.
func (r *role) checkAbility(at yamlfile.Node, a ability, meanings map[string]effect) {
	meant := cmp.Or(meanings[a.Order], a.Does)
	meanings[a.Order] = meant
	clashes := func(b ability) bool { return b.Does == a.Does || b.Does.blocks() && a.Does.blocks() }
	switch {
	case meant != a.Does:
		at.Problemf("the order “%s” already does %s; give this ability another word with “order:”", a.Order, meant)
	case r.Side == enemy && a.Order == teamKill.Order:
		at.Problemf("every enemy already has the team's kill; for a kill of %s's own, add a word such as “order: shoot”", r.Code)
	case slices.ContainsFunc(r.Abilities, clashes):
		at.Problemf("%s already has such an ability; a role can have one of each, and not both block and jail", r.Code)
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
	if r.Wins == winsAlone && !slices.ContainsFunc(r.Abilities, func(a ability) bool { return a.Does == kill }) {
		at.Problemf("%s must outlast everyone, so it needs an ability that does kill", r.Code)
	}
}
