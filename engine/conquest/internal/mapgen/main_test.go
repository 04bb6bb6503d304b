package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

// The world needs no source data, so it shows that the generator and its output agree.
func TestTheShippedWorldIsUpToDate(t *testing.T) {
	out := t.TempDir()
	if err := generate("world", "", out); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(filepath.Join(out, "world.yaml"))
	want, err := os.ReadFile("../atlas/maps/world.yaml")
	if err != nil || !bytes.Equal(got, bytes.ReplaceAll(want, []byte("\r"), nil)) {
		t.Errorf("world.yaml is stale; run mapgen (%v)", err)
	}
}
