// Package addresslimit lets Starlark start under "ulimit -v".
//
// As it is initialised, Starlark reserves 4 GB of addresses to speed up small
// numbers. Under a limit it either logs that it could not, on every command, or
// takes the room that the rest of the program needs. It has no setting for this.
// So under a tight limit this package has the reservation fail, unheard.
//
// That must be arranged before Starlark and log are initialised. Go initialises
// packages in the order of their paths, each once its imports are ready, and both
// of those wait for unicode. This package comes before unicode only as long as it
// imports nothing that needs it: not even fmt or strings.
package addresslimit

var restore = func() {}

// Restore puts back the limit and os.Stderr. Call it once Starlark is
// initialised, and then point log at os.Stderr again.
func Restore() { restore() }
