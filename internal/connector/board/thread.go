package board

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"umpire/internal/connector"
	"umpire/parser"
)

// A threadSource reads from a thread's last page backwards. A post that is deleted
// meanwhile moves others to earlier pages, so that way none is skipped.
type threadSource struct {
	*account
	id    string
	since time.Time
	// reread is how far back the next fetch is to look, or zero.
	reread time.Time
}

// Thread implements [connector.Account].
func (a *account) Thread(id string, since time.Time) connector.Source {
	return &threadSource{account: a, id: id, since: since}
}

// Reread implements [connector.Rereader].
func (s *threadSource) Reread(since time.Time) { s.reread = since }

type threadCursor struct {
	// Floor is the time before which posts are of no interest, and Posts are those since.
	Floor time.Time       `json:"floor"`
	Posts map[string]seen `json:"posts"`
}

type seen struct {
	Sum     uint32    `json:"sum"`
	Time    time.Time `json:"time"`
	Account string    `json:"account"`
	Name    string    `json:"name"`
}

// postOf returns the number of the post that a part such as 19.2 is in.
func postOf(id string) int {
	whole, _, _ := strings.Cut(id, ".")
	n, _ := strconv.Atoi(whole)
	return n
}

func readCursor[T any](cursor connector.Cursor, into *T) error {
	if len(cursor) > 0 && json.Unmarshal(cursor, into) != nil {
		return needsHost(connector.NotThisAccount, "the note of how far the board was read is damaged; restore a backup")
	}
	return nil
}

// through returns the time up to which a page shows all. A time that is shown to the minute stands for all of it.
func (a *account) through(p *page) time.Time {
	const pageMaking = 2 * time.Second
	return p.date.Add(-pageMaking).Truncate(a.software.traits().timeShown).Add(-time.Second)
}

const postsInBatch = 100

// Fetch implements [connector.Source].
func (s *threadSource) Fetch(ctx context.Context, since connector.Cursor) (batch connector.Batch, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	cursor := threadCursor{s.since.UTC().Truncate(time.Minute), map[string]seen{}}
	if err := readCursor(since, &cursor); err != nil {
		return batch, err
	}
	const mergeSpan = 2 * time.Hour // a reply may be added to a post that is this much older
	if floor := s.reread.Add(-mergeSpan); floor.After(cursor.Floor) {
		cursor.Floor = floor
		maps.DeleteFunc(cursor.Posts, func(_ string, was seen) bool { return was.Time.Before(floor) })
	}
	newest := 0
	for id := range cursor.Posts {
		newest = max(newest, postOf(id))
	}
	pages, err := s.walkBack(ctx, s.id, func(first connector.Message) bool {
		return first.Time.Before(cursor.Floor) || s.reread.IsZero() && postOf(first.ID) <= newest
	})
	if err != nil {
		return batch, err
	}
	var posts []connector.Message
	for _, p := range slices.Backward(pages) {
		posts = append(posts, p.posts...)
	}
	batch.Messages, batch.More = cursor.advance(posts, s.ownID(), pages[len(pages)-1].earlier == "")
	for i := range batch.Messages {
		batch.Messages[i].Thread = s.id
	}
	if !batch.More {
		batch.Through, s.reread = s.through(pages[0].page), time.Time{}
	}
	batch.Cursor, err = json.Marshal(cursor)
	return batch, err
}

// advance takes a thread's last posts, or all of them, and returns those that are new, changed or gone.
func (c *threadCursor) advance(posts []connector.Message, self string, all bool) (news []connector.Message, more bool) {
	latest := map[int]time.Time{}
	for _, post := range posts {
		latest[postOf(post.ID)] = post.Time
	}
	known := maps.Clone(c.Posts)
	for _, post := range posts {
		was, isKnown := c.Posts[post.ID]
		if _, isAdded := known[strconv.Itoa(postOf(post.ID))]; isAdded && !isKnown {
			post.Time = latest[postOf(post.ID)] // or an edit could add a vote at an earlier time
		}
		sum := crc32.ChecksumIEEE(fmt.Append(nil, post.Text, post.Spans()))
		if !isKnown && post.Time.Before(c.Floor) || isKnown && was.Sum == sum {
			continue
		} else if len(news) == postsInBatch {
			return news, true
		}
		post.Time = cmp.Or(was.Time, post.Time)
		c.Posts[post.ID] = seen{sum, post.Time, post.Account, post.Name}
		if post.Arrived, post.Edited = post.Time, isKnown; post.Account != self {
			news = append(news, post)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(c.Posts)) {
		was, covered := c.Posts[id], all || len(posts) > 0 && postOf(id) >= postOf(posts[0].ID)
		if covered && was.Sum != 0 && !slices.ContainsFunc(posts, func(post connector.Message) bool { return post.ID == id }) {
			c.Posts[id] = seen{0, was.Time, was.Account, was.Name}
			if was.Account != self {
				gone := parser.Piece{Kind: parser.Post, ID: id, Name: was.Name, Time: was.Time}
				news = append(news, connector.Message{Piece: gone, Arrived: was.Time, Proof: connector.Signed, Account: was.Account, Deleted: true})
			}
		}
	}
	return news, false
}

// A threadPage has its posts in order, and the address of the page before it.
type threadPage struct {
	*page
	posts   []connector.Message
	earlier string
}

// walkBack returns a thread's pages from the last, until one begins with a post that is old enough.
func (a *account) walkBack(ctx context.Context, id string, isOldEnough func(connector.Message) bool) (pages []threadPage, err error) {
	const mostPages = 500
	for path := fmt.Sprintf(a.software.traits().lastPage, id); path != ""; path = pages[len(pages)-1].earlier {
		p, err := a.threadPage(ctx, id, path)
		if err != nil {
			return nil, err
		} else if len(pages) == mostPages {
			return nil, needsHost(connector.Later, "the thread has over %d pages that were not read; go on in a new one", mostPages)
		}
		if pages = append(pages, p); len(p.posts) > 0 && isOldEnough(p.posts[0]) {
			break
		}
	}
	return pages, nil
}

func (a *account) threadPage(ctx context.Context, id, path string) (threadPage, error) {
	t := a.software.traits()
	p, err := a.get(ctx, path)
	if err != nil {
		return threadPage{}, err
	} else if !p.has(t.post) {
		return threadPage{}, needsHost(connector.Later, "the thread cannot be opened. The board says: %s", strings.TrimSuffix(p.says(t), "."))
	}
	read, err := parser.ReadFile("the thread", p.raw, a.software.reading(p))
	if err != nil || !read.Thread {
		return threadPage{}, errTheme
	}
	result := threadPage{page: p, earlier: withinBoard(p.Find(t.earlierPage).AttrOr("href", ""))}
	for _, piece := range read.Pieces {
		whole := strconv.Itoa(postOf(piece.ID))
		author := p.Find(fmt.Sprintf(t.postWithID, whole)).Find(t.author).First()
		if whole == "0" || piece.Time.IsZero() {
			return threadPage{}, errTheme
		}
		piece.Link, piece.Number = a.login.URL+"/"+fmt.Sprintf(t.postLink, whole), 0
		result.posts = append(result.posts, connector.Message{Piece: piece, Proof: connector.Signed, Account: idIn(author, "u", "uid")})
	}
	// Only the author's id says who wrote a post.
	if len(result.posts) > 0 && !p.has(t.author) && p.Find(t.post).Length() > 1 {
		return threadPage{}, errTheme
	}
	a.forums[id] = idIn(p.Find(t.forumLink).Last(), "f", "fid")
	return result, nil
}

var errTheme = needsHost(connector.Later, "umpire cannot read the board's pages; choose the stock theme and English in the settings of umpire's account")

// withinBoard returns a link to one of the board's own scripts as a path from its front page.
func withinBoard(link string) string {
	script, query, hasQuery := strings.Cut(link, "?")
	if script = script[strings.LastIndex(script, "/")+1:]; hasQuery {
		return script + "?" + query
	}
	return script
}

// Latest implements [connector.Indexer]. A forum's first page lists the threads with the newest posts.
func (a *account) Latest(ctx context.Context, threads []string) (map[string]string, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	const mostForums = 4
	t, counts, marks := a.software.traits(), map[string]int{}, map[string]string{}
	for _, id := range threads {
		if forum := a.forums[id]; forum != "" {
			counts[forum]++
		}
	}
	busiest := slices.SortedFunc(maps.Keys(counts), func(x, y string) int { return cmp.Or(counts[y]-counts[x], cmp.Compare(x, y)) })
	for _, forum := range busiest[:min(len(busiest), mostForums)] {
		p, err := a.get(ctx, fmt.Sprintf(t.forumPage, forum))
		if err != nil {
			return nil, err
		}
		for _, row := range p.Find(t.indexRow).EachIter() {
			marks[idIn(row.Find(t.indexThread), "t", "tid")] = textOf(row.Find(t.indexMark))
		}
	}
	return marks, nil
}
