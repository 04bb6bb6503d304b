package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"umpire/internal/export"
)

func (a *app) exportCommand() *cobra.Command {
	var path string
	command := &cobra.Command{
		Use:   "export GAME",
		Short: "Write a finished game as one web page, secrets included",
		Long: `Write a finished game as one page that needs no other file: every post, order and
private message, round by round. Addresses and keys are left out. After "umpire
forget" it has the posts, the orders and the dice.`,
		Example:           "  umpire export lg5\n  umpire export lg5 -o post-mortem.html",
		Args:              arguments(1, 1),
		ValidArgsFunction: a.completeGame,
		RunE: func(command *cobra.Command, args []string) error {
			m, err := a.reader(command.Context())
			if err != nil {
				return err
			}
			page, err := export.Page(command.Context(), m, args[0])
			if err != nil {
				return fmt.Errorf("%s cannot be exported: %w", args[0], err)
			}
			a.hint("%s", export.Warning)
			return a.writePage(page, path, args[0]+".html")
		},
	}
	command.Flags().StringVarP(&path, "output", "o", "", "the `FILE` to write (default: GAME.html, or standard output if that is redirected)")
	return command
}

// writePage replaces a file only if the host named it.
func (a *app) writePage(page []byte, path, usual string) error {
	if path == "-" || path == "" && !isTerminal(a.stdout) {
		if a.json {
			return a.printJSON(map[string]string{"html": string(page)})
		}
		_, err := a.stdout.Write(page)
		return err
	}
	if path == "" {
		if _, err := os.Lstat(usual); err == nil {
			return fmt.Errorf("%s is already there; to replace it, add -o %[1]s", usual)
		}
		path = usual
	}
	if err := os.WriteFile(path, page, 0o600); err != nil {
		return err
	}
	return a.print(map[string]string{"file": path}, func() { a.printf("Wrote %s.\n", path) })
}
