package setup

import (
	"slices"
	"strings"
	"unicode"

	"umpire/internal/config"
	"umpire/internal/spelling"
)

type column int

const (
	otherColumn column = iota
	nameColumn
	emailColumn
	forumNameColumn
	aliasesColumn
)

func columnOf(heading string) column {
	letters := strings.Join(strings.FieldsFunc(spelling.Fold(heading), func(r rune) bool { return !unicode.IsLetter(r) }), "")
	switch strings.TrimPrefix(letters, "your") {
	case "name", "names", "player", "playername", "fullname", "displayname":
		return nameColumn
	case "email", "emails", "mail", "emailaddress", "mailaddress", "address":
		return emailColumn
	case "forumname", "forum", "username", "forumusername", "handle":
		return forumNameColumn
	case "alias", "aliases", "nickname", "nicknames":
		return aliasesColumn
	}
	return otherColumn
}

// A table is the layout that a header row gives.
type table struct {
	separator string
	columns   []column
}

// findHeader returns the table, if there is one, and the index of its first row.
// Up to two lines above a header of several columns are taken for the sheet's title: more may be players.
func findHeader(lines []string) (*table, int) {
	top, above := true, 0
	for i, line := range lines {
		if address().MatchString(line) || above > 2 {
			break
		}
		for _, separator := range []string{"\t", ",", ";", "|"} {
			t, known := table{separator: separator}, 0
			for _, heading := range split(line, separator) {
				if t.columns = append(t.columns, columnOf(heading)); columnOf(heading) != otherColumn {
					known++
				}
			}
			switch {
			case known > 1, top && len(t.columns) > 1 && slices.Contains(t.columns, nameColumn):
				return &t, i + 1
			case top && len(t.columns) == 1 && slices.Contains([]string{"name", "names", "email"}, spelling.Fold(line)):
				return nil, i + 1
			}
		}
		if !isBlank(line) {
			top, above = false, above+1
		}
	}
	return nil, 0
}

// row returns the row that begins with the first line, and how many more lines it
// takes up: a sheet puts a cell with line breaks between quotes.
func (t table) row(lines []string) (row string, more int) {
	const mostLines = 30
	for more = range min(len(lines), mostLines) {
		row = strings.Join(lines[:more+1], " ")
		if _, open := scan(row, t.separator); !open {
			return row, more
		}
	}
	return lines[0], 0
}

func (t table) player(line string) config.Player {
	var p config.Player
	for i, cell := range split(line, t.separator) {
		if i >= len(t.columns) || slices.Contains([]string{"", "-", "n/a"}, strings.ToLower(cell)) {
			continue
		}
		switch t.columns[i] {
		case nameColumn:
			p.Name = cell
		case emailColumn:
			p.Email = cell
		case forumNameColumn:
			p.ForumName = cell
		case aliasesColumn:
			p.Aliases = slices.DeleteFunc(split(cell, ",;"), func(alias string) bool { return alias == "" })
		}
	}
	return p
}

// split cuts a line into tidy cells as CSV does, but at any of several
// separators, and minding neither spaces round quotes nor quotes inside a name.
func split(line, separators string) []string {
	cells, _ := scan(line, separators)
	return cells
}

// scan is split, and also reports whether the line ends inside a quoted cell.
func scan(line, separators string) (cells []string, open bool) {
	start, quoted := 0, false
	for i, r := range line + separators[:1] {
		switch {
		case r == '"':
			quoted = quoted || strings.TrimSpace(line[start:i]) == ""
			open = quoted && !open
		case strings.ContainsRune(separators, r) && (!open || i == len(line)):
			cell := spelling.Tidy(line[start:i])
			if len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
				cell = strings.TrimSpace(strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`))
			}
			cells, start, quoted = append(cells, cell), i+1, false
		}
	}
	return cells, open
}
