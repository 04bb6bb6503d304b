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

func isMyBBFolder(lines []string) bool {
	return len(lines) > 2 && strings.HasPrefix(lines[0], "####") && isLongRule(lines[0]) && lines[2] == lines[0] && strings.HasPrefix(lines[1], "Folder ")
}

// readText reads MyBB's and vBulletin's text exports: labelled lines, a long rule, the message.
func readText(text string) (File, error) {
	file := File{Format: "text export"}
	lines := strings.Split(text, "\n")
	var header map[string]string
	var body []string
	folder, count := "", 0
	finish := func() {
		for len(body) > 0 && (strings.TrimSpace(body[len(body)-1]) == "" || isLongRule(body[len(body)-1])) {
			body = body[:len(body)-1]
		}
		if header["from"] != "" {
			file.add(folder, Message{Author: header["from"], Date: header["date"], Text: strings.Join(body, "\n"), UnsureBounds: count > 1})
		}
		header, body = nil, nil
	}
	for i := 0; i < len(lines) && len(file.Messages) <= MaxMessages; i++ {
		values, n := labelsAt(lines[i:])
		switch ruled := n > 0 && i+n < len(lines) && isLongRule(lines[i+n]); {
		case ruled && n == 1 && values["folder"] != "":
			finish()
			folder, i = values["folder"], i+n
		case isMyBBFolder(lines[i:]): // what its user sent names no sender
			finish()
		case ruled && n >= 3 && values["date"] != "":
			finish()
			header, count, i = values, count+1, i+n
		case header != nil:
			body = append(body, lines[i])
		}
	}
	if finish(); count == 0 {
		return File{}, ErrUnknown
	}
	return file, nil
}
