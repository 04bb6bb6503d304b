//go:build linux

package e2e

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

var (
	leastKills = flag.Int("kills", 0, "play whole games, at larger tables, until the daemon has been killed this often")
	firstSeed  = flag.Uint64("seed", 1, "the first seed of the games and the faults")
)

var (
	smallTables = []table{
		{"conquest", 3, "{map: japan, days: 2}"}, {"contraband", 8, "{}"},
		{"mafia", 9, "{roles: {CIT: 5, LOY: 1, DEF: 1, COM: 1, SCA: 1}}"}, {"republic", 7, "{}"},
	}
	largeTables = []table{
		{"conquest", 6, "{map: europe, days: 3, gil: 40}"}, {"contraband", 8, "{switcheroos: {Alice: 1}}"},
		{"mafia", 20, "{}"}, {"republic", 7, "{garnets: {Alice: 3, Bob: 2}}"},
	}
)

func TestFaultsChangeNothing(t *testing.T) {
	t.Parallel()
	tables := smallTables
	if *leastKills > 0 {
		tables = largeTables
	}
	var mutex sync.Mutex
	total := map[event]int{}
	t.Cleanup(func() { t.Logf("in all: %v", total) })
	for _, table := range tables {
		t.Run(table.rules, func(t *testing.T) {
			t.Parallel()
			for seed, kills := *firstSeed, 0; !t.Failed() && (kills == 0 || kills*len(tables) < *leastKills); seed++ {
				c := newChaos(usualOdds, seed)
				t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { playUnderFaults(t, table, seed, c) })
				if c.counts[killed] == 0 {
					return // it was skipped, or has failed
				}
				kills += c.counts[killed]
				mutex.Lock()
				for e, n := range c.counts {
					total[e] += n
				}
				mutex.Unlock()
			}
		})
	}
}

func playUnderFaults(t *testing.T, table table, seed uint64, c *chaos) {
	o := newOrdeal(t, writeScript(t, table, seed, math.MaxInt), c, c.meddle)
	o.play()
	for _, promise := range o.audit() {
		t.Error(promise)
	}
	c.count(gamePlayed, 1)
	if t.Logf("%d steps: %v", len(o.steps), c.counts); c.counts[killed] == 0 {
		t.Error("the daemon was never killed, so this shows nothing")
	}
}

func TestAuditCanFail(t *testing.T) {
	t.Parallel()
	for name, plant := range map[string]struct {
		orders func([]order) []order
		// stray is the mail to Bob that the server accepts, and gives to someone else.
		stray int32
		want  string
	}{
		"an order lost": {orders: func(all []order) []order { return all[1:] }, want: "different orders"},
		// Under a new Message-ID umpire rightly takes an order for a new one.
		"an order applied twice": {orders: func(all []order) []order { return slices.Insert(all, 0, order{-1, all[0].seat, all[0].text}) }, want: "different orders"},
		"an order changed":       {orders: func(all []order) []order { all[0].text = "treason"; return all }, want: "different journal"},
		"a mail lost":            {orders: slices.Clone[[]order], stray: 2, want: "lost in silence"},
	} {
		t.Run(name, func(t *testing.T) {
			s := writeScript(t, table{"contraband", 8, "{}"}, 1, 2)
			s.steps[1].orders = plant.orders(s.steps[1].orders)
			var toBob atomic.Int32
			o := newOrdeal(t, s, newChaos(nil, 1), func(piece []byte, _, to net.Conn) bool {
				if bytes.HasPrefix(piece, []byte("RCPT TO:<p2@")) && toBob.Add(1) == plant.stray {
					piece = bytes.Replace(piece, []byte("p2@"), []byte("p20@"), 1)
				}
				return write(to, piece)
			})
			o.play()
			if broken := strings.Join(o.audit(), "\n"); !strings.Contains(broken, plant.want) {
				t.Errorf("the audit should say %q, and says: %s", plant.want, broken)
			}
		})
	}
}
