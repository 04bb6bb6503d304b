// Package config reads games.yaml. It reports all mistakes at once, each with
// its line and fix, fills in the defaults, and makes paths absolute. It reads
// no secret until asked for it.
package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

// Config is a games.yaml that has passed every check.
type Config struct {
	Path string // as given
	Dir  string // the file's folder, absolute
	Mail *Mail  // nil when all games are played by PM
	Desk Desk
	// Templates is the folder of overrides for games that name none, or "".
	Templates string
	Games     []Game
	// Files are the maps, decks and set-ups that the games name.
	Files []string
}

// Game returns the game with an id, in any letter case, or nil.
func (c *Config) Game(id string) *Game {
	for i := range c.Games {
		if strings.EqualFold(c.Games[i].ID, id) {
			return &c.Games[i]
		}
	}
	return nil
}

// fileEntry is the top of the file as written.
type fileEntry struct {
	Mail      yamlfile.Node `yaml:"mail"`
	Desk      yamlfile.Node `yaml:"desk"`
	Templates string        `yaml:"templates"`
	Games     yamlfile.Node `yaml:"games"`
}

// Load reads and checks a file. Mistakes in it come as [yamlfile.Problems]; the
// error for a missing file wraps [fs.ErrNotExist].
func Load(path string, rules []engine.Rules) (*Config, error) {
	data, err := readFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; write one with \"umpire init\", or name another with --config", err)
	} else if err != nil {
		return nil, err
	}
	return Parse(path, data, rules)
}

// Parse checks data as if it were the file at path.
func Parse(path string, data []byte, rules []engine.Rules) (*Config, error) {
	root, err := yamlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, fmt.Errorf("finding the folder of %s: %w", path, err)
	}
	var entry fileEntry
	root.Decode(&entry)
	r := reader{
		Config: &Config{Path: path, Dir: dir, Templates: resolve(dir, entry.Templates)},
		rules:  rules, zones: map[string]*time.Location{}, files: map[string][]byte{}, idLines: map[string]int{},
	}
	r.Mail = r.readMail(entry.Mail)
	r.Desk = readDesk(entry.Desk)
	// A file caught half-saved must not pass for one whose games were removed.
	if !slices.ContainsFunc(root.Keys(), func(key string) bool { return spelling.Distance(key, "games") <= 1 }) {
		root.Problemf(`there is no "games:" list; add one, or write "games: []" if there are none yet`)
	}
	for i := range entry.Games.Len() {
		r.Games = append(r.Games, r.readGame(entry.Games.Index(i)))
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return r.Config, nil
}

// reader holds what the games of one file share while it is being read.
type reader struct {
	*Config
	rules   []engine.Rules
	zones   map[string]*time.Location
	files   map[string][]byte
	idLines map[string]int
}

// resolve makes a path absolute, whichever system's slashes it has.
func resolve(dir, path string) string {
	if path = strings.TrimSpace(path); path == "" {
		return ""
	}
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if rest, ok := strings.CutPrefix(path, "~"+string(filepath.Separator)); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, yamlfile.MaxSize+1))
	if len(data) > yamlfile.MaxSize {
		return nil, fmt.Errorf("%s is over the limit of %d MB; check that it is the right file", path, yamlfile.MaxSize>>20)
	}
	return data, err
}

// oneOf returns the choice that typed names. If there is none, it reports so at
// the key and returns "".
func oneOf(parent yamlfile.Node, key, typed string, choices ...string) string {
	folded := spelling.Fold(typed)
	if slices.Contains(choices, folded) {
		return folded
	}
	if near := spelling.Nearest(typed, choices); len(near) > 0 {
		parent.Key(key).Problemf("%s: %q is unknown; did you mean %q?", key, typed, near[0])
	} else if typed == "" {
		parent.Key(key).Problemf("%q is missing; set it to %s", key, spelling.List(choices, "or"))
	} else {
		parent.Key(key).Problemf("%s: %q is unknown; use %s", key, typed, spelling.List(choices, "or"))
	}
	return ""
}
