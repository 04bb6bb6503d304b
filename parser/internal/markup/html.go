package markup

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A Mail is HTML as the plain text that its reader sees.
type Mail struct {
	Text string // with "> " before each quoted line
	// Styled gives, for each line with bold or code in it, that line as Marked would.
	Styled map[string]string
}

// MailText lays out an HTML mail.
func MailText(source string) (Mail, error) {
	root, err := ParseHTML(source)
	if err != nil {
		return Mail{}, err
	}
	w := writer{mail: true, voidClasses: voidClasses(root)}
	w.children(root)
	mail := Mail{Text: withoutMarks(string(w.out)), Styled: map[string]string{}}
	for line := range strings.Lines(string(w.out)) {
		// A style that runs over the line's end would run on into other lines.
		if marks := marksIn(line); marks != "" && isBalanced(marks) {
			mail.Styled[strings.TrimSpace(withoutMarks(line))] = strings.TrimSpace(line)
		}
	}
	return mail, nil
}

func isBalanced(marks string) bool {
	depth := 0
	for _, mark := range marks {
		if mark == boldOn || mark == codeOn || mark == voteOn {
			depth++
		} else if depth--; depth < 0 {
			return false
		}
	}
	return depth == 0
}

// Marked returns the body of a post as text for ReadMarked.
func Marked(body *html.Node) string {
	var w writer
	w.children(body)
	return string(w.out)
}

// A writer lays out HTML as lines.
type writer struct {
	mail        bool // quotes are kept
	voidClasses map[string]bool

	out           []byte
	depth, pre    int
	inLine, space bool
	blank         bool // the last line was empty
}

func (w *writer) children(n *html.Node) {
	for child := range n.ChildNodes() {
		switch child.Type {
		case html.TextNode:
			w.text(child.Data)
		case html.ElementNode:
			w.element(child)
		}
	}
}

func (w *writer) element(n *html.Node) {
	look := lookOf(n)
	switch {
	case look.isVoid(w.voidClasses):
	case look.isQuote(), !w.mail && look.isThemedQuote():
		w.endLine()
		if w.mail {
			w.quoted(n)
		}
	case w.mail && look.isForward():
		// Indenting a forward keeps the one thing that plain text loses: where it ends.
		w.endLine()
		w.quoted(n)
		w.newLine()
	case w.mail && n.DataAtom == atom.A && bytes.HasSuffix(bytes.TrimRight(w.out, "\x01\x02"), []byte(":")):
		w.addressee(look)
	case n.DataAtom == atom.Img:
		w.text(look.emoticon())
	case n.DataAtom == atom.Br:
		w.newLine()
	case n.DataAtom == atom.Td, n.DataAtom == atom.Th:
		w.space = true
		w.styled(look)
	case look.isParagraph():
		w.endParagraph()
		w.styled(look)
		w.endParagraph()
	case look.isBlock():
		w.endLine()
		w.styled(look)
		w.endLine()
	default:
		w.styled(look)
	}
}

func (w *writer) quoted(n *html.Node) {
	w.depth++
	w.children(n)
	w.endLine()
	w.depth--
}

// addressee spells out the address that Windows Mail hides behind the name in a header.
func (w *writer) addressee(link look) {
	start := len(w.out)
	w.styled(link)
	if strings.HasPrefix(link.href, "mailto:") && !bytes.Contains(w.out[start:], []byte("@")) {
		w.text(" <" + link.href + ">")
	}
}

func (w *writer) styled(look look) {
	if look.keepsLines() {
		w.pre++
		defer func() { w.pre-- }()
	}
	if on, off := look.marks(); on != 0 {
		w.flushSpace()
		w.out = append(w.out, on)
		defer func() { w.out = append(w.out, off) }()
	}
	w.children(look.node)
}

func (w *writer) text(data string) {
	data = Clean(data)
	for i := range len(data) {
		switch c := data[i]; {
		case c == '\n' && w.pre > 0:
			w.newLine()
		case c == ' ', c == '\t', c == '\n':
			w.space = true
		default:
			w.flushSpace()
			w.startLine()
			w.out = append(w.out, c)
		}
	}
}

func (w *writer) flushSpace() {
	if w.space && w.inLine {
		w.out = append(w.out, ' ')
	}
	w.space = false
}

func (w *writer) startLine() {
	if !w.inLine {
		w.out = append(w.out, strings.Repeat("> ", min(w.depth, MaxNesting))...)
		w.inLine = true
	}
}

func (w *writer) newLine() {
	w.blank = !w.inLine
	if w.space && bytes.HasSuffix(w.out, []byte("--")) {
		w.flushSpace() // the space makes it a signature's line
	}
	w.startLine()
	w.out = append(w.out, '\n')
	w.inLine, w.space = false, false
}

func (w *writer) endLine() {
	if w.inLine {
		w.newLine()
	}
}

func (w *writer) endParagraph() {
	if w.endLine(); !w.blank {
		w.newLine()
	}
}
