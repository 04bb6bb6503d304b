package markup

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A look is what decides how an element is shown.
type look struct {
	node    *html.Node
	style   style
	classes []string
	href    string
	hidden  bool
	cited   bool
}

// A style is a list of CSS declarations in lower case, without spaces.
type style string

func styleOf(css string) style {
	return style(strings.ToLower(strings.Join(strings.Fields(css), "")))
}

func (s style) get(property string) string {
	value := ""
	for declaration := range strings.SplitSeq(string(s), ";") {
		if name, v, _ := strings.Cut(declaration, ":"); name == property {
			value = strings.TrimSuffix(v, "!important")
		}
	}
	return value
}

func (s style) isZero(property string) bool {
	value := s.get(property)
	return strings.HasPrefix(value, "0") && strings.Trim(value, "0.pxtemr%") == ""
}

func (s style) isVoid() bool {
	return s != "" && (s.get("display") == "none" || s.get("visibility") == "hidden" || s.get("mso-hide") == "all" ||
		s.isZero("opacity") || s.get("color") == "transparent" || strings.Contains(string(s), "line-through") ||
		s.get("overflow") == "hidden" && (s.isZero("max-height") || s.isZero("height")))
}

func lookOf(n *html.Node) look {
	l := look{node: n}
	for _, a := range n.Attr {
		switch a.Key {
		case "style":
			l.style = styleOf(a.Val)
		case "class":
			l.classes = strings.Fields(a.Val)
		case "href":
			l.href = a.Val
		case "hidden":
			l.hidden = true
		case "type":
			l.cited = a.Val == "cite"
		}
	}
	return l
}

func (l look) has(classes ...string) bool {
	return slices.ContainsFunc(l.classes, func(class string) bool { return slices.Contains(classes, class) })
}

// isVoid reports whether the element is hidden, struck out or a spoiler.
func (l look) isVoid(voidClasses map[string]bool) bool {
	switch l.node.DataAtom {
	case atom.Head, atom.Script, atom.Style, atom.Title, atom.Template, atom.Noscript, atom.Button,
		atom.S, atom.Strike, atom.Del, atom.Details:
		return true
	}
	for _, class := range l.classes {
		if voidClasses[class] || strings.Contains(strings.ToLower(class), "spoil") {
			return true
		}
	}
	// Layouts set a zero size on containers and a real one inside them.
	onlyText := l.node.FirstChild == l.node.LastChild && l.node.FirstChild != nil && l.node.FirstChild.Type == html.TextNode
	return l.hidden || l.style.isVoid() || l.isDingbat() || onlyText && l.style.isZero("font-size") ||
		l.has("mycode_s", "bbc_strike", "bbcode-s", "strike")
}

// isDingbat knows Outlook's bullets and smileys, which are letters in another font.
func (l look) isDingbat() bool {
	if l.style.get("mso-list") == "ignore" {
		return true
	}
	letter := l.node.FirstChild
	return strings.Contains(l.style.get("font-family"), "wingdings") && letter != nil && letter == l.node.LastChild && len(letter.Data) == 1 && letter.Type == html.TextNode
}

func (l look) isQuote() bool {
	if l.node.DataAtom == atom.Blockquote {
		// Gmail's indent button makes a blockquote without a border.
		return l.cited || len(l.classes) > 0 || l.style.get("border") != "none" || l.style.get("border-left") != ""
	}
	// vBulletin 3 draws a quote as a bare table cell under a small label.
	if l.node.DataAtom == atom.Td && l.has("alt2") || l.has("smallfont") && l.node.FirstChild != nil && l.node.FirstChild.Data == "Quote:" {
		return true
	}
	return l.has("quote", "quotetitle", "quotecontent", "quoteheader", "bbcode_quote", "bbCodeQuote", "bbCodeBlock--quote", "ipsQuote")
}

// isForward knows the boxes that Gmail and Thunderbird put around a forwarded mail.
func (l look) isForward() bool {
	if l.has("moz-forward-container") {
		return true
	}
	if l.has("gmail_quote") {
		for n := range l.node.Descendants() {
			if text := strings.TrimSpace(n.Data); n.Type == html.TextNode && text != "" {
				return strings.HasPrefix(text, "-----")
			}
		}
	}
	return false
}

// isParagraph leaves out the paragraphs without margins that Outlook makes of single lines.
func (l look) isParagraph() bool {
	return l.node.DataAtom == atom.P && l.isBlock() && !l.has("MsoNormal", "MsoPlainText") &&
		!l.style.isZero("margin") && !l.style.isZero("margin-bottom")
}

func (l look) isBlock() bool {
	if strings.HasPrefix(l.style.get("display"), "inline") {
		return false
	}
	switch l.node.DataAtom {
	case atom.Div, atom.P, atom.Li, atom.Ul, atom.Ol, atom.Dl, atom.Dt, atom.Dd, atom.Tr, atom.Table, atom.Hr, atom.Pre,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Blockquote, atom.Center, atom.Address,
		atom.Article, atom.Section, atom.Header, atom.Footer, atom.Aside, atom.Fieldset:
		return true
	}
	return l.style.get("display") == "block"
}

func (l look) keepsLines() bool {
	return l.node.DataAtom == atom.Pre || strings.HasPrefix(l.style.get("white-space"), "pre")
}

// marks returns zeros for an element that is not bold, code or a vote.
func (l look) marks() (on, off byte) {
	weight := l.style.get("font-weight")
	heaviness, _ := strconv.Atoi(weight)
	switch a := l.node.DataAtom; {
	case slices.ContainsFunc(l.classes, isVoteClass):
		return voteOn, voteOff
	case a == atom.Code, a == atom.Pre:
		return codeOn, codeOff
	case weight == "normal":
	case a == atom.B, a == atom.Strong, strings.HasPrefix(weight, "bold"), heaviness >= 600,
		l.has("noboldsig", "bold", "bbcode-b", "bbc_bold", "mycode_b", "text-strong"):
		return boldOn, boldOff
	}
	return 0, 0
}

// voidClasses returns the classes that a mail's style sheets hide or strike out.
func voidClasses(root *html.Node) map[string]bool {
	classes := map[string]bool{}
	for n := range root.Descendants() {
		if n.DataAtom != atom.Style || n.FirstChild == nil {
			continue
		}
		// Rules under @media hold only on some screens.
		sheet, _, _ := strings.Cut(n.FirstChild.Data, "@media")
		for rule := range strings.SplitSeq(sheet, "}") {
			selectors, declarations, _ := strings.Cut(rule, "{")
			if !styleOf(declarations).isVoid() {
				continue
			}
			for selector := range strings.SplitSeq(selectors, ",") {
				if _, class, ok := strings.Cut(strings.TrimSpace(selector), "."); ok {
					classes[class] = true
				}
			}
		}
	}
	return classes
}
