package moderator

import (
	"context"

	"umpire/internal/store"
)

// Health is the state of the mail service, and all that waits for a host.
type Health struct {
	Receiving, Sending, Configuring store.Trouble
	// Queued counts the mails that have not been sent.
	Queued int
	Alerts []store.Alert
}

// Health returns how the mail was doing when a daemon last tried it.
func (m *Moderator) Health(ctx context.Context) (health Health, err error) {
	err = m.view(ctx, func(s *session) error {
		health = Health{s.tx.Trouble(store.Receiving), s.tx.Trouble(store.Sending), s.tx.Trouble(store.Configuring), s.tx.CountQueued(), s.tx.Alerts()}
		return nil
	})
	return health, err
}
