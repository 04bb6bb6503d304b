package export

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"umpire/engine"
)

func TestTheStateAndTheDiceAreInWords(t *testing.T) {
	got, err := readValue([]byte(`{"big_al": {"role": "CIT", "card_holder": "CIT", "swiss": 175000000}}`), []engine.Role{{Code: "CIT", Name: "Citizen"}})
	want := &value{Columns: []string{"role", "card holder", "swiss"}, Rows: []row{{"big_al", []*value{{Text: "Citizen"}, {Text: "CIT"}, {Text: "175,000,000"}}}}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if got := withNames("day 1: attack 1 of seat 2 on Ohio", []string{"Alice", "Bob"}); got != "day 1: attack 1 of Bob on Ohio" {
		t.Errorf("the roll is for %q", got)
	}
}
