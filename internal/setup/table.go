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
// Whatever stands above a header of several columns is taken for the sheet's title.
func findHeader(lines []string) (*table, int) {
	top := true
	for i, line := range lines {
		if address.MatchString(line) {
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
		top = top && isBlank(line)
	}
	return nil, 0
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
	var cells []string
	quoted, start := false, 0
	for i, r := range line + separators[:1] {
		if r == '"' {
			quoted = !quoted
		} else if strings.ContainsRune(separators, r) && (!quoted || i == len(line)) {
			cell := spelling.Tidy(line[start:i])
			if len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
				cell = strings.TrimSpace(strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`))
			}
			cells, start = append(cells, cell), i+1
		}
	}
	return cells
}
