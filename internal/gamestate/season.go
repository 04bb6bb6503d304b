package gamestate

import (
	"encoding/json"
	"fmt"

	"umpire/internal/season"
	"umpire/internal/store"
)

// LoadLedger returns a season's ledger as its games stand.
func LoadLedger(tx *store.Tx, s season.Season) (season.Ledger, error) {
	ledger := season.Ledger{Season: s}
	for _, data := range tx.Accounts(Key(s.ID)) {
		var account season.Account
		if err := json.Unmarshal(data, &account); err != nil {
			return ledger, fmt.Errorf("the ledger of %s cannot be read: %w: %w", s.ID, store.ErrDamaged, err)
		}
		ledger.Accounts = append(ledger.Accounts, account)
	}
	return ledger, tx.Err()
}

// SaveAccount stores the game's part in its season, if it has opened in one.
func (g *Game) SaveAccount(tx *store.Tx, blind bool) error {
	if g.Match == nil || g.Setup.Terms == nil {
		return nil
	}
	account := g.Match.Account(g.Setup.Seats)
	account.Game, account.Title, account.Sealed = g.Config.ID, g.Config.Title, blind
	data, err := json.Marshal(account)
	tx.SetAccount(g.Key, g.Setup.Terms.Season, data)
	return err
}

// changedSeason reports whether the config has the game in another season than it opened in, or with another prize.
func (g *Game) changedSeason() bool {
	terms, listed := g.Setup.Terms, g.Config.Season
	if terms == nil || listed == nil {
		return terms != nil || listed != nil
	}
	return terms.Season != Key(listed.ID) || terms.Prize != g.Config.Prize
}

// SeasonWarning says why a game will leave its season's balances alone, or is "".
func (g *Game) SeasonWarning() string {
	s, own := g.Config.Season, g.Rules.Currency
	if s == nil || own == "" || season.SameCurrency(own, s.Currency) || g.Over() {
		return ""
	}
	return fmt.Sprintf("%s counts in %s, and its season in %s, so its result changes no balance there. To reward its winners, give it a prize.", g.Rules.Title, own, s.Currency)
}
