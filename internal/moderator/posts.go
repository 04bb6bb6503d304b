package moderator

import (
	"cmp"
	"fmt"
	"time"

	"umpire/internal/store"
	"umpire/templates"
)

var zeroTime time.Time

// newsDue is when the gathered news is to be posted, or zero if there is none.
func (g *game) newsDue() time.Time {
	if len(g.News) == 0 {
		return zeroTime
	}
	return g.LastNews.Add(g.cfg.Gather)
}

func (g *game) makePosts(picture int64) {
	// News goes ahead of any other post, so that the thread reads in order.
	if len(g.News) > 0 && (len(g.bag.post) > 0 || !g.newsDue().After(g.clock())) {
		body := []templates.Markdown{g.write(newsHead{g.clock()}, g.zone())}
		for _, item := range g.News {
			body = append(body, item.Text)
		}
		g.News, g.LastNews = nil, g.clock()
		g.addPost(templates.Join(body...), 0)
	}
	if len(g.bag.post) > 0 {
		g.addPost(templates.Join(g.postIn(g.zone())...), picture)
	}
}

// keepPostsInOrder follows each of many messages or timers that are played at one
// go. It makes the post that is due, since later news would go ahead of it.
func (g *game) keepPostsInOrder() {
	if g.rules.RealTime && len(g.bag.post) > 0 {
		g.deliver()
	}
}

func (g *game) addPost(body templates.Markdown, picture int64) {
	g.Posts++
	post := store.Post{
		N: g.Posts, Created: g.clock(), Title: cmp.Or(templates.Title(body), g.phaseTitle()), Body: string(body),
		Picture: picture, Pasted: g.cfg.Discord != nil,
	}
	g.tx.AddPost(g.id, post)
	g.made.posts = append(g.made.posts, post)
	if g.cfg.Discord != nil {
		g.queueForHook(post)
		return
	}
	var content *forPasting
	for _, host := range g.Hosts {
		if !g.mails(host) {
			continue
		}
		if content == nil {
			content = &forPasting{Post: post.N, Title: post.Title, Parts: g.verbatim(body), Picture: picture != 0}
		}
		parcel := g.tell(host, *content)
		parcel.forPasting, parcel.subject = true, fmt.Sprintf("Post %d: %s", post.N, post.Title)
	}
}

func (g *game) queueForHook(post store.Post) {
	parts := templates.Post(templates.Markdown(post.Body), templates.Discord)
	for i, part := range parts {
		letter := store.Letter{
			Game: g.id, Step: g.Deliveries + 1, Seat: store.HookSeat, Name: "discord", Created: post.Created, State: store.ForHook,
			Envelope: store.Envelope{Subject: post.Title, Post: post.N}, Body: part,
		}
		if i == len(parts)-1 {
			letter.Picture = post.Picture
		}
		g.tx.AddLetter(letter)
	}
}
