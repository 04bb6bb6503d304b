package saved

import (
	"strings"

	"umpire/parser/internal/clients"
)

// label reads a line such as "From : Ann" in a text export.
func label(line string) (name, value string) {
	name, value, ok := strings.Cut(line, ":")
	if !ok || len(name) > 12 {
		return "", ""
	}
	switch name = strings.ToLower(strings.TrimSpace(name)); name {
	case "sent":
		return "date", strings.TrimSpace(value)
	case "from", "to", "date", "subject", "title", "folder":
		return name, strings.TrimSpace(value)
	}
	return "", ""
}

// labelsAt reads a run of labelled lines.
func labelsAt(lines []string) (values map[string]string, n int) {
	for ; n < min(len(lines), 6); n++ {
		name, value := label(lines[n])
		if _, again := values[name]; name == "" || again {
			break
		}
		if values == nil {
			values = map[string]string{}
		}
		values[name] = value
	}
	return values, n
}

func isLongRule(line string) bool {
	return len(line) >= 40 && clients.IsRule(line)
}

// readText reads MyBB's and vBulletin's text exports: labelled lines, a long rule, the message.
func readText(text string) (File, error) {
	file := File{Format: "text export"}
	lines := strings.Split(text, "\n")
	var header map[string]string
	var body []string
	folder, found := "", false
	finish := func() {
		for len(body) > 0 && (strings.TrimSpace(body[len(body)-1]) == "" || isLongRule(body[len(body)-1])) {
			body = body[:len(body)-1]
		}
		if header["from"] != "" {
			file.add(folder, Message{Author: header["from"], Date: header["date"], Text: strings.Join(body, "\n")})
		}
		header, body = nil, nil
	}
	for i := 0; i < len(lines); i++ {
		values, n := labelsAt(lines[i:])
		switch ruled := n > 0 && i+n < len(lines) && isLongRule(lines[i+n]); {
		case ruled && n == 1 && values["folder"] != "":
			finish()
			folder, i = values["folder"], i+n
		case ruled && n >= 3 && values["date"] != "":
			finish()
			header, found, i = values, true, i+n
		case header != nil:
			body = append(body, lines[i])
		}
	}
	if finish(); !found {
		return File{}, ErrUnknown
	}
	file.warn("In a text export, a player can type lines that pass for another player's message. Export as CSV or XML where the forum offers it.")
	return file, nil
}
