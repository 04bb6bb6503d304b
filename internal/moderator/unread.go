package moderator

import (
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/parser/orders"
)

// An Unread is a player's message that needs a person to read it: it has no
// order though its writer owes one, or it asks something.
type Unread struct {
	Name     string    `json:"name"`
	Written  time.Time `json:"written"`
	Text     string    `json:"text"`
	Question bool      `json:"question,omitempty"`
	// Unproven is set if nothing but its From line says who wrote it.
	Unproven bool `json:"unproven,omitempty"`
}

type unreadNote struct {
	Unread
	// As is the line under which a host enters what it meant.
	As string
}

func (unreadNote) Template() string { return "host/unread" }

const (
	// maxUnread is how many of one player's messages stay listed. The journal has them all.
	maxUnread     = 5
	maxUnreadText = 2000
)

// showIfUnread quotes a player's private message to the hosts if it needs them.
func (v *visit) showIfUnread(statements []orders.Statement, unproven bool) {
	p := v.from
	if v.match == nil || v.over() || p.seat < 0 || v.post != nil || v.fromQueue || v.blind() {
		return
	}
	if open := v.match.Proposals(p.seat); len(v.receipt.Proposed) > 0 && len(open) > 0 {
		if p.Doubtful == nil {
			p.Doubtful = map[int]string{}
		}
		p.Doubtful[open[len(open)-1].Message] = v.text[:min(len(v.text), maxUnreadText)]
	}
	understood := len(v.receipt.Accepted)+len(v.receipt.Proposed) > 0
	if understood && !v.match.Owes(p.seat) {
		p.Unread = slices.DeleteFunc(p.Unread, func(u Unread) bool { return !u.Question && !u.Written.After(v.written) })
	}
	asks := slices.ContainsFunc(statements, func(st orders.Statement) bool { return st.Question })
	if !asks && (understood || !v.match.Owes(p.seat) || v.hasQueued(p.seat)) {
		return
	}
	text := strings.TrimSpace(v.text + "\n" + v.setAside)
	if len(text) > maxUnreadText {
		text = strings.ToValidUTF8(text[:maxUnreadText], "") + "…"
	}
	unread := Unread{Name: p.Name, Written: v.written, Text: text, Question: asks, Unproven: unproven}
	p.Unread = append(p.Unread[max(0, len(p.Unread)+1-maxUnread):], unread)
	v.whisperToHosts(unreadNote{unread, "as " + p.Name + " at " + v.written.In(v.zone()).Format("2006-01-02 15:04:05 -0700") + ":"})
}

func (g *game) hasQueued(seat engine.Player) bool {
	return slices.ContainsFunc(g.Queue, func(entry queued) bool { return entry.By == seat })
}
