package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// firstRelease is the commit whose speed at a deadline is the baseline.
const firstRelease = "e5d1ac7"

func BenchmarkDeadline(b *testing.B) {
	umpire, released := build(b), releasedBenchmarks(b)
	times := medians(3, func(int) time.Duration { return timeDeadline(b, umpire) }, func(int) time.Duration { return released.deadline(b) })
	share := ratio(times[0], times[1])
	report("1,000 twenty-player games reach one deadline", fmt.Sprintf("%s (%.2f×)", show(times[0]), share), "`"+firstRelease+"`: "+show(times[1]), "at most 0.5×", share/0.5)
}

func timeDeadline(b *testing.B, umpire program) time.Duration {
	s := newSite(b, layout{games: manyGames})
	s.take(s.votes(manyGames*seats, 1))
	s.checkApplied()
	queued := s.queued()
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
	return took
}

// A checkout is a folder with the first release's source, which has this same benchmark.
type checkout string

func releasedBenchmarks(b *testing.B) checkout {
	dir := b.TempDir()
	archive := filepath.Join(dir, "source.tar")
	if output, err := exec.CommandContext(b.Context(), "git", "-C", "../..", "archive", "-o", archive, firstRelease).CombinedOutput(); err != nil {
		b.Skipf("this benchmark needs a git clone with commit %s: %s", firstRelease, output)
	}
	execute(b, exec.CommandContext(b.Context(), "tar", "-xf", archive, "-C", dir))
	if output, err := checkout(dir).goCommand(b, "vet", "./internal/bench").CombinedOutput(); err != nil {
		b.Skipf("this benchmark needs the modules of %s; run “go mod download” in a checkout of it: %s", firstRelease, output)
	}
	return checkout(dir)
}

func (c checkout) goCommand(b *testing.B, args ...string) *exec.Cmd {
	command := exec.CommandContext(b.Context(), "go", args...)
	command.Dir, command.Env = string(c), append(os.Environ(), "GOPROXY=off")
	return command
}

var deadlineRow = regexp.MustCompile(`reach one deadline \| ([\d.]+ m?s) \|`)

func (c checkout) deadline(b *testing.B) time.Duration {
	output, err := c.goCommand(b, "test", "./internal/bench", "-bench", "Deadline", "-benchtime", "1x").CombinedOutput()
	row := deadlineRow.FindSubmatch(output)
	if row == nil {
		b.Fatalf("%s gave no figure: %v\n%s", firstRelease, err, output)
	}
	took, err := time.ParseDuration(strings.ReplaceAll(string(row[1]), " ", ""))
	must(b, err)
	return took
}
