package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"umpire/engine"
	"umpire/engine/script"
	"umpire/internal/config"
	"umpire/internal/daemon"
	"umpire/internal/games"
	"umpire/internal/moderator"
	"umpire/internal/spelling"
	"umpire/internal/store"
)

// An app is one call of umpire.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer

	configPath, dataFlag, nowFlag string
	json                          bool
	// now is zero unless --now was given.
	now time.Time
	// began is set once the call has been understood.
	began bool
	log   *slog.Logger

	store *store.Store
	// changes is set if the store may have been changed behind a daemon's back.
	changes bool
}

func (a *app) clock() time.Time {
	if a.now.IsZero() {
		return time.Now()
	}
	return a.now
}

func (a *app) dataDir() string {
	if a.dataFlag != "" {
		return a.dataFlag
	}
	return filepath.Join(filepath.Dir(a.configPath), "data")
}

func (a *app) loadConfig() (*config.Config, error) {
	cfg, err := config.Load(a.configPath, games.All())
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, callError{err}
	case err != nil:
		return nil, wrongf("the config cannot be used:\n%w", err)
	}
	return cfg, nil
}

// daemon returns the daemon of the config and the store, without running it.
func (a *app) daemon(ctx context.Context, open func(context.Context, string) (*store.Store, error)) (*daemon.Daemon, error) {
	cfg, err := a.loadConfig()
	if err != nil {
		return nil, err
	}
	if a.store, err = open(ctx, a.dataDir()); err != nil {
		return nil, err
	}
	if a.log == nil {
		a.log = slog.New(slog.NewTextHandler(a.stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	}
	options := daemon.Options{Config: cfg, Rules: games.All(), Dir: a.dataDir(), Store: a.store, Log: a.log}
	if !a.now.IsZero() {
		options.Now = a.clock
	}
	return daemon.New(options), nil
}

// reader returns the moderator for a command that changes nothing.
func (a *app) reader(ctx context.Context) (*moderator.Moderator, error) {
	d, err := a.daemon(ctx, store.OpenExisting)
	if err != nil {
		return nil, err
	}
	return d.Moderator, nil
}

// writer returns the moderator for a command that may change a game.
func (a *app) writer(ctx context.Context) (*moderator.Moderator, error) {
	d, err := a.daemon(ctx, store.Open)
	if err != nil {
		return nil, err
	}
	a.changes = true
	return d.Moderator, nil
}

// storedIDs returns the ids of the games in the data folder, and needs no config.
func (a *app) storedIDs(ctx context.Context) (ids []string, err error) {
	s, err := store.OpenExisting(ctx, a.dataDir())
	if err != nil {
		return nil, err
	}
	err = s.View(ctx, func(tx *store.Tx) error { ids = slices.AppendSeq(tx.Deleted(), maps.Keys(tx.Configs())); return nil })
	return ids, errors.Join(err, s.Close())
}

func (a *app) close() error {
	if a.store == nil {
		return nil
	}
	err := a.store.Close()
	if a.changes {
		err = errors.Join(err, daemon.Poke(a.dataDir()))
	}
	return err
}

// print writes value with --json, and otherwise calls text.
func (a *app) print(value any, text func()) error {
	if !a.json {
		text()
		return nil
	}
	return a.printJSON(value)
}

func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func (a *app) printf(format string, args ...any) { fmt.Fprintf(a.stdout, format, args...) }

// hint writes what is not the command's result, so that the result can be piped.
func (a *app) hint(format string, args ...any) { fmt.Fprintf(a.stderr, format+"\n", args...) }

// readInput reads a file, or standard input for "-". Past limit bytes it stops
// reading, and returns one byte more.
func (a *app) readInput(path string, limit int) ([]byte, error) {
	source := a.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, wrongf("%w; check its name and folder", err)
		}
		defer file.Close()
		source = file
	}
	return io.ReadAll(io.LimitReader(source, int64(limit)+1))
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// confirm asks before something is lost, unless --yes was given.
func (a *app) confirm(yes bool, consequence string) error {
	if yes {
		return nil
	}
	fmt.Fprintf(a.stderr, "%s\nGo on? [y/N] ", consequence)
	answer, _ := bufio.NewReader(a.stdin).ReadString('\n')
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
		return errors.New("nothing was done; to go on without being asked, add --yes")
	}
	return nil
}

func rulesNames() []string {
	var names []string
	for _, rules := range games.All() {
		names = append(names, rules.Name)
	}
	return names
}

func findRules(name string) (engine.Rules, error) {
	if script.IsFile(name) {
		return readScript(name)
	}
	rules, ok := games.Named(strings.ToLower(name))
	if !ok {
		return rules, wrongf("there are no rules called %q; use %s", name, spelling.List(append(rulesNames(), "a .star file"), "or"))
	}
	return rules, nil
}

const timeLayout = "Mon 2 Jan 2006, 15:04 MST"
