package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"umpire/templates"
)

func (a *app) postsCommand() *cobra.Command {
	var format string
	var last bool
	command := &cobra.Command{
		Use:               "posts GAME",
		Short:             "Print the public posts, ready to paste",
		Example:           "  umpire posts lg5 --last\n  umpire posts lg5 --format discord",
		Args:              arguments(1, 1),
		ValidArgsFunction: a.completeGame,
		RunE: func(command *cobra.Command, args []string) (err error) {
			var forum templates.Forum
			if format != "" {
				if forum, err = templates.ParseForum(format); err != nil {
					return wrongf("--format: %w", err)
				}
			}
			m, err := a.reader(command.Context())
			if err != nil {
				return err
			}
			posts, err := m.View.Posts(command.Context(), args[0], forum)
			if err != nil {
				return err
			}
			if last && len(posts) > 0 {
				posts = posts[len(posts)-1:]
			}
			return a.print(posts, func() {
				for _, post := range posts {
					for i, part := range post.Parts {
						// One post alone is printed bare, so that it can be piped to the clipboard.
						if len(posts) > 1 || len(post.Parts) > 1 {
							a.printf("======== Post %d, part %d of %d: %s ========\n", post.N, i+1, len(post.Parts), post.Title)
						}
						a.printf("%s\n\n", part)
					}
				}
				if len(posts) == 0 {
					a.hint("There are no posts yet.")
				}
			})
		},
	}
	command.Flags().StringVar(&format, "format", "", "write them for this `FORUM` instead of the game's")
	command.Flags().BoolVar(&last, "last", false, "only the latest")
	var forums []string
	for _, forum := range templates.Forums() {
		forums = append(forums, string(forum))
	}
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(forums, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	return command
}

func (a *app) mapCommand() *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:               "map GAME",
		Short:             "Draw the board as PNG and SVG",
		Long:              "Draw the board as it stands. Without --output, both GAME.png and GAME.svg are written.",
		Example:           "  umpire map risk\n  umpire map risk --output day5.svg",
		Args:              arguments(1, 1),
		ValidArgsFunction: a.completeGame,
		RunE: func(command *cobra.Command, args []string) error {
			m, err := a.reader(command.Context())
			if err != nil {
				return err
			}
			paths := []string{output}
			if output == "" {
				paths = []string{args[0] + ".png", args[0] + ".svg"}
			}
			for _, path := range paths {
				kind := strings.ToLower(filepath.Ext(path))
				if kind != ".png" && kind != ".svg" {
					return callError{errors.New("--output must end in .png or .svg")}
				}
				picture, err := m.View.Picture(command.Context(), args[0], kind == ".svg")
				if err == nil {
					err = os.WriteFile(path, picture, 0o644)
				}
				if err != nil {
					return err
				}
			}
			return a.print(paths, func() { a.printf("Wrote %s.\n", strings.Join(paths, " and ")) })
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", "write this `FILE`, a .png or an .svg")
	return command
}
