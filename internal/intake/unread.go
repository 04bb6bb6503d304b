package intake

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/roster"
)

// An Unread is a player's message that needs a person to read it: it has no
// order though its writer owes one, or it asks something.
type Unread struct {
	Name     string    `json:"name"`
	Written  time.Time `json:"written"`
	Text     string    `json:"text"`
	Question bool      `json:"question,omitempty"`
	// Unproven is set if nothing but its From line says who wrote it.
	Unproven bool `json:"unproven,omitempty"`
}

// Of one player's messages only so much stays listed. The journal has them all.
const (
	maxUnread       = 5
	maxWaitingPosts = 10
	maxText         = 2000
)

func shorten(text string) string {
	if text = strings.TrimSpace(text); len(text) > maxText {
		return strings.ToValidUTF8(text[:maxText], "") + "…"
	}
	return text
}

// AddUnread lists a message for the hosts to read, and returns it as it is listed.
func (in *Intake) AddUnread(id roster.ID, u Unread) Unread {
	s := in.change(id)
	u.Text = shorten(u.Text)
	s.Unread = append(s.Unread[max(0, len(s.Unread)+1-maxUnread):], u)
	return u
}

// Unread returns a player's messages of this phase that need a person.
func (in *Intake) Unread(id roster.ID) []Unread { return slices.Clone(in.of(id).Unread) }

// Understood takes off the list what a player wrote up to a time, now that they
// owe nothing. A question stays, unless that very message has been entered.
func (in *Intake) Understood(id roster.ID, written time.Time) {
	if s := in.s.People[id]; s != nil {
		s.Unread = slices.DeleteFunc(s.Unread, func(u Unread) bool { return u.Written.Equal(written) || !u.Question && u.Written.Before(written) })
	}
}

// Answered takes a player's questions off the list.
func (in *Intake) Answered(id roster.ID) {
	if s := in.s.People[id]; s != nil {
		s.Unread = slices.DeleteFunc(s.Unread, func(u Unread) bool { return u.Question })
	}
}

// NoteDoubtful keeps the words of a message that led to a proposal.
func (in *Intake) NoteDoubtful(id roster.ID, message int, text string) {
	s := in.change(id)
	if s.Doubtful == nil {
		s.Doubtful = map[int]string{}
	}
	// Only the latest few can still be open.
	delete(s.Doubtful, oldest(s.Doubtful))
	s.Doubtful[message] = shorten(text)
}

// oldest returns the first of the messages if there are too many, and otherwise 0.
func oldest(texts map[int]string) (first int) {
	for message := range texts {
		if len(texts) >= maxUnread && (first == 0 || message < first) {
			first = message
		}
	}
	return first
}

// Doubtful returns the words of a message that led to a proposal, or "".
func (in *Intake) Doubtful(id roster.ID, message int) string { return in.of(id).Doubtful[message] }

// A WaitingPost is a marked order in the thread that names nobody known. It is
// read again when the host gives a player another name.
type WaitingPost struct {
	Author  roster.ID   `json:"author"`
	Line    string      `json:"line"`
	Written time.Time   `json:"written"`
	Post    engine.Post `json:"post"`
}

// AddWaitingPost keeps a post for this phase.
func (in *Intake) AddWaitingPost(post WaitingPost) {
	s := in.change(post.Author)
	s.Posts = append(s.Posts[max(0, len(s.Posts)+1-maxWaitingPosts):], post)
}

// TakeWaitingPosts removes and returns those that can now be read, oldest first.
func (in *Intake) TakeWaitingPosts(readable func(WaitingPost) bool) (posts []WaitingPost) {
	for _, s := range in.s.People {
		s.Posts = slices.DeleteFunc(s.Posts, func(post WaitingPost) bool {
			if !readable(post) {
				return false
			}
			posts = append(posts, post)
			return true
		})
	}
	slices.SortStableFunc(posts, func(a, b WaitingPost) int {
		return cmp.Or(a.Written.Compare(b.Written), cmp.Compare(a.Post.Number, b.Post.Number), cmp.Compare(a.Author, b.Author))
	})
	return posts
}
