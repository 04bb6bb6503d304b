package engine

// A Payer is a game that draws on a season's ledger, or pays into it. What it
// may draw on is in [Table.Funds].
type Payer interface {
	// Staked returns what p brought to the game. It is fixed when the game opens.
	Staked(p Player) int64
	// Winnings returns how much richer p leaves a finished game, or below zero, poorer.
	Winnings(p Player) int64
}

// A SecretPayer is a [Payer] whose payouts may be secrets.
type SecretPayer interface {
	// SecretPayouts reports whether only each player may know what the game paid them, even after its end.
	SecretPayouts() bool
}
