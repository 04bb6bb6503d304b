package spelling

import (
	"slices"
	"testing"
)

func TestSpellings(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Tidy(" I’ll\u00a0smug\u200bgle  １００ "), "I'll smuggle 100"},
		{Fold("ZOE\u0308"), "zoë"},
		{Bare("Zoë"), "zoe"},
		{Bare("ガイ"), "ガイ"},
		{List([]string{"Ann", "Bob", "Cy"}, "or"), "Ann, Bob or Cy"},
		{List([]string{"Ann"}, "or"), "Ann"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestNearest(t *testing.T) {
	known := []string{"Carol", "Karl", "Bob", "North Dakota", "South Dakota"}
	for word, want := range map[string][]string{
		"Carl":   {"Carol", "Karl"},
		"obb":    {"Bob"},
		"dakota": {"North Dakota", "South Dakota"},
		"Erin":   nil,
	} {
		if got := Nearest(word, known); !slices.Equal(got, want) {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}
