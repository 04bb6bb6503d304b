//go:build !linux

package sandbox

import "os"

func ownProgram() (string, error) { return os.Executable() }

// limitAddressSpace leaves the limit on memory to watch.
func limitAddressSpace() {}
