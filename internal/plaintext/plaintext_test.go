package plaintext

import "testing"

func TestDecode(t *testing.T) {
	for name, data := range map[string]string{
		"clean":            "Zoë\nBob\n",
		"mark and CRLF":    "\xef\xbb\xbfZoë\r\nBob\r\n",
		"old Mac":          "Zoë\rBob\r",
		"Windows-1252":     "Zo\xeb\r\nBob\r\n\x1a",
		"UTF-16LE, marked": "\xff\xfeZ\x00o\x00\xeb\x00\n\x00B\x00o\x00b\x00\n\x00",
		"UTF-16BE, bare":   "\x00Z\x00o\x00\xeb\x00\n\x00B\x00o\x00b\x00\n",
	} {
		if got := Decode([]byte(data)); got != "Zoë\nBob\n" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
