package moderator

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/referee"
	"umpire/internal/spelling"
	"umpire/parser"
	"umpire/parser/orders"
)

// A threadPost is a post with the thread that it is in.
type threadPost struct {
	parser.Piece
	thread string
}

func (post threadPost) String() string {
	if post.Number > 0 {
		return fmt.Sprintf("Post #%d by %s", post.Number, post.Name)
	}
	return "A post by " + post.Name
}

// enterImports enters saved pages and exports: first the public posts in the
// order of their times, then the private messages.
func (v *visit) enterImports(imports []parser.Import) {
	var posts []threadPost
	var private []parser.Piece
	for _, file := range imports {
		v.receipt.Notes = append(v.receipt.Notes, file.Warnings...)
		if !file.Thread {
			private = append(private, file.Pieces...)
			continue
		}
		v.notePage(file)
		for _, piece := range file.Pieces {
			posts = append(posts, threadPost{piece, file.ThreadID})
		}
	}
	ends := v.match.Table.Ends()
	for _, post := range inOrderOfPosting(posts, v.zone()) {
		v.enterPost(post)
		v.keepPostsInOrder()
	}
	// An export holds all of a host's mail: other people's, and other games'.
	others := len(private)
	private = slices.DeleteFunc(private, func(piece parser.Piece) bool {
		return !piece.Time.IsZero() && piece.Time.Before(v.Started.Truncate(timeShown)) || v.playerOnForum(piece.Name) == nil && !v.holdsOrders(piece.Text)
	})
	if others -= len(private); others > 0 {
		v.note("Private messages from before the start, or from people who are not playing, were passed over: %d.", others)
	}
	v.enterPieces(private)
	for _, file := range imports {
		v.noteMissingPages(file)
	}
	v.noteMovedEnd(ends)
}

// inOrderOfPosting sorts posts by time. Within a thread the ids decide, since a
// page may show only minutes, and shows one hour twice when the clocks go back.
func inOrderOfPosting(posts []threadPost, zone *time.Location) []threadPost {
	if !slices.ContainsFunc(posts, func(post threadPost) bool { return post.ID == "" }) {
		slices.SortStableFunc(posts, func(a, b threadPost) int {
			// The replies that a forum merged into one post have its id, a dot and a number.
			first, _, _ := strings.Cut(a.ID, ".")
			second, _, _ := strings.Cut(b.ID, ".")
			return cmp.Or(cmp.Compare(a.thread, b.thread), cmp.Compare(len(first), len(second)), cmp.Compare(first, second))
		})
	}
	for i := 1; i < len(posts); i++ {
		before, post := posts[i-1], &posts[i]
		if second := post.Time.Add(time.Hour); post.thread == before.thread && post.Time.Before(before.Time) && showsAlike(post.Time, second, zone) {
			post.Time = second
		}
	}
	slices.SortStableFunc(posts, func(a, b threadPost) int { return a.Time.Compare(b.Time) })
	return posts
}

func showsAlike(a, b time.Time, zone *time.Location) bool {
	return a.In(zone).Format(time.DateTime) == b.In(zone).Format(time.DateTime)
}

// noteMovedEnd says so if what was imported has ended the phase early, or shown that it ended later.
func (v *visit) noteMovedEnd(was time.Time) {
	deadline := v.match.Table.Timer(engine.Deadline)
	if deadline == nil || v.rules.RealTime {
		return
	}
	if deadline.At.After(was) {
		v.note("%s did not end at %s after all. If posts were refused as too late, import them again: they may now count.", v.phaseTitle(), v.spell(was))
	}
	if deadline.Called && !deadline.At.Equal(was) && v.waitsForHost() {
		v.note("%s was decided at %s, and later posts do not count. When all from before then is in, send “advance”.", v.phaseTitle(), v.spell(deadline.At))
	}
}

func (v *visit) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(v.receipt.Notes, note) {
		v.receipt.Notes = append(v.receipt.Notes, note)
	}
}

func (g *game) holdsOrders(text string) bool {
	statements, _ := g.grammar().Read(text)
	return slices.ContainsFunc(statements, orders.Statement.IsOrder)
}

func (v *visit) enterPost(post threadPost) {
	id := fmt.Sprintf("post %s %s", post.thread, post.ID)
	if post.ID == "" {
		id += digest(post.Name, post.Time, post.Text)
	}
	p, text := v.playerOnForum(post.Name), digest(spelling.Fold(post.Text), post.Spans())
	earlier, seen := v.seen(id)
	// A page that was reached by a link to one post may not say which thread it is.
	anyThread := fmt.Sprintf("any post %s %s", post.ID, digest(post.Name, post.Time.Unix(), text))
	if !seen {
		earlier, seen = v.seen(anyThread)
	}
	public, notes, misses, unknown := v.publicOrders(post.Piece)
	switch {
	case post.NoBody:
		v.note("%s is collapsed or hidden on this page. Save the page with every post open.", post)
	case seen && earlier != text:
		v.note("%s has changed since it was imported. What it said then stands.", post)
	case seen:
		v.pieces = append(v.pieces, receipt{Name: post.Name, Repeat: true})
	case !post.Time.IsZero() && post.Time.Before(v.Started.Truncate(timeShown)):
	case p == nil && len(public) > 0:
		v.note("%s holds an order, but nobody has that forum name. If a player wrote it, enter it under “as NAME in the thread at TIME:”.", post)
	case p == nil:
	case post.Time.IsZero() && len(public) > 0:
		v.note("%s holds an order, but its time cannot be read. Enter it under “as %s in the thread at TIME:”.", post, p.Name)
	case post.Time.After(v.clock().Add(clockSlack)):
		v.note("%s is dated %s, which is still to come. Have the forum show times in %s, and save the page again.", post, v.spell(post.Time), v.zone())
	default:
		late := v.mayYetCount(post.Time)
		if late && len(public) > 0 {
			v.note("If you move the deadline, import this again: posts that came too late will then count.")
		}
		for _, line := range unknown[:min(len(unknown), max(0, maxWaitingPosts-len(p.WaitingPosts)))] {
			p.WaitingPosts = append(p.WaitingPosts, waitingPost{line, post.Time, engine.Post{Number: post.Number, Link: post.Link}})
			v.note("If an unknown name is a player's, send “alias PLAYER as NAME”, and the posts that use it are read again.")
		}
		if v.enterPublic(p, post, public, notes, misses); !late {
			v.markSeen(id, text)
			v.markSeen(anyThread, text)
		}
	}
}

func (v *visit) enterPublic(p *person, post threadPost, public, notes []string, misses []referee.Refused) {
	written := v.writtenAt(post.Time, v.written)
	// A post shows that its author is not away after all.
	if away := v.match.Table.Seats[p.seat].AwayUntil; written.Before(away) && written.After(p.AwaySince) {
		public = append([]string{referee.VerbBack}, public...)
	}
	r := receipt{Name: p.Name, Written: written}
	if len(public) > 0 {
		r = v.forHost(v.enter(message{
			from: p, text: strings.Join(public, "\n"), written: written, via: "thread", relayed: true,
			post: &engine.Post{Number: post.Number, Link: post.Link},
		}))
		r.Notes = append(r.Notes, notes...)
		if post.Edited {
			r.Notes = append(r.Notes, post.String()+" was edited before it was imported.")
		}
	}
	const mostListed = 10
	if len(misses) > mostListed {
		r.Notes = append(r.Notes, fmt.Sprintf("%s has %d near misses, of which these are the last.", post, len(misses)))
		misses = misses[len(misses)-mostListed:]
	}
	if r.Refused = append(r.Refused, misses...); len(public)+len(misses) > 0 {
		v.pieces = append(v.pieces, r)
	}
}

// publicOrders returns the orders in a post that count in the thread, how loose
// names in them were read, and what looks like such an order and is not one.
func (g *game) publicOrders(post parser.Piece) (public, notes []string, misses []referee.Refused, unknown []string) {
	for _, st := range g.grammar().ReadPost(post.Lines) {
		if st.Note != "" {
			notes = append(notes, st.Note)
		}
		if st.IsOrder() {
			public, unknown = append(public, st.Order.Text), nil
			continue
		}
		misses = append(misses, referee.Refused{Line: st.Line, Why: st.Refusal})
		if st.Unknown != "" {
			unknown = append(unknown, st.Line)
		}
	}
	return public, notes, misses, unknown
}

func (g *game) notePage(file parser.Import) {
	if file.Page == 0 || slices.Contains(g.Pages[file.ThreadID], file.Page) {
		return
	}
	if g.Pages == nil {
		g.Pages = map[string][]int{}
	}
	g.Pages[file.ThreadID] = append(g.Pages[file.ThreadID], file.Page)
}

// noteMissingPages points out gaps from the first page imported to the thread's end.
func (v *visit) noteMissingPages(file parser.Import) {
	const mostListed = 10
	pages := v.Pages[file.ThreadID]
	if !file.Thread || len(pages) == 0 {
		return
	}
	var missing []string
	for page := slices.Min(pages); page <= max(file.Pages, slices.Max(pages)) && len(missing) < mostListed; page++ {
		if !slices.Contains(pages, page) {
			missing = append(missing, strconv.Itoa(page))
		}
	}
	if len(missing) > 0 {
		v.note("Not yet imported from this thread: page %s.", spelling.List(missing, "and"))
	}
}
