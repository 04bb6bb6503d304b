package export

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"umpire/engine"
	"umpire/internal/season"
)

// A value is part of a game's secrets, laid out for reading: text, or a table.
type value struct {
	Text    string
	Columns []string
	Rows    []row
}

type row struct {
	Name  string
	Cells []*value
}

// readValue reads JSON as YAML, which keeps the keys in their order.
func readValue(state json.RawMessage, roles []engine.Role) (*value, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(state, &document); err != nil {
		return nil, err
	}
	putInWords(document.Content[0], roles)
	return layOut(document.Content[0]), nil
}

var stateKey = regexp.MustCompile(`^[a-z]+(_[a-z]+)+$`)

// putInWords writes out what the state has for programs: its keys, large numbers and the codes of roles.
func putInWords(node *yaml.Node, roles []engine.Role) {
	if amount, err := strconv.ParseInt(node.Value, 10, 64); err == nil && node.Tag == "!!int" {
		node.Value = season.Digits(amount)
	}
	for _, child := range node.Content {
		putInWords(child, roles)
	}
	for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		if role := slices.IndexFunc(roles, func(r engine.Role) bool { return r.Code == value.Value }); role >= 0 && (key.Value == "role" || key.Value == "revealed_as") {
			value.Value = roles[role].Name
		}
		// A player's name may look like a key, and is followed by their record.
		if stateKey.MatchString(key.Value) && value.Kind != yaml.MappingNode {
			key.Value = strings.ReplaceAll(key.Value, "_", " ")
		}
	}
}

func layOut(node *yaml.Node) *value {
	if node.Kind == yaml.ScalarNode {
		return &value{Text: scalar(node)}
	}
	names, items := entries(node)
	all := func(kind yaml.Kind) bool {
		return !slices.ContainsFunc(items, func(item *yaml.Node) bool { return item.Kind != kind })
	}
	v := &value{}
	switch {
	case all(yaml.ScalarNode) && node.Kind == yaml.SequenceNode:
		for i, item := range items {
			names[i] = scalar(item)
		}
		v.Text = strings.Join(names, ", ")
	case all(yaml.MappingNode):
		v.tabulate(names, items)
	default:
		for i, item := range items {
			if cell := layOut(item); cell.Text != "" || cell.Rows != nil {
				v.Rows = append(v.Rows, row{names[i], []*value{cell}})
			}
		}
	}
	return v
}

// tabulate gives each record a row, and each of their keys a column.
func (v *value) tabulate(names []string, records []*yaml.Node) {
	for _, record := range records {
		keys, _ := entries(record)
		for _, key := range keys {
			if !slices.Contains(v.Columns, key) {
				v.Columns = append(v.Columns, key)
			}
		}
	}
	for i, record := range records {
		cells := slices.Repeat([]*value{{}}, len(v.Columns))
		keys, fields := entries(record)
		for j, key := range keys {
			cells[slices.Index(v.Columns, key)] = layOut(fields[j])
		}
		v.Rows = append(v.Rows, row{names[i], cells})
	}
}

// entries returns a mapping's keys and values, or a list's items with empty names.
func entries(node *yaml.Node) (names []string, items []*yaml.Node) {
	if node.Kind == yaml.SequenceNode {
		return make([]string, len(node.Content)), node.Content
	}
	for pair := range slices.Chunk(node.Content, 2) {
		names, items = append(names, pair[0].Value), append(items, pair[1])
	}
	return names, items
}

func scalar(node *yaml.Node) string {
	switch {
	case node.Tag == "!!null":
		return ""
	case node.Tag == "!!bool" && node.Value == "true":
		return "yes"
	case node.Tag == "!!bool":
		return "no"
	}
	return node.Value
}
