package private

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyTheOwnerHasAccess(t *testing.T) {
	shared := t.TempDir()
	folder, made, found := filepath.Join(shared, "a", "data"), filepath.Join(shared, "made"), filepath.Join(shared, "found")
	file, err := Create(made)
	if err = errors.Join(err, file.Close(), MkdirAll(folder), MkdirAll(folder), os.WriteFile(found, nil, 0o644), Restrict(found)); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{folder, made, found} {
		wantPrivate(t, path)
	}
	if _, err := Create(made); !errors.Is(err, fs.ErrExist) {
		t.Errorf("making a file twice gave %v", err)
	}
}
