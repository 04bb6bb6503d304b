package vm

import (
	"log"
	"os"

	"umpire/engine/script/internal/addresslimit"
)

// Starlark has been initialised by now, since this package imports it.
func init() {
	addresslimit.Restore()
	log.SetOutput(os.Stderr)
}
