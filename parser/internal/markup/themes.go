package markup

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"umpire/internal/lazy"
)

// Boards are themed in endless ways, so these go by what a class or a box looks like.

// isVoteClass knows vote, unvote, bbvote, bbcode-vote, vote_tag and the like.
func isVoteClass(class string) bool {
	name := strings.TrimRight(strings.TrimSuffix(strings.ToLower(class), "tag"), "-_")
	prefix, ok := strings.CutSuffix(name, "vote")
	return ok && slices.Contains([]string{"", "bb", "bbc", "bbcode", "mycode", "mafia"}, strings.TrimRight(strings.TrimSuffix(prefix, "un"), "-_"))
}

func isQuoteClass(class string) bool {
	class = strings.ToLower(class)
	// Scripts mark the text that a reader may select to quote.
	return strings.Contains(class, "quote") && !strings.Contains(class, "toquote") && !strings.Contains(class, "noquote") && !strings.Contains(class, "quoteable")
}

// isThemedQuote knows a post's quote box by its class, or by a heading such as "Ann wrote:" in or above it.
func (l look) isThemedQuote() bool {
	n := l.node
	if n.DataAtom == atom.Q || slices.ContainsFunc(l.classes, isQuoteClass) || isQuoteClass(attr(n, "id")) {
		return true
	}
	if !isBox(n) {
		return false
	}
	if above := skipSpace(n.PrevSibling, previous); isBox(above) && isQuoteHeading(above) || isBox(skipSpace(n.NextSibling, next)) && isQuoteHeading(n) {
		return true
	}
	first := skipSpace(n.FirstChild, next)
	return first != nil && first.Type == html.ElementNode && !isBox(first) && first.DataAtom != atom.P && isQuoteHeading(first)
}

// isBox leaves out the bare divs that editors make of an author's lines.
func isBox(n *html.Node) bool {
	return n != nil && (n.DataAtom == atom.Div && len(n.Attr) > 0 ||
		slices.Contains([]atom.Atom{atom.Table, atom.Tr, atom.Fieldset, atom.Dt, atom.Dd}, n.DataAtom))
}

func previous(n *html.Node) *html.Node { return n.PrevSibling }
func next(n *html.Node) *html.Node     { return n.NextSibling }

func skipSpace(n *html.Node, step func(*html.Node) *html.Node) *html.Node {
	for n != nil && n.Type != html.ElementNode && (n.Type != html.TextNode || strings.TrimSpace(n.Data) == "") {
		n = step(n)
	}
	return n
}

var quoteHeading = lazy.Regexp(`(?i)^(?:quote:?|quote ?(?:from|\().*|originally posted by.*|.+ (?:wrote:?|said:|schrieb:|a écrit ?:|escribió:))$`)

func isQuoteHeading(n *html.Node) bool {
	const longest, mostNodes = 120, 20
	text, nodes := "", 0
	for inner := range n.Descendants() {
		if nodes++; nodes > mostNodes || len(text)+len(inner.Data) > 2*longest || inner.DataAtom == atom.Blockquote {
			return false
		}
		if inner.Type == html.TextNode {
			text += inner.Data
		}
	}
	text = strings.Join(strings.Fields(text), " ")
	return len(text) <= longest && quoteHeading().MatchString(text)
}

// typedAs gives what is typed for the stock smilies that MyBB, vBulletin and SMF describe in words.
var typedAs = map[string]string{
	"smile": ":)", "smiley": ":)", "wink": ";)", "big grin": ":D", "cheesy": ":D", "grin": ";D", "tongue": ":P", "stick out tongue": ":p",
	"sad": ":(", "frown": ":(", "angry": ":@", "confused": ":s", "undecided": ":-/", "cry": ":'(",
}

// emoticon returns what was typed for a picture of a smiley or an emoji, and nothing for other pictures.
func (l look) emoticon() string {
	source := attr(l.node, "src")
	signs := strings.ToLower(attr(l.node, "class") + " " + source[:min(len(source), 300)])
	if !strings.Contains(signs, "smil") && !strings.Contains(signs, "emoji") && !strings.Contains(signs, "emot") && attr(l.node, "data-emoticon") == "" {
		return ""
	}
	name := strings.TrimSpace(cmp.Or(attr(l.node, "alt"), attr(l.node, "title")))
	isWords := len(name) > 2 && !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && r != ' ' })
	if !isWords {
		return name
	}
	name = strings.ToLower(name)
	return cmp.Or(typedAs[name], ":"+strings.ReplaceAll(name, " ", "")+":")
}

func attr(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}
