package referee

import (
	"umpire/engine"
	"umpire/parser/orders"
)

// Read returns what a private message says, and changes nothing.
func (m *Match) Read(_ engine.Player, text string) ([]orders.Statement, error) {
	return m.Grammar().Read(text)
}
