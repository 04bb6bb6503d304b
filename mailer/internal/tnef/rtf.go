package tnef

import (
	"bytes"
	"encoding/hex"
	"html"
	"strconv"
	"strings"
	"unicode/utf16"

	"umpire/internal/plaintext"
)

const largestRTF = 8 << 20 // bytes

// dictionary is what compressed RTF may refer back to from its start (MS-OXRTFCP §2.1.2.1).
const dictionary = `{\rtf1\ansi\mac\deff0\deftab720{\fonttbl;}{\f0\fnil \froman \fswiss \fmodern \fscript \fdecor MS Sans SerifSymbolArialTimes New RomanCourier` +
	`{\colortbl\red0\green0\blue0` + "\r\n" + `\par \pard\plain\f0\fs20\b\i\u\tab\tx`

func decompress(data []byte) ([]byte, error) {
	const window = 4096
	r := &reader{rest: data}
	r.number()
	size, method := int(r.number()), string(r.bytes(4))
	r.number()
	if r.short || size < 0 || size > largestRTF {
		return nil, ErrDamaged
	}
	if method == "MELA" { // not compressed
		return r.rest[:min(size, len(r.rest))], nil
	}
	out, in := []byte(dictionary), r.rest
	for flags := 1; len(out) < len(dictionary)+size; flags >>= 1 {
		if flags == 1 && len(in) > 0 {
			flags, in = 0x100|int(in[0]), in[1:]
		}
		if len(in) < 1+flags&1 {
			return nil, ErrDamaged
		}
		if flags&1 == 0 {
			out, in = append(out, in[0]), in[1:]
			continue
		}
		offset, length := int(in[0])<<4|int(in[1])>>4, int(in[1]&0xf)+2
		back := (len(out) - offset + window) % window
		if in = in[2:]; back == 0 { // the end
			break
		} else if back > len(out) {
			return nil, ErrDamaged
		}
		for range length {
			out = append(out, out[len(out)-back])
		}
	}
	return out[len(dictionary):], nil
}

// A group is the state that RTF's braces save and restore.
type group struct {
	skipped  bool // it holds no text
	void     bool // struck out or hidden
	rtfOnly  bool // it is no part of the HTML that the RTF was made from
	isTag    bool // it holds that HTML's markup (MS-OXRTFEX)
	fallback int  // the characters that follow each \u for readers without Unicode
}

// A converter turns RTF into HTML.
type converter struct {
	group
	charset string
	out     strings.Builder
	pending []byte   // text in charset
	units   []uint16 // text in UTF-16
	skip    int
}

func asHTML(rtf []byte) string {
	const deepest = 200
	c := converter{group: group{fallback: 1}}
	var outer []group
	for len(rtf) > 0 && len(outer) < deepest {
		b := rtf[0]
		switch rtf = rtf[1:]; {
		case b == '{':
			outer = append(outer, c.group)
		case b == '}' && len(outer) > 0:
			c.flush()
			c.group, outer = outer[len(outer)-1], outer[:len(outer)-1]
		case b == '\\' && len(rtf) > 0:
			rtf = c.control(rtf)
		case b != '\r' && b != '\n':
			c.add(b)
		}
	}
	c.flush()
	return c.out.String()
}

func (c *converter) add(b byte) {
	if c.skip > 0 {
		c.skip--
		return
	}
	if len(c.units) > 0 {
		c.flush()
	}
	c.pending = append(c.pending, b)
}

func (c *converter) flush() {
	if len(c.pending)+len(c.units) == 0 {
		return
	}
	text := plaintext.DecodeLabelled(c.pending, c.charset) + string(utf16.Decode(c.units))
	if c.pending, c.units = c.pending[:0], c.units[:0]; !c.isTag {
		text = html.EscapeString(text)
	}
	c.write(text)
}

func (c *converter) write(markup string) {
	if !c.skipped && (c.isTag || !c.rtfOnly && !c.void) {
		c.out.WriteString(markup)
	}
}

// control reads what follows a backslash, and returns the rest.
func (c *converter) control(rtf []byte) []byte {
	rest := bytes.TrimLeft(rtf, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
	if len(rest) < len(rtf) {
		after := bytes.TrimLeft(bytes.TrimPrefix(rest, []byte("-")), "0123456789")
		n, err := strconv.Atoi(string(rest[:len(rest)-len(after)]))
		if err != nil {
			n = 1
		}
		c.word(string(rtf[:len(rtf)-len(rest)]), n)
		return bytes.TrimPrefix(after, []byte(" "))
	}
	switch rtf[0] {
	case '\'':
		if b, err := hex.DecodeString(string(rtf[1:min(3, len(rtf))])); err == nil && len(b) == 1 {
			c.add(b[0])
			return rtf[3:]
		}
	case '*':
		c.flush()
		c.skipped = c.skipped || !bytes.HasPrefix(rtf[1:], []byte(`\htmltag`))
	case '\\', '{', '}':
		c.add(rtf[0])
	case '~':
		c.add(' ')
	case '_':
		c.add('-')
	case '\r', '\n':
		c.word("par", 1)
	}
	return rtf[1:]
}

var punctuation = map[string]string{"tab": " ", "cell": " ", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "endash": "–", "emdash": "—", "bullet": "•"}

func (c *converter) word(name string, n int) {
	if name == "u" {
		c.units, c.skip = append(c.units, uint16(n&0xffff)), c.fallback
		return
	}
	c.flush()
	switch name {
	case "par", "line", "row":
		if c.isTag {
			c.write("\n")
		} else {
			c.write("<br>")
		}
	case "fonttbl", "colortbl", "stylesheet", "info", "pict", "object", "header", "footer":
		c.skipped = true
	case "strike", "striked", "v", "deleted":
		c.void = n != 0
	case "plain":
		c.void = false
	case "htmltag":
		c.isTag = true
	case "htmlrtf":
		c.rtfOnly = n != 0
	case "ansicpg":
		c.charset = charsetOf(n)
	case "uc":
		c.fallback = n
	default:
		c.write(punctuation[name])
	}
}
