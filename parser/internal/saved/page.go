package saved

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"umpire/parser/internal/markup"
)

// A page is a saved page being read.
type page struct {
	*goquery.Document
	isPlayer func(string) bool
	address  *url.URL // nil if the page does not give its own
	layouts  []layout
	matchers map[string]goquery.Matcher
	posts    map[*html.Node]bool // that have been read
	shapes   map[string]bool     // of the bodies that have been read
}

func readPage(text string, isPlayer func(string) bool, taught []Layout) (File, error) {
	root, err := markup.ParseHTML(text)
	if err != nil {
		return File{}, err
	}
	p := &page{Document: goquery.NewDocumentFromNode(root), isPlayer: isPlayer, matchers: map[string]goquery.Matcher{}}
	p.posts, p.shapes = map[*html.Node]bool{}, map[string]bool{}
	for _, l := range taught {
		p.layouts = append(p.layouts, l.layout())
	}
	p.layouts = append(p.layouts, layouts...)
	p.address = p.ownAddress(text)
	l, posts := p.layout()
	if posts == nil && p.boxPrintedPosts() {
		l, posts = p.layout()
	}
	if posts == nil {
		return p.myBBExport()
	}
	if posts.Length() > MaxPosts {
		return File{}, ErrTooMany
	}
	file, err := p.readPosts(l, posts)
	if err != nil {
		return File{}, err
	}
	// From here on the page is without its players' text, which could imitate any part of it.
	if l.private {
		viewer := textOf(p.first(p.Selection, viewerName))
		file.Messages = slices.DeleteFunc(file.Messages, func(m Message) bool { return m.Author == viewer && !isPlayer(viewer) })
	}
	if l.nested || l.private {
		slices.SortStableFunc(file.Messages, func(a, b Message) int { return cmp.Compare(number(a.ID), number(b.ID)) })
		file.Messages = slices.CompactFunc(file.Messages, func(a, b Message) bool { return a.ID != "" && a.ID == b.ID })
	}
	if strings.Contains(text[:min(len(text), 2048)], "<html") && !strings.Contains(text, "</html>") && !strings.Contains(text, "</body>") {
		file.warn("This page is cut short, so its last posts may be missing. Save it again once it has loaded.")
	}
	file.ThreadID = p.threadID()
	file.Page, file.Pages = p.pageNumbers()
	file.Zone, file.Clock = p.zoneAndClock()
	return file, nil
}

// readPosts says which posts it leaves out, and fails if it can read none.
func (p *page) readPosts(l layout, posts *goquery.Selection) (File, error) {
	file := File{Format: l.format, Thread: !l.private, DayOnly: l.dayOnly}
	var collapsed, withheld, nameless int
	for _, post := range posts.EachIter() {
		if !isWithin(post.Nodes[0], p.Nodes[0]) { // it was part of another post's text
			continue
		}
		p.posts[post.Nodes[0]] = true
		switch messages := p.messages(l, post); {
		case l.withheld != "" && post.IsMatcher(p.matcher(l.withheld)):
			withheld++
		case messages[0].Author != "":
			file.Messages = append(file.Messages, messages...)
			if messages[0].NoBody {
				collapsed++
			}
		case !messages[0].NoBody:
			nameless++
		}
	}
	if len(file.Messages)+withheld == 0 || len(p.shapes)+withheld == 0 && l.collapsed == "" {
		return File{}, fmt.Errorf("%w: it looks like a %s, but umpire cannot find who wrote what in this theme", ErrUnknown, l.format)
	}
	if unread := nameless + p.bodiesLeft(l); unread > 0 {
		file.warn("Posts that were not read, as umpire cannot find their author in this theme: %d. Save the page in the forum's default theme.", unread)
	}
	if withheld > 0 {
		file.warn("Posts that are deleted or await approval, and so do not count: %d. If one is approved, import the page again.", withheld)
	}
	if collapsed > 0 {
		file.warn("Posts that are collapsed or hidden, and so hold no text: %d. Expand them (on Dreamwidth, add ?view=flat to the address) and save the page again.", collapsed)
	}
	return file, nil
}

// bodiesLeft counts what is laid out like the posts' text, and stands in no post that was found.
func (p *page) bodiesLeft(l layout) int {
	left := 0
	for _, body := range p.Find(strings.Join(l.body, ", ")).EachIter() {
		if !p.isInPost(body.Nodes[0]) && p.shapes[shapeOf(body)] && textOf(body) != "" {
			left++
		}
	}
	return left
}

func (p *page) isInPost(n *html.Node) bool {
	for n != nil && !p.posts[n] {
		n = n.Parent
	}
	return n != nil
}

func shapeOf(body *goquery.Selection) string {
	parent := body.Parent()
	return body.AttrOr("class", "") + "/" + parent.AttrOr("class", "") + "/" + strings.Trim(parent.AttrOr("id", ""), digits)
}

// layout returns the layout whose first post comes first, so that markup in a post cannot decide it.
func (p *page) layout() (best layout, posts *goquery.Selection) {
	for _, l := range p.layouts {
		found := p.Find(l.post)
		if found.Length() == 0 || l.needs != "" && p.Find(l.needs).Length() == 0 || l.unless != "" && p.Find(l.unless).Length() > 0 {
			continue
		}
		if found.Length() > MaxPosts {
			return l, found
		}
		if posts == nil || slices.ContainsFunc(found.Nodes, func(n *html.Node) bool { return n != posts.Nodes[0] && isWithin(posts.Nodes[0], n) }) {
			best, posts = l, found
		}
	}
	return best, posts
}

func isWithin(n, ancestor *html.Node) bool {
	for n != nil && n != ancestor {
		n = n.Parent
	}
	return n != nil
}

func (p *page) matcher(selector string) goquery.Matcher {
	if p.matchers[selector] == nil {
		p.matchers[selector] = goquery.Single(selector)
	}
	return p.matchers[selector]
}

// first returns the first element under s that the earliest of the selectors matches.
func (p *page) first(s *goquery.Selection, selectors ...string) *goquery.Selection {
	for _, selector := range selectors {
		if found := s.FindMatcher(p.matcher(selector)); found.Length() > 0 {
			return found.First()
		}
	}
	return &goquery.Selection{}
}
