package web

import (
	"slices"

	"gopkg.in/yaml.v3"

	"umpire/internal/journal"
	"umpire/internal/view"
)

type secretsPage struct {
	view.Status
	State outline
}

func (v *request) secrets() error {
	status, err := v.m.View.Status(v.ctx(), v.id(), true)
	if err != nil {
		return err
	}
	// JSON is YAML, and a yaml.Node keeps the order of the keys.
	var state yaml.Node
	if err := yaml.Unmarshal(status.State, &state); err != nil {
		return err
	}
	return v.show("secrets", "Secrets", secretsPage{status, outlineOf(state.Content[0])})
}

// A chapter is the steps of one phase, newest first.
type chapter struct {
	Phase string
	Steps []step
}

type step struct {
	journal.Step
	Void bool
}

func (v *request) history() error {
	steps, err := v.m.View.History(v.ctx(), v.id())
	if err != nil {
		return err
	}
	return v.show("history", "History", chaptersOf(steps))
}

func chaptersOf(steps []journal.Step) (chapters []chapter) {
	voidFrom := 0
	for _, s := range slices.Backward(steps) {
		void := voidFrom > 0 && s.N >= voidFrom
		if s.Undoes > 0 && (voidFrom == 0 || s.Undoes < voidFrom) {
			voidFrom = s.Undoes
		}
		if s.Title == "" && s.Received == "" {
			continue
		}
		if len(chapters) == 0 || chapters[len(chapters)-1].Phase != s.Phase {
			chapters = append(chapters, chapter{Phase: s.Phase})
		}
		last := &chapters[len(chapters)-1]
		last.Steps = append(last.Steps, step{s, void})
	}
	return chapters
}
