package addresslimit

import (
	"os"
	"syscall"
)

// reservation is how much Starlark asks for.
const reservation = 4 << 30

func init() {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur >= 2*reservation {
		return
	}
	// If the limit cannot be lowered, Starlark may get its addresses, as it would have.
	_ = syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: min(limit.Cur, reservation), Max: limit.Max})
	stderr := os.Stderr
	os.Stderr = nil // a nil file refuses writes
	restore = func() {
		os.Stderr = stderr
		_ = syscall.Setrlimit(syscall.RLIMIT_AS, &limit) // it was allowed before
	}
}
