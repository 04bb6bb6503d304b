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

	"github.com/rogpeppe/go-internal/robustio"

	"umpire/engine"
	"umpire/internal/season"
	"umpire/internal/settings"
	"umpire/internal/yamlfile"
)

// Config is a games.yaml that has passed every check.
type Config struct {
	Path    string // as given
	Dir     string // the file's folder, absolute
	Mail    *Mail  // nil when all games are played by PM
	Desk    Desk
	Venues  []Venue
	Seasons []season.Season
	// Templates is the folder of overrides for games that name none, or "".
	Templates string
	Games     []Game
	// Files are the maps, decks, set-ups and scripts that the games name.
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

// Table describes all of games.yaml, with the options of each of the rules.
func Table(rules []engine.Rules) settings.Table {
	game := new(gameEntry).table(rules)
	for i, s := range game {
		if s.ChosenBy != "" {
			game[i].Variants = map[string]settings.Table{}
			for _, r := range rules {
				game[i].Variants[r.Name] = r.Options()
			}
		}
	}
	return new(Config).table(game)
}

func (c *Config) table(game settings.Table) settings.Table {
	return settings.Table{
		{Key: "mail", Kind: settings.Group, Fields: new(Mail).table(),
			Help: "[The mailbox](#mail). Without it, private messages wait for the host to paste."},
		{Key: "venues", Kind: settings.Group, Shape: settings.List, Fields: new(Venue).table(),
			Help: "[Forums and Discord servers](#venues) on which umpire has an account."},
		{Key: "seasons", Kind: settings.Group, Shape: settings.List, Fields: seasonTable(new(season.Season)),
			Help: "[Series of games](#seasons) that share a currency."},
		{Key: "desk", Kind: settings.Group, Fields: new(Desk).table(), Short: true, Unset: "on", Help: "[The host's web pages](#desk), or `off`."},
		{Key: "templates", Into: &c.Templates, Help: "A folder of [your own wording](templates.md)."},
		// It is required so that a file caught half-saved cannot pass for one whose games were removed.
		{Key: "games", Kind: settings.Group, Shape: settings.List, Fields: game, Required: true, Example: "[]",
			Help: "The [games](#games). `[]` is an empty list."},
	}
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
	r := reader{
		Config: &Config{Path: path, Dir: dir},
		rules:  rules, zones: map[string]*time.Location{}, files: map[string][]byte{}, idLines: map[string]int{},
		scripts: map[string]readScript{}, players: newEntries((*Player).table),
		gameEntries: newEntries(func(e *gameEntry) settings.Table { return e.table(rules) }),
	}
	r.table(nil).Read(root)
	r.Templates = resolve(dir, r.Templates)
	r.Mail = r.readMail(root.Key("mail"))
	r.Desk = readDesk(root.Key("desk"))
	for i := range root.Key("venues").Len() {
		r.Venues = append(r.Venues, r.readVenue(root.Key("venues").Index(i)))
	}
	for i := range root.Key("seasons").Len() {
		r.Seasons = append(r.Seasons, r.readSeason(root.Key("seasons").Index(i)))
	}
	games := root.Key("games")
	r.Games = slices.Grow(r.Games, games.Len())
	for i := range games.Len() {
		r.Games = append(r.Games, r.readGame(games.Index(i)))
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
	scripts map[string]readScript

	gameEntries entries[gameEntry]
	players     entries[Player]
}

// entries reads the items of a long list with one table, which is costly to make.
type entries[T any] struct {
	into  *T
	table settings.Table
}

func newEntries[T any](table func(*T) settings.Table) entries[T] {
	into := new(T)
	return entries[T]{into, table(into)}
}

func (e entries[T]) read(node yamlfile.Node, how func(settings.Table, yamlfile.Node)) T {
	*e.into = *new(T)
	how(e.table, node)
	return *e.into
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
	file, err := open(path)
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

// open tries for a second, as Windows refuses a file while another program replaces it.
func open(path string) (*os.File, error) {
	for tries := 1; ; tries++ {
		file, err := os.Open(path)
		if tries == 20 || !robustio.IsEphemeralError(err) || errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// section is a group of settings that reads into itself.
type section[T any] interface {
	*T
	table() settings.Table
}

// readSection returns nil for a group that is left out.
func readSection[T any, P section[T]](node yamlfile.Node) *T {
	if !node.Exists() {
		return nil
	}
	group := new(T)
	P(group).table().Read(node)
	return group
}
