package spelling

import (
	"errors"
	"testing"
)

func TestSentence(t *testing.T) {
	for text, want := range map[string]string{
		"it is late":          "It is late.",
		"It is late.":         "It is late.",
		"did you mean Oslo?":  "Did you mean Oslo?",
		"élise is not a seat": "Élise is not a seat.",
	} {
		if got := Sentence(errors.New(text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
