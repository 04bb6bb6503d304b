package view

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"umpire/internal/connector"
	"umpire/internal/gamestate"
	"umpire/internal/roster"
	"umpire/internal/store"
	"umpire/templates"
)

// A Post is a public post, ready to paste.
type Post struct {
	N     int      `json:"n"`
	Title string   `json:"title"`
	Parts []string `json:"parts"`

	Created time.Time `json:"created"`
	Pasted  bool      `json:"pasted"`
	// Void is set if an undo has taken back what it tells of.
	Void bool `json:"void,omitempty"`
	// Sending is set while it is on its way to a thread or a webhook that works.
	Sending bool               `json:"sending,omitempty"`
	Body    templates.Markdown `json:"-"`
	Picture int64              `json:"-"`
}

// NeedsPasting reports whether the post waits for the host.
func (p Post) NeedsPasting() bool { return !p.Pasted && !p.Sending }

// sending returns the posts that are on their way to a game's thread or webhook, unless that is in trouble.
func sending(tx *store.Tx, game string) (posts []int) {
	for _, sink := range []store.Sink{store.WebhookSink(game), store.ThreadSink(game)} {
		for _, letter := range tx.WaitingFor(sink) {
			if tx.Trouble(sink.Duty()).Problem == "" {
				posts = append(posts, letter.Post)
			}
		}
	}
	return posts
}

// ToPaste returns a game's private messages that wait for the hosts, oldest first.
// Those that are held up at a venue are among them, unless the hosts are blind.
func ToPaste(tx *store.Tx, g *gamestate.Game) []store.Letter {
	letters := tx.WaitingIn(g.Key, store.PasteSink)
	if place := g.Config.Place; place != nil && !SightOf(g).Blind() {
		sink := store.AccountSink(place.Venue.ID)
		isDown := tx.Trouble(sink.Duty()).Problem != ""
		for _, letter := range tx.WaitingIn(g.Key, sink) {
			if letter.ToName != "" && !letter.Greeting && (isDown || letter.Problem != "") {
				letters = append(letters, letter)
			}
		}
		slices.SortFunc(letters, func(a, b store.Letter) int { return cmp.Compare(a.ID, b.ID) })
	}
	return letters
}

// PostsOf returns some of a game's posts in a forum's markup.
func PostsOf(tx *store.Tx, game string, stored []store.Post, forum templates.Forum) []Post {
	posts, onTheirWay, void := []Post{}, sending(tx, game), tx.VoidPosts(game)
	for _, post := range stored {
		body := templates.Markdown(post.Body)
		posts = append(posts, Post{
			N: post.N, Title: post.Title, Parts: templates.Post(body, forum), Created: post.Created,
			Pasted: post.Pasted, Void: slices.Contains(void, post.N), Sending: slices.Contains(onTheirWay, post.N), Body: body, Picture: post.Picture,
		})
	}
	return posts
}

// Posts returns a game's posts in a forum's markup, or in its own forum's for "".
func (v *View) Posts(ctx context.Context, id string, forum templates.Forum) ([]Post, error) {
	return of(ctx, v, id, func(g shown) ([]Post, error) {
		if forum == "" {
			forum = g.Config.Forum
		}
		return PostsOf(g.tx, g.Key, g.tx.PostsAfter(g.Key, 0), forum), nil
	})
}

// PostPicture returns the PNG that goes with a post, or nil.
func (v *View) PostPicture(ctx context.Context, id string, n int) ([]byte, error) {
	return of(ctx, v, id, func(g shown) ([]byte, error) { return g.tx.PostPicture(g.Key, n), nil })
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
	// ForumName is whom a PM is to be addressed to.
	ForumName string `json:"-"`
}

// LettersOf returns those of a game's letters that its hosts may see, and whose readers are wanted.
func LettersOf(g *gamestate.Game, stored []store.Letter, wanted func(roster.Person) bool) []Letter {
	letters := []Letter{}
	for _, l := range stored {
		p := g.Roster.Get(roster.ID(l.Person))
		if l.Post == 0 && l.Slot == "" && l.State != store.Withdrawn && l.State != store.Retold && wanted(p) && SightOf(g).MaySee(p) {
			letters = append(letters, letterOf(g, l, p))
		}
	}
	return letters
}

func letterOf(g *gamestate.Game, l store.Letter, p roster.Person) Letter {
	letter := Letter{
		Game: g.Config.ID, Player: p.Name, To: l.To, ReplyTo: l.ReplyTo, Subject: l.Subject, Sent: l.State == store.Sent,
		ID: l.ID, MessageID: l.MessageID, Created: l.Created, Problem: l.Problem, Failed: l.State == store.Failed, Body: l.Body,
	}
	switch l.Sink {
	case store.MailSink:
		letter.Text = l.Outgoing(nil).PlainText()
	case store.PasteSink:
		letter.Parts, letter.ForumName = templates.Post(l.Body, g.Config.Forum), p.OnForum()
		letter.Text = strings.Join(letter.Parts, "\n\n")
	default:
		letter.Text = templates.Text(l.Body)
		if venue, _ := l.Sink.Venue(); venue == connector.ByAccount {
			letter.To = "@" + p.OnForum()
		}
	}
	return letter
}

// Outbox returns a game's private messages, oldest first: to one person, who may
// have left, or to "host", or to all for "". All that waits to be pasted to one
// player is one message.
func (v *View) Outbox(ctx context.Context, id, name string) ([]Letter, error) {
	return of(ctx, v, id, func(g shown) ([]Letter, error) {
		wanted := func(p roster.Person) bool { return name == "" || strings.EqualFold(p.Name, name) }
		if name != "" && !strings.EqualFold(name, roster.HostName) {
			reader, err := g.reader(name)
			if err != nil {
				return nil, err
			}
			wanted = func(p roster.Person) bool { return p.ID == reader.ID }
		}
		return LettersOf(g.Game, joinPMs(g.tx.Letters(g.Key, 0), ToPaste(g.tx, g.Game)), wanted), nil
	})
}

func (g shown) reader(name string) (p roster.Person, err error) {
	p, ok := roster.Table(g.Roster.Players()).Called(name)
	if !ok {
		p, ok = roster.Table(slices.Concat(g.Roster.Waiting(), g.Roster.Former())).Called(name)
	}
	if !ok {
		p, err = g.PlayerNamed(name, g.Now())
	}
	if err == nil && !g.MaySee(p) {
		err = ErrSealed
	}
	return p, err
}

// joinPMs puts all that waits to be pasted to a player into the last of it.
func joinPMs(letters, toPaste []store.Letter) []store.Letter {
	last := map[int]int{}
	for i, letter := range letters {
		if _, waits := slices.BinarySearchFunc(toPaste, letter.ID, func(l store.Letter, id int64) int { return cmp.Compare(l.ID, id) }); !waits {
			continue
		}
		letters[i].Sink, letters[i].To = store.PasteSink, ""
		if earlier, ok := last[letter.Person]; ok {
			letters[i].Body = letters[earlier].Body + "\n\n---\n\n" + letter.Body
			letters[earlier].State, letters[earlier].Body = store.Withdrawn, ""
		}
		last[letter.Person] = i
	}
	return letters
}
