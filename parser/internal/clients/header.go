package clients

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"umpire/internal/lazy"
)

// A Header says who wrote a quoted or forwarded message. Any field may be empty.
type Header struct {
	Name, Address, Date, Subject string
}

const longestHeader = 40 // lines

type headerFields [otherField + 1]string

func (h *headerFields) count() int {
	n := 0
	for _, value := range h[:otherField] {
		if value != "" {
			n++
		}
	}
	return n
}

func (h *headerFields) header() Header {
	name, address := splitSender(h[fromField])
	return Header{Name: name, Address: address, Date: strings.TrimSpace(h[dateField]), Subject: strings.TrimSpace(h[subjectField])}
}

// isConvincing tells a header from orders such as "From: Sweden" and "To: Norway".
func (h *headerFields) isConvincing() bool {
	if h[fromField] == "" {
		return h[dateField] != "" && h[subjectField] != "" && h[toField] != ""
	}
	return h.count() >= 3 || h.count() == 2 && (strings.Contains(h[fromField], "@") || h[dateField] != "")
}

func labelled(text string) (f field, value string) {
	label, value, ok := cutColon(text)
	if !ok {
		return noField, ""
	}
	return labels()[lower(strings.Trim(label, "* \t"))], " " + strings.TrimLeft(value, "* \t")
}

// headerAt reads the labelled lines from start on. A label that comes twice begins the body.
func headerAt(lines []Line, start int) (fields headerFields, end int) {
	end = start
	last := noField
	for i := start; i < min(len(lines), start+longestHeader); i++ {
		line := lines[i]
		f, value := labelled(line.Text)
		switch {
		case line.Text == "" && line.mark == noMark && i == end && (fields[fromField] == "" || fields.count() < 2):
			continue
		case line.Depth != lines[start].Depth:
			return fields, end
		case f != noField && (fields[f] == "" || f == otherField):
			fields[f], last = value, f
		case f == noField && i == end && last != noField && continuesField(lines, i, &fields, last):
			fields[last] += " " + line.Text
		case f == noField && i == end && i > start && isUnknownField(lines, i, &fields):
			last = otherField
		default:
			return fields, end
		}
		end = i + 1
	}
	return fields, end
}

// isUnknownField tells a label that is not in the list from an order such as "Vote: Ben".
func isUnknownField(lines []Line, i int, fields *headerFields) bool {
	label, value, ok := cutColon(lines[i].Text)
	if !ok || strings.Count(strings.TrimSpace(label), " ") > 2 || i+1 == len(lines) {
		return false
	}
	if f, _ := labelled(lines[i+1].Text); f != noField {
		return fields[f] == "" && (fields[subjectField] == "" || fields[fromField] == "" || strings.Contains(value, "@"))
	}
	return lines[i+1].Text == "" && strings.Contains(value, "@") && addressPattern().MatchString(value) && !strings.HasPrefix(lower(label), "tell ")
}

// continuesField reports whether line i is the wrapped tail of the field above.
func continuesField(lines []Line, i int, fields *headerFields, last field) bool {
	above := lines[i-1].Text
	if lines[i].Text == "" {
		return false
	}
	if last != subjectField && last != dateField && strings.Contains(lines[i].Text, "@") &&
		(strings.ContainsAny(above[len(above)-1:], "<,;") || lines[i].Text[0] == '<') {
		return true
	}
	if len(above) < 50 && !strings.Contains(above, "@") && fields[last] != " " {
		return false
	}
	for _, below := range lines[i+1 : min(i+3, len(lines))] {
		if f, _ := labelled(below.Text); below.Text == "" || f != noField {
			return f != noField && fields[f] == ""
		}
	}
	return false
}

// runTogether reads a header that Yahoo or Samsung wrote on one line. The subject comes last.
func runTogether(text string) (fields headerFields) {
	text = text[:min(len(text), 2000)]
	last, from := noField, 0
	for i := 0; i < len(text) && last != subjectField; i++ {
		if text[i] != ':' {
			continue
		}
		if f, start := labelEnding(text[from:i]); f != noField && fields[f] == "" && f != last {
			fields[last] = " " + text[from:from+start]
			last, from = f, i+1
		}
	}
	fields[last] = " " + text[from:]
	fields[noField] = ""
	// After a label that is not in the list, the next address is a recipient's.
	if sender, rest, ok := strings.Cut(fields[fromField], ">"); ok && strings.Contains(rest, ": ") {
		fields[fromField] = sender + ">"
	}
	return fields
}

// labelEnding finds the longest capitalised label at the end of text.
func labelEnding(text string) (f field, start int) {
	text = strings.TrimRight(text, " ")
	for i := max(len(text)-30, 0); i < len(text); i++ {
		if r, _ := utf8.DecodeRuneInString(text[i:]); unicode.IsUpper(r) {
			if f := labels()[lower(text[i:])]; f != noField {
				return f, i
			}
		}
	}
	return noField, 0
}

var (
	addressPattern = lazy.Regexp(`[\pL\d_%+'=-][\pL\d._%+'=-]*@[\pL\d-]+(?:\.[\pL\d-]+)+`)
	linkTag        = lazy.Regexp(`(?i)\[/?url[^\]]*\]|<mailto:[^<>]*>`)
)

// splitSender takes the last address, since a display name can look like one.
func splitSender(text string) (name, address string) {
	if bare := linkTag().ReplaceAllString(text, ""); strings.Contains(bare, "@") || !strings.Contains(text, "@") {
		text = bare
	}
	if all := addressPattern().FindAllStringIndex(text, -1); all != nil {
		at := all[len(all)-1]
		address = strings.TrimLeft(text[at[0]:at[1]], "'")
		text = strings.TrimRight(strings.TrimSuffix(text[:at[0]], "mailto:"), "<[( ")
	}
	return strings.Trim(text, " \t\"'*«»“”„,"), address
}
