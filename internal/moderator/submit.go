package moderator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"umpire/internal/connector"
	"umpire/internal/connector/paste"
	"umpire/internal/gamestate"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/store"
	"umpire/internal/view"
	"umpire/parser"
)

// A Submission is what a host enters at the command line or the desk.
type Submission struct {
	// Saved is the time of the file that Text came from, if it did.
	Saved time.Time
	// As is a player's name, or "host" for commands and pastes.
	As   string
	Text string
	// Files are saved threads and exports. They need As to be "host".
	Files []paste.File
	// Written is when it was written, if that is known.
	Written time.Time
	// Posted means that the player wrote it in the thread, not in private.
	Posted bool
	// Own means that a host's text is all their own, even where it quotes a player.
	Own bool
	// Undoing, if set, is the [Report.Undoing] of a rehearsal. If an undo would now
	// take back something else, or drop more orders, nothing is done.
	Undoing string
	// Meant are proposals, each as "NAME: ORDER", that the host has seen in a
	// rehearsal and found right. They count without a yes.
	Meant []string
	// Owners gives some of a rehearsal's [Report.Strays], by their ids, to players.
	Owners map[string]string
	// Paste, if set, names the paste that this is or is part of, for [Moderator.TakeBack].
	Paste string
	// Answering, if set, is the proposal that a yes or no is for. If another has
	// taken its place, nothing is done.
	Answering string
	// Force advances without first taking the mail in the inbox.
	Force bool
	// Warned means that the host is shown a rehearsal first, so an undo need not ask before it drops orders.
	Warned bool
	// Rehearsal shows what would happen, and changes and sends nothing.
	Rehearsal bool
	// Once, if set, names this submission. A second of that name does nothing.
	Once string
}

// Errors of Submit, for errors.Is.
var (
	ErrDone = errors.New("that has been done already")
	// ErrChanged means that the game has moved on since a rehearsal.
	ErrChanged = errors.New("the game has changed since this was checked, so nothing was done")
)

func (sub Submission) isHosts() bool { return strings.EqualFold(sub.As, roster.HostName) }

// Submit enters a host's or a player's text, or a host's files. All is read before
// the store is locked, and a large import is entered in several transactions.
func (m *Moderator) Submit(ctx context.Context, id string, sub Submission) (Report, error) {
	if err := paste.CheckSize(sub.Text); err != nil {
		return Report{}, err
	}
	s := &submission{Submission: sub}
	source, err := m.sourceOf(ctx, id, s)
	if err != nil {
		return Report{}, err
	}
	if sub.Rehearsal && len(sub.Files) > 0 {
		// Each transaction must see those before it, so they are committed, to a copy.
		scratch, err := m.store.Scratch(ctx, gamestate.Key(id))
		if err != nil {
			return Report{}, err
		}
		defer scratch.Close()
		catalog := m.catalog.Load()
		m, s.onCopy = newModerator(scratch, Options{Now: m.options.Now}), true
		m.catalog.Store(catalog)
	}
	for batch, err := range connector.Batches(ctx, source, nil) {
		if err == nil {
			err = m.updateGame(ctx, id, func(g *game) error { return s.enter(g, batch) })
		}
		if err != nil {
			return Report{}, err
		}
		if batch.More && !s.onCopy {
			time.Sleep(turnForOthers)
		}
	}
	return s.report, nil
}

// turnForOthers is long enough for another process that waits for the store to get it.
const turnForOthers = 110 * time.Millisecond

// sourceOf reads a submission. If it may end a phase, the waiting mail is taken first.
func (m *Moderator) sourceOf(ctx context.Context, id string, s *submission) (*paste.Source, error) {
	if !s.isHosts() {
		return paste.FromReading(parser.Reading{}, m.Now()), nil
	}
	var g *gamestate.Game
	if err := m.store.View(ctx, func(tx *store.Tx) (err error) {
		defer m.recoverToError(&err)
		catalog := m.catalog.Load()
		if g, err = catalog.Load(tx, id); err == nil {
			g.Refresh(catalog, m.Now())
		}
		return err
	}); err != nil {
		return nil, err
	}
	options := g.ReadingOptions()
	if len(s.Files) > 0 {
		return paste.FromFiles(s.Files, options)
	}
	reading, err := parser.Reading{Text: s.Text}, error(nil)
	if options.Saved = s.Saved; !s.Own {
		if reading, err = parser.ReadPaste(s.Text, options); err != nil {
			return nil, err
		}
	}
	for i := range reading.Enclosed {
		reading.Enclosed[i].Time = cmp.Or(reading.Enclosed[i].Time, s.Written)
	}
	if g.Match != nil && len(g.Sources()) > 0 && m.options.Drain != nil && !s.Force && !s.Rehearsal && holdsVerb(g, reading.Text, referee.VerbAdvance) {
		s.meantFor = g.Serial() // that mail may itself end the phase
		if err := m.drain(ctx, g); err != nil {
			return nil, fmt.Errorf("the phase was not ended, since orders may be waiting in the mailbox or at the venue (“umpire advance --force” does without them): %w", err)
		}
	}
	return paste.FromReading(reading, g.Now()), nil
}

// drain takes what waits at all sources. Only those of one game must be in reach.
func (m *Moderator) drain(ctx context.Context, g *gamestate.Game) error {
	if err := m.options.Drain(ctx); err != nil && (slices.Contains(g.Sources(), connector.ByMail) || g.Mail == nil || g.Mail.IMAP == nil) {
		return err
	}
	return m.store.View(ctx, func(tx *store.Tx) error { return checkSources(tx, g) })
}

// A submission is a [Submission] that is being entered.
type submission struct {
	Submission
	// meantFor is the serial of the phase that an advance is for, or 0.
	meantFor int
	// onCopy is set for a rehearsal in a store that is thrown away.
	onCopy bool
	// first has the receipts of all batches so far, and report all that they came to.
	first                         *handler
	passedOver, tooEarly, repeats int
	report                        Report
}

func (s *submission) enter(g *game, batch connector.Batch) error {
	if err := s.check(g, batch); err != nil {
		return err
	}
	if g.meant, g.owners = s.Meant, s.Owners; s.Rehearsal {
		g.log = slog.New(slog.DiscardHandler)
	}
	blind, before, made := g.sight.BlindToRehearsals(), pastes{g}.before(s.Paste), g.out.Watch()
	h, err := s.handle(g, batch)
	if err != nil {
		return err
	}
	s.add(h, batch)
	if g.deliver(); !batch.More {
		timekeeper{g}.catchUp()
	}
	if s.addMade(g, made); !s.isHosts() || len(h.receipt.Accepted) == 0 {
		pastes{g}.keep(before, h.wholeReceipt().Accepted)
	}
	switch {
	case s.Undoing != "" && s.Undoing != s.report.Undoing:
		return ErrChanged
	case !s.Rehearsal || g.failure() != nil:
		return g.failure()
	// What a resolution or a ruling would come to can tell a role or a number.
	case blind && (g.tried || g.Match != nil && !g.sight.Blind()):
		return view.ErrSealed
	case blind:
		s.report.Posts = nil
	}
	if s.onCopy {
		return nil
	}
	return errRehearsal
}

func (s *submission) check(g *game, batch connector.Batch) error {
	switch _, done := g.tx.Seen(g.Key, "once "+s.Once); {
	case s.Once != "" && done:
		return ErrDone
	case s.Written.After(g.Now()):
		return fmt.Errorf("%s is still to come; give the time at which it was written", g.FormatTime(s.Written))
	case s.Once != "" && !batch.More:
		g.tx.MarkSeen(g.Key, "once "+s.Once, "")
	}
	return nil
}

func (s *submission) handle(g *game, batch connector.Batch) (*handler, error) {
	host, hostText := message{from: roster.AtDesk(), via: roster.HostName, warned: s.Warned}, ""
	if s.isHosts() && len(s.Files) == 0 {
		host.text, host.setAside = batch.Messages[0].Text, batch.Messages[0].SetAside
		hostText = host.text
	}
	host.unaware = s.meantFor != 0 && s.meantFor != g.Serial()
	host.unaware = s.first == nil && timekeeper{g}.catchUpBefore(hostText) || host.unaware
	switch host.written = g.Now(); {
	case !s.isHosts():
		return s.handleAsPlayer(g, host)
	case len(s.Files) == 0:
		return g.handleFromHost(host, batch.Messages[1:], batch.Warnings), nil
	case g.Match == nil:
		return nil, errors.New("the game has not started, so nothing was imported")
	}
	var names []string
	for _, file := range s.Files {
		names = append(names, file.Name)
	}
	host.via = "import of " + strings.Join(names, ", ")
	h, passedOver := g.handleImport(host, batch)
	s.passedOver, s.tooEarly = s.passedOver+passedOver, s.tooEarly+h.tooEarly
	return h, nil
}

func (s *submission) handleAsPlayer(g *game, host message) (*handler, error) {
	author, err := g.PlayerNamed(s.As, cmp.Or(s.Written, g.Now()))
	if err != nil {
		return nil, err
	}
	if s.Answering != "" && (g.Match == nil || s.Answering != g.Match.Question(author.Seat)) {
		return nil, ErrChanged
	}
	// The host has named its author, so nobody else can have.
	words := parser.OwnWords(s.Text)
	words.Kind, words.Time = "", s.Written
	r := relay{&handler{g: g, message: host}}
	h := r.enterFor(author, words, s.Posted, roster.HostName)
	h.answer()
	shown := *h
	if shown.receipt.Relayed = false; g.sight.Blind() {
		shown.receipt = h.forHost()
	}
	shown.receipt.Notes = slices.Concat(shown.receipt.Notes, r.receipt.Notes)
	return &shown, nil
}
