package yamlfile

import (
	"fmt"
	"strings"
	"testing"
)

func TestUnreadableFilesNameLineAndFix(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	const head = "games:\n  - id: a\n    rules: b\n"
	for text, want := range map[string]string{
		head + "\ttitle: x\n":                          ":4: this line is indented with a tab",
		head + "    name: [GFF] Bob\n    x: y\n":       `:4: this text has punctuation that means something in YAML; put it in quotes: "[GFF] Bob"`,
		head + "  - {name: [GFF] Bob, x: y}\n":         `put it in quotes: "[GFF] Bob"`,
		head + "    a: @x\n    b: c\n    d: @y\n":      `"@x"` + "\nf:6: ",
		head + "    title: Liar: the game\n":           `:4: this text has punctuation that means something in YAML; put it in quotes: "Liar: the game"`,
		head + "    title: “Liar: the game”\n":         ":4: this line has curly quotes",
		head + "    title: \"Liar\n    x: y\n":         ":4: a quote",
		head + "    p: {name: Bob\n    x: y\n":         ":4: a { is not closed",
		head + "   title: x\n    y: z\n":               ":4: this line does not line up",
		head + "      title: x\n":                      ":4: this line does not line up",
		head + "    title:x\n    y: z\n":               `:4: put a space after "title:"`,
		head + "    title x\n    y: z\n":               ":4: this line has no colon",
		head + "    name: *star\n":                     ":4: nothing above is marked &star",
		head + "    name: !bang\n":                     `:4: this text has punctuation`,
		head + `    file: "C:\Users\me"` + "\n":        ":4: a backslash",
		head + "    name: a\x01b\n":                    ":4: this line has an invisible control character",
		head + "    password: @x\n":                    ":4: a value here has punctuation",
		head + "    title: Game #5\n":                  `:4: # starts a comment; write "Game #5" in quotes`,
		head + "    name: &Bob Smith\n":                `:4: this text has punctuation that means something in YAML; put it in quotes: "&Bob Smith"`,
		head + "    options: {}  # none\n      a: b\n": ":4: {} means that nothing follows",
		head + "    players: []\n      - Bob\n":        ":4: [] means that nothing follows",
		head + "  – {id: b}\n  • {id: c}\n":            ":4: begin an item of a list with a plain dash (-)\nf:5: ",
		head + "  {id: b}\n  - {id: c}\n":              `:4: begin each item of a list with "- "`,
		`{\rtf1\ansi` + "\n" + head:                    ":1: this file was saved as rich text",
		head + "---\ngames: []\n":                      ":5: a second document",
		"a: &a [*a]":                                   "nested more than 40",
		strings.Repeat("[", 20000):                     ":1: ",
		bomb:                                           "over 1000000 values",
		strings.Repeat("# padding\n", MaxSize/10+1):    "limit of 8 MB",
		strings.Repeat("# pad\n", 100000) + "a: @x\n":  ":100001: ",
	} {
		if _, err := Parse("f", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q:\n got %v\nwant %s", Brief(text), err, want)
		}
	}
}

func TestCopiedFromAWebPage(t *testing.T) {
	root := read(t, "```yaml\ncards:\n\u00a0\u00a0-\u00a0name:\u00a0Ace\n```\n")
	if got := root.Key("cards").Index(0).Key("name").Text(); got != "Ace" {
		t.Errorf("got %+v", got)
	}
}
