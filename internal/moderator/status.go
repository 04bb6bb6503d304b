package moderator

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/spelling"
	"umpire/templates"
)

// Status is where a game stands.
type Status struct {
	Game string `json:"game"`
	// Phase is "waiting" before the start, and the last one played after the end.
	Phase string `json:"phase"`
	// Deadline is nil when there is none.
	Deadline *time.Time `json:"deadline"`
	Over     bool       `json:"over"`
	Winners  []string   `json:"winners"`

	Title      string `json:"title"`
	Rules      string `json:"rules"`
	PhaseTitle string `json:"phase_title"`
	Started    bool   `json:"started"`
	Paused     bool   `json:"paused"`
	// WaitsForHost is set when the deadline has passed and the host must advance.
	WaitsForHost bool `json:"waits_for_host"`
	Blind        bool `json:"blind"`
	// Owing is left out in a secret phase, unless secrets were asked for.
	Owing []string `json:"owing,omitempty"`
	// Warnings say where games.yaml no longer matches the game.
	Warnings []string `json:"warnings,omitempty"`

	// Secrets is nil unless they were asked for.
	*Secrets

	Zone     *time.Location     `json:"-"`
	Start    time.Time          `json:"-"`
	Standing templates.Markdown `json:"-"`
	Seats    []SeatStatus       `json:"-"`
	// WaitingList are those who could take over a seat.
	WaitingList []string `json:"-"`
	// SecretPhase is set when who has acted is a secret.
	SecretPhase bool `json:"-"`
	RealTime    bool `json:"-"`
	// Queues is set when entries wait for "advance through", and Queued counts them.
	Queues bool `json:"-"`
	Queued int  `json:"queued,omitempty"`
	// Sealed is set when an undo has closed the phase to players.
	Sealed     bool       `json:"-"`
	HasPicture bool       `json:"-"`
	Held       []HeldMail `json:"-"`
	// PostsToPaste and PMsToPaste count the posts and the players that wait for the host.
	PostsToPaste, PMsToPaste int `json:"-"`
}

// Secrets are all that the public status leaves out.
type Secrets struct {
	State  json.RawMessage     `json:"state"`
	Orders map[string][]string `json:"orders"`
	// Proposed are the orders that wait for a yes.
	Proposed map[string][]string `json:"proposed"`
	Unread   []Unread            `json:"unread,omitempty"`
}

// SeatStatus is one player's line in a status.
type SeatStatus struct {
	Name      string
	ByPM, Out bool
	// Owes and Final are false where they are a secret.
	Owes, Final bool
	AwayUntil   time.Time
	// Question is what the player's yes would settle. It is set only with the secrets.
	Question string
	// Words are what they wrote that led to it.
	Words string
}

// HeldMail is a message that does not count yet.
type HeldMail struct {
	Code string
	// Name is whom it claims to be from, and From its address.
	Name, From string
	Arrived    time.Time
	// ForHost is set if only a host can release it.
	ForHost bool
	// Text is a secret, and is set only with the others.
	Text string
}

// Status returns a game's status. With secrets it fails for a blind host.
func (m *Moderator) Status(ctx context.Context, id string, secrets bool) (status Status, err error) {
	err = m.view(ctx, onGame(id, func(g *game) error {
		if secrets && g.blind() {
			return ErrSealed
		}
		status = g.status(secrets)
		return nil
	}))
	return status, err
}

// Unseal breaks a blind game's seal, and announces it. It does nothing to any other.
func (m *Moderator) Unseal(ctx context.Context, id string) error {
	return m.update(ctx, onGame(id, func(g *game) error { g.unseal(); return nil }))
}

func (g *game) status(secrets bool) Status {
	s := Status{
		Game: g.cfg.ID, Phase: "waiting", Winners: []string{}, Title: g.cfg.Title, Rules: g.rules.Name, PhaseTitle: g.phaseTitle(),
		Zone: g.zone(), Start: g.cfg.Start, Blind: g.blind(), WaitingList: namesOf(g.Waiting), RealTime: g.rules.RealTime,
		PostsToPaste: g.tx.CountUnpasted(g.id), PMsToPaste: g.tx.CountToPaste(g.id),
	}
	for _, p := range g.Players {
		s.Seats = append(s.Seats, SeatStatus{Name: p.Name, ByPM: !g.mails(p), Out: g.isOut(p)})
	}
	if secrets {
		s.Secrets = &Secrets{State: json.RawMessage("null"), Orders: map[string][]string{}, Proposed: map[string][]string{}}
	}
	if g.match == nil {
		s.Standing = g.write(remark{g.lobbyStatus()}, g.zone())
	} else {
		g.playStatus(&s)
	}
	s.Held = g.heldMail(secrets, s.SecretPhase)
	return s
}

func (g *game) playStatus(s *Status) {
	m, t := g.match, g.match.Table
	_, s.HasPicture = m.Game.(engine.Illustrator)
	s.Started, s.Phase, s.Over, s.Paused, s.Sealed = true, t.Phase.Name, t.Over, m.Paused(), m.Sealed()
	s.Winners, s.Standing = t.Names(t.Winners), g.write(m.Game.Standing(t), g.zone())
	s.SecretPhase, s.Queues, s.Queued = !t.Over && (t.Phase.Secret || g.blind()), g.queues(), len(g.Queue)
	if ends := t.Ends(); !ends.IsZero() {
		s.Deadline = &ends
		s.WaitsForHost = g.waitsForHost() && !m.Paused() && (!ends.After(g.clock()) || m.Sealed() || m.AllFinal())
	}
	if drift := g.drift(); len(drift) > 0 && !t.Over {
		s.Warnings = []string{driftWarning(drift)}
	}
	if !s.SecretPhase || s.Secrets != nil {
		s.Owing = t.Names(m.Owing())
		for _, p := range m.Owing() {
			s.Seats[p].Owes = true
		}
		for p, seat := range t.Seats {
			s.Seats[p].Final, s.Seats[p].AwayUntil = m.IsFinal(engine.Player(p)), seat.AwayUntil
		}
	}
	if s.Secrets == nil {
		return
	}
	s.State = g.encode(m.Game.Secrets(t))
	for _, p := range g.Players {
		if standing := m.Standing(p.seat); len(standing) > 0 {
			s.Orders[p.Name] = standing
		}
		if latest, earlier := m.Proposed(p.seat); len(latest) > 0 {
			s.Proposed[p.Name], s.Seats[p.seat].Question = slices.Concat(earlier, latest), g.question(p.seat)
			open := m.Proposals(p.seat)
			s.Seats[p.seat].Words = p.Doubtful[open[len(open)-1].Message]
		}
		s.Unread = append(s.Unread, p.Unread...)
	}
}

// hostStatus is the status in a sentence or two, for a host's receipt.
func (g *game) hostStatus() string {
	t := g.match.Table
	if t.Over {
		return "The game is over."
	}
	text := "The game is in " + g.phaseTitle()
	switch {
	case g.match.Paused():
		text += ", and paused"
	case g.match.Sealed():
		text += ", which waits for you"
	case !t.Ends().IsZero():
		text += ", until " + g.spell(t.Ends())
	}
	owing, expected := g.match.Owing(), len(t.Playing())
	if len(owing) > 0 && len(owing) < expected && !t.Phase.Secret && !g.blind() {
		text += ". No orders yet from " + spelling.List(t.Names(owing), "and")
	}
	return text + "."
}

func (g *game) heldMail(secrets, secretPhase bool) []HeldMail {
	var list []HeldMail
	add := func(h held, name string, forHost bool) {
		mail := HeldMail{Code: h.Code, Name: name, From: h.From, Arrived: h.Arrived, ForHost: forHost}
		if secrets {
			mail.Text = h.Reading.Text
			for _, piece := range h.Reading.Enclosed {
				mail.Text += piece.Text
			}
		}
		list = append(list, mail)
	}
	for _, h := range g.Held {
		add(h, h.Reading.Enclosed[0].Name, true)
	}
	// That a player has written at all can be a secret.
	for _, p := range g.everyone() {
		for _, h := range p.Held {
			if secrets || !secretPhase || p.seat < 0 {
				add(h, p.Name, false)
			}
		}
	}
	return list
}

// ErrNoPicture means that a game has no board to draw.
var ErrNoPicture = errors.New("this game has no map")

// Picture draws the board as it stands, as PNG or as SVG.
func (m *Moderator) Picture(ctx context.Context, id string, svg bool) (picture []byte, err error) {
	err = m.view(ctx, onGame(id, func(g *game) error {
		if g.match == nil {
			return errors.New("the game has not started, so there is no board to draw")
		}
		illustrator, ok := g.match.Game.(engine.Illustrator)
		switch {
		case !ok:
			return ErrNoPicture
		case svg:
			picture, err = illustrator.SVG(g.match.Table)
		default:
			picture, err = illustrator.PNG(g.match.Table)
		}
		return err
	}))
	return picture, err
}

// Brief returns what a player's latest mail showed them of their position, for
// the demo's bots. It is nil if they are not playing.
func (m *Moderator) Brief(ctx context.Context, id string, seat engine.Player) (brief engine.Content, err error) {
	err = m.view(ctx, onGame(id, func(g *game) error {
		if g.match != nil && !g.over() && !g.match.Table.Seats[seat].Out {
			brief = g.match.Game.Brief(g.match.Table, seat)
		}
		return nil
	}))
	return brief, err
}

// question returns what a player's yes would settle now, on one line.
func (g *game) question(seat engine.Player) string {
	latest, _ := g.match.Proposed(seat)
	return strings.Join(latest, "; ")
}
