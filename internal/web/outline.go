package web

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// An outline lays out a game's state, whatever its shape. It is a text, a list
// of parts, or with Columns a table that has a part for each row and cell.
type outline struct {
	Label, Text string
	Columns     []string
	Parts       []outline
}

func outlineOf(node *yaml.Node) (o outline) {
	switch {
	case node.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			part := outlineOf(pair[1])
			if part.Label = pair[0].Value; pair[1].Kind != yaml.MappingNode { // a record may follow a player's name
				part.Label = strings.ReplaceAll(part.Label, "_", " ")
			}
			o.Parts = append(o.Parts, part)
		}
	case node.Kind == yaml.SequenceNode:
		var texts []string
		for _, item := range node.Content {
			o.Parts = append(o.Parts, outlineOf(item))
			if item.Kind == yaml.ScalarNode {
				texts = append(texts, item.Value)
			}
		}
		if len(texts) == len(o.Parts) {
			return outline{Text: strings.Join(texts, ", ")}
		}
	case node.Tag == "!!bool":
		o.Text = map[string]string{"true": "yes", "false": "no"}[node.Value]
	case node.Tag == "!!int":
		o.Text = withCommas(node.Value)
	case node.Tag != "!!null":
		o.Text = node.Value
	}
	return o.asTable()
}

func withCommas(digits string) string {
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// asTable makes a table of parts that begin with the same label, such as players.
func (o outline) asTable() outline {
	if len(o.Parts) < 2 {
		return o
	}
	var columns []string
	for _, row := range o.Parts {
		if len(row.Parts) == 0 || row.Columns != nil || row.Parts[0].Label == "" || row.Parts[0].Label != o.Parts[0].Parts[0].Label {
			return o
		}
		for _, cell := range row.Parts {
			if !slices.Contains(columns, cell.Label) {
				columns = append(columns, cell.Label)
			}
		}
	}
	for i, row := range o.Parts {
		o.Parts[i].Parts = make([]outline, len(columns))
		for _, cell := range row.Parts {
			o.Parts[i].Parts[slices.Index(columns, cell.Label)] = cell
		}
	}
	o.Columns = columns
	return o
}
