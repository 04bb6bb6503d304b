package web

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gopkg.in/yaml.v3"

	"umpire/internal/journal"
)

func TestUndoneStepsAreMarked(t *testing.T) {
	var steps []journal.Step
	for i, undoes := range []int{0, 0, 0, 2, 0, 0, 6} {
		steps = append(steps, journal.Step{N: i + 1, Title: "a step", Undoes: undoes})
	}
	var void []int
	for _, s := range chaptersOf(steps)[0].Steps {
		if s.Void {
			void = append(void, s.N)
		}
	}
	if want := []int{6, 3, 2}; !slices.Equal(void, want) {
		t.Errorf("got %v, want %v", void, want)
	}
}

func TestPlayersBecomeATable(t *testing.T) {
	var node yaml.Node
	if err := yaml.Unmarshal([]byte(`{"Bob":{"alive":true,"yen":-100000},"Al":{"alive":false,"items":["axe","map"]}}`), &node); err != nil {
		t.Fatal(err)
	}
	want := outline{Columns: []string{"alive", "yen", "items"}, Parts: []outline{
		{Label: "Bob", Parts: []outline{{Label: "alive", Text: "yes"}, {Label: "yen", Text: "-100,000"}, {}}},
		{Label: "Al", Parts: []outline{{Label: "alive", Text: "no"}, {}, {Label: "items", Text: "axe, map"}}},
	}}
	if diff := cmp.Diff(want, outlineOf(node.Content[0])); diff != "" {
		t.Error(diff)
	}
}
