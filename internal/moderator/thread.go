package moderator

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/connector"
	"umpire/internal/delivery"
	"umpire/internal/intake"
	"umpire/internal/journal"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/schedule"
	"umpire/internal/spelling"
	"umpire/parser"
	"umpire/parser/orders"
)

// This file enters what a host imports: the posts of a thread, and exports of PMs.

// handleImport enters one batch of an import.
func (g *game) handleImport(host message, batch connector.Batch) (h *handler, passedOver int) {
	r, ends := relay{g.begin(host)}, g.Match.Table.Ends()
	r.receipt.Notes = batch.Warnings
	for _, page := range batch.Pages {
		g.Intake.NotePage(page.Thread, page.Number)
	}
	for _, msg := range batch.Messages {
		switch {
		case msg.Public():
			r.enterPost(msg)
			g.deliverInOrder()
		case r.concernsGame(msg):
			r.pieces = append(r.pieces, r.enter(msg))
		default:
			passedOver++
		}
	}
	for _, page := range batch.Pages {
		var missing []string
		for _, number := range g.Intake.MissingPages(page.Thread, page.Last) {
			missing = append(missing, strconv.Itoa(number))
		}
		if len(missing) > 0 {
			r.note("Not yet imported from this thread: page %s.", spelling.List(missing, "and"))
		}
	}
	r.noteMovedEnd(ends)
	r.finish()
	return r.handler, passedOver
}

// concernsGame sifts an export, which holds all of a host's PMs: other people's, and other games'.
func (r relay) concernsGame(msg connector.Message) bool {
	if r.predatesGame(msg) {
		return false
	}
	if _, isPlayer := r.g.Roster.TableAt(cmp.Or(msg.Time, r.written)).OnForum(msg.Name); isPlayer {
		return true
	}
	statements, _ := r.g.Grammar().Read(msg.Text)
	return slices.ContainsFunc(statements, func(st orders.Statement) bool {
		return st.IsOrder() && st.Order.Verb != referee.VerbYes && st.Order.Verb != referee.VerbNo
	})
}

func (r relay) predatesGame(msg connector.Message) bool {
	return !msg.Time.IsZero() && msg.Time.Before(r.g.Started.Truncate(schedule.TimeShown))
}

// noteMovedEnd says so if what was imported has ended the phase early, or shown that it ended later.
func (r relay) noteMovedEnd(was time.Time) {
	g := r.g
	deadline := g.Match.Table.Timer(engine.Deadline)
	if deadline == nil || g.Rules.RealTime {
		return
	}
	if deadline.At.After(was) {
		r.note("%s did not end at %s after all. If posts were refused as too late, import them again: they may now count.", g.PhaseTitle(), g.FormatTime(was))
	}
	if deadline.Called && !deadline.At.Equal(was) && g.Clock().WaitsForHost() {
		r.note("%s was decided at %s, and later posts do not count. When all from before then is in, send “advance”.", g.PhaseTitle(), g.FormatTime(deadline.At))
	}
}

func describePost(post connector.Message) string {
	if post.Number > 0 {
		return fmt.Sprintf("Post #%d by %s", post.Number, post.Name)
	}
	return "A post by " + post.Name
}

// clockSlack is how far a forum's clock may be ahead of the host's.
const clockSlack = 10 * time.Minute

func (r relay) enterPost(post connector.Message) {
	g, name := r.g, describePost(post)
	repeats, written := g.Intake.Repeats(g.tx, g.Key), g.Clock().WrittenAt(post.Time, r.written)
	seen, changed := repeats.HasPost(post)
	var read postReading
	if !seen {
		read = g.readPost(post.Lines, written)
	}
	hasOrders := len(read.orders) > 0
	author, isPlayer := g.posterOf(post, hasOrders && !r.predatesGame(post), written)
	switch {
	case post.NoBody:
		r.note("%s is collapsed or hidden on this page. Save the page with every post open.", name)
	case changed:
		r.note("%s has changed since it was imported. What it said then stands.", name)
	case seen:
		r.pieces = append(r.pieces, delivery.Receipt{Name: post.Name, Repeat: true})
	case r.predatesGame(post):
		if r.tooEarly++; hasOrders {
			r.note("%s holds an order, but is from before the start, so it does not count.", name)
		}
	case !isPlayer && hasOrders:
		r.note("%s holds an order, but nobody has that forum name. If a player wrote it, say who on the desk, or enter it under “as NAME in the thread at TIME:”.", name)
	case !isPlayer:
	case post.Time.IsZero() && hasOrders:
		r.note("%s holds an order, but its time cannot be read. Enter it under “as %s in the thread at TIME:”.", name, author.Name)
	case post.Time.After(g.Now().Add(clockSlack)):
		r.note("%s is dated %s, which is still to come. Have the forum show times in %s, and save the page again.", name, g.FormatTime(post.Time), g.Zone())
	default:
		r.importNewPost(g.Roster.Player(author.Seat), post, read)
	}
}

func (r relay) importNewPost(p roster.Person, post connector.Message, read postReading) {
	g := r.g
	late := g.Clock().MissesDeadline(post.Time)
	if late && len(read.orders) > 0 {
		r.note("If you move the deadline, import this again: posts that came too late will then count.")
	}
	msg := message{from: p, written: g.Clock().WrittenAt(post.Time, r.written), via: "thread", relayed: true, copied: &post.Piece}
	if h := r.enterNewPost(msg, post, read); !h.receipt.IsTalk() {
		r.pieces = append(r.pieces, h.forHost())
	}
	if !late {
		g.Intake.Repeats(g.tx, g.Key).AddPost(post, g.Steps)
	}
}

func (r relay) enterNewPost(msg message, post connector.Message, read postReading) *handler {
	g, p := r.g, msg.from
	if len(read.orders) == 0 && g.Match.Hear(p.Seat, msg.written) {
		g.record(journal.Step{})
	}
	if post.Edited && len(read.orders) > 0 {
		read.notes = append(read.notes, describePost(post)+" was edited before it was imported.")
	}
	// A post shows that its author is not away after all.
	if away := g.Match.Table.Seats[p.Seat].AwayUntil; msg.written.Before(away) && msg.written.After(g.Intake.AwaySince(p.ID)) {
		read.orders = append([]string{referee.VerbBack}, read.orders...)
	}
	const mostListed = 10
	if misses := len(read.misses); misses > mostListed {
		read.notes = append(read.notes, fmt.Sprintf("%s has %d near misses, of which these are the last.", describePost(post), misses))
		read.misses = read.misses[misses-mostListed:]
	}
	return r.enterPublic(msg, read, engine.Post{Number: post.Number, Link: post.Link})
}

// A postReading is what a post says to the game.
type postReading struct {
	// orders count in the thread, and notes say how loose names in them were read.
	orders, notes []string
	// misses look like such orders and are none. unknown are the last of them, if these name nobody known.
	misses  []referee.Refused
	unknown []string
	// marked is set if any of the orders is in bold or in a tag.
	marked bool
}

func (g *game) readPost(lines []parser.Line, written time.Time) (read postReading) {
	for _, st := range g.respell(g.seatedAt(written).Grammar().ReadPost(lines), written) {
		if st.Note != "" {
			read.notes = append(read.notes, st.Note)
		}
		if st.IsOrder() {
			read.orders, read.unknown = append(read.orders, st.Order.Text), nil
			read.marked = read.marked || st.Marked
			continue
		}
		if read.misses = append(read.misses, referee.Refused{Line: st.Line, Why: st.Refusal}); st.Unknown != "" {
			read.unknown = append(read.unknown, st.Line)
		}
	}
	return read
}

// enterPublic enters a post's orders. Its near misses are in the receipt too.
func (r relay) enterPublic(msg message, read postReading, place engine.Post) *handler {
	place.Unmarked = len(read.orders) > 0 && !read.marked
	msg.text, msg.setAside, msg.plain, msg.post = strings.Join(read.orders, "\n"), "", true, &place
	h := &handler{g: r.g, message: msg}
	if len(read.orders) > 0 {
		h = r.g.handle(msg)
	}
	h.receipt.Refused, h.receipt.Notes = append(h.receipt.Refused, read.misses...), append(h.receipt.Notes, read.notes...)
	if len(read.unknown) > 0 {
		r.g.Match.Miss(msg.from.Seat, msg.written)
	}
	for _, line := range read.unknown {
		r.g.Intake.AddWaitingPost(intake.WaitingPost{Author: msg.from.ID, Line: line, Written: msg.written, Post: place})
		r.note("If an unknown name is a player's, send “alias PLAYER as NAME”, and the posts that use it are read again.")
	}
	return h
}

// readWaitingPosts enters the posts that a new alias has made readable.
func (r relay) readWaitingPosts() {
	g, ends := r.g, r.g.Match.Table.Ends()
	read := func(post intake.WaitingPost) postReading {
		return g.readPost([]parser.Line{parser.BoldLine(post.Line)}, post.Written)
	}
	for _, post := range g.Intake.TakeWaitingPosts(func(post intake.WaitingPost) bool { return len(read(post).orders) > 0 }) {
		author := g.Roster.Get(post.Author)
		if !author.IsSeated() {
			author = g.Roster.Player(author.LastSeat)
		}
		msg := message{from: author, written: post.Written, via: "thread", relayed: true}
		r.pieces = append(r.pieces, r.enterPublic(msg, read(post), post.Post).forHost())
	}
	r.noteMovedEnd(ends)
}
