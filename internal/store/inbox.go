package store

import "time"

// A Fate is what became of a mail.
type Fate string

// Each mail ends as one of these.
const (
	Applied Fate = "applied" // at least in part
	Refused Fate = "refused"
	Held    Fate = "held" // for its sender to confirm, or for the host
	Ignored Fate = "ignored"
)

// A Mail is the note kept of each mail that was taken.
type Mail struct {
	ID          int64     `json:"id"`
	Fingerprint string    `json:"-"`
	Arrived     time.Time `json:"arrived"`
	Sender      string    `json:"from"`
	Subject     string    `json:"subject"`
	Game        string    `json:"game"`
	Fate        Fate      `json:"fate"`
	Reason      string    `json:"reason"`
}

// HasMail reports whether a mail with this fingerprint was taken.
func (tx *Tx) HasMail(fingerprint string) bool {
	return one[bool](tx, `SELECT 1 FROM inbox WHERE fingerprint = ?`, fingerprint)
}

// TakenAmong returns those of some fingerprints whose mails were taken.
func (tx *Tx) TakenAmong(fingerprints []string) []string {
	return all(tx, itself[string], `SELECT fingerprint FROM inbox WHERE fingerprint IN (SELECT value FROM json_each(?))`, tx.list(fingerprints))
}

// startsWith matches the fingerprints that begin with ?1, by their index.
const startsWith = `fingerprint >= ?1 AND fingerprint < ?1 || '~'`

// HasJudgedMail reports whether a mail whose fingerprint begins so was applied or refused.
func (tx *Tx) HasJudgedMail(prefix string) bool {
	return one[bool](tx, `SELECT 1 FROM inbox WHERE `+startsWith+` AND fate IN (?2, ?3) LIMIT 1`, prefix, string(Applied), string(Refused))
}

// AddMail marks a mail as taken.
func (tx *Tx) AddMail(m Mail, raw []byte) {
	tx.exec(`INSERT INTO inbox VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)`,
		m.Fingerprint, unix(m.Arrived), m.Sender, m.Subject, m.Game, string(m.Fate), m.Reason, raw)
}

// Mails returns the latest mails for a game, or for any if it is "", oldest first.
func (tx *Tx) Mails(game string, most int) []Mail {
	return tx.mails(`id IN (SELECT id FROM inbox WHERE ?1 IN ('', game) ORDER BY id DESC LIMIT ?2)`, game, most)
}

// MailsLike returns the mails whose fingerprints begin so, oldest first.
func (tx *Tx) MailsLike(prefix string) []Mail { return tx.mails(startsWith, prefix) }

func (tx *Tx) mails(where string, args ...any) []Mail {
	return all(tx, func(m *Mail) []any {
		return []any{&m.ID, seconds{&m.Arrived}, &m.Sender, &m.Subject, &m.Game, &m.Fate, &m.Reason}
	}, `SELECT id, arrived, sender, subject, game, fate, reason FROM inbox WHERE `+where+` ORDER BY id`, args...)
}

// SetFate changes what became of a mail that was held.
func (tx *Tx) SetFate(fingerprint string, fate Fate, reason string) {
	tx.exec(`UPDATE inbox SET fate = ?, reason = ? WHERE fingerprint = ?`, string(fate), reason, fingerprint)
}

// RemoveMail removes the note of a mail.
func (tx *Tx) RemoveMail(id int64) { tx.exec(`DELETE FROM inbox WHERE id = ?`, id) }

// RawMail returns a mail as it arrived, or nil if that was not kept.
func (tx *Tx) RawMail(id int64) []byte {
	return one[[]byte](tx, `SELECT raw FROM inbox WHERE id = ?`, id)
}
