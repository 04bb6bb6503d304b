package moderator

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/referee"
	"umpire/internal/store"
	"umpire/parser"
	"umpire/parser/orders"
	"umpire/templates"
)

// A Submission is what a host enters at the command line or the desk.
type Submission struct {
	// Saved is the time of the file that Text came from, if it did.
	Saved time.Time
	// As is a player's name, or "host" for commands and pastes.
	As   string
	Text string
	// Files are saved threads and exports. They need As to be "host".
	Files []File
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
	// Answering, if set, is the proposal that a yes or no is for. If another has
	// taken its place, nothing is done.
	Answering string
	// Force advances without first taking the mail in the inbox.
	Force bool
	// AskFirst refuses a command that would lose orders, and says how to insist.
	AskFirst bool
	// Rehearsal shows what would happen, and changes and sends nothing.
	Rehearsal bool
	// Once, if set, names this submission. A second of that name does nothing.
	Once string
}

// A File is a file's name and content.
type File struct {
	Name  string
	Data  []byte
	Saved time.Time // zero if unknown
}

// A Report says what was made of a submission. The receipt covers all of it; a
// line that is a player's in a host's paste begins "as NAME: ".
type Report struct {
	referee.Receipt
	Notes []string `json:"notes,omitempty"`
	// Repeats counts the messages and posts that had been entered before.
	Repeats int `json:"repeats,omitempty"`
	// Undoing stands for all that it took back, and is empty if that is nothing.
	Undoing string `json:"-"`
	// Pieces are the players' messages, one by one.
	Pieces []PieceReport `json:"-"`
	// Text is all this in words, with what was looked up.
	Text templates.Markdown `json:"-"`
	// Posts and Letters are those that it gave rise to. A blind host gets no letters.
	Posts   []Post   `json:"-"`
	Letters []Letter `json:"-"`
}

// A PieceReport is what was made of one player's message in a paste or a file.
type PieceReport struct {
	referee.Receipt
	Name    string
	Written time.Time
	Notes   []string
	// Unread is set, with the Cause and the Text, if the message could not be entered.
	Unread      bool
	Cause, Text string
}

// made is what a session has put out.
type made struct {
	posts   []store.Post
	letters []store.Letter
	// undoable is set if a resolution or a ruling was tried.
	undoable bool
	undone   []undone
}

// An undone is a step that was taken back, and how many orders went with it.
type undone struct{ Step, Lost int }

// Errors of Submit, for errors.Is.
var (
	ErrDone = errors.New("that has been done already")
	// ErrChanged means that the game has moved on since a rehearsal.
	ErrChanged = errors.New("the game has changed since this was checked, so nothing was done")
	// ErrSealed means that the host is blind, and must break the seal to see this.
	ErrSealed = errors.New("this game is blind, so its secrets are sealed until the end; to break the seal, which is announced, use --secrets or send “unseal”")
)

// Submit enters a host's or a player's text, or a host's files.
func (m *Moderator) Submit(ctx context.Context, id string, sub Submission) (report Report, err error) {
	meantFor, err := m.drainFor(ctx, id, sub)
	if err != nil {
		return report, err
	}
	err = m.update(ctx, onGame(id, func(g *game) error {
		if _, done := g.tx.Seen(g.id, "once "+sub.Once); sub.Once != "" && done {
			return ErrDone
		} else if sub.Once != "" {
			g.tx.MarkSeen(g.id, "once "+sub.Once, "")
		}
		g.meant = sub.Meant
		if sub.Rehearsal {
			g.log = slog.New(slog.DiscardHandler)
		}
		// The roles follow from the seed, so they are a secret even before the start.
		blind, serial := g.blind() || g.match == nil && g.cfg.Blind, g.serial()
		report, err = g.submit(sub, meantFor != 0 && meantFor != serial)
		if err == nil && sub.Undoing != "" && sub.Undoing != report.Undoing {
			return ErrChanged
		} else if err != nil || !sub.Rehearsal || g.err != nil {
			return err
		}
		// What a resolution or a ruling would come to can tell a role or a number.
		if blind && (g.made.undoable || g.match != nil && !g.blind()) {
			return ErrSealed
		} else if blind {
			report.Posts = nil
		}
		return errRehearsal
	}))
	return report, err
}

// drainFor takes the waiting mail before a submission that may end a phase. That
// mail may itself end it, so the serial of the phase from before is returned.
func (m *Moderator) drainFor(ctx context.Context, id string, sub Submission) (serial int, err error) {
	if mail := m.Config().Mail; mail == nil || mail.IMAP == nil || m.options.Drain == nil || sub.Force || sub.Rehearsal || !isHost(sub.As) {
		return 0, nil
	}
	err = m.view(ctx, onGame(id, func(g *game) error {
		if g.holdsVerb(sub.Text, referee.VerbAdvance) {
			serial = g.serial()
		}
		return nil
	}))
	if err != nil || serial == 0 {
		return 0, err
	}
	if err := m.options.Drain(ctx); err != nil {
		return 0, fmt.Errorf("the phase was not ended, since orders may be waiting in the mailbox (“umpire advance --force” does without them): %w", err)
	}
	return serial, nil
}

func isHost(name string) bool { return strings.EqualFold(name, "host") }

func (g *game) submit(sub Submission, unaware bool) (Report, error) {
	if sub.Written.After(g.clock()) {
		return Report{}, fmt.Errorf("%s is still to come; give the time at which it was written", g.spell(sub.Written))
	}
	unaware = g.catchUpBefore(isHost(sub.As), sub.Text) || unaware
	v, err := g.enterSubmission(sub, unaware)
	if err != nil {
		return Report{}, err
	}
	report := v.report()
	if len(g.made.undone) > 0 {
		report.Undoing = digest(g.seed(), g.made.undone)
	}
	report.Text = templates.Join(g.writeAll(v.contents(), g.zone())...)
	if p := v.from; p.seat >= 0 && g.match != nil && !g.blind() && !g.over() && !g.isOut(p) {
		report.Text = templates.Join(report.Text, g.write(g.foot(p, false), g.zone()))
	}
	g.deliver()
	g.catchUp()
	for _, post := range g.made.posts {
		report.Posts = append(report.Posts, g.viewPost(post, g.cfg.Forum))
	}
	for _, letter := range g.made.letters {
		if !g.blind() && letter.Seat >= 0 {
			report.Letters = append(report.Letters, g.viewLetter(letter))
		}
	}
	return report, nil
}

// catchUpBefore is catchUp, unless a host's text is about the very phase that is
// due: it may be to extend a deadline that has just passed.
func (g *game) catchUpBefore(fromHost bool, text string) bool {
	if fromHost && g.holdsVerb(text, referee.VerbAdvance, referee.VerbStart, referee.VerbExtend, referee.VerbDeadline, referee.VerbUndo) {
		return false
	}
	return g.catchUp()
}

func (g *game) holdsVerb(text string, verbs ...string) bool {
	statements, _ := g.grammar().Read(text)
	return slices.ContainsFunc(statements, func(st orders.Statement) bool { return slices.Contains(verbs, st.Order.Verb) })
}

func (g *game) enterSubmission(sub Submission, unaware bool) (*visit, error) {
	if len(sub.Text) > parser.MaxTextBytes || strings.Count(sub.Text, "\n") >= parser.MaxLines {
		return nil, fmt.Errorf("the text is %w: the limits are %d MB and %d lines", parser.ErrTooLarge, parser.MaxTextBytes>>20, parser.MaxLines)
	}
	if !isHost(sub.As) {
		return g.enterAs(sub, unaware)
	}
	host := message{from: &person{Name: "host", seat: engine.Host}, written: g.clock(), via: "host", unaware: unaware, asksFirst: sub.AskFirst}
	if len(sub.Files) > 0 {
		return g.enterFiles(host, sub.Files)
	}
	if sub.Own {
		return g.enterFromHost(host, parser.Reading{Text: sub.Text}), nil
	}
	options := g.readingOptions()
	options.Saved = sub.Saved
	reading, err := parser.ReadPaste(sub.Text, options)
	if err != nil {
		return nil, err
	}
	for i := range reading.Enclosed {
		if piece := &reading.Enclosed[i]; piece.Time.IsZero() {
			piece.Time = sub.Written
		}
	}
	return g.enterFromHost(host, reading), nil
}

func (g *game) enterAs(sub Submission, unaware bool) (*visit, error) {
	seat, err := g.seatOf(sub.As)
	if err != nil {
		return nil, err
	}
	if sub.Answering != "" && (g.match == nil || sub.Answering != g.question(seat)) {
		return nil, ErrChanged
	}
	own := parser.OwnWords(sub.Text)
	msg := message{
		from: g.Players[seat], text: own.Text, via: "host", relayed: true, unaware: unaware, undated: sub.Written.IsZero(),
		written: g.writtenAt(sub.Written, g.clock()),
	}
	if sub.Posted {
		msg.post = &engine.Post{}
	}
	v := g.enterCopied(msg, own)
	v.answer()
	if g.blind() {
		return &visit{game: g, message: v.message, receipt: g.forHost(v)}, nil
	}
	v.receipt.Relayed = false
	return v, nil
}

func (g *game) enterFiles(host message, files []File) (*visit, error) {
	if g.match == nil {
		return nil, errors.New("the game has not started, so nothing was imported")
	}
	var imports []parser.Import
	var names []string
	for _, file := range files {
		options := g.readingOptions()
		options.Saved = file.Saved
		read, err := parser.ReadFile(file.Name, file.Data, options)
		if err != nil {
			return nil, fmt.Errorf("nothing was imported: %w", err)
		}
		imports, names = append(imports, read), append(names, file.Name)
	}
	host.via = "import of " + strings.Join(names, ", ")
	v := g.begin(host)
	v.enterImports(imports)
	if len(v.pieces) == 0 {
		v.note("No new orders were found.")
	}
	repeats := len(v.pieces)
	v.pieces = slices.DeleteFunc(v.pieces, func(r receipt) bool { return r.Repeat })
	if v.repeats = repeats - len(v.pieces); v.repeats > 0 {
		v.note("Posts and messages that had been imported before: %d.", v.repeats)
	}
	v.finish()
	return v, nil
}

func (v *visit) report() Report {
	own := v.receipt
	report := Report{Notes: own.Notes, Repeats: v.repeats, Receipt: referee.Receipt{
		Accepted: append([]string{}, own.Accepted...), Refused: append([]referee.Refused{}, own.Refused...), Ignored: append([]string{}, own.Ignored...),
		Proposed: append([]string{}, own.Proposed...), Readings: own.Readings,
	}}
	for _, piece := range v.pieces {
		as := "as " + piece.Name + ": "
		for _, order := range piece.Accepted {
			report.Accepted = append(report.Accepted, as+order)
		}
		for _, order := range piece.Proposed {
			report.Proposed = append(report.Proposed, as+order)
		}
		for _, refused := range piece.Refused {
			report.Refused = append(report.Refused, referee.Refused{Line: as + refused.Line, Why: refused.Why})
		}
		for _, line := range piece.Ignored {
			report.Ignored = append(report.Ignored, as+line)
		}
		if piece.Repeat {
			report.Repeats++
		}
		report.Pieces = append(report.Pieces, PieceReport{piece.Receipt, piece.Name, piece.Written, piece.Notes, piece.Unread, piece.Cause, piece.Text})
	}
	return report
}
