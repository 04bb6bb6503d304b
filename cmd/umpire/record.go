package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"umpire/engine/script"
	"umpire/internal/games"
	"umpire/internal/plaintext"
	"umpire/internal/record"
)

func (a *app) recordCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "record GAME",
		Short: "Print a finished game's record, which anyone can verify",
		Long: `Print a finished game's record as JSON: the seed, every order and every roll. It
holds no addresses, keys or private talk, but does show all the game's secrets.`,
		Example:           "  umpire record lg5 > lg5.json",
		Args:              arguments(1, 1),
		ValidArgsFunction: a.completeGame,
		RunE: func(command *cobra.Command, args []string) error {
			m, err := a.reader(command.Context())
			if err != nil {
				return err
			}
			r, err := m.View.Record(command.Context(), args[0])
			if err != nil {
				return fmt.Errorf("%s has no record yet: %w", args[0], err)
			}
			a.hint("%s Whether to share it is your choice.", record.Warning)
			return a.printJSON(r)
		},
	}
}

// largestRecord is some hundred times a long game's.
const largestRecord = 256 << 20

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "verify FILE",
		Short:   "Replay a record, and check its dice and results",
		Example: "  umpire verify lg5.json",
		Args:    arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			data, err := a.readInput(args[0], largestRecord)
			if err != nil {
				return err
			}
			var r record.Record
			if err := json.Unmarshal([]byte(plaintext.Decode(data)), &r); err != nil {
				return fmt.Errorf("%s is not a record as \"umpire record\" prints it: %w", args[0], err)
			}
			rules, known := games.Named(r.Rules)
			if script.IsFile(r.Rules) {
				rules = script.Stored(r.Rules) // the record has the script
			} else if !known {
				return fmt.Errorf("%s is not a record of a game that this umpire knows", args[0])
			}
			rolls, err := record.Verify(r, rules)
			if _, ok := errors.AsType[*record.Outdated](err); ok {
				return fmt.Errorf("%s cannot be checked in full here: %w", args[0], err)
			} else if err != nil {
				return fmt.Errorf("%s does not hold up: %w", args[0], err)
			}
			type verdict struct {
				Steps      int    `json:"steps"`
				Rolls      int    `json:"rolls"`
				Undos      int    `json:"undos"`
				Commitment string `json:"seed_sha256"`
			}
			return a.print(verdict{len(r.Steps), rolls, len(r.Undos), r.Commitment}, func() {
				a.printf("%q replays to the same result. Steps: %d. Rolls: %d. Taken back by the host: %d.\n", r.Title, len(r.Steps), rolls, len(r.Undos))
				a.printf("Check that the game's first post gave this SHA-256 of the seed:\n%s\n", r.Commitment)
			})
		},
	}
}
