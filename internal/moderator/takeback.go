package moderator

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"umpire/internal/delivery"
	"umpire/internal/intake"
	"umpire/internal/journal"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/schedule"
)

// This file takes back a host's last paste. That is possible for as long as it has
// ended no phase and nothing has happened since, so the game is simply put back.

const lastPasteMark = "last paste"

// A lastPaste is a game as it was before a paste.
type lastPaste struct {
	Name string `json:"name"`
	// Step is the paste's first, Delivery the first that may tell of it, and Posts how many there had been.
	Step     int             `json:"step"`
	Delivery int             `json:"delivery"`
	Posts    int             `json:"posts"`
	Match    json.RawMessage `json:"match"`
	Records  json.RawMessage `json:"records"`
	// Public stands for what no paste that can be taken back may change, and After for the game as it left it.
	Public string `json:"public"`
	After  string `json:"after"`
}

// records are the parts of a game, beside its match, that a player's message can change.
type records struct {
	Roster   *roster.Roster     `json:"roster"`
	Schedule *schedule.Schedule `json:"schedule"`
	Intake   *intake.Intake     `json:"intake"`
}

// pastes keeps what it takes to put a game back.
type pastes struct{ g *game }

func (p pastes) records() []byte { return p.g.encode(records{p.g.Roster, p.g.Schedule, p.g.Intake}) }

func (p pastes) stateMark() string {
	g := p.g
	return fmt.Sprintf("%d %d %x", g.Steps, g.Delivery.Posts(), sha256.Sum256(p.records()))
}

func (p pastes) publicMark() string {
	g := p.g
	keys, _ := g.Roster.Handles()
	slices.Sort(keys)
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, g.Serial(), g.Over(), keys)))
}

// last returns the paste that can be taken back, or nil.
func (p pastes) last() *lastPaste {
	g := p.g
	var last lastPaste
	if mark, _ := g.tx.Seen(g.Key, lastPasteMark); !g.Playing() || json.Unmarshal([]byte(mark), &last) != nil || last.After != p.stateMark() {
		return nil
	}
	return &last
}

// before returns the game as it was before the paste of a name, or nil if that could not be taken back.
// In real time an order acts at once, unless it queues.
func (p pastes) before(name string) *lastPaste {
	g := p.g
	if name == "" || !g.Playing() || g.sight.Blind() || g.Rules.RealTime && !g.Clock().Queues() {
		return nil
	} else if last := p.last(); last != nil && last.Name == name {
		return last
	}
	g.deliver()
	match, err := g.Match.Save()
	g.fail(err)
	return &lastPaste{Name: name, Step: g.Steps + 1, Delivery: g.Delivery.Next(), Posts: g.Delivery.Posts(), Match: match, Records: p.records(), Public: p.publicMark()}
}

// keep makes a paste the one that can be taken back. A season's money that it paid may be spent in another game.
func (p pastes) keep(before *lastPaste, accepted []string) {
	g := p.g
	pays := g.Setup.Terms != nil && slices.ContainsFunc(accepted, func(order string) bool { return strings.Contains(order, referee.VerbPay+" ") })
	if before != nil && !pays && !g.tried && g.Steps >= before.Step && p.publicMark() == before.Public {
		before.After = p.stateMark()
		g.tx.MarkSeen(g.Key, lastPasteMark, string(g.encode(before)))
	}
}

// LastPaste returns the [Submission.Paste] that can be taken back, or "".
func (m *Moderator) LastPaste(ctx context.Context, id string) (name string, err error) {
	err = m.updateGame(ctx, id, func(g *game) error {
		if last := (pastes{g}).last(); last != nil {
			name = last.Name
		}
		return errRehearsal
	})
	return name, err
}

// ErrTooLate means that a paste can no longer be taken back.
var ErrTooLate = errors.New("the game has moved on since that paste, so it cannot be taken back; enter the right orders in its place")

// TakeBack puts a game back to before a paste. Whoever has been told of it is sent a correction.
func (m *Moderator) TakeBack(ctx context.Context, id, paste string) error {
	return m.updateGame(ctx, id, func(g *game) (err error) {
		last := pastes{g}.last()
		if last == nil || last.Name != paste || last.Public != (pastes{g}).publicMark() {
			return ErrTooLate
		}
		var was records
		if err := json.Unmarshal(last.Records, &was); err != nil {
			return err
		}
		if g.Match, err = referee.Restore(g.Rules, g.Setup, last.Match); err != nil {
			return err
		}
		g.Roster, g.Schedule, g.Intake = was.Roster, was.Schedule, was.Intake
		g.Intake.Void(last.Step, g.Steps)
		g.record(journal.Step{Who: roster.HostName, Title: "taking back a paste", Undoes: last.Step})
		pastes{g}.correct(last)
		return nil
	})
}

// correct stops what a paste gave rise to, and corrects what may have gone out.
func (p pastes) correct(last *lastPaste) {
	g := p.g
	content := correction{What: "a message that was entered by mistake"}
	for seat, effect := range g.out.TakeBack(delivery.Undo{Delivery: last.Delivery}) {
		if effect.Told {
			g.out.Correct(g.Roster.Players()[seat], content, false)
		}
	}
	// A post that was mailed to the hosts, or is on its way to a thread, may be out without being marked.
	posts, letters := g.tx.PostsAfter(g.Key, last.Posts), g.ForDelivery()
	isOut := len(posts) > 0 && (letters.PostSink() != "" || slices.ContainsFunc(g.Roster.Hosts(), letters.Mails))
	for _, post := range posts {
		isOut = isOut || post.Pasted
		delivery.StopPost(g.tx, g.Key, post.N)
		g.tx.MarkPost(g.Key, post.N, true)
		g.tx.VoidPost(g.Key, post.N)
	}
	if isOut {
		g.post(content)
		g.post(g.Match.Game.Standing(g.Match.Table))
	}
}
