package markup

import (
	"iter"
	"strings"
)

const longestTag = 300 // bytes

type role int

const (
	notATag role = iota
	styling      // the tag goes, its content stays
	block        // styling that ends a line
	lineBreak
	bold
	code
	vote
	unvote
	void // the content goes too
	quote
)

func roleOf(name string) role {
	switch name {
	case "i", "u", "color", "colour", "size", "font", "url", "a", "email", "user", "mention", "member",
		"span", "highlight", "sub", "sup", "td", "th", "glow", "shadow":
		return styling
	case "center", "left", "right", "align", "indent", "div", "p", "list", "ul", "ol", "li", "table", "tbody", "tr":
		return block
	case "br", "hr", "*":
		return lineBreak
	case "b", "strong":
		return bold
	case "code", "icode", "noparse", "nobbc", "plain", "pre", "tt":
		return code
	case "v", "vote":
		return vote
	case "uv", "unv", "unvote":
		return unvote
	case "s", "strike", "del", "spoiler", "ispoiler", "spoil", "hide", "details", "img", "attach":
		return void
	case "quote", "blockquote":
		return quote
	}
	return notATag
}

// A Tag is one BBCode tag.
type Tag struct {
	Start, End int // its place in the text
	Closing    bool
	name, args string
	role       role
}

// QuoteTags yields the opening and closing quote tags in text.
func QuoteTags(text string) iter.Seq[Tag] {
	return func(yield func(Tag) bool) {
		for tag := range tags(text) {
			if tag.role == quote && !yield(tag) {
				return
			}
		}
	}
}

func tags(text string) iter.Seq[Tag] {
	return func(yield func(Tag) bool) {
		for at := 0; ; {
			i := strings.IndexByte(text[at:], '[')
			if i < 0 {
				return
			}
			at += i
			tag, ok := tagAt(text, at)
			if !ok {
				at++
				continue
			}
			if at = tag.End; !yield(tag) {
				return
			}
		}
	}
}

func tagAt(text string, start int) (Tag, bool) {
	tag := Tag{Start: start}
	rest := text[start+1 : min(len(text), start+longestTag)]
	if rest, tag.Closing = strings.CutPrefix(rest, "/"); tag.Closing {
		start++
	}
	const longestName = len("blockquote")
	n := strings.IndexAny(rest[:min(len(rest), longestName+1)], "]= :")
	if n <= 0 {
		return tag, false
	}
	tag.name = strings.ToLower(rest[:n])
	if tag.role = roleOf(tag.name); tag.role == notATag {
		return tag, false
	}
	length := argsLength(rest[n:])
	if length < 0 || rest[n] == ' ' && tag.role != quote && !strings.Contains(rest[n:n+length], "=") {
		return tag, false // "[i think so]" is talk
	}
	tag.args, tag.End = rest[n:n+length], start+n+length+2
	return tag, true
}

// argsLength finds the bracket that ends a tag. Names such as "[GFF] Bobcat" hold brackets of their own.
func argsLength(s string) int {
	depth := 0
	for i := 0; i < len(s) && s[i] != '\n'; i++ {
		switch c := s[i]; {
		case (c == '"' || c == '\'') && i > 0 && s[i-1] == '=':
			i += strings.IndexByte(s[i+1:], c) + 1
		case c == '[':
			depth++
		case c == ']' && depth == 0:
			return i
		case c == ']':
			depth--
		}
	}
	return -1
}

// withoutBBCode drops quotes, spoilers and struck-out text, and marks bold, code and votes.
func withoutBBCode(text string) (string, error) {
	if !strings.Contains(text, "[") {
		return text, nil
	}
	lastCloser := map[string]int{}
	for tag := range tags(text) {
		if tag.Closing {
			lastCloser[tag.name] = tag.Start
		}
	}
	var out strings.Builder
	done, dropping, depth := 0, "", 0
	for tag := range tags(text) {
		if depth > 0 {
			if tag.name == dropping {
				depth += tag.step()
			}
			out.WriteString(marksIn(text[done:tag.Start]))
			if tag.role == bold && tag.Closing {
				out.WriteString(tag.replacement())
			}
			if done = tag.End; depth > MaxNesting {
				return "", ErrTooDeep
			}
			continue
		}
		// A forum shows an unclosed tag as typed, but an unclosed quote is still not the author's.
		if !tag.Closing && lastCloser[tag.name] <= tag.Start && tag.role != quote && tag.role != lineBreak {
			continue
		}
		out.WriteString(text[done:tag.Start])
		out.WriteString(tag.replacement())
		if done = tag.End; !tag.Closing && (tag.role == void || tag.role == quote) {
			dropping, depth = tag.name, 1
		}
	}
	if depth == 0 {
		out.WriteString(text[done:])
	}
	return out.String(), nil
}

func (t Tag) step() int {
	if t.Closing {
		return -1
	}
	return 1
}

func (t Tag) replacement() string {
	var opening, closing string
	switch t.role {
	case block, lineBreak, quote:
		return "\n"
	case bold:
		opening, closing = string(boldOn), string(boldOff)
	case code:
		opening, closing = string(codeOn), string(codeOff)
	case vote:
		opening, closing = string(voteOn)+"vote ", string(voteOff)
	case unvote: // the name inside makes no difference
		opening = string(voteOn) + "unvote" + string(voteOff) + " "
	}
	if t.Closing {
		return closing
	}
	return opening
}
