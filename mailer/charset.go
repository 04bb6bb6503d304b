package mailer

import (
	"bytes"
	"encoding/base64"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/japanese"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// decodeText returns data as UTF-8. Labels are often wrong or missing, so what
// the bytes themselves show counts for more.
func decodeText(data []byte, label string) string {
	label = strings.ToLower(strings.Trim(label, `"' `))
	if strings.HasSuffix(label, "utf-7") {
		data = utf7Run.ReplaceAllFunc(data, decodeUTF7Run)
	}
	if enc := chooseEncoding(data, label); enc != nil {
		if decoded, err := enc.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	return repairUTF8(data)
}

// chooseEncoding returns nil for UTF-8, and when there is no telling.
func chooseEncoding(data []byte, label string) encoding.Encoding {
	zeros := bytes.Count(data, []byte{0})
	wide := zeros > len(data)/4 || zeros > 0 && strings.HasPrefix(label, "utf-16")
	switch {
	case wide && strings.HasPrefix(label, "utf-32"):
		if label == "utf-32le" {
			return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
		}
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")), wide && bytes.IndexByte(data, 0)%2 == 0:
		return utf.UTF16(utf.BigEndian, utf.UseBOM)
	case bytes.HasPrefix(data, []byte("\xff\xfe")), wide:
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case bytes.Contains(data, []byte("\x1b$B")), bytes.Contains(data, []byte("\x1b$@")):
		return japanese.ISO2022JP
	case utf8.Valid(data), label == "", strings.HasPrefix(label, "utf"):
		return nil
	}
	// The web's table comes first: it knows that "latin1" means Windows-1252.
	for _, name := range []string{label, strings.Replace(label, "cp", "windows-", 1), codePages[label]} {
		if enc, err := htmlindex.Get(name); err == nil && enc != encoding.Replacement {
			return enc
		}
	}
	enc, _ := ianaindex.IANA.Encoding(label)
	return enc
}

// codePages are the names that Windows programs give to East Asian charsets.
var codePages = map[string]string{"cp932": "shift_jis", "cp936": "gbk", "ms936": "gbk", "ms949": "euc-kr", "cp950": "big5", "ms950": "big5"}

// repairUTF8 reads stray bytes as Windows-1252, which also serves for a UTF-8
// mail to which a gateway has added a footer in another charset.
func repairUTF8(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	var text strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}

var utf7Run = regexp.MustCompile(`\+[A-Za-z0-9+/]*-?`)

// decodeUTF7Run follows RFC 2152, which Exchange still uses for its reports.
func decodeUTF7Run(run []byte) []byte {
	units, err := base64.RawStdEncoding.AppendDecode(nil, bytes.TrimSuffix(run[1:], []byte("-")))
	if err != nil {
		return run
	}
	if len(units) == 0 {
		return run[:1]
	}
	text, _ := utf.UTF16(utf.BigEndian, utf.IgnoreBOM).NewDecoder().Bytes(units)
	return text
}

var encodedWord = regexp.MustCompile(`=\?([^?*\s]+)(?:\*[^?]*)?\?([bBqQ])\?([^?]*)\?=`)

// decodeWords undoes RFC 2047 and returns a single line. Neighbouring words are
// decoded together, as some clients split a character between two.
func decodeWords(value, charset string) string {
	value = decodeText([]byte(value), charset)
	var text strings.Builder
	var run []byte
	label, end := "", 0
	for _, at := range encodedWord.FindAllStringSubmatchIndex(value, -1) {
		gap, wordLabel, word := value[end:at[0]], value[at[2]:at[3]], value[at[6]:at[7]]
		if strings.TrimSpace(gap) == "" {
			gap = ""
		}
		if gap != "" || wordLabel != label {
			text.WriteString(decodeText(run, label) + gap)
			run = nil
		}
		if strings.EqualFold(value[at[4]:at[5]], "b") {
			decoded, _ := decodeBase64([]byte(word))
			run = append(run, decoded...)
		} else {
			run = append(run, decodeQuotedPrintable([]byte(strings.ReplaceAll(word, "_", " ")))...)
		}
		label, end = wordLabel, at[1]
	}
	text.WriteString(decodeText(run, label) + value[end:])
	return oneLine(text.String())
}

func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
}
