package moderator

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"umpire/internal/config"
	"umpire/internal/spelling"
	"umpire/internal/store"
	"umpire/parser"
)

// This file helps a stranger who tries to join a game and gets the words wrong.

var (
	joinWord = regexp.MustCompile(`\bjoin`)
	// joinForm is as close to the order as an advertisement is unlikely to come.
	joinForm = regexp.MustCompile(`^\W*(?:i.{0,16} )?join\w*\W*(?:\S+\W*)?$|\bjoin.* as \S`)
)

// gamesToJoin returns the games with a sign-up that a text asks to join: those that it names, or else all.
func gamesToJoin(text string, games []config.Game) (named []config.Game) {
	const mostWords = 15
	open := slices.DeleteFunc(slices.Clone(games), func(g config.Game) bool { return g.Signup == nil })
	for line := range strings.Lines(text) {
		if line = spelling.Fold(line); !joinWord.MatchString(line) || len(strings.Fields(line)) > mostWords {
			continue
		}
		for _, g := range open {
			if strings.Contains(line, spelling.Fold(g.Title)) || slices.Contains(strings.Fields(line), spelling.Fold(g.ID)) {
				named = append(named, g)
			}
		}
		if len(named) > 0 {
			return named
		} else if joinForm.MatchString(line) {
			return open
		}
	}
	return nil
}

// takeJoinSlip answers with the right words, and tells the hosts.
func (r router) takeJoinSlip() (v verdict, taken bool, err error) {
	const mostOffered = 5
	if r.msg.Address == "" || !mentionsJoin(r.msg.Mail.Content) {
		return v, false, nil
	}
	reading, _ := parser.ReadMail(r.msg.Mail.Content, parser.Options{})
	var first *game
	var offers []string
	for _, cfg := range gamesToJoin(reading.Text+"\n"+r.msg.Mail.Content.Subject, r.t.Games) {
		g, err := r.t.open(cfg.ID)
		if err != nil {
			return v, false, err
		} else if g.Over() {
			continue
		}
		first = cmp.Or(first, g)
		if offers = append(offers, fmt.Sprintf("To join %s, reply with the line “join %s as NAME”, with the name that you want to play under.", cfg.Title, cfg.ID)); len(offers) == mostOffered {
			break
		}
	}
	if first == nil {
		return v, false, nil
	}
	applicant, hasPlace := first.Roster.Apply(r.msg.Address, first.Now())
	if !hasPlace {
		return ignored(first, "too many people are waiting to join"), true, nil
	}
	sender{first, applicant, r.msg}.ask("You seem to want to join a game, but I could not read which or under what name, so you are not signed up yet. " + strings.Join(offers, " "))
	if text := "Someone has tried to join by mail, and was told how to word it. The list of mail received shows who."; first.alerts.listOnce(text) {
		first.alerts.mention(text)
	}
	return verdict{game: first, fate: store.Refused, reason: "it seems to ask to join, and was answered with how to"}, true, nil
}
