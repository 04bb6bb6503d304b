package picture

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"umpire/internal/spelling"
)

var typeface = sync.OnceValue(func() *sfnt.Font {
	f, err := sfnt.Parse(gobold.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return f
})

func textWidth(text string, size float64) (width float64) {
	var buffer sfnt.Buffer
	for _, r := range text {
		// A missing glyph is glyph 0, a box, whose width will do.
		glyph, _ := typeface().GlyphIndex(&buffer, r)
		advance, _ := typeface().GlyphAdvance(&buffer, glyph, fixed.Int26_6(size*64), font.HintingNone)
		width += float64(advance) / 64
	}
	return width
}

func shorten(text string, size, room float64) string {
	if textWidth(text, size) <= room {
		return text
	}
	runes := []rune(text)
	for textWidth(string(runes)+"…", size) > room {
		runes = runes[:len(runes)-1]
	}
	return string(runes) + "…"
}

// Wrap breaks a long name into two lines, as evenly as its spaces allow.
func Wrap(name string) []string {
	const oneLine = 72 // pixels
	best, narrowest := []string{name}, textWidth(name, nameSize)
	if narrowest <= oneLine {
		return best
	}
	words := strings.Fields(name)
	for i := 1; i < len(words); i++ {
		lines := []string{strings.Join(words[:i], " "), strings.Join(words[i:], " ")}
		if width, _ := LabelSize(lines); width < narrowest {
			best, narrowest = lines, width
		}
	}
	return best
}

// LabelSize returns the room that a name takes, with its owner's tag and a battle's mark.
func LabelSize(lines []string) (width, height float64) {
	width = tagWidth + tagHeight
	for _, line := range lines {
		width = max(width, textWidth(line, nameSize))
	}
	return width, float64(len(lines))*lineHeight + tagHeight
}

// tags gives each player up to three letters of their own: the start of their
// name, or failing that its initial and their seat's number.
func tags(players []Player) []string {
	var all []string
	for i, p := range players {
		letters := strings.Map(func(r rune) rune {
			if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
				return r
			}
			return -1
		}, spelling.Bare(p.Name))
		seat := strconv.Itoa(i + 1)
		tag := "#" + seat
		if letters != "" {
			initial := strings.ToUpper(letters[:1])
			for _, choice := range []string{initial + seat, initial + letters[1:min(3, len(letters))]} {
				if !slices.Contains(all, choice) {
					tag = choice
				}
			}
		}
		all = append(all, tag)
	}
	return all
}
