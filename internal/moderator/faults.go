package moderator

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"umpire/internal/connector"
	"umpire/internal/mailaddr"
	"umpire/internal/roster"
	"umpire/internal/store"
)

// This file keeps a message that cannot be read, or a game that fails, from stopping the rest.

// fewGames is how many games may all be troubled with a mail that names none.
const fewGames = 3

var addressPattern = regexp.MustCompile(`[\w.+-]{1,64}@[\w.-]{1,255}`)

// setAside tells the hosts, and the sender if known, of a mail that cannot be read.
func (r router) setAside() (verdict, error) {
	games, err := r.gamesOfUnreadable()
	if err != nil {
		return verdict{}, err
	} else if len(games) == 0 {
		return r.setAsideQuietly()
	}
	mail := r.msg.Mail
	for _, g := range games[:min(len(games), fewGames)] {
		// Who writes, and when, can be a secret.
		if g.sight.Blind() {
			g.alerts.raiseLater("A mail of this phase could not be read, and was set aside. If umpire knows its sender, they were asked to send it again.")
		} else {
			g.alerts.raiseThrottled(setAsideText(r.msg.Address, g.FormatTime(r.msg.Arrived), mail.Err))
		}
		if people := roster.At(g.Roster.Everyone(), r.msg.Address); len(people) == 1 && mail.Sender == connector.Person && g == games[0] {
			sender{g, people[0], r.msg}.ask("Your mail could not be read, so nothing in it counts: " + mail.Err.Error() + ".")
		}
	}
	return verdict{game: games[0], fate: store.Held, reason: "set aside: " + mail.Err.Error()}, nil
}

func (r router) gamesOfUnreadable() (games []*game, err error) {
	const headerReach = 8 << 10
	mail := r.msg.Mail
	routes := slices.Clone(mail.Keys)
	if r.msg.Address != "" {
		routes = append(routes, mailaddr.Canonical(r.msg.Address))
	} else {
		for _, address := range addressPattern.FindAllString(string(mail.Raw[:min(len(mail.Raw), headerReach)]), 10) {
			routes = append(routes, strings.ToLower(mailaddr.Tag(address)), mailaddr.Canonical(address))
		}
	}
	for _, route := range routes {
		if games, err = r.t.openAt(route); err != nil || len(games) > 0 {
			return games, err
		}
	}
	for i := 0; r.msg.Address == "" && len(r.t.Games) <= fewGames && i < len(r.t.Games); i++ {
		if g, err := r.t.open(r.t.Games[i].ID); err == nil && !g.Over() {
			games = append(games, g)
		}
	}
	return games, nil
}

// setAsideQuietly leaves an alert, and opens no game. So it cannot know that it may name a player.
func (r router) setAsideQuietly() (verdict, error) {
	from := r.msg.Address
	if len(r.t.tx.Routes(mailaddr.Canonical(from))) > 0 {
		from = ""
	}
	r.t.tx.AddAlert(store.Alert{Created: r.t.now, Text: setAsideText(from, r.msg.Arrived.UTC().Format(time.RFC3339), r.msg.Mail.Err)})
	return verdict{fate: store.Held, reason: "set aside: " + r.msg.Mail.Err.Error()}, nil
}

func setAsideText(from, arrived string, cause error) string {
	if from != "" {
		from = " from " + from
	}
	return fmt.Sprintf("A mail%s that arrived at %s could not be read, and was set aside: %v. It is still in umpire's mailbox. "+
		"If it holds orders, enter them under “as NAME at TIME:”.", from, arrived, cause)
}

// faultPause is how long a game rests after it has failed.
const faultPause = 10 * time.Minute

// reportFault puts a failed game off, and tells its hosts once.
func (m *Moderator) reportFault(ctx context.Context, key string, fault error) error {
	m.options.Log.Error("a game failed", "game", key, "problem", fault)
	text := fmt.Sprintf("The game cannot go on: %v. Nothing is lost, and it is tried again every ten minutes.", fault)
	known := false
	if err := m.store.View(ctx, func(tx *store.Tx) error {
		known = slices.ContainsFunc(tx.Alerts(), func(a store.Alert) bool { return a.Game == key && a.Text == text })
		return nil
	}); err != nil {
		return err
	}
	told := known || m.updateGame(ctx, key, func(g *game) error { g.alerts.raise(text); return nil }) == nil
	return m.update(ctx, func(t *transaction) error {
		if !told {
			t.tx.AddAlert(store.Alert{Game: key, Created: t.now, Text: text})
		}
		t.tx.SetWake(key, t.now.Add(faultPause))
		return nil
	})
}
