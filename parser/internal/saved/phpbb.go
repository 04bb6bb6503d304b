package saved

import (
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"umpire/parser/internal/when"
)

// phpBB's columns. It writes no header.
const phpBBSender, phpBBDate, phpBBTo, phpBBMessage = 2, 3, 4, 5

func isPHPBBRow(cells []string) bool {
	if len(cells) < phpBBMessage || cell(cells, phpBBSender) == "" {
		return false
	}
	_, err := when.Reader{Now: time.Unix(0, 0), Lenient: true}.Parse(cell(cells, phpBBDate))
	return (err == nil || errors.Is(err, when.ErrAmbiguous)) && len(cell(cells, phpBBDate)) >= len("1/9/27")
}

func readPHPBBCSV(text string, d dialect) (File, error) {
	var rows [][]string
	var bad error
	err := d.rows(text, func(line int, cells []string) bool {
		switch last := len(rows) - 1; {
		case isPHPBBRow(cells):
			rows = append(rows, cells[:phpBBMessage])
			// phpBB does not double a message's own quotation marks, so one before a separator cuts it short.
			if strings.Contains(cell(cells, phpBBMessage), `"`) {
				cells[phpBBMessage-1] = d.rejoin(cells[phpBBMessage-1:])
			}
		case last < 0:
		case len(cells) >= phpBBMessage && cell(cells, phpBBMessage) != "":
			bad = fmt.Errorf("line %d has %q where phpBB puts the date; download the export again, as XML if you can", line, cell(cells, phpBBDate))
		default: // the export for Excel does not enclose a message of several lines
			rows[last] = append(rows[last], d.rejoin(cells))
		}
		if len(rows) > MaxMessages {
			bad = ErrTooMany
		}
		return bad == nil
	})
	file := File{Format: "phpBB CSV export"}
	for i, cells := range rows {
		if cell(cells, phpBBTo) == "" { // only what the user sent has a recipient
			lines := slices.DeleteFunc(cells[phpBBMessage-1:], func(line string) bool { return line == "" })
			text := strings.Join(lines, "\n")
			if len(lines) > 1 { // a spreadsheet has made a row of each line
				text = bare(text)
			}
			file.add("", Message{
				Author: unescape(cell(cells, phpBBSender)), Date: cell(cells, phpBBDate), Text: unescape(text), UnsureBounds: i > 0,
			})
		}
	}
	return file, errors.Join(err, bad)
}

const mark = "&quot;"

// bare takes off the marks in which phpBB's plain CSV encloses a cell.
func bare(cell string) string {
	if inner, ok := strings.CutPrefix(cell, mark); ok && strings.HasSuffix(inner, mark) {
		return strings.TrimSuffix(inner, mark)
	}
	return cell
}

// withPlainQuotes mends phpBB's plain CSV, which encloses cells in "&quot;" and
// writes the quotation marks within them the same way. Other text is left as it is.
func withPlainQuotes(text string, separator rune) string {
	comma := string(separator)
	if strings.Contains(text, `"`) || !strings.Contains(text, comma+mark) && !strings.Contains("\n"+text, "\n"+mark) {
		return text
	}
	oneCell := fmt.Sprintf(`(%s.*?%[1]s|[^%s]*)%[2]s`, mark, regexp.QuoteMeta(comma))
	rowStart := regexp.MustCompile("^" + strings.Repeat(oneCell, phpBBMessage-1))
	var out strings.Builder
	var row, lines []string
	writer, rows := csv.NewWriter(&out), 0
	writer.Comma = separator
	finish := func() {
		if row != nil {
			row[phpBBMessage-1] = bare(strings.TrimRight(strings.TrimSpace(strings.Join(lines, "")), comma+" \n"))
			_ = writer.Write(row) // a Builder takes everything
		}
	}
	for line := range strings.Lines(text) {
		const longestStart = 1000
		m := rowStart.FindStringSubmatch(line[:min(len(line), longestStart)])
		if m != nil && rows <= MaxMessages {
			if cells := []string{bare(m[1]), bare(m[2]), bare(m[3]), bare(m[4]), ""}; isPHPBBRow(cells) {
				finish()
				row, lines, line, rows = cells, nil, line[len(m[0]):], rows+1
			}
		}
		if strings.HasSuffix(line, comma+comma+"\n") { // a spreadsheet pads each line with empty cells
			line = strings.TrimRight(line, comma+"\n") + "\n"
		}
		lines = append(lines, line)
	}
	finish()
	writer.Flush()
	return out.String()
}
