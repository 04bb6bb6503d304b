// Package quoting answers a mail the way each common mail program does. The
// demo's bots write with it, and tests check that the parser undoes it.
package quoting

import (
	"html"
	"strings"
	"time"
	"unicode/utf8"

	"umpire/parser"
)

// An Original is the mail that is being answered. HTML may be empty.
type Original struct {
	From, Address, Subject, Text, HTML string
	Date                               time.Time
}

// A Style is one program's way of replying.
type Style struct {
	Name  string
	Reply func(newText string, original Original) parser.Part
}

// Styles returns the same styles in the same order on every call.
func Styles() []Style {
	return []Style{
		both("Gmail", gmailPlain, gmailHTML),
		plain("Gmail, plain text", gmailPlain),
		plain("Gmail in German", gmailGerman),
		both("Outlook", outlookPlain, outlookHTML),
		plain("Outlook, plain text", outlookPlain),
		plain("Outlook, below the quote", outlookBelow),
		rich("Outlook, HTML only", outlookHTML),
		plain("Outlook in French", outlookFrench),
		both("Apple Mail", applePlain, appleHTML),
		plain("iPhone", iPhonePlain),
		rich("iPhone, HTML only", appleHTML),
		plain("Thunderbird, below the quote", thunderbirdPlain),
		plain("Thunderbird, between quotes", thunderbirdBetween),
		rich("Thunderbird, HTML only", thunderbirdHTML),
		both("Yahoo", yahooPlain, yahooHTML),
		plain("Yahoo, plain text", yahooPlain),
		both("Proton", protonPlain, protonHTML),
		plain("Proton, plain text", protonPlain),
		plain("Samsung, plain text", samsungPlain),
		rich("Samsung, HTML only", samsungHTML),
	}
}

// A writer makes one alternative of a reply.
type writer func(newText string, o Original) string

func plain(name string, write writer) Style {
	return Style{name, func(text string, o Original) parser.Part { return parser.Part{Plain: write(text, o)} }}
}

func rich(name string, write writer) Style {
	return Style{name, func(text string, o Original) parser.Part { return parser.Part{HTML: write(text, o)} }}
}

func both(name string, writePlain, writeHTML writer) Style {
	return Style{name, func(text string, o Original) parser.Part {
		return parser.Part{Plain: writePlain(text, o), HTML: writeHTML(text, o)}
	}}
}

func (o Original) sender() string { return o.From + " <" + o.Address + ">" }

// body is the original as it stands inside an HTML reply.
func (o Original) body() string {
	if o.HTML == "" {
		return toHTML(o.Text)
	}
	body := o.HTML
	if _, rest, ok := strings.Cut(body, "<body"); ok {
		body, _, _ = strings.Cut("<div"+rest, "</body>")
		body += "</div>"
	}
	return body
}

func toHTML(text string) string {
	return strings.ReplaceAll(html.EscapeString(strings.TrimRight(text, "\n")), "\n", "<br>")
}

func quoted(text string) string {
	return "> " + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n> ") + "\n"
}

// wrapped breaks each line at the last space that keeps it within width.
func wrapped(text string, width int) string {
	var out strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		used := 0
		for i, word := range strings.Split(line, " ") {
			length := utf8.RuneCountInString(word)
			if i > 0 && used+1+length > width {
				out.WriteByte('\n')
				used = 0
			} else if i > 0 {
				out.WriteByte(' ')
				used++
			}
			out.WriteString(word)
			used += length
		}
		out.WriteByte('\n')
	}
	return strings.TrimSuffix(out.String(), "\n")
}
