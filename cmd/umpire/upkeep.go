package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"umpire/internal/moderator"
	"umpire/internal/private"
	"umpire/internal/store"
)

func (a *app) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup [FILE]",
		Short: "Copy all games to one file, even while they run",
		Long: `Copy all games to a new file, by default one named after the time. It holds every
secret, address and key. Keep games.yaml and any files that it names beside it.`,
		Example: "  umpire backup\n  umpire backup before-upgrade.db",
		Args:    arguments(0, 1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			if _, err := os.Stat(filepath.Join(a.dataDir(), store.FileName)); err != nil {
				return wrongf("there are no games in %s; name the folder with --data", a.dataDir())
			}
			if a.store, err = store.Open(command.Context(), a.dataDir()); err != nil {
				return err
			}
			path := append(args, a.clock().Format("umpire-2006-01-02-150405.db"))[0]
			if err := a.store.Backup(command.Context(), path); err != nil {
				return err
			}
			return a.print(map[string]string{"file": path}, func() { a.printf("Wrote %s.\n", path) })
		},
	}
}

func (a *app) restoreCommand() *cobra.Command {
	var yes bool
	command := &cobra.Command{
		Use:   "restore FILE",
		Short: "Go back to a backup",
		Long: `Make a backup the store. The store that was there is kept in a subfolder. At the
next run, mail that has arrived since the backup is taken again from the mailbox.`,
		Example: "  umpire restore before-upgrade.db",
		Args:    arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			dir := a.dataDir()
			if err := private.MkdirAll(dir); err != nil {
				return err
			}
			unlock, err := store.Lock(dir)
			if err != nil {
				return err
			}
			defer unlock()
			_, absent := os.Stat(filepath.Join(dir, store.FileName))
			const consequence = "All games go back to the backup. What was pasted, imported or ruled since must be entered again, and some mail may be sent twice."
			if err := a.confirm(yes || absent != nil, consequence); err != nil {
				return err
			}
			aside, err := store.Restore(command.Context(), args[0], dir, a.clock())
			if err != nil {
				return err
			}
			return a.print(map[string]string{"replaced": aside}, func() {
				if a.printf("Restored %s.\n", args[0]); aside != "" {
					a.printf("The store that it replaces is in %s.\n", aside)
				}
			})
		},
	}
	command.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask first")
	return command
}

func (a *app) forgetCommand() *cobra.Command {
	var yes bool
	command := &cobra.Command{
		Use:               "forget GAME",
		Short:             "Remove a finished game's addresses and mail",
		Example:           "  umpire forget lg5",
		Args:              arguments(1, 1),
		ValidArgsFunction: a.completeGame,
		RunE: func(command *cobra.Command, args []string) error {
			m, err := a.writer(command.Context())
			if err != nil {
				return err
			}
			status, err := m.View.Status(command.Context(), args[0], false)
			if err != nil {
				return err
			}
			if !status.Over {
				return fmt.Errorf("%s is not over, so its addresses are still needed", args[0])
			}
			if err := a.confirm(yes, "This removes the game's addresses, keys, mail and private messages for good. Its posts and its record stay."); err != nil {
				return err
			}
			if err := m.Forget(command.Context(), args[0]); err != nil {
				return err
			}
			return a.print(map[string]string{"forgotten": status.Game}, func() {
				a.printf("Forgotten. %s\n", moderator.Forgotten(a.configPath))
			})
		},
	}
	command.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask first")
	return command
}
