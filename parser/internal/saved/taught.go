package saved

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"umpire/parser/internal/markup"
)

// A Layout says, in CSS selectors, where a board that umpire does not know puts things.
type Layout struct {
	// Post selects each message, and the next three are looked up inside it.
	Post, Author, Text, Date string
	// Private is set for an inbox, as opposed to a thread.
	Private bool
}

func (l Layout) layout() layout {
	format := "thread, as the host has shown it"
	if l.Private {
		format = "inbox, as the host has shown it"
	}
	return layout{format: format, private: l.Private, post: l.Post, author: []string{l.Author}, body: []string{l.Text}, date: []string{l.Date}}
}

// Errors of Learn.
var (
	ErrNoWords  = errors.New("those words are not on the page; copy a few from one line of a message")
	ErrNoAuthor = errors.New("that name does not stand by itself near those words; type it just as the page shows it")
)

// Learn works out a page's layout from one author's name and some words of their message.
func Learn(page, author, words string) (Layout, error) {
	root, err := markup.ParseHTML(page)
	if err != nil {
		return Layout{}, err
	}
	author, words = fold(author), fold(words)
	texts := innermost(root, func(text string) bool { return words != "" && strings.Contains(text, words) })
	names := innermost(root, func(text string) bool {
		return author != "" && strings.TrimPrefix(text, "@") == strings.TrimPrefix(author, "@")
	})
	if len(texts) == 0 {
		return Layout{}, ErrNoWords
	}
	// The words come first where they were written, and later in quotations.
	for post := texts[0].Parent; post != nil; post = post.Parent {
		body := bodyAround(texts[0], post)
		if i := slices.IndexFunc(names, func(name *html.Node) bool { return isWithin(name, post) && !isWithin(name, body) }); i >= 0 {
			l := Layout{Author: pathTo(names[i], post), Text: pathTo(body, post), Date: datePath(post, body)}
			l.Post = fmt.Sprintf("%s:has(%s)", anchored(post), l.Text)
			return l, nil
		}
	}
	return Layout{}, ErrNoAuthor
}

func fold(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

// innermost returns the smallest elements whose short text passes a test, in the order of the page.
func innermost(root *html.Node, test func(string) bool) (found []*html.Node) {
	const longest = 4000
	var visit func(n *html.Node) (text string)
	visit = func(n *html.Node) (text string) {
		if n.Type == html.TextNode {
			return n.Data
		}
		before := len(found)
		for child := range n.ChildNodes() {
			if part := visit(child); len(text) < longest {
				text += part
			}
		}
		if n.Type == html.ElementNode && len(found) == before && test(fold(text)) {
			found = append(found, n)
		}
		return text
	}
	visit(root)
	return found
}

// bodyAround climbs from some words to the box that holds their whole message.
func bodyAround(n, post *html.Node) *html.Node {
	isBox := func(n *html.Node) bool {
		return n.Data == "td" || slices.Contains([]string{"div", "section", "article", "dd"}, n.Data) && classOf(n) != ""
	}
	for n.Parent != post && !isBox(n) {
		n = n.Parent
	}
	return n
}

var (
	plainName = regexp.MustCompile(`^[A-Za-z][A-Za-z_-]*$`)
	// passingClass differs from one message to the next.
	passingClass = regexp.MustCompile(`(?i)odd|even|first|last|new|unread|online|offline|admin|mod\b|staff|colou?r|^alt`)
)

func classOf(n *html.Node) string {
	for _, class := range strings.Fields(goquery.NewDocumentFromNode(n).AttrOr("class", "")) {
		if plainName.MatchString(class) && !passingClass.MatchString(class) {
			return "." + class
		}
	}
	return ""
}

func tagOf(n *html.Node) string {
	if plainName.MatchString(strings.TrimRight(n.Data, digits)) {
		return n.Data
	}
	return "*"
}

// anchored selects elements like n: by its class, or else under the nearest that has one.
func anchored(n *html.Node) string {
	if classOf(n) != "" || n.Parent == nil || n.Parent.Type != html.ElementNode || n.Parent.Data == "body" {
		return tagOf(n) + classOf(n)
	}
	return anchored(n.Parent) + " > " + tagOf(n)
}

// pathTo selects what stands in any post where n does in this one.
func pathTo(n, post *html.Node) string {
	step := tagOf(n) + classOf(n)
	if classOf(n) == "" {
		place := 1
		for before := n.PrevSibling; before != nil; before = before.PrevSibling {
			if before.Type == html.ElementNode && before.Data == n.Data {
				place++
			}
		}
		step += fmt.Sprintf(":nth-of-type(%d)", place)
	}
	if n.Parent == post {
		return tagOf(post) + classOf(post) + " > " + step
	}
	return pathTo(n.Parent, post) + " > " + step
}

var showsTime = regexp.MustCompile(`\d:\d\d| ago$`)

// datePath finds a post's time, which unlike the day on which its author joined has an hour.
func datePath(post, body *html.Node) string {
	stamped := goquery.NewDocumentFromNode(post).Find("time[datetime], [data-timestamp], [data-time]").Nodes
	for _, n := range append(stamped, innermost(post, showsTime.MatchString)...) {
		if n != post && !isWithin(n, body) && !isWithin(body, n) {
			return pathTo(n, post)
		}
	}
	return ""
}
