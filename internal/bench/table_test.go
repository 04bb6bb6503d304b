package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// table gathers the rows, so that they are printed together at the end.
var table []string

func TestMain(m *testing.M) {
	status := m.Run()
	if len(table) > 0 {
		load, _ := os.ReadFile("/proc/loadavg") // only a remark
		fmt.Printf("\n| Work | umpire | Baseline | Target | Met |\n|---|---|---|---|---|\n%s\n", strings.Join(table, "\n"))
		fmt.Printf("\n%s, %s/%s, %d cores, load average %.4s.\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), load)
	}
	os.Exit(status)
}

// report adds a row. share is the figure divided by the most that it may be.
func report(work, figure, baseline, target string, share float64) {
	met := "yes"
	if share > 1 {
		met = fmt.Sprintf("no, %.2f× the limit", share)
	}
	table = append(table, "| "+strings.Join([]string{work, figure, baseline, target, met}, " | ")+" |")
}

func show(d time.Duration) string {
	switch {
	case d >= time.Second:
		return fmt.Sprintf("%.2f s", d.Seconds())
	case d >= 100*time.Millisecond:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}

func ratio(a, b time.Duration) float64 { return float64(a) / float64(b) }

func timed(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}

// medians lets the trials take turns in a mixed order, so that other load falls on all alike.
func medians(turns int, trials ...func(turn int) time.Duration) []time.Duration {
	times, order := make([][]time.Duration, len(trials)), rand.New(rand.NewPCG(1, 2))
	for turn := range turns {
		for _, i := range order.Perm(len(trials)) {
			times[i] = append(times[i], trials[i](turn))
		}
	}
	middles := make([]time.Duration, len(trials))
	for i := range trials {
		slices.Sort(times[i])
		middles[i] = times[i][turns/2]
	}
	return middles
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
