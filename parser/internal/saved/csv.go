package saved

import (
	"encoding/csv"
	"errors"
	"html"
	"io"
	"slices"
	"strings"
)

// A header, or phpBB's first message, comes within this many rows and bytes.
const headerRows, headerBytes = 20, 64 << 10

// A dialect is how a file separates and encloses its cells.
type dialect struct {
	separator   rune
	apostrophes bool // phpBB lets the user enclose cells in these
}

// rows yields each row that holds anything, with the line on which it begins.
func (d dialect) rows(text string, yield func(line int, cells []string) bool) error {
	swap := strings.NewReplacer()
	if d.apostrophes {
		swap = strings.NewReplacer(`"`, `'`, `'`, `"`)
	}
	reader := csv.NewReader(strings.NewReader(swap.Replace(text)))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = d.separator, true, -1
	reader.TrimLeadingSpace = d.separator != '\t'
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return damaged("CSV export", err)
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(swap.Replace(cell))
		}
		line, _ := reader.FieldPos(0)
		if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) && !yield(line, cells) {
			return nil
		}
	}
}

// rejoin puts together the cells that one text was cut into.
func (d dialect) rejoin(cells []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" }), string(d.separator)+" ")
}

// has reports whether one of the first rows passes the test.
func (d dialect) has(text string, test func(cells []string) bool) bool {
	found, n := false, 0
	err := d.rows(text[:min(len(text), headerBytes)], func(_ int, cells []string) bool {
		found, n = test(cells), n+1
		return !found && n < headerRows
	})
	return found && err == nil
}

func readCSV(text string) (File, error) {
	const separators = ",;\t|"
	for _, separator := range separators {
		if strings.Count(text, string(separator)) > MaxLines {
			return File{}, ErrTooMany
		}
	}
	for _, separator := range separators {
		if d := (dialect{separator: separator}); d.has(text, func(cells []string) bool { return columnsOf(cells).complete() }) {
			return readHeadedCSV(text, d)
		}
	}
	for _, separator := range separators {
		text := withPlainQuotes(text, separator)
		d := dialect{separator, strings.Count(text, string(separator)+"'") > strings.Count(text, string(separator)+`"`)}
		if d.has(text, isPHPBBRow) {
			return readPHPBBCSV(text, d)
		}
	}
	for _, separator := range separators {
		if (dialect{separator: separator}).has(text, func(cells []string) bool { return columnsOf(cells).folder > 0 && len(cells) > 3 }) {
			return File{}, errors.New("this export lacks one of the columns Date, From and Message; download it again")
		}
	}
	return File{}, ErrUnknown
}

// columns are the places of a header's names, from 1.
type columns struct{ date, folder, from, to, message, title int }

func columnsOf(header []string) columns {
	var c columns
	for i, name := range header {
		switch strings.ToLower(strings.Trim(name, " :*")) {
		case "date", "sent":
			c.date = i + 1
		case "folder":
			c.folder = i + 1
		case "from", "sender":
			c.from = i + 1
		case "to":
			c.to = i + 1
		case "message":
			c.message = i + 1
		case "title":
			c.title = i + 1
		}
	}
	return c
}

func (c columns) complete() bool { return c.date > 0 && c.from > 0 && c.message > 0 }

func cell(cells []string, column int) string {
	if column == 0 || column > len(cells) {
		return ""
	}
	return cells[column-1]
}

// readHeadedCSV reads vBulletin's and MyBB's exports.
func readHeadedCSV(text string, d dialect) (File, error) {
	file := File{Format: "MyBB CSV export"}
	var c columns
	var skipped []int
	err := d.rows(text, func(line int, cells []string) bool {
		if header := columnsOf(cells); header.complete() {
			if c = header; c.title > 0 {
				file.Format = "vBulletin CSV export"
			}
			return true
		}
		m := Message{Author: unescape(cell(cells, c.from)), Date: cell(cells, c.date), Text: cell(cells, c.message)}
		if c.title == 0 {
			m.Author, m.Text = withoutFormulaGuards(m.Author), withoutFormulaGuards(m.Text)
		}
		if m.Author != "" {
			file.add(cell(cells, c.folder), m)
		} else if c.complete() {
			skipped = append(skipped, line)
		}
		return len(file.Messages) <= MaxMessages
	})
	if len(skipped) > 0 {
		file.warn("Rows that name no sender were not read: %d, the first on line %d. If they are messages, download the export again.", len(skipped), skipped[0])
	}
	return file, err
}

// withoutFormulaGuards removes the apostrophe that MyBB puts before what a spreadsheet could take for a formula.
func withoutFormulaGuards(text string) string {
	var out strings.Builder
	for i := range len(text) {
		isGuard := text[i] == '\'' && i+1 < len(text) && strings.ContainsRune("=+-@", rune(text[i+1])) &&
			(i == 0 || strings.ContainsRune(" \n\t,;|\"", rune(text[i-1])))
		if !isGuard {
			out.WriteByte(text[i])
		}
	}
	return out.String()
}

func unescape(text string) string { return html.UnescapeString(text) }
