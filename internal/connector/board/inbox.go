package board

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"umpire/internal/connector"
	"umpire/parser"
)

type inboxSource struct {
	*account
	since time.Time
}

// Private implements [connector.Account].
func (a *account) Private(since time.Time, _ func() []string) connector.Source {
	return inboxSource{a, since}
}

// An inboxCursor lists ids, since a message that was held back keeps its low one.
type inboxCursor struct {
	// Floor is the id of the last message from before umpire began to read.
	Floor int   `json:"floor"`
	Taken []int `json:"taken"`
	// Whole is set at the end of a fetch, after which the cursor is stored before it is used.
	Whole bool `json:"whole"`
}

const (
	pmsInBatch = 20
	mostTaken  = 1000
)

type listed struct {
	id                     int
	account, name, subject string
}

// Fetch implements [connector.Source].
func (s inboxSource) Fetch(ctx context.Context, since connector.Cursor) (batch connector.Batch, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var cursor inboxCursor
	if err := readCursor(since, &cursor); err != nil {
		return batch, err
	}
	first, err := s.openInbox(ctx, cursor)
	if err != nil {
		return batch, err
	}
	fresh, err := s.list(ctx, first, func(id int) bool { return id > cursor.Floor && !slices.Contains(cursor.Taken, id) })
	if err == nil && len(since) == 0 {
		cursor.Floor, err = s.findFloor(ctx, fresh)
		fresh = slices.DeleteFunc(fresh, func(pm listed) bool { return pm.id <= cursor.Floor })
	}
	for i := 0; err == nil && i < min(len(fresh), pmsInBatch); i++ {
		var piece parser.Piece
		pm := fresh[i]
		piece, err = s.software.readPM(ctx, s.account, pm.id)
		piece.Kind, piece.ID, piece.Name = parser.Export, strconv.Itoa(pm.id), pm.name
		cursor.Taken = append(cursor.Taken[max(0, len(cursor.Taken)+1-mostTaken):], pm.id)
		if pm.account != s.ownID() {
			batch.Messages = append(batch.Messages, connector.Message{Piece: piece, Arrived: piece.Time, Proof: connector.Signed, Account: pm.account, Subject: pm.subject})
		}
	}
	switch holds := s.holdsBack(first); {
	case err != nil:
		return connector.Batch{}, err
	case holds && len(batch.Messages) == 0:
		return batch, needsHost(connector.Later, "the account's inbox is full, so the board holds new PMs back; delete some, or set “delete_pms: true” for this venue")
	case len(fresh) > pmsInBatch:
		batch.More = true
	case holds: // these are stored first, and can then make room
		batch.Through = batch.Messages[0].Arrived.Add(-time.Second)
	default:
		batch.Through, batch.Warnings = s.through(first), s.warnOfRoom(first)
	}
	cursor.Whole = !batch.More
	batch.Cursor, err = json.Marshal(cursor)
	return batch, err
}

func (a *account) holdsBack(inbox *page) bool { return inbox.has(`a[href*="release=1"]`) }

// openInbox returns its first page, after making room if that is needed and allowed.
func (s inboxSource) openInbox(ctx context.Context, cursor inboxCursor) (*page, error) {
	t := s.software.traits()
	first, err := s.get(ctx, t.inbox)
	if err != nil {
		return nil, err
	} else if !first.has(t.folder) {
		return nil, needsHost(connector.Later, "the account's PMs cannot be opened. The board says: %s", first.says(t))
	}
	const crowded = 50 // per cent
	if s.login.Prune && cursor.Whole && (s.percentFull(first) >= crowded || s.holdsBack(first)) {
		stored, err := s.list(ctx, first, nil)
		var ids []int
		for _, pm := range stored {
			if slices.Contains(cursor.Taken, pm.id) {
				ids = append(ids, pm.id)
			}
		}
		if err == nil && len(ids) > 0 {
			if err = s.software.deletePMs(ctx, s.account, first, ids); err == nil {
				first, err = s.get(ctx, t.inbox)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	if s.holdsBack(first) {
		return s.get(ctx, t.release)
	}
	return first, nil
}

// list returns the wanted messages, oldest first, from as many pages as have any. With nil it returns all.
func (s inboxSource) list(ctx context.Context, p *page, isWanted func(id int) bool) (all []listed, err error) {
	const mostPages = 50
	t := s.software.traits()
	for range mostPages {
		before := len(all)
		for _, row := range p.Find(t.pmRow).EachIter() {
			link, author := row.Find(t.pmLink).First(), row.Find(t.pmAuthor).First()
			id, err := strconv.Atoi(idIn(link, "p", "pmid"))
			if err != nil {
				return nil, errTheme
			} else if isWanted == nil || isWanted(id) {
				all = append(all, listed{id, idIn(author, "u", "uid"), textOf(author), textOf(link)})
			}
		}
		next := withinBoard(p.Find(t.nextPMs).AttrOr("href", ""))
		if next == "" || len(all) == before {
			break
		}
		if p, err = s.get(ctx, next); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(all, func(a, b listed) int { return a.id - b.id })
	return slices.CompactFunc(all, func(a, b listed) bool { return a.id == b.id }), nil
}

func (s inboxSource) findFloor(ctx context.Context, all []listed) (int, error) {
	for _, pm := range slices.Backward(all) {
		piece, err := s.software.readPM(ctx, s.account, pm.id)
		if err != nil || piece.Time.Before(s.since.Truncate(s.software.traits().timeShown)) {
			return pm.id, err
		}
	}
	return 0, nil
}

var percentage = regexp.MustCompile(`(\d+)\s?%`)

func (a *account) percentFull(inbox *page) (percent int) {
	if match := percentage.FindStringSubmatch(inbox.Find(a.software.traits().usage).Text()); match != nil {
		percent, _ = strconv.Atoi(match[1])
	}
	return percent
}

func (a *account) warnOfRoom(inbox *page) []string {
	const nearlyFull = 80
	if a.percentFull(inbox) < nearlyFull {
		return nil
	}
	advice := "Delete some, or set “delete_pms: true” for this venue."
	if a.login.Prune {
		advice = "Delete those from before umpire used the account, which it leaves alone."
	}
	return []string{fmt.Sprintf("The PM folders of %s are nearly full, and then players' PMs will not arrive. %s", a.login.Username, advice)}
}

// readShownPM reads a page that shows one message.
func (a *account) readShownPM(p *page) (parser.Piece, error) {
	source, err := p.Html()
	if err != nil {
		return parser.Piece{}, errTheme
	}
	options := a.software.reading(p)
	options.IsPlayer = func(string) bool { return true } // or the account's own would be left out
	read, err := parser.ReadFile("a PM", []byte(source), options)
	if err != nil || len(read.Pieces) != 1 || read.Pieces[0].Time.IsZero() {
		// If its sender has just withdrawn it, it is not listed next time.
		return parser.Piece{}, &connector.Failure{Kind: connector.Later, Err: fmt.Errorf("a PM cannot be read. The board says: %s", p.says(a.software.traits()))}
	}
	return read.Pieces[0], nil
}
