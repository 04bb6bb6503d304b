package roster

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/internal/connector"
)

// Keys and codes follow from the roster's secret and from what they are for. So
// when mail is taken again after a restore, it makes the same ones as the first
// time, and the replies that carry them still count.

// CodeLength is that of the code which confirms a held message.
const CodeLength = 6

type secret []byte

func (s secret) derive(purpose ...string) string {
	mac := hmac.New(sha256.New, s)
	fmt.Fprintf(mac, "%q", purpose)
	return base32.StdEncoding.EncodeToString(mac.Sum(nil))
}

func (s secret) key(purpose ...string) string {
	return strings.ToLower(s.derive(purpose...)[:connector.KeyLength])
}

// firstKey differs for someone who comes back, since their old key was retired.
func (r *Roster) firstKey(name, address string) string {
	var retired []string
	for _, p := range append(r.Former(), r.Everyone()...) {
		if strings.EqualFold(p.Address, address) {
			retired = append(retired, p.Key)
		}
	}
	return r.s.Secret.key(append(retired, "first key", name, strings.ToLower(address))...)
}

// Code returns the code that confirms or releases a held message.
func (r *Roster) Code(messageID string) string {
	return r.s.Secret.derive("code", messageID)[:CodeLength]
}

// RenewKey retires someone's key, and gives them another.
func (r *Roster) RenewKey(id ID) {
	p := r.find(id)
	p.Key = r.s.Secret.key("next key", p.Key, strings.ToLower(p.Address))
}

// HolderOf returns whose key this was at a time.
func (r *Roster) HolderOf(key string, at time.Time) (Person, bool) {
	hasLeft := func(id ID) bool { return slices.ContainsFunc(r.s.Former, func(p Person) bool { return p.ID == id }) }
	for _, list := range [...][]Person{r.s.Players, r.s.Hosts, r.s.Waiting, r.s.Former} {
		for i := range list {
			if list[i].Key == key && (!hasLeft(list[i].ID) || at.Before(list[i].Replaced)) {
				return list[i], true
			}
		}
	}
	return Person{}, false
}

// Handles returns the keys and the addresses by which mail is known to be for this game.
func (r *Roster) Handles() (keys, addresses []string) {
	keys, addresses = make([]string, 0, r.s.People), make([]string, 0, r.s.People)
	for _, list := range [...][]Person{r.s.Players, r.s.Hosts, r.s.Waiting} {
		for i := range list {
			if list[i].Address != "" {
				keys, addresses = append(keys, list[i].Key), append(append(addresses, list[i].Address), list[i].SharedWith...)
			}
		}
	}
	// What they wrote before they were replaced may not have been taken yet.
	for _, p := range r.s.Former {
		if p.Address != "" && p.Key != "" && !p.Replaced.IsZero() {
			keys = append(keys, p.Key)
		}
	}
	return keys, addresses
}
