package web

import (
	"os"
	"path/filepath"
	"slices"

	"umpire/engine"
	"umpire/engine/script"
)

// offered returns the rules that a new game can have: umpire's, and the scripts beside games.yaml that have no mistake.
func (s *Setup) offered() []engine.Rules {
	const largest = 1 << 20
	all, folder := slices.Clone(s.Rules), filepath.Dir(s.Path)
	files, _ := os.ReadDir(folder) // it is made with the first game
	for _, file := range files {
		if info, err := file.Info(); err != nil || !script.IsFile(file.Name()) || !info.Mode().IsRegular() || info.Size() > largest {
			continue
		}
		data, _ := os.ReadFile(filepath.Join(folder, file.Name())) // without it, it is no script
		if rules, err := script.FromFile(file.Name(), data); err == nil {
			rules.Title += ", from " + file.Name()
			all = append(all, rules)
		}
	}
	return all
}
