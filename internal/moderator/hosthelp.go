package moderator

import (
	"context"

	"umpire/internal/referee"
)

// HostHelp lists the commands that a game's hosts can give.
func (m *Moderator) HostHelp(ctx context.Context, id string) (help referee.Help, err error) {
	err = m.view(ctx, onGame(id, func(g *game) error {
		help = referee.NewHelp(g.language(), true)
		return nil
	}))
	return help, err
}
