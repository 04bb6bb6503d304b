package moderator

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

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
	slices.SortStableFunc(posts, func(a, b threadPost) int { return a.Time.Compare(b.Time) })
	for _, post := range posts {
		v.enterPost(post)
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
	p, text := v.playerOnForum(post.Name), digest(spelling.Fold(post.Text), post.Spans)
	earlier, seen := v.seen(id)
	public, misses := v.publicOrders(post.Piece)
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
		if v.enterPublic(p, post, public, misses); !late {
			v.markSeen(id, text)
		}
	}
}

func (v *visit) enterPublic(p *person, post threadPost, public []string, misses []referee.Refused) {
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
		if post.Edited {
			r.Notes = append(r.Notes, post.String()+" was edited before it was imported.")
		}
	}
	if r.Refused = append(r.Refused, misses...); len(public)+len(misses) > 0 {
		v.pieces = append(v.pieces, r)
	}
}

// publicOrders returns the orders in a post that count in the thread, and what
// looks like such an order and is not one. Each is a whole line or a bold span.
func (g *game) publicOrders(post parser.Piece) (public []string, misses []referee.Refused) {
	grammar, spans := g.grammar(), post.Spans
	read := func(text string) (found bool) {
		statements, _ := grammar.Read(text)
		for _, st := range statements {
			switch {
			case st.IsOrder() && grammar.Verb(st.Order).Public && st.Plan == nil && st.Ahead == orders.Label{}:
				public, found = append(public, st.Order.Text), true
			case !st.IsTalk() && grammar.BeginsPublic(st.Line):
				why := st.Refusal
				if why == "" {
					why = "Plans and orders ahead cannot be given in the thread."
				}
				misses, found = append(misses, referee.Refused{Line: st.Line, Why: why}), true
			}
		}
		return found
	}
	for line := range strings.Lines(post.Text) {
		found, rest := false, spelling.Fold(line)
		for len(spans) > 0 && strings.Contains(rest, spelling.Fold(spans[0])) {
			_, rest, _ = strings.Cut(rest, spelling.Fold(spans[0]))
			// In "**Vote:** Bob" the span is only the start of the order.
			if len(strings.Fields(spans[0])) > 1 || g.holdsOrders(spans[0]) {
				found = read(spans[0]) || found
			}
			spans = spans[1:]
		}
		if !found {
			read(line)
		}
	}
	for _, span := range spans {
		if statements, _ := grammar.Read(span); len(statements) != 1 || !slices.Contains(public, statements[0].Order.Text) {
			read(span)
		}
	}
	return public, misses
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
