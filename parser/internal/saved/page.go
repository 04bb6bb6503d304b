package saved

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"umpire/parser/internal/markup"
)

// A page is a saved page being read.
type page struct {
	*goquery.Document
	isPlayer func(string) bool
	address  *url.URL // nil if the page does not give its own
	matchers map[string]goquery.Matcher
}

func readPage(text string, isPlayer func(string) bool) (File, error) {
	root, err := markup.ParseHTML(text)
	if err != nil {
		return File{}, err
	}
	p := &page{Document: goquery.NewDocumentFromNode(root), isPlayer: isPlayer, matchers: map[string]goquery.Matcher{}}
	p.address = p.ownAddress(text)
	l, posts := p.layout()
	if posts == nil {
		return p.myBBExport()
	}
	file := File{Format: l.format, Thread: !l.private}
	collapsed := 0
	for _, post := range posts.EachIter() {
		if !isWithin(post.Nodes[0], root) { // it was part of another post's text
			continue
		}
		if m := p.message(l, post); m.Author != "" {
			file.Messages = append(file.Messages, m)
			if m.NoBody {
				collapsed++
			}
		} else if !m.NoBody {
			file.warn("Post %s names no author that umpire can find, so it was not read. Save the page in the forum's default theme.", m.ID)
		}
	}
	if collapsed > 0 {
		file.warn("Posts that are collapsed or hidden, and so hold no text: %d. Expand them (on Dreamwidth, add ?view=flat to the address) and save the page again.", collapsed)
	}
	if l.nested || l.private {
		slices.SortStableFunc(file.Messages, func(a, b Message) int { return cmp.Compare(number(a.ID), number(b.ID)) })
		file.Messages = slices.CompactFunc(file.Messages, func(a, b Message) bool { return a.ID != "" && a.ID == b.ID })
	}
	file.ThreadID = p.threadID()
	file.Page, file.Pages = p.pageNumbers()
	return file, nil
}

// layout returns the layout whose first post comes first, so that markup in a post cannot decide it.
func (p *page) layout() (best layout, posts *goquery.Selection) {
	for _, l := range layouts {
		found := p.Find(l.post)
		if found.Length() > 0 && (posts == nil || slices.ContainsFunc(found.Nodes, func(n *html.Node) bool {
			return n != posts.Nodes[0] && isWithin(posts.Nodes[0], n)
		})) {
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

// first returns the first element under s that the earliest of the selectors matches.
func (p *page) first(s *goquery.Selection, selectors ...string) *goquery.Selection {
	for _, selector := range selectors {
		if p.matchers[selector] == nil {
			p.matchers[selector] = goquery.Single(selector)
		}
		if found := s.FindMatcher(p.matchers[selector]); found.Length() > 0 {
			return found.First()
		}
	}
	return &goquery.Selection{}
}

func (p *page) message(l layout, post *goquery.Selection) Message {
	var m Message
	body := p.first(post, l.body...).Remove()
	p.first(post, ".signature, .message-signature, .signaturecontainer").Remove()
	if m.NoBody = body.Length() == 0 || post.Closest(l.collapsed).Length() > 0 && textOf(body) == ""; !m.NoBody {
		m.HTML = body.Nodes[0]
	}
	anchor := cmp.Or(p.first(post, l.anchor).AttrOr("id", ""), post.AttrOr("data-content", ""), post.AttrOr("id", ""), post.AttrOr("data-node-id", ""))
	m.ID = anchor[len(strings.TrimRight(anchor, "0123456789")):]
	if reply := p.first(body, `.actions:has(a[href*="msgid="])`).Remove(); l.private && reply.Length() > 0 { // Dreamwidth's inbox
		if link, err := url.Parse(reply.Find("a").AttrOr("href", "")); err == nil {
			m.ID = link.Query().Get("msgid")
		}
	}
	if p.address != nil && anchor != "" {
		link := *p.address
		link.Fragment = anchor
		m.Link = link.String()
	}
	for _, edit := range [...]*goquery.Selection{p.first(post, l.edited), p.first(body, l.edited)} {
		m.Edited = m.Edited || textOf(edit) != ""
		edit.Remove()
	}
	if l.number != "" {
		for _, counter := range post.Find(l.number).Remove().EachIter() {
			m.Number = cmp.Or(number(strings.NewReplacer("#", "", ",", "").Replace(textOf(counter))), m.Number)
		}
	}
	m.Author = cmp.Or(post.AttrOr("data-author", ""), p.author(p.first(post, l.author...)))
	m.Date = dateOf(p.first(post, l.date...))
	return m
}

// author prefers an account's name, which nobody else can take, to the one on show.
func (p *page) author(s *goquery.Selection) string {
	if login, ok := strings.CutPrefix(s.AttrOr("title", ""), "@"); ok && p.isPlayer(login) { // ProBoards
		return login
	}
	return s.AttrOr("lj:user", textOf(s))
}

func dateOf(s *goquery.Selection) string {
	if stamp := cmp.Or(s.AttrOr("data-timestamp", ""), s.AttrOr("data-time", ""), s.AttrOr("datetime", "")); stamp != "" {
		return stamp
	}
	if s.Length() == 0 {
		return ""
	}
	text := textOf(s)
	// MyBB and XenForo 1 shorten the date and keep it whole in a title.
	if title := s.AttrOr("title", s.Find("span[title]").AttrOr("title", "")); strings.ContainsAny(title, "0123456789") {
		if _, clock, ok := strings.Cut(text, ", "); ok && !strings.Contains(title, ":") {
			return title + " " + clock
		} else if strings.Contains(title, ":") {
			return title
		}
	}
	// phpBB writes "by NAME » DATE", and in a private message "Sent: DATE" above the names.
	if i := strings.LastIndex(text, "»"); i >= 0 {
		text = text[i+len("»"):]
	} else if lines := strings.TrimSpace(markup.Clean(markup.Marked(s.Nodes[0]))); s.Is("p.author") {
		line, _, _ := strings.Cut(lines, "\n")
		_, text, _ = strings.Cut(line, ": ")
	}
	return strings.TrimSpace(text)
}

func textOf(s *goquery.Selection) string {
	return strings.Join(strings.Fields(s.Text()), " ")
}

// number returns 0 for anything else.
func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

var (
	savedFrom = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`saved from url=\(\d+\)(\S+)`) })
	threadID  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[?&;](?:t|tid|topic)=(\d+)|(?:threads|conversations)/(?:[^/]*\.)?(\d+)|/(?:thread|topic|conversation)/(\d+)|` +
			`showthread\.php[?/](\d+)|/(?:thread-)?(\d+)(?:-page-\d+)?\.html|/(\d+)-[^/]*(?:/page\d+)?$`)
	})
	pageOfPages = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)page (\d+) of (\d+)`) })
)

func (p *page) ownAddress(source string) *url.URL {
	address := cmp.Or(p.Find("head link[rel=canonical]").AttrOr("href", ""), p.Find(`head meta[property="og:url"]`).AttrOr("content", ""))
	if m := savedFrom().FindStringSubmatch(source[:min(len(source), 2048)]); m != nil {
		address = cmp.Or(address, m[1])
	}
	link, err := url.Parse(address)
	if err != nil || link.Scheme != "https" && link.Scheme != "http" {
		return nil
	}
	// A saved address can hold the host's session, and links end up in public posts.
	query := link.Query()
	if query.Has("sid") || query.Has("s") || query.Has("PHPSESSID") {
		query.Del("sid")
		query.Del("s")
		query.Del("PHPSESSID")
		link.RawQuery = query.Encode()
	}
	return link
}

func (p *page) threadID() string {
	addresses := []string{"", p.Find("h2.topic-title a, #page-body h2 a, .threadtitle a").AttrOr("href", "")}
	if p.address != nil {
		addresses[0] = p.address.RequestURI()
	}
	for _, address := range addresses {
		if m := threadID().FindStringSubmatch(address); m != nil {
			return cmp.Or(m[1:]...)
		}
	}
	return ""
}

// pageNumbers must be called once the posts' bodies are out of the page.
func (p *page) pageNumbers() (current, last int) {
	for _, pager := range p.Find(pagers).EachIter() {
		var words []string
		for n := range pager.Nodes[0].Descendants() {
			if n.Type == html.TextNode {
				words = append(words, strings.Fields(n.Data)...)
				last = max(last, number(strings.TrimSpace(n.Data)))
			}
		}
		if m := pageOfPages().FindStringSubmatch(strings.Join(words, " ")); m != nil {
			return number(m[1]), number(m[2])
		}
		for _, marked := range pager.Find(currentPage).EachIter() {
			if current = number(strings.Trim(textOf(marked), "[]")); current > 0 {
				return current, max(current, last)
			}
		}
		last = 0
	}
	return 0, 0
}

// myBBExport reads MyBB's HTML export: a cell of labelled lines, then a cell with the message.
func (p *page) myBBExport() (File, error) {
	file := File{Format: "MyBB HTML export"}
	for _, heading := range p.Find("td.trow1").EachIter() {
		values, n := labelsAt(strings.Split(strings.TrimSpace(markup.Clean(markup.Marked(heading.Nodes[0]))), "\n"))
		body := heading.Parent().Next().ChildrenFiltered("td.trow2")
		if n >= 3 && values["from"] != "" && body.Length() > 0 {
			file.Messages = append(file.Messages, Message{Author: values["from"], Date: values["date"], HTML: body.Nodes[0]})
		}
	}
	if file.Messages == nil {
		return File{}, ErrUnknown
	}
	return file, nil
}
