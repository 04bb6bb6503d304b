package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"umpire/internal/mailtest"
)

const (
	manyGames = 1000
	// idleWindow is also the mailbox's poll, so that each window holds one.
	idleWindow = 20 * time.Second
)

func BenchmarkIdle(b *testing.B) {
	const settling = 5 * time.Second
	umpire, servers := build(b), mailtest.Start(b)
	one := newSite(b, layout{games: 1, servers: servers, account: "host", sends: true})
	many := newSite(b, layout{games: manyGames, servers: servers, sends: true})
	onePID, oneReady := umpire.serve(one)
	manyPID, manyReady := umpire.serve(many)
	time.Sleep(settling)
	oneBusy, manyBusy := processorTime(b, onePID), processorTime(b, manyPID)
	time.Sleep(idleWindow)
	oneLoad, manyLoad := 100*ratio(processorTime(b, onePID)-oneBusy, idleWindow), 100*ratio(processorTime(b, manyPID)-manyBusy, idleWindow)
	oneSize, manySize := resident(b, onePID), resident(b, manyPID)
	report("1,000 open games, idle: memory", fmt.Sprintf("%.0f MB", manySize), fmt.Sprintf("one game: %.0f MB", oneSize), "under 80 MB", manySize/80)
	report("The same: share of a core", fmt.Sprintf("%.3f%%", manyLoad), fmt.Sprintf("one game: %.3f%%", oneLoad), "under 0.1%", manyLoad/0.1)
	report("The same: ready after", show(manyReady), "one game: "+show(oneReady), "within 2 s", ratio(manyReady, 2*time.Second))
}

// processorTime adds up a process's threads, since its own count is only in ticks.
func processorTime(b *testing.B, pid int) (total time.Duration) {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	must(b, err)
	for _, path := range threads {
		total += time.Duration(numberAfter(b, path, ""))
	}
	if total == 0 {
		b.Fatal("this kernel does not count each thread's time")
	}
	return total
}

// resident is in MB.
func resident(b *testing.B, pid int) float64 {
	return float64(numberAfter(b, fmt.Sprintf("/proc/%d/status", pid), "VmRSS:")) * 1024 / 1e6
}

func numberAfter(b *testing.B, path, label string) (number int64) {
	data, err := os.ReadFile(path)
	must(b, err)
	_, rest, _ := strings.Cut(string(data), label)
	_, err = fmt.Sscan(rest, &number)
	must(b, err)
	return number
}

func BenchmarkStatus(b *testing.B) {
	umpire, s := build(b), newSite(b, layout{games: 5})
	s.take(s.votes(5*seats, 1))
	times := medians(31,
		func(int) time.Duration { return umpire.run(s, "status") },
		func(int) time.Duration { return umpire.run(s, "--version") })
	report("`umpire status` with five games, median", show(times[0]), "`umpire --version`: "+show(times[1]), "under 30 ms", ratio(times[0], 30*time.Millisecond))
}
