package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"umpire/engine"
	"umpire/engine/script"
	"umpire/internal/referee"
	"umpire/internal/simulate"
)

const botsAreNotPeople = "Bots are not people: they do not talk, bluff or read each other. Take these figures as a check on the set-up, not a forecast."

// scriptedGames is fewer than for the others, since scripts are slower.
const scriptedGames = 200

func (a *app) simulateCommand() *cobra.Command {
	var count, players int
	var seed uint64
	var options []string
	command := &cobra.Command{
		Use:   "simulate RULES|GAME",
		Short: "Have bots play a set-up many times, and print who wins",
		Long: `Have bots play a rule set, or a game of the config with its options, many times
without mail, and print the averages. ` + botsAreNotPeople,
		Example:   "  umpire simulate mafia\n  umpire simulate mafia --players 9 --option setup=classic\n  umpire simulate mafia --option setup=newd3\n  umpire simulate para3 --games 5000",
		Args:      arguments(1, 1),
		ValidArgs: rulesNames(),
		RunE: func(command *cobra.Command, args []string) error {
			if count < 1 || count > 1_000_000 || players < 0 || players > 500 {
				return wrongf("--games must be from 1 to 1000000, and --players at most 500")
			}
			rules, setup, err := a.setupToSimulate(args[0], players, options)
			if err != nil {
				return err
			}
			if rules.Script != nil && !command.Flags().Changed("games") {
				count = scriptedGames
			}
			tables, err := simulate.Run(command.Context(), rules, setup, seed, count, a.progressBar(count))
			if err != nil {
				return err
			}
			type result struct {
				Games  int              `json:"games"`
				Tables []simulate.Table `json:"tables"`
				Note   string           `json:"note"`
			}
			return a.print(result{count, tables, botsAreNotPeople}, func() {
				a.printf("%d games of %s with %d bots, from seed %d.\n", count, rules.Title, len(setup.Seats), seed)
				a.printTables(tables)
				a.printf("\n%s\n", botsAreNotPeople)
			})
		},
	}
	command.Flags().IntVar(&count, "games", 2000, fmt.Sprintf("play `N` games; of a script, %d unless this is given", scriptedGames))
	command.Flags().Uint64Var(&seed, "seed", 1, "the first game's seed `N`; each next game adds 1")
	command.Flags().IntVar(&players, "players", 0, "seat `N` bots (default: what the options are for, or as in the demo)")
	command.Flags().StringArrayVar(&options, "option", nil, "set one of the rules' options, as `KEY=VALUE`")
	return command
}

func (a *app) setupToSimulate(name string, players int, options []string) (engine.Rules, referee.Setup, error) {
	rules, unknown := findRules(name)
	if unknown == nil {
		text := rules.Sample.Options
		if len(options) > 0 || players > 0 {
			text = ""
		}
		for _, option := range options {
			text += strings.Replace(option, "=", ": ", 1) + "\n"
		}
		setup, err := referee.SampleSetup(rules, referee.ExampleNames(cmp.Or(players, referee.HeadCount(rules, text))), text, "")
		if err != nil {
			err = callError{err}
		}
		return rules, setup, err
	}
	if script.IsFile(name) {
		return rules, referee.Setup{}, unknown
	}
	cfg, err := a.loadConfig()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return rules, referee.Setup{}, err
	} else if err != nil || cfg.Game(name) == nil {
		return rules, referee.Setup{}, fmt.Errorf("%w, or the id of a game in %s", unknown, a.configPath)
	}
	g := cfg.Game(name)
	setup, err := simulate.SetupOf(g)
	return g.Rules, setup, err
}

// progressBar draws on a terminal, and elsewhere draws nothing.
func (a *app) progressBar(total int) func(played int) {
	const width = 40
	drawn, terminal := -1, isTerminal(a.stderr)
	return func(played int) {
		if percent := 100 * played / total; terminal && percent != drawn {
			drawn = percent
			filled := width * played / total
			fmt.Fprintf(a.stderr, "\r[%s%s] %3d%%", strings.Repeat("#", filled), strings.Repeat(" ", width-filled), percent)
		}
		if terminal && played == total {
			fmt.Fprintf(a.stderr, "\r%*s\r", width+7, "")
		}
	}
}

func (a *app) printTables(tables []simulate.Table) {
	for _, table := range tables {
		a.printf("\n%s\n", table.Title)
		w := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
		for _, row := range table.Rows {
			if row.Percent {
				fmt.Fprintf(w, "  %s\t%6.1f%%\n", row.Name, 100*row.Mean)
			} else {
				fmt.Fprintf(w, "  %s\t%7.2f\n", row.Name, row.Mean)
			}
		}
		_ = w.Flush() // like printf, it has nowhere to report a closed output
	}
}
