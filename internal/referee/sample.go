package referee

import (
	"errors"
	"os"

	"umpire/engine"
	"umpire/internal/yamlfile"
)

// SampleSetup returns the setup of a game in UTC with the given players and
// options. Files that the options name are read from the working directory.
func SampleSetup(rules engine.Rules, names []string, options, seed string) (Setup, error) {
	node := yamlfile.Empty("options")
	if options != "" {
		var err error
		if node, err = yamlfile.Parse("options", []byte(options)); err != nil {
			return Setup{}, err
		}
	}
	settings, err := rules.Configure(engine.Draft{Players: names, Options: node, ReadFile: os.ReadFile})
	setup := Setup{Settings: settings, Zone: "UTC", Seed: seed}
	for _, name := range names {
		setup.Seats = append(setup.Seats, engine.Seat{Name: name})
	}
	return setup, errors.Join(err, node.Err())
}
