package roster

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"strings"
	"time"

	"umpire/internal/connector"
)

// Keys and codes follow from the roster's secret and from what they are for. So
// when mail is taken again after a restore, it makes the same ones as the first
// time, and the replies that carry them still count.

// CodeLength is that of the code which confirms a held message.
const CodeLength = 6

func (r *Roster) derive(purpose ...string) string {
	mac := hmac.New(sha256.New, r.s.Secret)
	fmt.Fprintf(mac, "%q", purpose)
	return base32.StdEncoding.EncodeToString(mac.Sum(nil))
}

func (r *Roster) key(purpose ...string) string {
	return strings.ToLower(r.derive(purpose...)[:connector.KeyLength])
}

// firstKey differs for someone who comes back, since their old key was retired.
func (r *Roster) firstKey(name, address string) string {
	var retired []string
	for _, p := range append(r.Former(), r.Everyone()...) {
		if strings.EqualFold(p.Address, address) {
			retired = append(retired, p.Key)
		}
	}
	return r.key(append(retired, "first key", name, strings.ToLower(address))...)
}

// Code returns the code that confirms or releases a held message.
func (r *Roster) Code(messageID string) string { return r.derive("code", messageID)[:CodeLength] }

// RenewKey retires someone's key, and gives them another.
func (r *Roster) RenewKey(id ID) {
	p := r.find(id)
	p.Key = r.key("next key", p.Key, strings.ToLower(p.Address))
}

// HolderOf returns whose key this was at a time.
func (r *Roster) HolderOf(key string, at time.Time) (Person, bool) {
	for _, list := range [...][]Person{r.s.Players, r.s.Hosts, r.s.Waiting, r.s.Former} {
		for i := range list {
			if list[i].Key == key && (!r.hasLeft(list[i].ID) || at.Before(list[i].Replaced)) {
				return list[i], true
			}
		}
	}
	return Person{}, false
}

func (r *Roster) hasLeft(id ID) bool {
	for i := range r.s.Former {
		if r.s.Former[i].ID == id {
			return true
		}
	}
	return false
}

// Handles returns the keys and the addresses by which mail is known to be for this game.
func (r *Roster) Handles() (keys, addresses []string) {
	for _, list := range [...][]Person{r.s.Players, r.s.Hosts, r.s.Waiting} {
		for i := range list {
			if list[i].Address != "" {
				keys, addresses = append(keys, list[i].Key), append(addresses, list[i].Addresses()...)
			}
		}
	}
	// What they wrote before they were replaced may not have been taken yet.
	for _, p := range r.s.Former {
		if p.Address != "" && !p.Replaced.IsZero() {
			keys = append(keys, p.Key)
		}
	}
	return keys, addresses
}
