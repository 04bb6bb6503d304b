package saved

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"umpire/internal/lazy"
	"umpire/parser/internal/markup"
)

const digits = "0123456789"

// messages takes a post's text out of the page. It returns one message, and
// another for each reply that the forum merged into the post.
func (p *page) messages(l layout, post *goquery.Selection) []Message {
	var m Message
	body := p.first(post, l.body...)
	if m.NoBody = body.Length() == 0 || post.Closest(l.collapsed).Length() > 0 && textOf(body) == ""; !m.NoBody {
		m.HTML, p.shapes[shapeOf(body)] = body.Nodes[0], true
	}
	body.Remove()
	p.first(post, ".signature, .message-signature, .signaturecontainer").Remove()
	anchor := p.anchor(l, post, body)
	m.ID = idIn(anchor)
	if reply := p.first(body, `.actions:has(a[href*="msgid="])`).Remove(); l.private && reply.Length() > 0 { // Dreamwidth's inbox
		if link, err := url.Parse(reply.Find("a").AttrOr("href", "")); err == nil {
			m.ID = link.Query().Get("msgid")
		}
	}
	m.Link = p.link(l, post, anchor)
	edit := p.first(post, l.edited).Remove()
	m.Edited = textOf(edit)+textOf(p.first(body, l.edited).Remove()) != ""
	if l.number != "" {
		for _, counter := range post.Find(l.number).Remove().EachIter() {
			m.Number = cmp.Or(number(strings.NewReplacer("#", "", ",", "").Replace(textOf(counter))), m.Number)
		}
	}
	m.Author = cmp.Or(post.AttrOr("data-author", ""), p.author(l, post))
	for _, selector := range l.date {
		if m.Date == "" {
			m.Date = dateOf(p.first(post, selector))
		}
	}
	if l.merged == "" || m.NoBody {
		return []Message{m}
	}
	return p.unmerge(m, p.matcher(l.merged), edit)
}

// anchor returns the name, ending in the post's id, by which the page knows a post.
func (p *page) anchor(l layout, post, body *goquery.Selection) string {
	inner := p.first(post, l.anchor)
	for _, name := range [...]string{
		post.AttrOr("data-content", ""), post.AttrOr("id", ""), inner.AttrOr("id", inner.AttrOr("name", "")), post.AttrOr("data-node-id", ""), body.AttrOr("id", ""),
	} {
		if idIn(name) != "" {
			return name
		}
	}
	return ""
}

// idIn returns "" for 0, which MyBB gives to every private message.
func idIn(anchor string) string {
	return strings.TrimLeft(anchor[len(strings.TrimRight(anchor, digits)):], "0")
}

// unmerge parts a post at its dividers. Each later part has the post's id, a
// dot and its place. The last is what the author's latest edit added, and has its time.
func (p *page) unmerge(m Message, divider goquery.Matcher, edit *goquery.Selection) []Message {
	whole := m.HTML
	m.HTML = &html.Node{Type: html.DocumentNode}
	parts := []Message{m}
	for n := whole.FirstChild; n != nil; n = whole.FirstChild {
		if whole.RemoveChild(n); !divider.Match(n) {
			parts[len(parts)-1].HTML.AppendChild(n)
		} else if len(parts) <= MaxMessages {
			part := m
			part.HTML, part.ID = &html.Node{Type: html.DocumentNode}, m.ID+"."+strconv.Itoa(len(parts)+1)
			parts = append(parts, part)
		}
	}
	if editor := p.first(edit, "a").Remove(); len(parts) > 1 && textOf(editor) == m.Author {
		last := &parts[len(parts)-1]
		last.Date, last.Edited = cmp.Or(strings.TrimSuffix(dateOf(edit), " by .)"), m.Date), false
	}
	return parts
}

// author takes the name out of the post, so that none of it passes for part of the date.
// It prefers an account's name, which nobody else can take, to the one on show.
func (p *page) author(l layout, post *goquery.Selection) string {
	for _, selector := range l.author {
		for _, s := range post.Find(selector).EachIter() {
			if login, ok := strings.CutPrefix(s.AttrOr("title", ""), "@"); ok && p.isPlayer(login) { // ProBoards
				return login
			}
			s.Find(nameBadges).Remove()
			if name := s.AttrOr("lj:user", textOf(s)); name != "" {
				s.Empty()
				return name
			}
		}
	}
	return ""
}

// dateLabel matches what stands before a date: "by Ann »", "Posted:", "« Reply #3 on:".
var dateLabel = lazy.Regexp(`^.*(?:»|\pL ?:) `)

// dateOf returns "" if s holds nothing like a date.
func dateOf(s *goquery.Selection) string {
	if stamp := cmp.Or(s.AttrOr("data-timestamp", ""), s.AttrOr("data-time", ""), s.AttrOr("datetime", "")); stamp != "" {
		return stamp
	}
	if s.Length() == 0 {
		return ""
	}
	text := textOf(s)
	// MyBB and XenForo 1 shorten the date and keep it whole in a title.
	if title := s.AttrOr("title", s.Find("span[title]").AttrOr("title", "")); strings.ContainsAny(title, digits) {
		if _, clock, ok := strings.Cut(text, ", "); ok && !strings.Contains(title, ":") {
			return title + " " + clock
		} else if strings.Contains(title, ":") {
			return title
		}
	}
	if s.Is(".author") { // a private message has its names on further lines
		for line := range strings.Lines(markup.Clean(markup.Marked(s.Nodes[0]))) {
			if strings.ContainsAny(line, digits) {
				text = strings.TrimSpace(line)
				break
			}
		}
	}
	return strings.TrimSpace(dateLabel().ReplaceAllString(strings.Trim(text, "«» "), ""))
}

func textOf(s *goquery.Selection) string {
	return strings.Join(strings.Fields(s.Text()), " ")
}

// number returns 0 for anything else.
func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
