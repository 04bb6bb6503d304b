package store

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

// This file is the part of the migration to format 2 that SQL cannot do: people
// get ids, what was kept with each goes to the package that owns it, and the journal
// is compressed. It has its own types, so that it stays as it is when theirs change.

type object map[string]json.RawMessage

// take moves some fields to a new object.
func (o object) take(names ...string) object {
	taken := object{}
	for _, name := range names {
		if value, ok := o[name]; ok {
			taken[name] = value
			delete(o, name)
		}
	}
	return taken
}

// upgrade2 converts one game.
type upgrade2 struct {
	tx   *Tx
	game string
	// people are in the order of their ids, from 1.
	people []person1
	// lists are the roster's, and delivery and intake have each person's part by id.
	lists            map[string][]object
	delivery, intake map[int]object
	// steps are the journal's, by delivery.
	steps map[int][]step1
	// retellings are the replacements and changes of address, in order.
	retellings []retelling1
}

type person1 struct {
	Name, Address, Key string
	seat               int
}

type journalRow1 struct{ entry, checkpoint []byte }

const noSeat1, hostSeat1, hookSeat1 = -1, -2, -3

const reminder1, digest1 = 1, 3

func upgradeTo2(tx *Tx) {
	for _, game := range all(tx, itself[string], `SELECT game FROM snapshots`) {
		u := upgrade2{tx: tx, game: game, lists: map[string][]object{}, delivery: map[int]object{}, intake: map[int]object{}, steps: map[int][]step1{}}
		u.convert()
	}
	tx.exec(`DROP TABLE outbox_1`)
	for _, row := range all(tx, itself[int64], `SELECT rowid FROM journal`) {
		plain, _ := first(all(tx, func(r *journalRow1) []any { return []any{&r.entry, &r.checkpoint} }, `SELECT entry, checkpoint FROM journal WHERE rowid = ?`, row))
		tx.exec(`UPDATE journal SET entry = ?, checkpoint = ? WHERE rowid = ?`, pack(plain.entry), pack(plain.checkpoint), row)
	}
}

func (u *upgrade2) decode(data []byte, into any) {
	if data == nil {
		return
	}
	if err := json.Unmarshal(data, into); err != nil {
		u.tx.fail(fmt.Errorf("%w (game %s: %w)", ErrDamaged, u.game, err))
	}
}

func (u *upgrade2) encode(value any) json.RawMessage {
	data, err := json.Marshal(value)
	u.tx.fail(err)
	return data
}

func (u *upgrade2) convert() {
	state := object{}
	u.decode(one[[]byte](u.tx, `SELECT state FROM snapshots WHERE game = ?`, u.game), &state)
	for _, list := range []string{"players", "hosts", "waiting"} {
		var people []object
		u.decode(state.take(list)[list], &people)
		for i, p := range people {
			u.add(list, p, map[string]int{"players": i, "hosts": hostSeat1, "waiting": noSeat1}[list])
		}
	}
	// The same backup must give the same secret each time that it is upgraded.
	secret := sha256.Sum256(fmt.Append(nil, string(state["seed"]), u.people))
	u.readJournal()
	u.addReplaced()
	u.convertLetters()
	u.addCauses(state, "news")
	for _, reader := range u.delivery {
		u.addCauses(reader, "pending")
	}

	roster := object{"secret": u.encode(secret[:]), "people": u.encode(len(u.people))}
	for list, people := range u.lists {
		roster[list] = u.encode(people)
	}
	delivery, intake := state.take("posts", "deliveries", "news", "last_news", "withheld"), state.take("voided", "held", "pages")
	delivery["people"], intake["people"] = u.encode(u.delivery), u.encode(u.intake)
	state["schedule"] = u.encode(state.take("prompted", "prompted_final", "ran_out", "postponed", "queue"))
	state["roster"], state["delivery"], state["intake"], state["version"] = u.encode(roster), u.encode(delivery), u.encode(intake), u.encode(2)
	// Format 1 kept digests of Go values, which no later build can compare.
	delete(state, "listed")
	u.tx.exec(`UPDATE snapshots SET state = ? WHERE game = ?`, []byte(u.encode(state)), u.game)
}

func (u *upgrade2) add(list string, p object, seat int) (id int) {
	known := person1{seat: seat}
	u.decode(u.encode(p), &known)
	u.people = append(u.people, known)
	id = len(u.people)
	var asked struct{ Since time.Time }
	if u.decode(p.take("asked")["asked"], &asked); list == "waiting" && known.Name == "" {
		p["applied"] = u.encode(asked.Since)
	}
	p.take("digests", "answers")
	u.delivery[id], u.intake[id] = p.take("knows_out", "thread", "pending", "digest_due"), p.take("held", "undated", "away_since")
	p["id"], p["seat"] = u.encode(id), u.encode(seat)
	u.lists[list] = append(u.lists[list], p)
	return id
}

type letter1 struct {
	id               int64
	step, seat, kind int
	waits            bool
	name, body       string
	envelope         []byte
}

func (u *upgrade2) convertLetters() {
	letters := all(u.tx, func(l *letter1) []any {
		return []any{&l.id, &l.step, &l.seat, &l.kind, &l.waits, &l.name, &l.body, &l.envelope}
	},
		`SELECT id, step, seat, kind, state IN (0, 4), name, body, envelope FROM outbox_1 WHERE game = ? AND seat != ? ORDER BY id`, u.game, hookSeat1)
	for _, l := range letters {
		envelope := object{}
		u.decode(l.envelope, &envelope)
		if l.seat >= 0 {
			envelope["to_name"] = u.encode(l.name)
		}
		u.noteRetelling(l, envelope)
		var parts []object
		for _, item := range u.contentsOf(l) {
			text, part := strings.TrimSpace(item.Text), object{}
			if at := strings.Index(l.body, text); at >= 0 {
				u.decode(u.encode(u.withCause(item)), &part)
				delete(part, "text")
				part["from"], part["to"] = u.encode(at), u.encode(at+len(text))
				parts = append(parts, part)
			}
		}
		if parts != nil {
			envelope["parts"] = u.encode(parts)
		}
		u.tx.exec(`UPDATE outbox SET person = ?, envelope = ? WHERE id = ?`, u.readerOf(l), []byte(u.encode(envelope)), l.id)
	}
}

func (u *upgrade2) addressOf(l letter1) string {
	var envelope struct{ To string }
	u.decode(l.envelope, &envelope)
	return envelope.To
}

// readerOf goes by the name, since seats were renumbered when someone left.
func (u *upgrade2) readerOf(l letter1) int {
	address := u.addressOf(l)
	if id := u.replacedReaderOf(l); id != 0 {
		return id
	}
	i := slices.IndexFunc(u.people, func(p person1) bool {
		if l.seat == hostSeat1 || l.name == "" {
			return (p.seat == hostSeat1) == (l.seat == hostSeat1) && strings.EqualFold(p.Address, address)
		}
		return p.seat != hostSeat1 && p.Name == l.name
	})
	if i < 0 && l.seat == hostSeat1 {
		i = slices.IndexFunc(u.people, func(p person1) bool { return p.seat == hostSeat1 })
	}
	if i < 0 {
		return u.add("former", object{"name": u.encode(l.name), "address": u.encode(address)}, noSeat1)
	}
	return i + 1
}

type pending1 struct {
	Text     string `json:"text"`
	Delivery int    `json:"delivery"`
	Lasting  bool   `json:"lasting,omitempty"`
	TeamOf   *int   `json:"team_of,omitempty"`
}

type step1 struct {
	Delivery   int
	At         time.Time
	Who, Title string
	// Retold is the seat whose history went out with the step.
	Retold   *int
	Undoable bool
	Events   []struct{ Kind string }
	Receipt  struct{ Accepted []string }
	// Carried is what was waiting for each seat and went into the letter of a step that can be undone.
	Carried []struct {
		Seat    int
		Pending []pending1
	}
}

func (u *upgrade2) readJournal() {
	for _, entry := range all(u.tx, itself[[]byte], `SELECT entry FROM journal WHERE game = ? ORDER BY step`, u.game) {
		var step step1
		u.decode(entry, &step)
		u.steps[step.Delivery] = append(u.steps[step.Delivery], step)
		if step.Retold != nil {
			u.retellings = append(u.retellings, retelling1{step: step})
		}
	}
}

// withCause says whether some wording outlives the undo of an earlier step. Format 1
// did not keep that, so it goes by what the journal has for the same delivery.
func (u *upgrade2) withCause(item pending1) pending1 {
	item.Lasting = true
	for _, step := range u.steps[item.Delivery] {
		for _, event := range step.Events {
			item.Lasting = item.Lasting && !slices.Contains([]string{"order", "timer", "move", "restart"}, event.Kind)
		}
		if item.Lasting = item.Lasting && !step.Undoable; slices.Contains(step.Receipt.Accepted, "tell team") {
			speaker := slices.IndexFunc(u.people, func(p person1) bool { return p.seat >= 0 && p.Name == step.Who })
			if item.Lasting = speaker >= 0; item.Lasting {
				item.TeamOf = &u.people[speaker].seat
			}
			return item
		}
	}
	return item
}

// addCauses rewrites an object's list of wording that waits.
func (u *upgrade2) addCauses(o object, list string) {
	var items []pending1
	u.decode(o[list], &items)
	for i, item := range items {
		items[i] = u.withCause(item)
	}
	if items != nil {
		o[list] = u.encode(items)
	}
}

// contentsOf returns what in a letter may outlive an undo.
func (u *upgrade2) contentsOf(l letter1) (items []pending1) {
	for _, step := range u.steps[l.step] {
		for _, carried := range step.Carried {
			if carried.Seat == l.seat {
				items = append(items, carried.Pending...)
			}
		}
	}
	// A digest of its own has no step that could say whose team it was for.
	known := l.kind != reminder1 && !u.isRetelling(l) && (l.kind != digest1 || u.steps[l.step] != nil)
	if whole := (pending1{Text: l.body, Delivery: l.step}); l.waits && l.seat >= 0 && known && u.withCause(whole).Lasting {
		return []pending1{whole}
	}
	return items
}
