package parser

import "umpire/parser/internal/saved"

// A Layout says where the pages of a board that umpire does not know have their messages.
type Layout = saved.Layout

// Errors of LearnLayout, for errors.Is.
var (
	ErrNoWords  = saved.ErrNoWords
	ErrNoAuthor = saved.ErrNoAuthor
)

// LearnLayout works out a page's layout from one author's name and some words of their message.
func LearnLayout(page []byte, author, words string) (Layout, error) {
	l, err := saved.Learn(saved.Text(page), author, words)
	return l, explain(err)
}
