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
// get ids, and what was kept with each goes to the package that owns it. It has
// its own types, so that it stays as it is when theirs change.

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
}

type person1 struct {
	Name, Address, Key string
	seat               int
}

const noSeat1, hostSeat1, hookSeat1 = -1, -2, -3

func upgradeTo2(tx *Tx) {
	for _, game := range all(tx, itself[string], `SELECT game FROM snapshots`) {
		u := upgrade2{tx: tx, game: game, lists: map[string][]object{}, delivery: map[int]object{}, intake: map[int]object{}}
		u.convert()
	}
	tx.exec(`DROP TABLE outbox_1`)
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
	u.convertLetters()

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
	id         int64
	step, seat int
	name, body string
	envelope   []byte
}

func (u *upgrade2) convertLetters() {
	carried := u.carried()
	letters := all(u.tx, func(l *letter1) []any { return []any{&l.id, &l.step, &l.seat, &l.name, &l.body, &l.envelope} },
		`SELECT id, step, seat, name, body, envelope FROM outbox_1 WHERE game = ? AND seat != ? ORDER BY id`, u.game, hookSeat1)
	for _, l := range letters {
		var to struct{ To string }
		envelope := object{}
		u.decode(l.envelope, &to)
		u.decode(l.envelope, &envelope)
		if l.seat >= 0 {
			envelope["to_name"] = u.encode(l.name)
		}
		var parts []map[string]int
		for _, item := range carried[[2]int{l.step, l.seat}] {
			if at := strings.Index(l.body, strings.TrimSpace(item.Text)); at >= 0 {
				parts = append(parts, map[string]int{"from": at, "to": at + len(strings.TrimSpace(item.Text)), "delivery": item.Delivery})
			}
		}
		if parts != nil {
			envelope["parts"] = u.encode(parts)
		}
		u.tx.exec(`UPDATE outbox SET person = ?, envelope = ? WHERE id = ?`, u.readerOf(l, to.To), []byte(u.encode(envelope)), l.id)
	}
}

// readerOf goes by the name, since seats were renumbered when someone left.
func (u *upgrade2) readerOf(l letter1, address string) int {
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
	Text     string
	Delivery int
}

// carried returns what was waiting for each seat and went into the letter of a
// step that can be undone, by delivery and seat.
func (u *upgrade2) carried() map[[2]int][]pending1 {
	carried := map[[2]int][]pending1{}
	for _, entry := range all(u.tx, itself[[]byte], `SELECT entry FROM journal WHERE game = ? AND checkpoint IS NOT NULL`, u.game) {
		var step struct {
			Delivery int
			Carried  []struct {
				Seat    int
				Pending []pending1
			}
		}
		u.decode(entry, &step)
		for _, c := range step.Carried {
			carried[[2]int{step.Delivery, c.Seat}] = c.Pending
		}
	}
	return carried
}
