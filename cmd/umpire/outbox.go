package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/connector/paste"
	"umpire/internal/gamestate"
	"umpire/internal/moderator"
	"umpire/internal/view"
)

func (a *app) outboxCommand() *cobra.Command {
	var player string
	var unsent, secrets, pasted bool
	command := &cobra.Command{
		Use:   "outbox [GAME]",
		Short: "Print private messages, sent or not",
		Long: `Print private messages, oldest first. All that waits for a player without an
address is joined into one PM, in the forum's markup.`,
		Example:           "  umpire outbox lg5 --player Alice\n  umpire outbox lg5 --player Bob --unsent --pasted",
		Args:              arguments(0, 1),
		ValidArgsFunction: a.completeGame,
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			m, err := a.reader(ctx)
			if err == nil && secrets && len(args) > 0 {
				if _, err = m.View.Status(ctx, args[0], true); errors.Is(err, view.ErrSealed) {
					err = a.unseal(ctx, m, args[0])
				}
			}
			if err != nil {
				return err
			}
			letters, err := outboxOf(ctx, m, args, player)
			if err != nil {
				return err
			}
			letters = slices.DeleteFunc(letters, func(letter view.Letter) bool { return unsent && letter.Sent })
			var printErr error
			if err := a.print(letters, func() { printErr = a.printLetters(ctx, m.Config(), letters) }); err != nil || printErr != nil {
				return errors.Join(err, printErr)
			}
			for _, letter := range letters {
				if pasted && letter.To == "" && !letter.Sent {
					err = errors.Join(err, m.MarkPasted(ctx, letter.Game, letter.ID))
				}
			}
			return err
		},
	}
	command.Flags().StringVar(&player, "player", "", "only those to this `NAME`, or to host")
	command.Flags().BoolVar(&unsent, "unsent", false, "only those not yet sent or pasted")
	command.Flags().BoolVar(&pasted, "pasted", false, "mark the PMs that are printed as pasted")
	command.Flags().BoolVar(&secrets, "secrets", false, "for a blind game that is named, show everyone's; this breaks the seal and is announced")
	return command
}

func outboxOf(ctx context.Context, m *moderator.Moderator, args []string, player string) ([]view.Letter, error) {
	letters := []view.Letter{}
	ids, missing := gameIDs(m, args), 0
	for _, id := range ids {
		more, err := m.View.Outbox(ctx, id, player)
		// A player need not be in every game.
		if missing++; err == nil {
			missing--
		} else if !errors.Is(err, gamestate.ErrUnknown) || missing == len(ids) {
			return nil, err
		}
		letters = append(letters, more...)
	}
	slices.SortFunc(letters, func(a, b view.Letter) int { return cmp.Compare(a.ID, b.ID) })
	return letters, nil
}

func (a *app) printLetters(ctx context.Context, cfg *config.Config, letters []view.Letter) error {
	for _, letter := range letters {
		state := "waiting"
		switch {
		case letter.Sent:
			state = "sent"
		case letter.Failed:
			state = "failed: " + letter.Problem
		case letter.Problem != "":
			state += ": " + letter.Problem
		case letter.Parts != nil:
			state = "to paste"
		}
		a.printf("======== To %s (%s): %s ========\n", letter.Player, state, letter.Subject)
		if letter.Parts == nil {
			a.printf("%s\n\n", letter.Text)
			continue
		}
		sink := paste.Sink{Forum: cfg.Game(letter.Game).Forum, Out: a.stdout}
		if _, err := sink.Send(ctx, connector.Letter{Body: letter.Body}); err != nil {
			return err
		}
	}
	if len(letters) == 0 {
		a.hint("There are no such messages.")
	}
	return nil
}
