package vm

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"umpire/engine"
)

// mark stands for a player's name in a script's text. Marks sort as seats do.
func mark(p engine.Player) string { return fmt.Sprintf("⟦%03d⟧", p) }

// withoutMarks keeps what a player typed from being taken for a mark.
func withoutMarks(text string) string { return strings.ReplaceAll(text, "⟦", "⟦⟧") }

var markPattern = regexp.MustCompile(`⟦(\d{3})?⟧`)

// WithNames replaces the marks in a script's text.
func WithNames(text string, names []string) string {
	return replaceMarks(text, func(seat int) string {
		if seat >= len(names) {
			return "?"
		}
		return names[seat]
	})
}

func replaceMarks(text string, name func(seat int) string) string {
	if !strings.Contains(text, "⟦") {
		return text
	}
	return markPattern.ReplaceAllStringFunc(text, func(found string) string {
		seat, err := strconv.Atoi(strings.Trim(found, "⟦⟧"))
		if err != nil {
			return "⟦"
		}
		return name(seat)
	})
}

// paragraphs cuts text at blank lines. A line that begins with "- " begins an item of a list.
func paragraphs(text string) (blocks []Block) {
	var open *Block
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		item, isItem := strings.CutPrefix(line, "- ")
		switch {
		case line == "":
			open = nil
		case isItem && open != nil && open.Items != nil:
			open.Items = append(open.Items, item)
		case isItem:
			blocks = append(blocks, Block{Items: []string{item}})
			open = &blocks[len(blocks)-1]
		case open == nil:
			blocks = append(blocks, Block{Text: line})
			open = &blocks[len(blocks)-1]
		case open.Items != nil:
			open.Items[len(open.Items)-1] += " " + line
		default:
			open.Text += " " + line
		}
	}
	return blocks
}

// A tableValue is what table(...) is to a script.
type tableValue struct {
	opaque
	Block
}

func table(c call) (starlark.Value, error) {
	var header, rows starlark.Iterable
	if err := c.unpack("header", &header, "rows", &rows); err != nil {
		return nil, err
	}
	t := &tableValue{"table", Block{Header: cells(header)}}
	if len(t.Header) == 0 {
		return nil, errors.New("a table needs at least one heading")
	}
	for row := range starlark.Elements(rows) {
		values, ok := row.(starlark.Sequence)
		if !ok || values.Len() != len(t.Header) {
			return nil, fmt.Errorf("each row of this table must be a list of %d, one for each heading, and %.80s is not", len(t.Header), row.String())
		}
		t.Rows = append(t.Rows, cells(values))
	}
	return t, nil
}

func cells(values starlark.Iterable) (row []string) {
	for value := range starlark.Elements(values) {
		items := []starlark.Value{value}
		if list, ok := value.(starlark.Iterable); ok {
			items = slices.Collect(starlark.Elements(list))
		}
		texts := make([]string, len(items))
		for i, item := range items {
			texts[i] = cellText(item)
		}
		row = append(row, strings.Join(texts, ", "))
	}
	return row
}

func cellText(value starlark.Value) string {
	switch flag, isFlag := value.(starlark.Bool); {
	case !isFlag:
		return asText(value)
	case bool(flag):
		return "yes"
	}
	return "no"
}

func words(values starlark.Iterable) (list []string) {
	for value := range starlark.Elements(values) {
		list = append(list, asText(value))
	}
	return list
}

func asText(value starlark.Value) string {
	if text, ok := starlark.AsString(value); ok || value == starlark.None {
		return text
	}
	return value.String()
}

// blocks turns what a script says into a message: text, tables, and lists of those.
func (w *world) blocks(parts starlark.Value) ([]Block, error) {
	var blocks []Block
	pieces := 0
	var add func(part starlark.Value) error
	add = func(part starlark.Value) error {
		if pieces++; pieces > maxPieces {
			return fmt.Errorf("a message may have %d paragraphs and cells at most", maxPieces)
		}
		switch part := part.(type) {
		case *tableValue:
			if len(part.Rows) > 0 {
				blocks = append(blocks, part.Block)
			}
		case starlark.Iterable:
			for inner := range starlark.Elements(part) {
				if err := add(inner); err != nil {
					return err
				}
			}
		default:
			blocks = append(blocks, paragraphs(asText(part))...)
		}
		return nil
	}
	if err := add(parts); err != nil {
		return nil, err
	}
	return blocks, w.count(blocks)
}

// count holds a message to the limits on text.
func (w *world) count(blocks []Block) error {
	for _, b := range blocks {
		w.pieces += 1 + len(b.Items) + len(b.Rows)*(1+len(b.Header))
		w.written += len(b.Text)
		for _, row := range append([][]string{b.Items, b.Header}, b.Rows...) {
			for _, text := range row {
				w.written += len(text)
			}
		}
	}
	switch {
	case w.written > maxText:
		return fmt.Errorf("the script writes more than %d MB of text at one time", maxText>>20)
	case w.pieces > maxPieces:
		return fmt.Errorf("the script writes more than %d paragraphs and cells at one time", maxPieces)
	}
	return nil
}
