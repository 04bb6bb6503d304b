package moderator

import (
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/parser"
)

// A waitingPost is a marked order in the thread that names nobody known. It is
// read again when the host gives a player another name.
type waitingPost struct {
	Line    string      `json:"line"`
	Written time.Time   `json:"written"`
	Post    engine.Post `json:"post"`
}

// maxWaitingPosts is how many of one player's are kept.
const maxWaitingPosts = 10

func (v *visit) alias(p *person, typed string) (string, error) {
	name := tidyName(typed)
	if err := config.CheckName(name); err != nil {
		return "", engine.Refuse("That name cannot be used: %v.", err)
	}
	if err := clash(slices.Concat(v.Players, v.Waiting), name, ""); err != nil {
		return "", err
	}
	p.Nicknames, v.dirty = append(p.Nicknames, name), true
	plain := "alias " + p.Name + " as " + name
	if v.match != nil {
		v.match.Alias(p.seat, name)
		v.record(Step{Who: v.from.Name, Title: plain}, nil)
		v.readWaitingPosts()
	}
	return plain, nil
}

func (v *visit) readWaitingPosts() {
	type understood struct {
		waitingPost
		author *person
		public []string
	}
	var posts []understood
	for _, p := range v.Players {
		p.WaitingPosts = slices.DeleteFunc(p.WaitingPosts, func(post waitingPost) bool {
			public, _, _, _ := v.publicOrders(parser.Piece{Lines: []parser.Line{parser.BoldLine(post.Line)}})
			if len(public) > 0 {
				posts = append(posts, understood{post, p, public})
			}
			return len(public) > 0
		})
	}
	slices.SortStableFunc(posts, func(a, b understood) int { return a.Written.Compare(b.Written) })
	ends := v.match.Table.Ends()
	for _, post := range posts {
		piece := parser.Piece{Name: post.author.Name, Time: post.Written, Number: post.Post.Number, Link: post.Post.Link}
		v.enterPublic(post.author, threadPost{Piece: piece}, post.public, nil, nil)
	}
	v.noteMovedEnd(ends)
}
