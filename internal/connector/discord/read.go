package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"umpire/internal/connector"
	"umpire/parser"
)

// A snowflake is an id, which also tells when its thing was made.
type snowflake uint64

const (
	epoch     = 1420070400000 // in milliseconds
	timeShift = 22
)

func snowflakeAt(at time.Time) snowflake { return snowflake(max(0, at.UnixMilli()-epoch)) << timeShift }

func (s snowflake) time() time.Time { return time.UnixMilli(int64(s>>timeShift) + epoch).UTC() }

func (s snowflake) String() string { return strconv.FormatUint(uint64(s), 10) }

type user struct {
	ID       string `json:"id"`
	Username string `json:"username"`
	Bot      bool   `json:"bot"`
}

type message struct {
	ID       snowflake       `json:"id,string"`
	Type     int             `json:"type"`
	Author   user            `json:"author"`
	Content  string          `json:"content"`
	Mentions []user          `json:"mentions"`
	Webhook  string          `json:"webhook_id"`
	Nonce    json.RawMessage `json:"nonce"`
}

func (m message) isFromPerson() bool {
	const plain, reply = 0, 19
	return !m.Author.Bot && m.Webhook == "" && (m.Type == plain || m.Type == reply)
}

const pageSize = 100

// pageAfter returns a channel's next messages after an id, oldest first. Unless the page
// is full, it also returns a time up to which no more can turn up.
func (b *bot) pageAfter(ctx context.Context, channel string, after snowflake) (page []message, through time.Time, err error) {
	at, err := b.do(ctx, call{method: http.MethodGet, path: fmt.Sprintf("/channels/%s/messages?after=%d&limit=%d", channel, after, pageSize), into: &page})
	slices.SortFunc(page, func(a, b message) int { return cmp.Compare(a.ID, b.ID) })
	if len(page) < pageSize {
		through = at.Add(-dateSlack)
	}
	return page, through, err
}

// dateSlack allows for a date that is to the second, and is set after its list was made.
const dateSlack = 2 * time.Second

// A track is how far a channel has been read. Its last messages are read again each
// time, which costs no further request and shows edits and deletions.
type track struct {
	Channel string    `json:"channel"`
	After   snowflake `json:"after"`
	Recent  []seen    `json:"recent,omitempty"`
}

type seen struct {
	ID snowflake `json:"id"`
	// Author is nil for what no person wrote.
	Author *user  `json:"author,omitempty"`
	Sum    uint32 `json:"sum,omitempty"`
}

// mostRecent leaves room on a page for what is new.
const mostRecent = 60

// advance takes the page after t.After, and returns what is new, changed or gone.
func (t *track) advance(all []message) (news []connector.Message) {
	var recent []seen
	for _, m := range all {
		is := seen{ID: m.ID}
		if m.isFromPerson() {
			is.Author, is.Sum = &m.Author, crc32.ChecksumIEEE([]byte(m.Content))
		}
		was := slices.IndexFunc(t.Recent, func(s seen) bool { return s.ID == m.ID })
		if recent = append(recent, is); m.isFromPerson() && (was < 0 || t.Recent[was].Sum != is.Sum) {
			news = append(news, m.read(was >= 0))
		}
	}
	for _, was := range t.Recent {
		if was.Author != nil && !slices.ContainsFunc(all, func(m message) bool { return m.ID == was.ID }) {
			gone := message{ID: was.ID, Author: *was.Author}.read(false)
			gone.Deleted, news = true, append(news, gone)
		}
	}
	if extra := len(recent) - mostRecent; extra > 0 {
		t.After, recent = recent[extra-1].ID, recent[extra:]
	}
	t.Recent = recent
	return news
}

func (m message) read(changed bool) connector.Message {
	var mentions []string
	for _, u := range m.Mentions {
		mentions = append(mentions, "<@"+u.ID+">", "@"+u.Username, "<@!"+u.ID+">", "@"+u.Username)
	}
	piece := parser.OwnWords(strings.NewReplacer(mentions...).Replace(m.Content))
	piece.Kind, piece.ID, piece.Name, piece.Time, piece.Edited = parser.Export, m.ID.String(), m.Author.Username, m.ID.time(), changed
	return connector.Message{Piece: piece, Arrived: piece.Time, Proof: connector.Signed, Account: m.Author.ID}
}

func readCursor[T any](cursor connector.Cursor, into *T) error {
	if len(cursor) > 0 && json.Unmarshal(cursor, into) != nil {
		return &connector.Failure{Kind: connector.NotThisAccount, NeedsHost: true, Err: errors.New("the note of how far Discord was read is damaged; restore a backup")}
	}
	return nil
}

type channelSource struct {
	*bot
	id    string
	since time.Time
}

// Thread implements [connector.Account].
func (b *bot) Thread(id string, since time.Time) connector.Source { return channelSource{b, id, since} }

// Fetch implements [connector.Source].
func (s channelSource) Fetch(ctx context.Context, since connector.Cursor) (batch connector.Batch, err error) {
	t := track{Channel: s.id, After: snowflakeAt(s.since)}
	if err := readCursor(since, &t); err != nil {
		return batch, err
	}
	guild, err := s.guildOf(ctx, s.id)
	if err != nil {
		return batch, err
	}
	all, through, err := s.pageAfter(ctx, s.id, t.After)
	if err == nil {
		err = s.checkSilence(ctx, all, t)
	}
	if err != nil {
		return batch, err
	}
	batch.Messages, batch.Through, batch.More = t.advance(all), through, through.IsZero()
	for i := range batch.Messages {
		m := &batch.Messages[i]
		m.Kind, m.Thread, m.Link = parser.Post, s.id, "https://discord.com/channels/"+guild+"/"+s.id+"/"+m.ID
	}
	batch.Cursor, err = json.Marshal(t)
	return batch, err
}

// checkSilence is needed because Discord answers a bot that may not read with
// an empty list, or with empty texts, and no error.
func (s channelSource) checkSilence(ctx context.Context, all []message, t track) error {
	if len(all) == 0 {
		return s.checkHistory(ctx, s.id)
	}
	empty := crc32.ChecksumIEEE(nil)
	if slices.ContainsFunc(all, func(m message) bool {
		return m.isFromPerson() && m.Content == "" && !slices.ContainsFunc(t.Recent, func(s seen) bool { return s.ID == m.ID && s.Sum == empty })
	}) {
		return s.checkIntent(ctx)
	}
	return nil
}

type directSource struct {
	*bot
	since   time.Time
	members func() []string
}

// Private implements [connector.Account].
func (b *bot) Private(since time.Time, members func() []string) connector.Source {
	return directSource{b, since, members}
}

type directCursor struct {
	Since    time.Time        `json:"since"`
	ByMember map[string]track `json:"by_member"`
}

// Fetch implements [connector.Source]. No route lists a bot's conversations, so it asks for each member's.
func (s directSource) Fetch(ctx context.Context, since connector.Cursor) (batch connector.Batch, err error) {
	cursor := directCursor{s.since.UTC(), map[string]track{}}
	if err := readCursor(since, &cursor); err != nil {
		return batch, err
	}
	at, err := s.do(ctx, call{method: http.MethodGet, path: "/users/@me"})
	if err != nil {
		return batch, err
	}
	batch.Through = at.Add(-dateSlack)
	for _, member := range s.members() {
		t, known := cursor.ByMember[member]
		if !known {
			// What a newcomer wrote long ago was for no game of theirs.
			if t.After = snowflakeAt(cursor.Since); len(since) > 0 {
				t.After = max(t.After, snowflakeAt(at.Add(-time.Hour)))
			}
			t.Channel, err = s.directChannel(ctx, member)
		}
		var all []message
		if err == nil {
			all, _, err = s.pageAfter(ctx, t.Channel, t.After)
		}
		if failure, ok := errors.AsType[*connector.Failure](err); ok && failure.Kind == connector.NotThisRecipient {
			err = nil // who cannot be written to cannot write
			continue
		} else if err != nil {
			return connector.Batch{}, err
		}
		batch.Messages = append(batch.Messages, t.advance(all)...)
		if cursor.ByMember[member] = t; len(all) == pageSize {
			batch.More, batch.Through = true, time.Time{}
		}
	}
	slices.SortStableFunc(batch.Messages, func(a, b connector.Message) int { return a.Time.Compare(b.Time) })
	batch.Cursor, err = json.Marshal(cursor)
	return batch, err
}
