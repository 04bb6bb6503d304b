package saved

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"umpire/internal/lazy"
)

var (
	savedFrom = lazy.Regexp(`saved from url=\(\d+\)(\S+)`)
	threadID  = lazy.Regexp(`[?&;](?:t|tid|topic)=(\d+)|(?:threads|conversations)/(?:[^/]*\.)?(\d+)|/(?:thread|topic|conversation)/(\d+)|` +
		`showthread\.php[?/](\d+)|/(?:thread-)?(\d+)(?:-page-\d+)?\.html|/(\d+)-[^/]*(?:/page\d+)?$`)
	pageOfPages = lazy.Regexp(`(?i)page (\d+) of (\d+)`)
)

func (p *page) ownAddress(source string) *url.URL {
	address := cmp.Or(p.Find("head link[rel=canonical]").AttrOr("href", ""), p.Find(`head meta[property="og:url"]`).AttrOr("content", ""))
	if m := savedFrom().FindStringSubmatch(source[:min(len(source), 2048)]); m != nil {
		address = cmp.Or(address, m[1])
	}
	link := webAddress(address)
	if link == nil {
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

// link returns an address that still finds a post once earlier ones are deleted, if the forum has such.
func (p *page) link(l layout, post *goquery.Selection, anchor string) string {
	if anchor == "" {
		return ""
	}
	board := p.address
	if board == nil { // MyBB gives no address of its own, but links to members in full
		board = webAddress(p.first(post, `a[href^=http][href*="/member.php"]`).AttrOr("href", ""))
	}
	if board != nil && l.permalink != "" && path.Ext(board.Path) == ".php" {
		if link, err := board.Parse(strings.ReplaceAll(l.permalink, "{id}", idIn(anchor))); err == nil {
			return link.String()
		}
	}
	if p.address == nil {
		return ""
	}
	link := *p.address
	link.Fragment = anchor
	return link.String()
}

// webAddress returns nil for anything else.
func webAddress(text string) *url.URL {
	link, err := url.Parse(text)
	if err != nil || link.Scheme != "https" && link.Scheme != "http" {
		return nil
	}
	return link
}

func (p *page) threadID() string {
	const ownLinks = `h2.topic-title a, #page-body h2 a, #pageheader h2 a, .threadtitle a, #page-header > p > a[href*="viewtopic.php"], ` +
		`.post_head a[href*="tid="], .largetext > a[href*="showthread.php"], #fullversion a`
	addresses := []string{"", p.Find(ownLinks).AttrOr("href", "")}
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
