package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"umpire/internal/connector/paste"
	"umpire/internal/moderator"
	"umpire/internal/plaintext"
	"umpire/parser"
	"umpire/templates"
)

func (a *app) submitCommand() *cobra.Command {
	var sub moderator.Submission
	var written string
	command := &cobra.Command{
		Use:   "submit GAME --as NAME [FILE]",
		Short: "Enter a player's orders, or a host's commands and pasted PMs",
		Long: `Enter text from a file or standard input. As a player it is that player's orders,
and they are told. As host it is host commands, and any pasted PMs or "as NAME:" blocks.`,
		Example: `  echo "smuggle 100" | umpire submit lg5 --as Alice
  umpire submit lg5 --as Bob --written "yesterday 21:00" pm.txt
  echo "extend 12h" | umpire submit lg5 --as host`,
		Args:              arguments(1, 2),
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
			if written != "" {
				if sub.Written, err = parser.ParseTime(written, status.Zone, a.clock()); err != nil {
					return wrongf("--written: %w", err)
				}
			}
			path := append(args, "-")[1]
			if path == "-" && isTerminal(a.stdin) {
				a.hint("Type or paste the text. End it with Ctrl-D, or on Windows Ctrl-Z and Enter.")
			}
			data, err := a.readInput(path, parser.MaxTextBytes)
			if err != nil {
				return err
			}
			if len(data) > parser.MaxTextBytes {
				return fmt.Errorf("the text is over %d MB, so none of it was read; enter it in smaller parts", parser.MaxTextBytes>>20)
			}
			sub.Text, sub.Saved = plaintext.Decode(data), a.fileTime(path)
			return a.submit(command.Context(), m, args[0], sub)
		},
	}
	command.Flags().StringVar(&sub.As, "as", "", "the player's `NAME`, or host")
	command.Flags().StringVar(&written, "written", "", "the `TIME` at which it was written, in the game's zone")
	command.Flags().BoolVar(&sub.Posted, "posted", false, "the player wrote it in the thread, not in a PM")
	addRehearsalFlag(command, &sub)
	_ = command.MarkFlagRequired("as") // the flag exists
	return command
}

func addRehearsalFlag(command *cobra.Command, sub *moderator.Submission) {
	command.Flags().BoolVar(&sub.Rehearsal, "dry-run", false, "show what would happen, and change nothing")
}

func (a *app) importCommand() *cobra.Command {
	sub := moderator.Submission{As: "host"}
	command := &cobra.Command{
		Use:   "import GAME FILE...",
		Short: "Take saved thread pages or an export of PMs",
		Long: `Take saved thread pages or an export of PMs. From a thread only public orders
count, such as votes and attacks. What has been imported before is skipped.`,
		Example:           "  umpire import para3 page-4.html page-5.html\n  umpire import lg5 messages.csv --dry-run",
		Args:              arguments(2, -1),
		ValidArgsFunction: a.completeGame,
		RunE: func(command *cobra.Command, args []string) error {
			for _, path := range args[1:] {
				data, err := a.readInput(path, parser.MaxFileBytes)
				if err != nil {
					return err
				}
				sub.Files = append(sub.Files, paste.File{Name: filepath.Base(path), Data: data, Saved: a.fileTime(path)})
			}
			m, err := a.writer(command.Context())
			if err != nil {
				return err
			}
			return a.submit(command.Context(), m, args[0], sub)
		},
	}
	addRehearsalFlag(command, &sub)
	return command
}

func (a *app) advanceCommand() *cobra.Command {
	sub := moderator.Submission{As: "host"}
	var phase, through string
	command := &cobra.Command{
		Use:   "advance GAME",
		Short: "Open a game, or resolve its current phase now",
		Long: `Open a game that has not started. Otherwise take the mail that is waiting, and
resolve the current phase now.`,
		Example:           "  umpire advance lg5\n  umpire advance para3 --phase \"night 2\"\n  umpire advance risk --through \"today 15:00\"",
		Args:              arguments(1, 1),
		ValidArgsFunction: a.completeGame,
		RunE: func(command *cobra.Command, args []string) error {
			if strings.ContainsAny(phase+through, ";\r\n") || phase != "" && through != "" {
				return wrongf("give one phase or one time")
			}
			m, err := a.writer(command.Context())
			if err != nil {
				return err
			}
			if sub.Text = "advance " + phase; through != "" {
				sub.Text += "through " + through
			}
			return a.submit(command.Context(), m, args[0], sub)
		},
	}
	command.Flags().StringVar(&phase, "phase", "", "do nothing unless the game is in this `PHASE`")
	command.Flags().StringVar(&through, "through", "", "in a real-time game, apply what was written up to this `TIME`, or now")
	command.Flags().BoolVar(&sub.Force, "force", false, "do not take the waiting mail first")
	addRehearsalFlag(command, &sub)
	return command
}

func (a *app) submit(ctx context.Context, m *moderator.Moderator, game string, sub moderator.Submission) error {
	report, err := m.Submit(ctx, game, sub)
	if err != nil {
		return err
	}
	err = a.print(report, func() {
		a.printf("%s\n", templates.MailText(report.Text))
		for _, post := range report.Posts {
			if sub.Rehearsal {
				a.printf("\n%s\n", templates.Text(post.Body))
			} else if post.NeedsPasting() {
				a.printf("Post %d is ready to paste: %s (see \"umpire posts %s --last\").\n", post.N, post.Title, game)
			}
		}
	})
	if sub.Rehearsal {
		a.hint("This was a dry run: nothing was changed or sent.")
	}
	if len(report.Refused) > 0 {
		return errors.Join(err, errReported)
	}
	return err
}
