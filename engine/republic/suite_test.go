package republic

import (
	"testing"

	"umpire/internal/gametest"
)

func TestSuite(t *testing.T) { gametest.Suite(t, Rules(), Rules().Sample) }

func TestSuiteWithAHostsDeck(t *testing.T) {
	sample := Rules().Sample
	sample.Options = "deck: testdata/effects.yaml"
	gametest.Suite(t, Rules(), sample)
}
