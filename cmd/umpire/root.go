package main

import (
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"umpire/internal/config"
	"umpire/internal/games"
)

// version is set when a release is built.
var version string

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	} else if version == "" {
		return "development build"
	}
	return version
}

func (a *app) root() *cobra.Command {
	// A double click on Windows is a way to start umpire, not a mistake.
	cobra.MousetrapHelpText = ""
	root := &cobra.Command{
		Use:   "umpire",
		Short: "A moderator for play-by-post games",
		Long: `umpire moderates play-by-post games. Players mail their orders, or the host enters
their PMs. At each deadline it applies the rules, mails each player their result,
and writes the public post for the host to paste.`,
		Example: `  umpire demo          watch bots play a whole game
  umpire check         check games.yaml
  umpire run           run its games`,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          a.launch,
		PersistentPreRunE: func(command *cobra.Command, _ []string) (err error) {
			if err := command.ValidateRequiredFlags(); err != nil {
				return err
			}
			if a.nowFlag != "" {
				if a.now, err = time.Parse(time.RFC3339, a.nowFlag); err != nil {
					return wrongf("--now %q is not an RFC 3339 time; write it like 2027-01-09T20:00:00Z", a.nowFlag)
				}
			}
			a.began = true
			return nil
		},
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	flags := root.PersistentFlags()
	flags.StringVar(&a.configPath, "config", "games.yaml", "the config `FILE`")
	flags.StringVar(&a.dataFlag, "data", "", "the `DIR` in which games are kept (default: data, beside the config)")
	flags.StringVar(&a.nowFlag, "now", "", "act as if it were this `TIME` (RFC 3339), for rehearsals")
	flags.BoolVar(&a.json, "json", false, "print only JSON")

	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Getting started", a.demoCommand(), a.initCommand(), a.signinCommand(), a.checkCommand(), a.runCommand(), a.deskCommand())
	group("Running a game", a.submitCommand(), a.importCommand(), a.ingestCommand(), a.advanceCommand())
	group("Looking", a.statusCommand(), a.postsCommand(), a.outboxCommand(), a.inboxCommand(), a.seasonCommand(), a.mapCommand(), a.readCommand())
	group("Your own game", a.rulesCommand(), a.newCommand(), a.testCommand())
	group("After a game", a.exportCommand(), a.recordCommand(), a.verifyCommand(), a.forgetCommand())
	group("Upkeep", a.backupCommand(), a.restoreCommand(), a.simulateCommand())
	return root
}

// completeGame offers the config's games as a command's first argument.
func (a *app) completeGame(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	cfg, err := config.Load(a.configPath, games.All())
	if len(args) > 0 || err != nil {
		return nil, cobra.ShellCompDirectiveDefault
	}
	var ids []string
	for _, g := range cfg.Games {
		ids = append(ids, cobra.CompletionWithDesc(g.ID, g.Title))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

// arguments checks that a command has from least to most arguments; -1 is any number.
func arguments(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return wrongf("the command is: %s %s", command.Root().Name(), command.Use)
		}
		return nil
	}
}
