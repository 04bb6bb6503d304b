package saved

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"umpire/parser/internal/markup"
)

// myBBExport reads MyBB's HTML export: a cell of labelled lines, then a cell with the message.
func (p *page) myBBExport() (File, error) {
	file := File{Format: "MyBB HTML export"}
	folder, found := "", false
	for _, heading := range p.Find("td.tcat, td.trow1").EachIter() {
		if name, ok := strings.CutPrefix(textOf(heading), "Folder "); ok && heading.HasClass("tcat") {
			folder = name
		}
		values, n := labelsAt(strings.Split(strings.TrimSpace(markup.Clean(markup.Marked(heading.Nodes[0]))), "\n"))
		body := heading.Parent().Next().ChildrenFiltered("td.trow2")
		if n >= 3 && values["from"] != "" && body.Length() > 0 {
			found = true
			file.add(folder, Message{Author: values["from"], Date: values["date"], HTML: body.Nodes[0]})
		}
	}
	if !found {
		return File{}, ErrUnknown
	}
	return file, nil
}

// The classes of the boxes that boxPrintedPosts makes.
const printedPost, printedBody = "umpire-post", "umpire-body"

// boxPrintedPosts gives each post of MyBB's print view a box, and reports
// whether there were any. That view has only a rule, a heading and a line break before each text.
func (p *page) boxPrintedPosts() bool {
	cell := p.first(p.Selection, `td > hr[size="1"] + strong + a`).Parent()
	if cell.Length() == 0 {
		return false
	}
	box := func(parent *html.Node, class string) *html.Node {
		n := &html.Node{Type: html.ElementNode, DataAtom: atom.Div, Data: "div", Attr: []html.Attribute{{Key: "class", Val: class}}}
		parent.AppendChild(n)
		return n
	}
	var post, into *html.Node
	rule := p.matcher(`hr[size="1"]`)
	for _, n := range cell.Contents().Nodes {
		n.Parent.RemoveChild(n)
		switch {
		case rule.Match(n):
			post = box(cell.Nodes[0], printedPost)
			into = post
		case into == nil:
		case n.DataAtom == atom.Br && into == post && post.FirstChild != nil:
			into = box(post, printedBody)
		default:
			into.AppendChild(n)
		}
	}
	return true
}
