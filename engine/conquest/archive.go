package conquest

import (
	"encoding/json"
	"slices"
)

// Archive implements [engine.Archiver]. Play needs only today's results, and those that a plan watches.
func (g *game) Archive() []byte {
	watched := map[int]bool{}
	for _, own := range g.Players {
		for _, p := range own.Plans {
			for _, id := range p.Watches {
				watched[id] = true
			}
		}
	}
	var old []result
	g.Past = slices.DeleteFunc(g.Past, func(r result) bool {
		if r.Day == g.Day || watched[r.ID] {
			return false
		}
		old = append(old, r)
		return true
	})
	if len(old) == 0 {
		return nil
	}
	data, _ := json.Marshal(old) // numbers always encode
	return data
}

// Recall implements [engine.Archiver].
func (g *game) Recall(archived []byte) error {
	var old []result
	err := json.Unmarshal(archived, &old)
	g.Past = append(g.Past, old...)
	return err
}
