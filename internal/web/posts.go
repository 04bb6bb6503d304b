package web

import (
	"slices"

	"umpire/internal/view"
)

// A post is one with what its card needs.
type post struct {
	view.Post
	Game *game
	// Back is the tab to which marking it returns.
	Back string
}

type postsPage struct{ Waiting, Pasted []post }

func (v *request) posts() error {
	posts, err := v.m.View.Posts(v.ctx(), v.id(), "")
	if err != nil {
		return err
	}
	var page postsPage
	for _, p := range posts {
		if card := (post{p, &v.game, "posts"}); p.Pasted {
			page.Pasted = append(page.Pasted, card)
		} else {
			page.Waiting = append(page.Waiting, card)
		}
	}
	slices.Reverse(page.Pasted)
	return v.show("posts", "Posts", page)
}

// markPost marks one post, or with "earlier" all up to it, for a host who has
// been pasting from the mails.
func (v *request) markPost() error {
	first := number(v.r)
	if v.r.PostFormValue("earlier") != "" {
		first = 1
	}
	if err := v.markPosts(first, number(v.r), v.r.PostFormValue("pasted") == "yes"); err != nil {
		return err
	}
	if v.r.PostFormValue("back") == "posts" {
		return v.desk.redirect(v.w, v.r, "games", v.id(), "posts")
	}
	return v.desk.redirect(v.w, v.r, "games", v.id())
}

func (v *request) markPosts(first, last int, pasted bool) error {
	posts, err := v.m.View.Posts(v.ctx(), v.id(), "")
	for _, p := range posts {
		if err == nil && p.Pasted != pasted && first <= p.N && p.N <= last {
			err = v.m.MarkPost(v.ctx(), v.id(), p.N, pasted)
		}
	}
	return err
}

func (v *request) postPicture() error {
	png, err := v.m.View.PostPicture(v.ctx(), v.id(), number(v.r))
	if err != nil {
		return err
	} else if png == nil {
		return errNoPage
	}
	return v.send("image/png", png)
}

type messagesPage struct {
	ToPaste []view.Letter
	// Letters are all to the chosen Player, newest first.
	Player  string
	Letters []view.Letter
}

func (v *request) messages() (err error) {
	page := messagesPage{Player: v.r.URL.Query().Get("player")}
	if v.game.PMsToPaste > 0 {
		if page.ToPaste, err = v.m.View.Outbox(v.ctx(), v.id(), ""); err != nil {
			return err
		}
		page.ToPaste = slices.DeleteFunc(page.ToPaste, func(l view.Letter) bool { return l.Sent || len(l.Parts) == 0 })
	}
	if page.Player != "" {
		if page.Letters, err = v.m.View.Outbox(v.ctx(), v.id(), page.Player); err != nil {
			return err
		}
		slices.Reverse(page.Letters)
	}
	return v.show("messages", "Private messages", page)
}

func (v *request) markMessage() error {
	if err := v.m.MarkPasted(v.ctx(), v.id(), int64(number(v.r))); err != nil {
		return err
	}
	return v.desk.redirect(v.w, v.r, "games", v.id(), "messages")
}
