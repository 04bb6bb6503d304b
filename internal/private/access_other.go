//go:build !windows

package private

// restrictAccess has nothing to add to a mode.
func restrictAccess(string, bool) error { return nil }
