// Package atlas holds Conquest's maps: the shipped ones, those that hosts
// write, and the questions that the rules ask of them.
package atlas

import "slices"

// A Place is a territory's index in its map.
type Place int

// A Territory is one place on a map.
type Territory struct {
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
	Borders []Place  `json:"borders,omitempty"`
	Water   bool     `json:"water,omitempty"`
	Coastal bool     `json:"coastal,omitempty"`
}

// A Map is a board. It does not change once it has been read.
type Map struct {
	// Shipped names the shapes that go with it, if there are any.
	Shipped     string      `json:"shipped,omitempty"`
	Territories []Territory `json:"territories"`
}

// Name returns a territory's name.
func (m *Map) Name(p Place) string { return m.Territories[p].Name }

// Names returns the names of territories, in the same order.
func (m *Map) Names(places []Place) []string {
	names := make([]string, len(places))
	for i, p := range places {
		names[i] = m.Name(p)
	}
	return names
}

// Where returns the territories that pass a test.
func (m *Map) Where(test func(Place) bool) []Place {
	var found []Place
	for p := range Place(len(m.Territories)) {
		if test(p) {
			found = append(found, p)
		}
	}
	return found
}

// IsWater reports whether a territory is a body of water.
func (m *Map) IsWater(p Place) bool { return m.Territories[p].Water }

// Touches reports whether p borders any of the others.
func (m *Map) Touches(p Place, others []Place) bool {
	return slices.ContainsFunc(m.Territories[p].Borders, func(q Place) bool { return slices.Contains(others, q) })
}

// Blocks splits territories into groups that are connected within themselves.
// In each group, every territory but the first touches an earlier one.
func (m *Map) Blocks(places []Place) [][]Place {
	left := make([]bool, len(m.Territories))
	for _, p := range places {
		left[p] = true
	}
	var blocks [][]Place
	for _, p := range places {
		if !left[p] {
			continue
		}
		left[p] = false
		block := []Place{p}
		for i := 0; i < len(block); i++ {
			for _, q := range m.Territories[block[i]].Borders {
				if left[q] {
					left[q], block = false, append(block, q)
				}
			}
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// Overland returns the fewest borders between any of some territories and
// another, by paths that cross no water. It reports false if there is no path.
func (m *Map) Overland(from []Place, to Place) (borders int, ok bool) {
	seen := make([]bool, len(m.Territories))
	for frontier := from; len(frontier) > 0; borders++ {
		if slices.Contains(frontier, to) {
			return borders, true
		}
		var next []Place
		for _, p := range frontier {
			for _, q := range m.Territories[p].Borders {
				if !seen[q] && (q == to || !m.IsWater(q)) {
					seen[q], next = true, append(next, q)
				}
			}
		}
		frontier = next
	}
	return 0, false
}
