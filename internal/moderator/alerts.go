package moderator

import (
	"context"
	"slices"

	"umpire/engine"
	"umpire/internal/connector"
	"umpire/internal/delivery"
	"umpire/internal/gamestate"
	"umpire/internal/store"
)

// alerts brings things to the notice of a game's hosts, by letter and on the desk's list.
type alerts struct{ g *game }

// mention tells the hosts, in their next gathered letter, what is no secret and not urgent.
func (a alerts) mention(text string) { a.g.out.TellHosts(delivery.Remark{Text: text}, engine.Gathered) }

// raise tells the hosts of something that they must deal with.
func (a alerts) raise(text string) {
	a.list(text)
	a.g.out.TellHosts(delivery.Remark{Text: text}, engine.Prompt)
}

// raiseOnce is raise for what may be met again and again before a host has dismissed it.
func (a alerts) raiseOnce(text string) {
	if a.listOnce(text) {
		a.g.out.TellHosts(delivery.Remark{Text: text}, engine.Prompt)
	}
}

func (a alerts) listOnce(text string) (isNew bool) {
	if isNew = !slices.ContainsFunc(a.g.tx.Alerts(), func(old store.Alert) bool { return old.Game == a.g.Key && old.Text == text }); isNew {
		a.list(text)
	}
	return isNew
}

// raiseThrottled is raise for what an outsider can cause, and so cause often.
func (a alerts) raiseThrottled(text string) {
	a.list(text)
	a.mention(text)
}

// raiseLater is raise for what would tell a blind host a secret by its time.
func (a alerts) raiseLater(text string) {
	if !slices.Contains(a.g.LaterAlerts, text) {
		a.g.LaterAlerts, a.g.dirty = append(a.g.LaterAlerts, text), true
	}
}

func (a alerts) list(text string) {
	a.g.tx.AddAlert(store.Alert{Game: a.g.Key, Created: a.g.Now(), Text: text})
}

// MentionToHosts tells the hosts of the games that are being played through a source of a trouble with it.
func (m *Moderator) MentionToHosts(ctx context.Context, source connector.Venue, text string) error {
	var ids []string
	for _, g := range m.Config().Games {
		ids = append(ids, gamestate.Key(g.ID))
	}
	return m.eachGame(ctx, ids, func(g *game) {
		if g.Playing() && slices.Contains(g.Sources(), source) {
			g.alerts.mention(text)
		}
	})
}
