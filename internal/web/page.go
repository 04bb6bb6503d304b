package web

import (
	"errors"
	"slices"
	"strings"

	"umpire/internal/connector/paste"
	"umpire/internal/setup"
	"umpire/internal/yamledit"
	"umpire/parser"
)

// This file takes a page that the host has copied whole. Its HTML goes to the
// parser, and comes back to the browser only as the value of a field.

const pastedPage = "the pasted page"

func (v *request) isKnownPage(data []byte) bool {
	_, err := parser.ReadFile(pastedPage, data, parser.Options{Layouts: v.game.Config.Layouts})
	return !errors.Is(err, parser.ErrUnknownFormat)
}

// takePage makes a file of a page that umpire can read. Of any other, the plain text counts.
func (v *request) takePage(e *entry) {
	if e.As != "" {
		e.Page = ""
	} else if e.Page != "" && v.isKnownPage([]byte(e.Page)) {
		e.Files, e.Page, e.Text = append(e.Files, paste.File{Name: pastedPage, Data: []byte(e.Page), Saved: v.game.Now}), "", ""
	}
}

// unknownPage returns the page of an entry that the host could show umpire how to read, or nil.
func (v *request) unknownPage(e entry) []byte {
	if v.desk.options.Setup == nil {
		return nil
	} else if e.Page != "" {
		return []byte(e.Page)
	}
	for _, file := range e.Files {
		if strings.Contains(strings.ToLower(file.Name), "htm") && !v.isKnownPage(file.Data) {
			return file.Data
		}
	}
	return nil
}

// A lesson is what the host points out on such a page.
type lesson struct {
	Author, Words string
	Private       bool
	Problem       string
}

// learn keeps a page's layout in games.yaml, if the page then reads as the host has said.
func (v *request) learn(page []byte, l lesson) error {
	layout, err := parser.LearnLayout(page, l.Author, l.Words)
	if err != nil {
		return err
	}
	layout.Private = l.Private
	read, err := parser.ReadFile(pastedPage, page, parser.Options{Layouts: []parser.Layout{layout}, Zone: v.game.Zone, Now: v.game.Now, DateOrder: v.game.Config.DateOrder})
	if err != nil && !errors.Is(err, parser.ErrUnknownFormat) {
		return err
	} else if !slices.ContainsFunc(read.Pieces, l.describes) {
		return errors.New("umpire cannot tell that message from the rest of the page; try another, with words that are its author's own and in no quotation")
	}
	item := yamledit.Map(yamledit.Text("post"), yamledit.Text(layout.Post), yamledit.Text("author"), yamledit.Text(layout.Author),
		yamledit.Text("text"), yamledit.Text(layout.Text), yamledit.Text("date"), yamledit.Text(layout.Date))
	if l.Private {
		item.Content = append(item.Content, yamledit.Text("private"), yamledit.Bare("true"))
	}
	return v.editGame(func(file *setup.File, index int) error {
		if err := file.Set(setup.GamePath(index).To("pages", yamledit.End), item); err != nil {
			return err
		}
		err := v.desk.options.Setup.save(v.r, file)
		if err == nil {
			v.game, err = loadGame(v.ctx(), v.m, v.id())
		}
		return err
	})
}

func (l lesson) describes(piece parser.Piece) bool {
	letters := func(text string) string {
		return strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(text, "*", ""))), "")
	}
	return strings.TrimPrefix(letters(piece.Name), "@") == strings.TrimPrefix(letters(l.Author), "@") && strings.Contains(letters(piece.Text), letters(l.Words))
}
