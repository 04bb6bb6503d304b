package main

import (
	"slices"

	"github.com/spf13/cobra"

	"umpire/internal/store"
	"umpire/mailer"
)

func (a *app) ingestCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "ingest FILE.eml...",
		Short:   "Take saved mails as if they had just arrived",
		Long:    "Take saved mails as if they had just arrived, with the usual checks of who sent them.",
		Example: "  umpire ingest from-alice.eml\n  umpire ingest - < from-alice.eml",
		Args:    arguments(1, -1),
		RunE: func(command *cobra.Command, paths []string) error {
			ctx := command.Context()
			d, err := a.daemon(ctx, store.Open)
			if err != nil {
				return err
			}
			m := d.Moderator
			a.changes = true
			if m.Config().Mail == nil {
				return wrongf("%s has no mail section; add one with at least an address, or enter the text with submit", a.configPath)
			}
			if err := m.Sync(ctx); err != nil {
				return err
			}
			var taken []store.Mail
			for _, path := range paths {
				raw, err := a.readInput(path, mailer.MaxSize)
				if err != nil {
					return err
				}
				mails, err := d.TakeMail(ctx, mailer.Arrival{Raw: raw, Arrived: m.Now()})
				if err != nil {
					return err
				}
				taken = append(taken, mails...)
			}
			// Now the other games, and this one if the mail reached none.
			if m.Config().Mail.IMAP == nil {
				if err := m.Tick(ctx, nil); err != nil {
					return err
				}
			}
			err = a.print(taken, func() {
				for i, mail := range taken {
					a.printf("%s: %s: %s\n", paths[i], mail.Fate, mail.Reason)
				}
			})
			if err == nil && slices.ContainsFunc(taken, func(mail store.Mail) bool { return mail.Fate == store.Refused || mail.Fate == store.Held }) {
				return errReported
			}
			return err
		},
	}
}

func (a *app) inboxCommand() *cobra.Command {
	var last int
	command := &cobra.Command{
		Use:               "inbox [GAME]",
		Short:             "Show what became of each mail that was taken",
		Example:           "  umpire inbox\n  umpire inbox lg5 --last 200",
		Args:              arguments(0, 1),
		ValidArgsFunction: a.completeGame,
		RunE: func(command *cobra.Command, args []string) error {
			m, err := a.reader(command.Context())
			if err != nil {
				return err
			}
			mails, err := m.View.Inbox(command.Context(), append(args, "")[0], last)
			if err != nil {
				return err
			}
			return a.print(mails, func() {
				for _, mail := range mails {
					a.printf("%s  %q  %q\n    %s: %s\n", mail.Arrived.Local().Format(timeLayout), mail.Sender, mail.Subject, mail.Fate, mail.Reason)
				}
				if len(mails) == 0 {
					a.hint("No mail has been taken.")
				}
			})
		},
	}
	command.Flags().IntVar(&last, "last", 50, "show the last `N` mails")
	return command
}
