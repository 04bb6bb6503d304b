package conquest

import (
	"testing"

	"umpire/engine"
	"umpire/internal/gametest"
)

func TestSuite(t *testing.T) {
	gametest.Suite(t, Rules(), engine.Sample{Players: 6, Options: "{map: world, days: 3, gil: 60}"})
}
