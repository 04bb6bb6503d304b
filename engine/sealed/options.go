package sealed

import (
	"encoding/json"
	"time"

	"umpire/engine"
	"umpire/internal/settings"
	"umpire/internal/yamlfile"
)

// A reveal says who is shown the answers.
type reveal string

const (
	toHost    reveal = "host"
	named     reveal = "named"
	anonymous reveal = "anonymous"
)

type options struct {
	Reveal        reveal            `json:"reveal"`
	PrivateScores bool              `json:"private_scores,omitempty"`
	Questions     []string          `json:"questions,omitempty"`
	RoundTime     yamlfile.Duration `json:"round_time"`
	JudgingTime   yamlfile.Duration `json:"judging_time"`
}

func optionTable() settings.Table { return new(options).table() }

func (o *options) table() settings.Table {
	return settings.Table{
		{Key: "reveal", Into: &o.Reveal, Choices: settings.Names(toHost, named, anonymous), Default: string(toHost),
			Help: "Whether the answers go only to the host, or are also posted, with or without names."},
		{Key: "private_scores", Into: &o.PrivateScores, Kind: settings.Bool, Default: "false", Help: "Tells each player only their own score, until the end."},
		{Key: "questions", Into: &o.Questions, Shape: settings.List, Unset: "the host asks each",
			Help: "Questions to ask in turn. After the last is judged, the highest score wins."},
		{Key: "round_time", Into: &o.RoundTime, Kind: settings.Duration, Shortest: time.Second, Default: "24h", Help: "The time for answering."},
		{Key: "judging_time", Into: &o.JudgingTime, Kind: settings.Duration, Shortest: time.Second, Default: "24h",
			Help: "The time until the next of the `questions`. Without them, the host is reminded after it."},
	}
}

func configure(draft engine.Draft) (engine.Settings, error) {
	var o options
	o.table().Read(draft.Options)
	data, err := json.Marshal(o)
	return engine.Settings{Data: data}, err
}
