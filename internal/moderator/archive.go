package moderator

import (
	"context"
	"maps"
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/outbox"
	"umpire/internal/store"
	"umpire/templates"
)

// A Post is a public post, ready to paste.
type Post struct {
	N     int      `json:"n"`
	Title string   `json:"title"`
	Parts []string `json:"parts"`

	Created time.Time          `json:"created"`
	Pasted  bool               `json:"pasted"`
	Body    templates.Markdown `json:"-"`
	Picture int64              `json:"-"`
}

func (*game) viewPost(post store.Post, forum templates.Forum) Post {
	body := templates.Markdown(post.Body)
	return Post{post.N, post.Title, templates.Post(body, forum), post.Created, post.Pasted, body, post.Picture}
}

// Posts returns a game's posts in a forum's markup, or in its own forum's for "".
func (m *Moderator) Posts(ctx context.Context, id string, forum templates.Forum) (posts []Post, err error) {
	err = m.view(ctx, onGame(id, func(g *game) error {
		if posts = []Post{}; forum == "" {
			forum = g.cfg.Forum
		}
		for _, post := range g.tx.Posts(g.id) {
			posts = append(posts, g.viewPost(post, forum))
		}
		return nil
	}))
	return posts, err
}

// PostPicture returns the PNG that goes with a post, or nil.
func (m *Moderator) PostPicture(ctx context.Context, id string, n int) (png []byte, err error) {
	err = m.view(ctx, onGame(id, func(g *game) error {
		for _, post := range g.tx.Posts(g.id) {
			if post.N == n && post.Picture != 0 {
				png = g.tx.Picture(post.Picture)
			}
		}
		return nil
	}))
	return png, err
}

// MarkPost records whether the host has pasted a post.
func (m *Moderator) MarkPost(ctx context.Context, id string, n int, pasted bool) error {
	return m.update(ctx, onGame(id, func(g *game) error { g.tx.MarkPost(g.id, n, pasted); return nil }))
}

// A Letter is a private message.
type Letter struct {
	Game string `json:"game"`
	// Player is "host" for the hosts.
	Player  string `json:"player"`
	To      string `json:"to"`
	ReplyTo string `json:"reply_to"`
	Subject string `json:"subject"`
	// Text is a mail's plain part, or a PM in the forum's markup.
	Text string `json:"text"`
	Sent bool   `json:"sent"`

	ID        int64     `json:"id"`
	MessageID string    `json:"message_id,omitempty"`
	Created   time.Time `json:"created"`
	// Problem is why the last try to send it failed, and Failed is set if there will be no other.
	Problem string `json:"problem,omitempty"`
	Failed  bool   `json:"failed,omitempty"`
	// Parts is set for a PM: the text, split where the forum's limit demands it.
	Parts []string           `json:"parts,omitempty"`
	Body  templates.Markdown `json:"-"`
}

func (g *game) viewLetter(l store.Letter) Letter {
	letter := Letter{
		Game: g.cfg.ID, Player: l.Name, To: l.To, ReplyTo: l.ReplyTo, Subject: l.Subject, Sent: l.State == store.Sent || l.State == store.HandedOn,
		ID: l.ID, MessageID: l.MessageID, Created: l.Created, Problem: l.Problem, Failed: l.State == store.Failed, Body: templates.Markdown(l.Body),
	}
	switch {
	case l.To != "":
		letter.Text = outbox.Text(l)
	case l.Seat < 0:
		letter.Text = templates.Text(letter.Body)
	default:
		letter.Parts = templates.Post(letter.Body, g.cfg.Forum)
		for i, part := range letter.Parts {
			if i > 0 {
				letter.Text += "\n\n"
			}
			letter.Text += part
		}
	}
	return letter
}

// Outbox returns a game's private messages, oldest first, to one player or
// "host", or to all for "". All that waits to be pasted to one player is one
// message. A blind host gets only the hosts' own, and those of their own seats.
func (m *Moderator) Outbox(ctx context.Context, id, player string) (letters []Letter, err error) {
	err = m.view(ctx, onGame(id, func(g *game) error {
		seat := engine.Host
		if player != "" && !isHost(player) {
			if seat, err = g.seatOf(player); err != nil {
				return err
			}
			if !g.hostMaySee(seat) {
				return ErrSealed
			}
		}
		letters = []Letter{}
		for _, letter := range joinPMs(g.tx.Letters(g.id)) {
			wanted := player == "" || letter.Seat == int(seat)
			if wanted && letter.State != store.Withdrawn && letter.Seat != store.HookSeat && g.hostMaySee(engine.Player(letter.Seat)) {
				letters = append(letters, g.viewLetter(letter))
			}
		}
		return nil
	}))
	return letters, err
}

func (g *game) hostMaySee(seat engine.Player) bool {
	return !g.blind() || seat == engine.Host || seat >= 0 && len(peopleAt(g.Hosts, g.Players[seat].Address)) > 0
}

// joinPMs puts all that waits to be pasted to a player into the last of it.
func joinPMs(letters []store.Letter) []store.Letter {
	last := map[int]int{}
	for i, letter := range letters {
		if letter.State != store.ToPaste || letter.Seat < 0 {
			continue
		}
		if earlier, ok := last[letter.Seat]; ok {
			letters[i].Body = letters[earlier].Body + "\n\n---\n\n" + letter.Body
			letters[earlier].State, letters[earlier].Body = store.Withdrawn, ""
		}
		last[letter.Seat] = i
	}
	return letters
}

// MarkPasted records that the host has pasted a PM that Outbox returned.
func (m *Moderator) MarkPasted(ctx context.Context, id string, letter int64) error {
	return m.update(ctx, onGame(id, func(g *game) error {
		letters := g.tx.Letters(g.id)
		last := slices.IndexFunc(letters, func(l store.Letter) bool { return l.ID == letter })
		for _, l := range letters[:last+1] {
			if l.State == store.ToPaste && l.Seat == letters[last].Seat {
				l.State, l.Sent = store.HandedOn, g.now
				g.tx.UpdateLetter(l)
			}
		}
		return nil
	}))
}

// StoredIDs returns the ids of all the games in the store, also those that have
// left the config.
func (m *Moderator) StoredIDs(ctx context.Context) (ids []string, err error) {
	err = m.view(ctx, func(s *session) error { ids = slices.Collect(maps.Keys(s.tx.Configs())); return nil })
	return ids, err
}

// History returns a game's journal, undone steps included. It is all secret.
func (m *Moderator) History(ctx context.Context, id string) (steps []Step, err error) {
	err = m.view(ctx, onGame(id, func(g *game) error {
		if g.blind() {
			return ErrSealed
		}
		steps = g.journal()
		return nil
	}))
	return steps, err
}

// Inbox returns the latest mails with their fates, for one game or for all.
// Those of a blind game are shown without sender or subject.
func (m *Moderator) Inbox(ctx context.Context, id string, most int) (mails []store.Mail, err error) {
	err = m.view(ctx, func(s *session) error {
		if id != "" {
			g, err := s.game(id)
			if err != nil {
				return err
			}
			id = g.id
		}
		mails = append([]store.Mail{}, s.tx.Mails(id, most)...)
		isBlind := func(id string) bool { g, err := s.game(id); return err == nil && g.blind() }
		// Mail that reached no game may still be a player's, from another address.
		anyBlind := slices.ContainsFunc(s.Games, func(cfg config.Game) bool { return cfg.Blind && isBlind(cfg.ID) })
		for i, mail := range mails {
			if mail.Game == "" && anyBlind || isBlind(mail.Game) {
				mails[i].Sender, mails[i].Subject = "(sealed)", "(sealed)"
			}
		}
		return nil
	})
	return mails, err
}
