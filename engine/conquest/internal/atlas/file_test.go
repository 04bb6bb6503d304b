package atlas

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestBordersCountBothWaysAndWaterMakesACoast(t *testing.T) {
	m, err := Parse("map.yaml", []byte(`territories:
  - {name: Norway, coastal: true}
  - {name: Sweden, aliases: [SWE], borders: [norway]}
  - {name: Baltic Sea, water: true, borders: SWE}
  - {name: Chad}
`))
	want := &Map{Territories: []Territory{
		{Name: "Norway", Borders: []Place{1}, Coastal: true},
		{Name: "Sweden", Aliases: []string{"SWE"}, Borders: []Place{0, 2}, Coastal: true},
		{Name: "Baltic Sea", Borders: []Place{1}, Water: true},
		{Name: "Chad"},
	}}
	if diff := cmp.Diff(want, m); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestEveryMistakeIsListedWithItsLine(t *testing.T) {
	_, err := Parse("map.yaml", []byte(`territories:
  - {name: Sweden, borders: [Norwya]}
  - {name: Norway, borders: [Norway]}
  - {name: sweden}
  - {name: Finland, aliases: [Norway], watre: true}
  - {borders: [Sweden]}
`))
	for _, want := range []string{
		"map.yaml:2: Sweden borders Norwya, which is not on this map; did you mean Norway?",
		"map.yaml:3: Norway cannot border itself",
		"map.yaml:4: sweden already names the territory on line 2",
		"map.yaml:5: Norway already names the territory on line 3",
		"watre",
		"map.yaml:6: this territory lacks a name",
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is missing from:\n%v", want, err)
		}
	}
}

func TestAHugeMapIsRefused(t *testing.T) {
	_, err := Parse("map.yaml", []byte("territories:\n"+strings.Repeat("- {name: A}\n", maxTerritories+1)))
	if err == nil || !strings.Contains(err.Error(), "can have 500 territories") {
		t.Error(err)
	}
}
