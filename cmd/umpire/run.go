package main

import (
	"log/slog"

	"github.com/spf13/cobra"

	"umpire/internal/daemon"
	"umpire/internal/store"
)

func (a *app) runCommand() *cobra.Command {
	var once, verbose bool
	command := &cobra.Command{
		Use:   "run",
		Short: "Run the games: take mail, resolve deadlines, send results",
		Long: `Run the games in the config until stopped. A changed config is picked up without
a restart. Logs go to standard error, as JSON with --json, and hold no orders,
roles, keys or passwords.`,
		Example: "  umpire run\n  umpire run --once",
		Args:    arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			a.startLog(verbose)
			d, err := a.daemon(command.Context(), store.Open)
			if err != nil {
				return err
			}
			if err := checkSecrets(d); err != nil {
				return err
			}
			if once {
				return d.Once(command.Context())
			}
			return d.Run(command.Context(), nil)
		},
	}
	command.Flags().BoolVar(&once, "once", false, "take the waiting mail, resolve what is due, send, and exit")
	command.Flags().BoolVarP(&verbose, "verbose", "v", false, "also log each mail that is sent")
	return command
}

func (a *app) startLog(verbose bool) {
	options := &slog.HandlerOptions{Level: slog.LevelInfo}
	if verbose {
		options.Level = slog.LevelDebug
	}
	if a.log = slog.New(slog.NewTextHandler(a.stderr, options)); a.json {
		a.log = slog.New(slog.NewJSONHandler(a.stderr, options))
	}
}

// checkSecrets stops at a password that is not set: waiting would not mend that.
func checkSecrets(d *daemon.Daemon) error {
	for _, server := range mailServers(d.Config) {
		if _, err := daemon.Server(d.Config.Mail, server, d.Dir); err != nil {
			return callError{err}
		}
	}
	return nil
}
