package yamledit

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

func pathOf(text string) Path { return strings.Split(strings.ReplaceAll(text, "+", End), ".") }

func TestSet(t *testing.T) {
	for _, c := range []struct {
		before, path string
		value        *yaml.Node
		after        string
	}{
		{"# top\na: old   # why\n\nb: 1\n", "a", Text("x: y"), "# top\na: \"x: y\"   # why\n\nb: 1\n"},
		{"Zoë: 'it''s # no' # yes\n", "zoë", Text("new"), "Zoë: new # yes\n"},
		{"a:\n  b: 1 # one\n# about c\nc: 2\n", "a.d", Bare("3"), "a:\n  b: 1 # one\n  d: 3\n# about c\nc: 2\n"},
		{"a: {}   # none\nb: 1\n", "a.c", Text("null"), "a:   # none\n  c: \"null\"\nb: 1\n"},
		{"a:   # none\nb: 1\n", "a", Bare("2"), "a: 2   # none\nb: 1\n"},
		{"a:   # some\n  c: 1\nb: 1\n", "a.c", nil, "a: {}   # some\nb: 1\n"},
		{"a: |\n  one\n  # two\nb: 1\n", "a", Text("x\ny"), "a: \"x\\ny\"\nb: 1\n"},
		{"a: [\n  x, # first\n  z  # last\n]\n", "a.+", Text("w"), "a: [\n  x, # first\n  z, w  # last\n]\n"},
		{"a:\n- {b: 1, c: 2} # it\n", "a.0.b", nil, "a:\n- {c: 2} # it\n"},
		{"a:\n- b: 1\n  c: 2\n", "a.0.b", nil, "a:\n- c: 2\n"},
		{"a:\n  - b: 1\n    c: 2\n  # next\n  - b: 3\n", "a.0", nil, "a:\n  # next\n  - b: 3\n"},
		{"a: [] # none\n", "a.+", Map(Text("b"), Bare("1")), "a: # none\n  - {b: 1}\n"},
		{"a: &x {b: 1}\nc: *x\n", "c.d", Bare("2"), "a: &x {b: 1}\nc: {b: 1, d: 2}\n"},
		{"a: &x {b: 1}\nc:\n  <<: *x\n", "c.b", Bare("2"), "a: &x {b: 1}\nc:\n  <<: *x\n  b: 2\n"},
	} {
		d, err := Parse(c.before)
		if err == nil {
			err = d.Set(pathOf(c.path), c.value)
		}
		if err != nil || d.String() != c.after {
			t.Errorf("%s in\n%sgave %v and\n%swant\n%s", c.path, c.before, err, d, c.after)
		}
	}
}

func TestAValueThatOthersShareIsNotChanged(t *testing.T) {
	const text = "a: &x {b: 1}\nc: *x\n"
	d, _ := Parse(text)
	if err := d.Set(pathOf("a.b"), Bare("2")); !errors.Is(err, ErrLayout) || d.String() != text {
		t.Errorf("got %v and\n%s", err, d)
	}
}

func TestEveryValueOfAFileCanBeChangedAndDeleted(t *testing.T) {
	const text = `# head
mail: {address: "u@example.org", imap: {host: a, port: 1}}
games:
  - id: one
    title: >
      Long
      title

    players:
    - Zoë
    - {name: 'B, o}b', aliases: [b, "c\"]"]}
    -   name: Carol
        email:
    options: {}
  - {id: two, players: [a,
      b]}
# foot`
	whole, _ := Parse(text)
	var visit func(Path)
	visit = func(path Path) {
		for _, value := range []*yaml.Node{nil, Text("new"), List(Text("a"), Bare("1"))} {
			if d, _ := Parse(text); len(path) > 0 && (d.Set(path, value) != nil || !strings.HasPrefix(d.String(), "# head\n") || !strings.HasSuffix(d.String(), "\n# foot")) {
				t.Errorf("%s cannot be set to %v:\n%s", path, value, d)
			}
		}
		for i, n := 0, whole.Get(path); i < len(n.Content); i += width(n) {
			if n.Kind == yaml.MappingNode {
				visit(path.To(n.Content[i].Value))
			} else {
				visit(path.To(strconv.Itoa(i)))
			}
		}
	}
	visit(nil)
}
