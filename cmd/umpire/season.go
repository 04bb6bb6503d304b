package main

import (
	"cmp"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"umpire/internal/season"
	"umpire/internal/view"
)

func (a *app) seasonCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "season ID",
		Short: "Show a season's standings and its ledger",
		Long: `Show a season's standings, which count only finished games, and each game's entries.
"Now" adds the payments and adjustments in games that are running, unless they are blind.`,
		Example: "  umpire season spring",
		Args:    arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			m, err := a.reader(command.Context())
			if err != nil {
				return err
			}
			s, err := m.View.Season(command.Context(), args[0])
			if err != nil {
				return err
			}
			return a.print(s, func() { a.printSeason(s) })
		},
	}
}

func (a *app) printSeason(s view.Season) {
	w := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "The season %s, in %s. This is for the host alone.\n\nName\tOpening\tStanding\tNow\n", s.ID, s.Currency)
	for _, p := range s.People {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", p.Name, season.Digits(p.Opening), season.Digits(p.Standing), season.Digits(p.Balance))
	}
	if s.Private {
		fmt.Fprint(w, "\nThese balances are private: each player is shown only their own. Do not post them.\n")
	}
	for _, g := range s.Games {
		name := g.ID
		if g.Title != g.ID {
			name = g.Title + " (" + g.ID + ")"
		}
		fmt.Fprintf(w, "\n%s: %s%s\n", name, g.State, map[bool]string{true: ", and blind"}[g.Blind])
		for _, e := range g.Entries {
			fmt.Fprintf(w, "  %s\t%s to %s\t%s\n", e.Reason, cmp.Or(e.From, "the bank"), cmp.Or(e.To, "the bank"), season.Digits(e.Amount))
		}
	}
	_ = w.Flush() // like printf, it has nowhere to report a closed output
}
