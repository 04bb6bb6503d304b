package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"umpire/internal/moderator"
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
				if _, err = m.Status(ctx, args[0], true); errors.Is(err, moderator.ErrSealed) {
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
			letters = slices.DeleteFunc(letters, func(letter moderator.Letter) bool { return unsent && letter.Sent })
			if err := a.print(letters, func() { a.printLetters(letters) }); err != nil {
				return err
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

func outboxOf(ctx context.Context, m *moderator.Moderator, args []string, player string) ([]moderator.Letter, error) {
	letters := []moderator.Letter{}
	ids, missing := gameIDs(m, args), 0
	for _, id := range ids {
		more, err := m.Outbox(ctx, id, player)
		// A player need not be in every game.
		if missing++; err == nil {
			missing--
		} else if !errors.Is(err, moderator.ErrUnknown) || missing == len(ids) {
			return nil, err
		}
		letters = append(letters, more...)
	}
	slices.SortFunc(letters, func(a, b moderator.Letter) int { return cmp.Compare(a.ID, b.ID) })
	return letters, nil
}

func (a *app) printLetters(letters []moderator.Letter) {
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
		a.printf("======== To %s (%s): %s ========\n%s\n\n", letter.Player, state, letter.Subject, letter.Text)
	}
	if len(letters) == 0 {
		a.hint("There are no such messages.")
	}
}
