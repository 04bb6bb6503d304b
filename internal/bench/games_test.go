package bench

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"umpire/internal/mailtest"
	"umpire/internal/store"
)

const (
	manyGames = 1000
	// idleWindow is also the mailbox's poll, so that each window holds one.
	idleWindow = 20 * time.Second
)

func BenchmarkDeadline(b *testing.B) {
	umpire, s := build(b), newSite(b, layout{games: manyGames})
	s.take(s.votes(manyGames*seats, 1))
	s.checkApplied()
	queued, size := s.queued(), s.size()
	took := umpire.run(s, "run", "--once", "--now", time.Now().Add(25*time.Hour).Format(time.RFC3339))
	for n := range manyGames {
		status, err := s.Moderator.View.Status(b.Context(), gameID(n), false)
		if must(b, err); status.PhaseTitle != "Night 1" {
			b.Fatalf("%s is in %s", status.Game, status.PhaseTitle)
		}
	}
	if results := s.queued() - queued; results < manyGames*seats {
		b.Fatalf("only %d results are queued", results)
	}
	size = s.size() - size
	baseline := fmt.Sprintf("writing and syncing as much (%d MB): %s", size/1e6, show(writeAndSync(b, size)))
	report("1,000 twenty-player games reach one deadline", show(took), baseline, "under 5 s", ratio(took, 5*time.Second))
}

func (s *site) size() int64 {
	info, err := os.Stat(filepath.Join(s.Dir, store.FileName))
	must(s.b, err)
	return info.Size()
}

func writeAndSync(b *testing.B, size int64) time.Duration {
	file, err := os.Create(filepath.Join(b.TempDir(), "baseline"))
	must(b, err)
	data := []byte(strings.Repeat("x", int(size)))
	return timed(func() {
		_, err := file.Write(data)
		must(b, errors.Join(err, file.Sync(), file.Close()))
	})
}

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
