package web

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"umpire/internal/view"
	"umpire/templates"
)

// This file hands the host what waits to be pasted, one piece at each press of a key:
// the posts, and then the PMs in the order in which they were written.

// A clip is one part of a post or a PM, for the clipboard.
type clip struct {
	// ID comes back with the next press, which says that this has been pasted.
	ID   string `json:"id"`
	Text string `json:"text"`
	// Title says where it goes. To and Subject are set for a PM, with Link if the forum has a page for writing one.
	Title   string `json:"title"`
	To      string `json:"to"`
	Subject string `json:"subject"`
	Link    string `json:"link"`
	Picture string `json:"picture"`
	// Left counts those after it.
	Left int `json:"left"`
}

// A clipID says which part of how many a clip is, and of which posts or letter.
type clipID struct {
	kind                     string
	first, last, part, parts int
}

func (id clipID) String() string {
	return fmt.Sprint(id.kind, " ", id.first, id.last, id.part, id.parts)
}

func (v *request) clips() (clips []clip, err error) {
	add := func(c clip, id clipID, parts []string) {
		title := c.Title
		for i, part := range parts {
			id.part, id.parts = i+1, len(parts)
			if c.ID, c.Text = id.String(), part; len(parts) > 1 {
				c.Title = fmt.Sprintf("%s, part %d of %d", title, i+1, len(parts))
			}
			clips = append(clips, c)
		}
	}
	posts, err := v.m.View.Posts(v.ctx(), v.id(), "")
	if err != nil {
		return nil, err
	}
	// Posts that wait together go as one, up to one that has a map.
	posts = slices.DeleteFunc(posts, func(p view.Post) bool { return !p.NeedsPasting() })
	for first, i := 0, 0; i < len(posts); i++ {
		p := posts[i]
		if p.Picture == 0 && i+1 < len(posts) && posts[i+1].N == p.N+1 {
			continue
		}
		c, bodies := clip{Title: fmt.Sprintf("Post %d, for the thread", p.N)}, []templates.Markdown{}
		if first < i {
			c.Title = fmt.Sprintf("Posts %d to %d as one, for the thread", posts[first].N, p.N)
		}
		if p.Picture != 0 {
			c.Picture = v.desk.at("games", v.id(), "posts", p.N, "map.png")
		}
		for ; first <= i; first++ {
			bodies = append(bodies, posts[first].Body)
		}
		add(c, clipID{kind: "post", first: p.N + 1 - len(bodies), last: p.N}, templates.Post(templates.Join(bodies...), v.game.Config.Forum))
	}
	letters, err := v.m.View.Outbox(v.ctx(), v.id(), "")
	for _, l := range letters {
		if !l.Sent {
			name := strings.ReplaceAll(url.QueryEscape(l.ForumName), "+", "%20")
			add(clip{Title: "A PM for " + l.Player, To: l.ForumName, Subject: l.Subject, Link: strings.ReplaceAll(v.game.Config.PMLink, "{name}", name)},
				clipID{kind: "pm", last: int(l.ID)}, l.Parts)
		}
	}
	return clips, err
}

// next marks the last clip as pasted, and answers with the one after it. At the end that has no ID.
func (v *request) next() (err error) {
	var last clipID
	if _, unread := fmt.Sscan(v.r.PostFormValue("pasted"), &last.kind, &last.first, &last.last, &last.part, &last.parts); unread != nil || last.part < last.parts {
		last.part++
	} else if last.kind == "post" {
		err = v.markPosts(last.first, last.last, true)
	} else {
		err = v.m.MarkPasted(v.ctx(), v.id(), int64(last.last))
	}
	if err != nil {
		return err
	}
	clips, err := v.clips()
	if err != nil {
		return err
	}
	var next clip
	if at := max(0, slices.IndexFunc(clips, func(c clip) bool { return c.ID == last.String() })); at < len(clips) {
		next = clips[at]
		next.Left = len(clips) - at - 1
	}
	data, err := json.Marshal(next)
	if err != nil {
		return err
	}
	return v.send("application/json", data)
}
