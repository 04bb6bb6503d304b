package saved

import (
	"cmp"
	"encoding/xml"
	"io"
	"strings"

	"umpire/parser/internal/markup"
)

type xmlExport struct {
	XMLName xml.Name
	// vBulletin
	Folders []struct {
		Name     string `xml:"name,attr"`
		Messages []struct {
			Date string `xml:"datestamp"`
			From string `xml:"fromuser"`
			Text string `xml:"message"`
		} `xml:"privatemessage"`
	} `xml:"folder"`
	// phpBB, which names recipients only on what the user sent
	Messages []struct {
		Recipients []string `xml:"recipient"`
		Date       string   `xml:"date"`
		From       string   `xml:"sender"`
		Text       string   `xml:"message"`
	} `xml:"privmsg"`
}

func readXML(text string) (File, error) {
	if strings.Count(text, "<privmsg")+strings.Count(text, "<privatemessage>") > MaxMessages {
		return File{}, ErrTooMany
	}
	if strings.Count(text, "<")-strings.Count(text, "</")+strings.Count(text, "=") > markup.MaxElements {
		return File{}, markup.ErrTooManyElements
	}
	decoder := xml.NewDecoder(strings.NewReader(strings.Map(withoutControl, text)))
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var export xmlExport
	if err := decoder.Decode(&export); err != nil {
		return File{}, damaged("XML export", err)
	}
	file := File{Format: "vBulletin XML export"}
	if export.XMLName.Local == "phpbb" {
		file.Format = "phpBB XML export"
	}
	for _, folder := range export.Folders {
		for _, m := range folder.Messages {
			file.add(folder.Name, Message{Author: unescape(m.From), Date: m.Date, Text: m.Text})
		}
	}
	for _, m := range export.Messages {
		if cmp.Or(m.Recipients...) == "" {
			file.add("", Message{Author: m.From, Date: m.Date, Text: m.Text})
		}
	}
	return file, nil
}

// withoutControl drops the characters that forums export but XML forbids.
func withoutControl(r rune) rune {
	if r < ' ' && r != '\n' && r != '\t' {
		return -1
	}
	return r
}
