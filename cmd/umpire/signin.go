package main

import (
	"github.com/spf13/cobra"

	"umpire/internal/daemon"
	"umpire/internal/private"
)

func (a *app) signinCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "signin",
		Short: "Allow umpire into a mailbox that takes no password (OAuth)",
		Long: `Print an address to open in a browser on this computer, and wait for you to allow
access there. The permission is kept in the data folder, and renewed as needed.`,
		Example: "  umpire signin",
		Args:    arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			cfg, err := a.loadConfig()
			if err != nil {
				return err
			}
			if cfg.Mail == nil || cfg.Mail.OAuth == nil {
				return wrongf("%s has no oauth section under mail; a mailbox with a password needs no sign-in", a.configPath)
			}
			oauth, err := daemon.OAuth(*cfg.Mail.OAuth, a.dataDir())
			if err != nil {
				return callError{err}
			}
			if err := private.MkdirAll(a.dataDir()); err != nil {
				return err
			}
			err = oauth.Authorize(command.Context(), func(url string) {
				a.hint("Open this in a browser on this computer, and sign in as %s:\n\n%s\n", cfg.Mail.Address, url)
			})
			if err != nil {
				return err
			}
			return a.print(map[string]bool{"signed_in": true}, func() {
				a.printf("umpire is signed in. Try the mailbox with \"umpire check --mail\".\n")
			})
		},
	}
}
