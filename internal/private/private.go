// Package private keeps files and folders from the computer's other users. A
// mode does that on Unix. Windows ignores modes, and needs an access list.
package private

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// MkdirAll makes a folder for its owner alone. One that exists is left as it is.
func MkdirAll(dir string) error {
	_, err := os.Stat(dir)
	isNew := errors.Is(err, fs.ErrNotExist)
	if err := os.MkdirAll(dir, 0o700); err != nil || !isNew {
		return err
	}
	return restrictAccess(dir, true)
}

// Create makes a file for its owner alone, and fails if it exists.
func Create(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	if err := restrictAccess(path, false); err != nil {
		return nil, errors.Join(err, file.Close(), os.Remove(path))
	}
	return file, nil
}

// Restrict leaves a file that exists to its owner alone.
func Restrict(path string) error {
	if err := os.Chmod(path, 0o600); err != nil {
		return err
	}
	return restrictAccess(path, false)
}

// WriteFile replaces a file at one stroke.
func WriteFile(path string, data []byte) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".new-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err = Restrict(file.Name()); err == nil {
		_, err = file.Write(data)
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return robustio.Rename(file.Name(), path)
}
