package referee

import (
	"cmp"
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

// HeadCount returns the number of players that some options are meant for, or else
// the sample's. Mistakes in them are left for [SampleSetup] to report.
func HeadCount(rules engine.Rules, options string) int {
	node, err := yamlfile.Parse("options", []byte(options))
	if err != nil || rules.HeadCount == nil {
		return rules.Sample.Players
	}
	return cmp.Or(rules.HeadCount(engine.Draft{Options: node, ReadFile: os.ReadFile}), rules.Sample.Players)
}
