package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"umpire/engine"
	"umpire/engine/script"
	"umpire/internal/config"
	"umpire/internal/games"
	"umpire/internal/referee"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

func (a *app) rulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "rules",
		Short:   "List the games that come with umpire",
		Example: "  umpire rules",
		Args:    arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			type entry struct {
				Name   string `json:"name"`
				Title  string `json:"title"`
				Script bool   `json:"script"`
			}
			var list []entry
			for _, rules := range games.All() {
				list = append(list, entry{rules.Name, rules.Title, rules.Script != nil})
			}
			return a.print(list, func() {
				w := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
				for _, e := range list {
					fmt.Fprintf(w, "%s\t%s%s\n", e.Name, e.Title, map[bool]string{true: " (a script)"}[e.Script])
				}
				_ = w.Flush() // like printf, it has nowhere to report a closed output
				a.hint("\nTo watch one: umpire demo NAME. To change a script: umpire new mygame --from NAME.")
			})
		},
	}
}

func (a *app) newCommand() *cobra.Command {
	var from string
	command := &cobra.Command{
		Use:   "new NAME",
		Short: "Start a game of your own",
		Long: `Write NAME.star, a working game to change, and NAME_test.txt with example rounds
for it. The manual's page on scripts says what a script can do.`,
		Example: "  umpire new auction\n  umpire new majority --from minority",
		Args:    arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			file := args[0]
			if !script.IsFile(file) {
				file += script.Suffix
			}
			if !scriptName.MatchString(filepath.Base(file)) {
				return wrongf("%q cannot name a game; use letters, digits, - and _", args[0])
			}
			source, examples, err := model(from)
			if err != nil {
				return err
			}
			files := []string{file, script.ExamplesFile(file)}
			if err := createAll(files, source, examples); err != nil {
				return err
			}
			return a.print(map[string][]string{"files": files}, func() {
				a.printf("Wrote %s and %s. Change them, and try each change with\n  umpire test %[1]s\nTo host it, write “rules: %[1]s” in games.yaml.\n", files[0], files[1])
			})
		},
	}
	command.Flags().StringVar(&from, "from", "", "begin with a copy of this `GAME` of the library")
	return command
}

// rulesChoices says what can follow "rules:".
func rulesChoices() string { return strings.Join(rulesNames(), ", ") + ", or your own FILE.star" }

var scriptName = regexp.MustCompile(`^[\pL\d][\pL\d_-]*\.(?i:star)$`)

func model(name string) (source, examples string, err error) {
	var names []string
	for _, rules := range script.Library() {
		names = append(names, rules.Name)
	}
	if rules, _ := games.Named(strings.ToLower(name)); name == "" {
		name = script.Starter
	} else if name = rules.Name; rules.Script == nil {
		return "", "", wrongf("--from takes a game that is a script: %s", spelling.List(names, "or"))
	}
	source, examples = script.Model(name)
	return source, examples, nil
}

// createAll writes new files, and replaces none.
func createAll(paths []string, texts ...string) error {
	for _, path := range paths {
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s is already there, so nothing was written; choose another name", path)
		}
	}
	for i, path := range paths {
		if err := os.WriteFile(path, []byte(texts[i]), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// readScript returns the rules in a file.
func readScript(path string) (engine.Rules, error) {
	data, err := readSmallFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return engine.Rules{}, wrongf("there is no file %s; check its name and folder, or start one with \"umpire new\"", path)
	} else if err != nil {
		return engine.Rules{}, err
	}
	rules, err := script.FromFile(path, data)
	if err != nil {
		err = callError{err}
	}
	return rules, err
}

// tryOpening runs the start of a game's script, with other dice than the game will have.
func tryOpening(g config.Game) error {
	if g.Rules.Script == nil || g.Settings.Data == nil {
		return nil
	}
	setup := referee.Setup{Settings: g.Settings, Zone: "UTC"}
	for _, name := range g.Names() {
		setup.Seats = append(setup.Seats, engine.Seat{Name: name})
	}
	m, err := referee.New(g.Rules, setup)
	if err != nil {
		return err
	}
	if m.Open(); m.Fault() != nil {
		return m.Fault()
	}
	return nil
}

func readSmallFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > yamlfile.MaxSize) {
		return nil, wrongf("%s is not a text file of under %d MB; check that it is the right one", path, yamlfile.MaxSize>>20)
	}
	return os.ReadFile(path)
}
