package templates

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"unicode/utf16"

	"umpire/internal/spelling"
)

// Forum names the markup that a board understands.
type Forum string

// The forums that [Post] writes for.
const (
	ProBoards  Forum = "proboards"
	PhpBB      Forum = "phpbb"
	XenForo    Forum = "xenforo"
	VBulletin  Forum = "vbulletin"
	MyBB       Forum = "mybb"
	SMF        Forum = "smf"
	Discourse  Forum = "discourse"
	Reddit     Forum = "reddit"
	Discord    Forum = "discord"
	Dreamwidth Forum = "dreamwidth"
	PlainText  Forum = "text"
)

// Forums lists every forum.
func Forums() []Forum {
	return []Forum{ProBoards, PhpBB, XenForo, VBulletin, MyBB, SMF, Discourse, Reddit, Discord, Dreamwidth, PlainText}
}

// ParseForum finds a forum by name, in any letter case.
func ParseForum(name string) (Forum, error) {
	var names []string
	for _, forum := range Forums() {
		if string(forum) == spelling.Fold(name) {
			return forum, nil
		}
		names = append(names, string(forum))
	}
	if near := spelling.Nearest(name, names); len(near) > 0 {
		return "", fmt.Errorf("unknown forum %q; did you mean %q?", name, near[0])
	}
	return "", fmt.Errorf("unknown forum %q; use %s", name, spelling.List(names, "or"))
}

// dialect is how a forum is written to.
type dialect struct {
	markup
	limit  int // of a post on a board with stock settings; 0 for none
	length func(string) int
}

func (f Forum) dialect() dialect {
	switch f {
	case ProBoards:
		return dialect{proBoardsCode.markup(), 60_000, formLength}
	case PhpBB:
		return dialect{phpBBCode.markup(), 60_000, escapedLength}
	case XenForo:
		return dialect{xenForoCode.markup(), 10_000, formLength}
	case VBulletin:
		return dialect{vBulletinCode.markup(), 10_000, formLength}
	case MyBB:
		return dialect{myBBCode.markup(), 65_535, formBytes}
	case SMF:
		return dialect{smfCode.markup(), 20_000, escapedLength}
	case Discourse:
		return dialect{discourseFlavour.markup(), 32_000, formLength}
	case Reddit:
		return dialect{redditFlavour.markup(), 10_000, formLength}
	case Discord:
		return dialect{discordFlavour.markup(), 2_000, scriptLength}
	case Dreamwidth:
		writer := htmlWriter{escape: dreamwidthText, attributes: map[string]string{"table": ` cellpadding="4"`}}
		return dialect{writer.markup(), 16_000, formLength}
	}
	return dialect{plainMarkup(plainBlock), 0, scriptLength}
}

// scriptLength counts as JavaScript does: an emoji is two.
func scriptLength(text string) int {
	length := 0
	for _, r := range text {
		length += utf16.RuneLen(r)
	}
	return length
}

// formLength allows for a browser sending each newline as CR LF.
func formLength(text string) int { return scriptLength(text) + strings.Count(text, "\n") }

func formBytes(text string) int { return len(text) + strings.Count(text, "\n") }

// escapedLength allows for a board that escapes HTML before it counts. Go
// writes a quote as &#34;, one shorter than PHP's &quot;.
func escapedLength(text string) int {
	return formLength(html.EscapeString(text)) + strings.Count(text, `"`)
}

// Dreamwidth makes a user link of @name, and takes a backslash for its escape.
var dreamwidthMentions = strings.NewReplacer("@", "&#64;", `\`, "&#92;")

func dreamwidthText(text string) string { return dreamwidthMentions.Replace(html.EscapeString(text)) }

// zeroWidthSpace breaks up a tag or a mention without showing.
const zeroWidthSpace = "\u200b"

var (
	atSign      = regexp.MustCompile(`[[:alnum:]]?@(?:[[:alnum:]-]+\.[[:alpha:]])?`)
	mailAddress = regexp.MustCompile(`^[[:alnum:]]@.`)
)

// withoutMentions spares mail addresses, which players need to copy, and which
// no forum takes for a mention unless it is Discord's @everyone or @here.
func withoutMentions(text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	return atSign.ReplaceAllStringFunc(text, func(match string) string {
		if mailAddress.MatchString(match) && !strings.Contains(match, "@everyone") && !strings.Contains(match, "@here") {
			return match
		}
		return strings.Replace(match, "@", "@"+zeroWidthSpace, 1)
	})
}

// urlDelimiters would end an address early in BBCode or Markdown.
var urlDelimiters = strings.NewReplacer("[", "%5B", "]", "%5D", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E",
	`"`, "%22", "'", "%27", "`", "%60", "|", "%7C", `\`, "%5C", "@", "%40")
