package atlas

import (
	"slices"
	"strings"
	"unicode/utf8"

	"umpire/internal/settings"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

// The limits of a map file.
const (
	maxTerritories = 500
	maxNameLength  = 60
)

type entry struct {
	Name    string
	Aliases []string
	Borders []string
	Water   bool
	Coastal bool
}

func (e *entry) table() settings.Table {
	return settings.Table{
		{Key: "name", Into: &e.Name},
		{Key: "aliases", Into: &e.Aliases, Shape: settings.List},
		{Key: "borders", Into: &e.Borders, Shape: settings.List},
		{Key: "water", Into: &e.Water, Kind: settings.Bool},
		{Key: "coastal", Into: &e.Coastal, Kind: settings.Bool},
	}
}

// Parse reads a map file. The error lists every mistake with its line.
func Parse(name string, data []byte) (*Map, error) {
	root, err := yamlfile.Parse(name, data)
	if err != nil {
		return nil, err
	}
	list := root.Key("territories")
	if list.Len() > maxTerritories {
		list.Problemf("a map can have %d territories, and this one has %d", maxTerritories, list.Len())
		return nil, root.Err()
	}
	settings.Table{{Key: "territories"}}.Read(root)
	if list.Len() < 2 {
		list.Problemf("a map needs a list of at least two territories, each like {name: Sweden, borders: [Norway]}")
		return nil, root.Err()
	}
	m := &Map{}
	entries := make([]entry, list.Len())
	for i := range entries {
		entries[i].table().Read(list.Index(i))
		m.add(entries[i])
	}
	index := m.checkNames(list)
	for i, e := range entries {
		for j, border := range e.Borders {
			at := list.Index(i).Key("borders").Index(j)
			switch other, ok := index[spelling.Fold(border)]; {
			case !ok:
				at.Problemf("%s borders %s, which is not on this map; %s", e.Name, border, m.Suggest(border))
			case other == Place(i):
				at.Problemf("%s cannot border itself", e.Name)
			default:
				m.join(Place(i), other)
				m.join(other, Place(i))
			}
		}
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Map) add(e entry) {
	t := Territory{Name: spelling.Tidy(e.Name), Water: e.Water, Coastal: e.Coastal && !e.Water}
	for _, alias := range e.Aliases {
		t.Aliases = append(t.Aliases, spelling.Tidy(alias))
	}
	m.Territories = append(m.Territories, t)
}

// checkNames returns the territory of each folded name and alias.
func (m *Map) checkNames(list yamlfile.Node) map[string]Place {
	index := map[string]Place{}
	for i, t := range m.Territories {
		for j, name := range append([]string{t.Name}, t.Aliases...) {
			at := list.Index(i).Key("name")
			if j > 0 {
				at = list.Index(i).Key("aliases").Index(j - 1)
			}
			switch first, taken := index[spelling.Fold(name)]; {
			case name == "":
				at.Problemf("this territory lacks a name; write it like {name: Sweden, borders: [Norway]}")
			case utf8.RuneCountInString(name) > maxNameLength:
				at.Problemf("a name can be %d characters long; shorten this one", maxNameLength)
			case taken && first != Place(i):
				at.Problemf("%s already names the territory on line %d; give each its own name", name, list.Index(int(first)).Line())
			default:
				index[spelling.Fold(name)] = Place(i)
			}
		}
	}
	return index
}

func (m *Map) join(p, q Place) {
	t := &m.Territories[p]
	if at, known := slices.BinarySearch(t.Borders, q); !known {
		t.Borders = slices.Insert(t.Borders, at, q)
	}
	t.Coastal = t.Coastal || !t.Water && m.IsWater(q)
}

// Find returns the territory that has a name or alias.
func (m *Map) Find(name string) (Place, bool) {
	folded := spelling.Fold(name)
	same := func(other string) bool { return spelling.Fold(other) == folded }
	i := slices.IndexFunc(m.Territories, func(t Territory) bool { return same(t.Name) || slices.ContainsFunc(t.Aliases, same) })
	return Place(i), i >= 0
}

// Suggest ends a message about a name that is not on the map.
func (m *Map) Suggest(name string) string {
	var names []string
	for _, t := range m.Territories {
		names = append(names, t.Name)
	}
	if near := spelling.Nearest(strings.TrimSpace(name), names); len(near) > 0 {
		return "did you mean " + spelling.List(near, "or") + "?"
	}
	return "check the spelling, or add it to the map"
}
