package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"umpire/internal/plaintext"
)

// MaxSize is the size in bytes of the largest file that Parse reads.
const MaxSize = 8 << 20

const (
	maxDepth  = 40
	maxValues = 1_000_000 // with every alias written out
)

var (
	// Text copied from a web page may be indented with no-break spaces, and
	// text copied from a chat may be fenced.
	hardIndent = regexp.MustCompile(`(?m)^[ \x{a0}-]*\x{a0}`)
	codeFence  = regexp.MustCompile("(?m)^```\\w* *$")
	// In "Game #5", YAML takes the number for a comment.
	numberSign = regexp.MustCompile(`^#\d+(?:$|[ :])`)
)

// Parse reads a document, however it was saved. Messages call it name. If it is
// not YAML, the error is [Problems] and the node is absent.
func Parse(name string, data []byte) (Node, error) {
	root := Empty(name)
	if len(data) > MaxSize {
		root.Problemf("the file is over the limit of %d MB; check that it is the right one", MaxSize>>20)
		return root, root.Err()
	}
	text := plaintext.Decode(data)
	if strings.Contains(text, "\u00a0") {
		text = hardIndent.ReplaceAllStringFunc(text, strings.NewReplacer("\u00a0", " ").Replace)
		text = strings.ReplaceAll(text, ":\u00a0", ": ")
	}
	if strings.Contains(text, "```") {
		text = codeFence.ReplaceAllString(text, "")
	}
	documents, err := parseAll(text)
	if err != nil {
		root.Include(explainSyntax(name, text, err))
		return root, root.Err()
	}
	if len(documents) == 0 {
		return root, nil
	}
	if len(documents) > 1 {
		root.at(documents[1].Line).Problemf("a second document starts here; remove the --- line above it")
	}
	budget, aliased := maxValues, map[string]bool{}
	noteAliases(documents[0], aliased)
	root.inspect(documents[0], aliased, 0, &budget)
	if err := root.Err(); err != nil {
		return root, err
	}
	root.value, root.near, root.line = documents[0], documents[0], documents[0].Line
	return root, nil
}

// parseAll returns the documents in text that are not empty.
func parseAll(text string) ([]*yaml.Node, error) {
	var documents []*yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		if len(doc.Content) > 0 && !isNull(doc.Content[0]) {
			documents = append(documents, doc.Content[0])
		}
	}
}

func (n Node) at(line int) Node {
	return Node{doc: n.doc, line: line}
}

// noteAliases adds the name of each anchor that is used.
func noteAliases(value *yaml.Node, names map[string]bool) {
	if value.Kind == yaml.AliasNode {
		names[value.Value] = true
	}
	for _, child := range value.Content {
		noteAliases(child, names)
	}
}

// inspect enforces the limits, which also end aliases that contain themselves,
// and catches text that YAML would silently take for markup.
func (n Node) inspect(value *yaml.Node, aliased map[string]bool, depth int, budget *int) {
	if *budget < 0 {
		return
	}
	*budget--
	switch {
	case depth > maxDepth:
		*budget = -1
		n.at(value.Line).Problemf("values are nested more than %d deep here; flatten them", maxDepth)
	case *budget < 0:
		n.at(value.Line).Problemf("with its *aliases written out, the file has over %d values; use fewer", maxValues)
	case strings.HasPrefix(value.Tag, "!") && !strings.HasPrefix(value.Tag, "!!"):
		n.at(value.Line).Problemf("%s", needsQuotes(strings.TrimSpace(value.Tag+" "+value.Value)))
	case value.Anchor != "" && value.Kind == yaml.ScalarNode && !aliased[value.Anchor]:
		n.at(value.Line).Problemf("%s", needsQuotes(strings.TrimSpace("&"+value.Anchor+" "+value.Value)))
	case value.Tag == "!!str" && value.Style == 0 && numberSign.MatchString(value.LineComment):
		n.at(value.Line).Problemf("# starts a comment; write %q in quotes, or put a space after the # if a comment is meant",
			Brief(value.Value+" "+value.LineComment))
	case value.Kind == yaml.ScalarNode && value.Style == 0:
		value.Value = withoutCurlyQuotes(value.Value)
	}
	for _, child := range value.Content {
		n.inspect(resolve(child), aliased, depth+1, budget)
	}
}

func needsQuotes(text string) string {
	return fmt.Sprintf("this text has punctuation that means something in YAML; put it in quotes: %q", Brief(text))
}

// withoutCurlyQuotes undoes a word processor's change to a quoted value.
func withoutCurlyQuotes(text string) string {
	for _, pair := range [][2]string{{"“", "”"}, {"‘", "’"}, {"„", "“"}, {"”", "”"}} {
		if rest, ok := strings.CutPrefix(text, pair[0]); ok {
			if inner, ok := strings.CutSuffix(rest, pair[1]); ok && !strings.Contains(inner, pair[0]) {
				return inner
			}
		}
	}
	return text
}

// Brief shortens text for a message.
func Brief(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
