package atlas

import (
	"slices"
	"strings"
	"testing"
)

func shipped(t *testing.T, name string) *Map {
	t.Helper()
	m, err := Shipped(name)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func (m *Map) isLand(p Place) bool { return !m.IsWater(p) }

func TestEachMapIsConnectedAndHasSixWaters(t *testing.T) {
	for name, lands := range map[string]int{"us": 50, "europe": 42, "world": 42, "africa": 55, "japan": 47} {
		m := shipped(t, name)
		land, water := m.Where(m.isLand), m.Where(m.IsWater)
		if len(land) != lands || len(water) != 6 {
			t.Errorf("%s has %d lands and %d waters", name, len(land), len(water))
		}
		if len(m.Blocks(land)) != 1 || len(m.Blocks(append(land, water...))) != 1 {
			t.Errorf("%s is not connected", name)
		}
		if shapes, err := ShapesOf(name); err != nil || len(shapes.Regions) != len(m.Territories) {
			t.Errorf("%s has %d shapes: %v", name, len(shapes.Regions), err)
		}
	}
}

func TestKnownBordersOnLand(t *testing.T) {
	for _, c := range [][3]string{
		{"us", "Tennessee", "Alabama, Arkansas, Georgia, Kentucky, Mississippi, Missouri, North Carolina, Virginia"},
		{"us", "Missouri", "Arkansas, Illinois, Iowa, Kansas, Kentucky, Nebraska, Oklahoma, Tennessee"},
		{"us", "Maine", "New Hampshire"},
		{"us", "NY", "Connecticut, Massachusetts, New Jersey, Pennsylvania, Vermont"},
		{"us", "Utah", "Arizona, Colorado, Idaho, Nevada, Wyoming"},
		{"africa", "Lesotho", "South Africa"},
		{"africa", "Botswana", "Namibia, South Africa, Zambia, Zimbabwe"},
		{"europe", "Portugal", "Spain"},
		{"europe", "UK", "France, Iceland, Ireland"},
		{"europe", "Poland", "Belarus, Czechia, Germany, Lithuania, Russia, Slovakia, Ukraine"},
		{"japan", "Nagano", "Aichi, Gifu, Gunma, Niigata, Saitama, Shizuoka, Toyama, Yamanashi"},
		{"japan", "Saitama", "Chiba, Gunma, Ibaraki, Nagano, Tochigi, Tokyo, Yamanashi"},
		{"japan", "Gunma", "Fukushima, Nagano, Niigata, Saitama, Tochigi"},
		{"world", "Kamchatka", "Alaska, Irkutsk, Japan, Mongolia, Yakutsk"},
		{"world", "Middle East", "Afghanistan, East Africa, Egypt, India, Southern Europe, Ukraine"},
	} {
		m := shipped(t, c[0])
		at, _ := m.Find(c[1])
		names := m.Names(slices.DeleteFunc(m.Territories[at].Borders, m.IsWater))
		if slices.Sort(names); strings.Join(names, ", ") != c[2] {
			t.Errorf("%s borders %v, want %s", c[1], names, c[2])
		}
	}
}

func TestKnownCounts(t *testing.T) {
	// Sixteen African states, eleven European ones (microstates aside) and
	// eight prefectures have no coast. Thirty states touch an ocean or the Great Lakes.
	for name, want := range map[string]int{"africa": 16, "europe": 11, "japan": 8, "us": 20} {
		m := shipped(t, name)
		if inland := m.Where(func(p Place) bool { return m.isLand(p) && !m.Territories[p].Coastal }); len(inland) != want {
			t.Errorf("%s has %d landlocked territories, want %d: %v", name, len(inland), want, m.Names(inland))
		}
	}
	m, ends := shipped(t, "world"), 0
	for _, p := range m.Where(m.isLand) {
		ends += len(slices.DeleteFunc(m.Territories[p].Borders, m.IsWater))
	}
	if ends != 2*83 {
		t.Errorf("the world has %d borders on land, and the classic board 83", ends/2)
	}
}
