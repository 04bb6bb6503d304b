package delivery

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/roster"
	"umpire/internal/store"
	"umpire/templates"
)

func join(items []item) templates.Markdown {
	texts := make([]templates.Markdown, len(items))
	for i, it := range items {
		texts[i] = it.Text
	}
	return templates.Join(texts...)
}

func (d *round) makePosts() {
	s := &d.out.state.s
	// News goes ahead of any other post, so that the thread reads in order.
	if len(s.News) > 0 && (d.out.HasPost() || !d.out.state.newsDue(d.Gather).After(d.Now)) {
		body := templates.Join(d.out.Write(d.Zone, newsHead{d.Now}), join(s.News))
		s.News, s.LastNews = nil, d.Now
		d.addPost(body, 0)
	}
	if d.out.HasPost() {
		d.addPost(join(d.postIn(d.Zone)), d.picture)
	}
}

// postIn returns the post's notices with their times in a zone.
func (d *round) postIn(zone *time.Location) []item {
	if d.posted == nil {
		d.posted = map[*time.Location][]item{}
	}
	if d.posted[zone] == nil {
		for _, n := range d.out.post {
			d.posted[zone] = append(d.posted[zone], d.out.word(n, zone))
		}
	}
	return d.posted[zone]
}

// drawBoard stores the board's picture, if the game has one.
func (d *round) drawBoard() int64 {
	illustrator, ok := d.Match.Game.(engine.Illustrator)
	if !ok {
		return 0
	}
	png, err := illustrator.PNG(d.Match.Table)
	if err != nil {
		// The results matter more than their picture.
		d.out.log.Warn("cannot draw the board", "game", d.Key, "problem", err)
		return 0
	}
	return d.out.tx.AddPicture(png)
}

// addPost stores a post, and sends it to the thread or the webhook, or else to the hosts, to paste.
func (d *round) addPost(body templates.Markdown, picture int64) {
	o := d.out
	o.state.s.Posts++
	post := store.Post{N: o.state.s.Posts, Created: d.Now, Title: cmp.Or(templates.Title(body), d.Phase), Body: string(body), Picture: picture}
	o.tx.AddPost(d.Key, post)
	if o.changed = true; o.made != nil {
		o.made.Posts = append(o.made.Posts, post)
	}
	if d.Venue != "" {
		d.queueForThread(store.Letter{Body: body, Picture: picture, Details: store.Details{Post: post.N}}, post.Title)
		return
	} else if d.Webhook {
		d.queueForWebhook(post)
		return
	}
	hosts := slices.DeleteFunc(d.Roster.Hosts(), func(host roster.Person) bool { return !d.Mails(host) })
	if len(hosts) == 0 {
		return
	}
	content := forPasting{Post: post.N, Title: post.Title, Parts: d.verbatim(body), Picture: picture != 0}
	for _, host := range hosts {
		draft := o.tell(host, notice{content: content})
		draft.forPasting, draft.subject = true, fmt.Sprintf("Post %d: %s", post.N, post.Title)
	}
}

func (d *round) queueForWebhook(post store.Post) {
	parts := templates.Post(templates.Markdown(post.Body), templates.Discord)
	for i, part := range parts {
		letter := store.Letter{Game: d.Key, Delivery: d.out.state.Next(), Sink: store.WebhookSink(d.Key), Created: post.Created, Body: templates.Markdown(part)}
		if letter.Subject, letter.Post = post.Title, post.N; i == len(parts)-1 {
			letter.Picture = post.Picture
		}
		d.out.tx.AddLetter(letter)
	}
}

// StopPost keeps what is left of a post from going to the game's thread or webhook.
func StopPost(tx *store.Tx, game string, post int) {
	for _, letter := range slices.Concat(tx.WaitingFor(store.WebhookSink(game)), tx.WaitingFor(store.ThreadSink(game))) {
		if letter.Post == post {
			letter.State = store.Withdrawn
			tx.UpdateLetter(letter)
		}
	}
}

// handToHosts keeps a letter for a player without an address, to be mailed to the hosts.
func (d *round) handToHosts(letter store.Letter, p roster.Person) {
	if !slices.ContainsFunc(d.Roster.Hosts(), d.Mails) {
		return
	}
	if len(d.pms) == 0 || letter.Kind < d.pmKind {
		d.pmKind = letter.Kind
	}
	d.pms = append(d.pms, notice{content: forPasting{To: p.OnForum(), Parts: d.verbatim(letter.Body)}})
}

// addApart sends a host the secrets that must not share a mail with anything to paste.
func (d *round) addApart(host roster.Person) {
	if len(d.out.apart) == 0 {
		return
	}
	if post := d.out.drafts[host.ID]; post != nil && post.forPasting {
		d.write(host, false)
	}
	for _, n := range d.out.apart {
		d.out.tell(host, n)
	}
	d.write(host, false)
}

// addPMs puts the PMs in a host's draft. If that holds a post it is sent first,
// so that copying too much of the mail cannot put a player's secrets in the thread.
func (d *round) addPMs(host roster.Person) {
	if len(d.pms) == 0 || !d.Mails(host) {
		return
	}
	if post := d.out.drafts[host.ID]; post != nil && post.forPasting {
		d.write(host, false)
	}
	draft := d.out.draft(host, d.pmKind)
	draft.notices, draft.forPasting = append(draft.notices, d.pms...), true
}

// verbatim returns text in the forum's markup, in blocks that survive copying.
func (d *round) verbatim(body templates.Markdown) []templates.Markdown {
	var blocks []templates.Markdown
	for _, part := range templates.Post(body, d.Forum) {
		blocks = append(blocks, templates.Verbatim(part))
	}
	return blocks
}
