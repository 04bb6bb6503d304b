package sandbox

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// ownProgram is this very program, even if an upgrade has since replaced its file.
func ownProgram() (string, error) {
	const self = "/proc/self/exe"
	if _, err := os.Stat(self); err != nil {
		return os.Executable()
	}
	return self, nil
}

// limitAddressSpace has the kernel refuse one huge allocation, which watch would
// see only when it was under way. Where it fails, watch is the only limit.
func limitAddressSpace() {
	var pages uint64
	var limit unix.Rlimit
	sizes, _ := os.ReadFile("/proc/self/statm")
	if _, err := fmt.Sscan(string(sizes), &pages); err != nil || unix.Getrlimit(unix.RLIMIT_AS, &limit) != nil {
		return
	}
	limit.Cur = min(limit.Cur, pages*uint64(os.Getpagesize())+2*maxMemory)
	_ = unix.Setrlimit(unix.RLIMIT_AS, &limit)
}
