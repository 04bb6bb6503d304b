package view

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/connector"
	"umpire/internal/delivery"
	"umpire/internal/gamestate"
	"umpire/internal/intake"
	"umpire/internal/roster"
	"umpire/internal/spelling"
	"umpire/internal/store"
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
	RulesTitle string `json:"-"`
	PhaseTitle string `json:"phase_title"`
	Started    bool   `json:"started"`
	Paused     bool   `json:"paused"`
	// WaitsForHost is set when the deadline has passed and the host must advance.
	WaitsForHost bool `json:"waits_for_host"`
	Blind        bool `json:"blind"`
	// Owing is left out in a secret phase, unless secrets were asked for.
	Owing []string `json:"owing,omitempty"`
	// Warnings say what is wrong with the game for as long as it is.
	Warnings []string `json:"warnings,omitempty"`
	// Troubles are why umpire cannot do its work for any game, and Alerts what no host has dismissed.
	Troubles []store.Trouble `json:"troubles,omitempty"`
	Alerts   []store.Alert   `json:"alerts,omitempty"`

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
	// HostsTurn is set in a phase that asks nothing of the players, such as one for judging.
	HostsTurn bool `json:"-"`
	// Queues is set when entries wait for "advance through", and Queued counts them.
	Queues bool `json:"-"`
	Queued int  `json:"queued,omitempty"`
	// Locked is set when an undo has closed the phase to players.
	Locked     bool       `json:"-"`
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
	Unread   []intake.Unread     `json:"unread,omitempty"`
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
func (v *View) Status(ctx context.Context, id string, secrets bool) (Status, error) {
	return of(ctx, v, id, func(g shown) (s Status, err error) {
		if secrets && g.Blind() {
			return s, ErrSealed
		}
		s = g.outline()
		if secrets {
			s.Secrets = &Secrets{State: json.RawMessage("null"), Orders: map[string][]string{}, Proposed: map[string][]string{}}
		}
		var standing engine.Content = delivery.Remark{Text: Lobby(g.Game)}
		if g.Match != nil {
			standing = g.Match.Game.Standing(g.Match.Table)
			g.addPlay(&s)
		}
		g.addHeld(&s)
		g.addTrouble(&s)
		if s.Standing, err = g.Wording.Write(standing.Template(), standing, g.Zone()); err == nil && secrets && g.Match != nil {
			err = g.addSecrets(&s)
		}
		return s, err
	})
}

func (g shown) outline() Status {
	onTheirWay := sending(g.tx, g.Key)
	toPaste := slices.DeleteFunc(g.tx.Unpasted(g.Key), func(n int) bool { return slices.Contains(onTheirWay, n) })
	readers := map[int]bool{}
	for _, letter := range ToPaste(g.tx, g.Game) {
		readers[letter.Person] = true
	}
	s := Status{
		Game: g.Config.ID, Phase: "waiting", Winners: []string{}, Title: g.Config.Title, Rules: g.Rules.Name, RulesTitle: g.Config.Rules.Title,
		PhaseTitle: g.PhaseTitle(),
		Zone:       g.Zone(), Start: g.Config.Start, Blind: g.Blind(), WaitingList: roster.Names(g.Roster.Waiting()), RealTime: g.Rules.RealTime,
		PostsToPaste: len(toPaste), PMsToPaste: len(readers),
	}
	letters := g.ForDelivery()
	for _, p := range g.Roster.Players() {
		s.Seats = append(s.Seats, SeatStatus{Name: p.Name, ByPM: !letters.Reaches(p), Out: g.IsOut(p)})
	}
	return s
}

func (g shown) addPlay(s *Status) {
	m, t, clock := g.Match, g.Match.Table, g.Clock()
	_, s.HasPicture = m.Game.(engine.Illustrator)
	s.Started, s.Phase, s.Over, s.Winners = true, t.Phase.Name, t.Over, t.Names(t.Winners)
	s.Paused, s.Locked, s.WaitsForHost = m.Paused(), m.Locked(), clock.NeedsHost()
	s.SecretPhase, s.Queues, s.Queued = g.HidesWhoActed(), clock.Queues(), g.Schedule.QueueLength()
	if ends := t.Ends(); !ends.IsZero() {
		s.Deadline = &ends
	}
	if s.SecretPhase && s.Secrets == nil {
		return
	}
	s.Owing = t.Names(m.Owing())
	s.HostsTurn = !t.Over && !s.RealTime && !m.FinalCounts() && len(s.Owing) == 0
	for _, p := range m.Owing() {
		s.Seats[p].Owes = true
	}
	for p, seat := range t.Seats {
		s.Seats[p].Final, s.Seats[p].AwayUntil = m.IsFinal(engine.Player(p)), seat.AwayUntil
	}
}

func (g shown) addSecrets(s *Status) (err error) {
	m := g.Match
	for _, p := range g.Roster.Players() {
		if standing := m.Standing(p.Seat); len(standing) > 0 {
			s.Orders[p.Name] = standing
		}
		if open := m.Proposals(p.Seat); len(open) > 0 {
			latest, earlier := m.Proposed(p.Seat)
			s.Proposed[p.Name] = slices.Concat(earlier, latest)
			s.Seats[p.Seat].Question, s.Seats[p.Seat].Words = m.Question(p.Seat), g.Intake.Doubtful(p.ID, open[len(open)-1].Message)
		}
		s.Unread = append(s.Unread, g.Intake.Unread(p.ID)...)
	}
	if err := m.Recall(g.tx.Archives(g.Key)); err != nil {
		return err
	}
	s.State, err = json.Marshal(m.Game.Secrets(m.Table))
	return err
}

func (g shown) addHeld(s *Status) {
	add := func(h intake.Held, name string, forHost bool) {
		mail := HeldMail{Code: h.Code, Name: name, From: h.From, Arrived: h.Arrived, ForHost: forHost}
		if s.Secrets != nil {
			mail.Text = h.Reading.Text
			for _, piece := range h.Reading.Enclosed {
				mail.Text += piece.Text
			}
		}
		s.Held = append(s.Held, mail)
	}
	for _, h := range g.Intake.HeldForHosts() {
		add(h, h.Reading.Enclosed[0].Name, true)
	}
	// That a player has written at all can be a secret.
	for _, p := range g.Roster.Everyone() {
		for _, h := range g.Intake.Held(p.ID) {
			if s.Secrets != nil || !s.SecretPhase || !p.IsSeated() {
				add(h, p.Name, false)
			}
		}
	}
}

func (g shown) addTrouble(s *Status) {
	if drift := g.Drifted(); len(drift) > 0 {
		s.Warnings = append(s.Warnings, gamestate.DriftWarning(drift))
	}
	for _, warning := range []string{g.ClockWarning(), g.ScriptWarning(), g.SeasonWarning()} {
		if warning != "" {
			s.Warnings = append(s.Warnings, warning)
		}
	}
	if sink := g.ForDelivery().PostSink(); g.tx.CountWaiting(sink) > 0 {
		if trouble := g.tx.Trouble(sink.Duty()); trouble.Problem != "" {
			s.Warnings = append(s.Warnings, fmt.Sprintf("Posts have not reached %s since %s: %s. umpire keeps trying; a post that you paste and mark is not sent again.",
				g.ForDelivery().PostPlace(), g.FormatTime(trouble.Since), trouble.Problem))
		}
	}
	if place := g.Config.Place; place != nil {
		warn := func(duty store.Duty, what string) {
			if trouble := g.tx.Trouble(duty); trouble.Problem != "" {
				s.Warnings = append(s.Warnings, fmt.Sprintf("Since %s, %s: %s.", g.FormatTime(trouble.Since), what, trouble.Problem))
			}
		}
		warn(store.Reading(connector.ByAccount.Of(place.Venue.ID)), "the venue cannot be read, so deadlines wait")
		warn(store.Reading(connector.InThread.Of(g.Key)), "the thread cannot be read, so deadlines wait")
		warn(store.AccountSink(place.Venue.ID).Duty(), "no private message can be sent at the venue")
	}
	for _, duty := range []store.Duty{store.Receiving, store.Sending, store.Configuring} {
		if trouble := g.tx.Trouble(duty); trouble.Problem != "" {
			s.Troubles = append(s.Troubles, trouble)
		}
	}
	s.Alerts = slices.DeleteFunc(g.tx.Alerts(), func(a store.Alert) bool { return a.Game != "" && a.Game != g.Key })
}

// Summary is a started game's status in a sentence or two, for a host's receipt.
func Summary(g *gamestate.Game) string {
	t := g.Match.Table
	if t.Over {
		return "The game is over."
	}
	text := "The game is in " + g.PhaseTitle()
	switch {
	case g.Match.Paused():
		text += ", and paused"
	case g.Match.Locked():
		text += ", which waits for you"
	case !t.Ends().IsZero():
		text += ", until " + g.FormatTime(t.Ends())
	}
	if owing := g.Match.Owing(); len(owing) > 0 && len(owing) < len(t.Playing()) && !SightOf(g).HidesWhoActed() {
		text += ". No orders yet from " + spelling.List(t.Names(owing), "and")
	}
	return text + "."
}

// Lobby is a game's status for someone with no seat in it, or before its start.
func Lobby(g *gamestate.Game) string {
	status := "The game waits for the host to start it."
	if g.Match != nil {
		status = "The game is in " + g.PhaseTitle() + "."
	} else if !g.Config.Start.IsZero() {
		status = "The game starts at " + g.FormatTime(g.Config.Start) + "."
	}
	players := roster.Names(g.Roster.Players())
	status += fmt.Sprintf(" Players (%d): %s.", len(players), strings.Join(players, ", "))
	if waiting := roster.Names(g.Roster.Waiting()); len(waiting) > 0 {
		status += " Waiting list: " + strings.Join(waiting, ", ") + "."
	}
	return status
}
