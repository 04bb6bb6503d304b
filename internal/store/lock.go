package store

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ErrRunning means that another process holds the data folder.
var ErrRunning = errors.New("umpire is already running on this data folder")

// Lock claims a data folder, until unlock is called or the process ends. Only
// its holder may fetch, send, restore or upgrade.
func Lock(dir string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(dir, "daemon.lock"), flock.SetPermissions(0o600))
	if ok, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	} else if !ok {
		return nil, fmt.Errorf("%w (%s); stop that one first", ErrRunning, dir)
	}
	return func() { _ = lock.Unlock() }, nil
}
