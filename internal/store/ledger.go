package store

// SetAccount stores a game's part in a season's ledger.
func (tx *Tx) SetAccount(game, season string, account []byte) {
	tx.exec(`INSERT INTO accounts VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET account = ?3 WHERE account != ?3`, game, season, account)
}

// Accounts returns those of a season's games, listed or not.
func (tx *Tx) Accounts(season string) [][]byte {
	return all(tx, itself[[]byte], `SELECT account FROM accounts WHERE season = ? ORDER BY rowid`, season)
}

// LockAccounts keeps games that are worked on at once from spending the same funds.
func (tx *Tx) LockAccounts() (unlock func()) {
	tx.accounts.Lock()
	return tx.accounts.Unlock
}

type account struct {
	game, season string
	data         []byte
}

// fellowAccounts returns the accounts of a game's season.
func (tx *Tx) fellowAccounts(game string) []account {
	return all(tx, func(a *account) []any { return []any{&a.game, &a.season, &a.data} },
		`SELECT game, season, account FROM accounts WHERE season = (SELECT season FROM accounts WHERE game = ?) ORDER BY rowid`, game)
}
