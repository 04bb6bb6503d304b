package script

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"umpire/engine"
	"umpire/engine/script/internal/vm"
	"umpire/internal/settings"
	"umpire/internal/yamlfile"
)

// options are a script's, as a table that reads into their values.
type options struct {
	table  settings.Table
	values []vm.Value
}

func newOptions(declared []vm.Option) options {
	o := options{values: make([]vm.Value, len(declared))}
	for i, option := range declared {
		o.values[i] = option.Default
		s, value := settings.Setting{Key: option.Key, Help: option.Help}, &o.values[i]
		switch value.Kind {
		case vm.NumberValue:
			s.Kind, s.Into, s.Default, s.Min, s.Max = settings.Number, &value.Number, strconv.Itoa(value.Number), option.Min, option.Max
		case vm.FlagValue:
			s.Kind, s.Into, s.Default = settings.Bool, &value.Flag, strconv.FormatBool(value.Flag)
		case vm.TextValue:
			s.Into, s.Default, s.Choices = &value.Text, value.Text, option.Choices
		case vm.ListValue:
			s.Shape, s.Into, s.Unset = settings.List, &value.List, "the game's own"
		case vm.LengthValue:
			s.Kind, s.Into, s.Default, s.Shortest = settings.Duration, &value.Length, yamlfile.Duration(value.Length).String(), time.Second
		}
		o.table = append(o.table, s)
	}
	return o
}

func configure(s engine.Script, draft engine.Draft) (engine.Settings, error) {
	p, ok := declareWith(s, draft.Options)
	if !ok {
		return engine.Settings{}, nil
	}
	data, err := json.Marshal(p)
	return engine.Settings{Data: data}, cmp.Or(p.checkHeadCount(len(draft.Players)), err)
}

// declareWith runs the script's top level twice: to learn its options, and with
// their values. It reports mistakes on the options' node.
func declareWith(s engine.Script, written yamlfile.Node) (p program, ok bool) {
	script := vm.Program{File: s.File, Source: s.Source}
	p, err := declare(script)
	if written.Include(err); err != nil {
		return p, false
	}
	o := newOptions(p.Options)
	o.table.Read(written)
	script.Options = map[string]vm.Value{}
	for i, setting := range o.table {
		script.Options[setting.Key] = o.values[i]
	}
	// A failure on a value that has just been reported would be the same mistake again.
	if p, err = declare(script); written.Err() == nil {
		written.Include(err)
	}
	return p, err == nil
}

func (p *program) checkHeadCount(players int) error {
	switch {
	case players >= p.Fewest && players <= p.Most:
		return nil
	case p.Fewest == p.Most:
		return fmt.Errorf("%s needs exactly %d players, and this game has %d", p.Title, p.Most, players)
	}
	return fmt.Errorf("%s needs from %d to %d players, and this game has %d", p.Title, p.Fewest, p.Most, players)
}

// PlayerRange returns the fewest and the most players of a scripted game.
func PlayerRange(g engine.Game) (fewest, most int) {
	p := g.(*game).program()
	return p.Fewest, p.Most
}
