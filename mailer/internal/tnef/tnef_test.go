package tnef

import (
	"encoding/binary"
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func numbers(values ...int) (data []byte) {
	for _, value := range values {
		data = binary.LittleEndian.AppendUint32(data, uint32(value))
	}
	return data
}

func attribute(id int, value []byte) []byte {
	return slices.Concat([]byte{1}, numbers(id, len(value)), value, []byte{0, 0})
}

func file(attributes ...[]byte) []byte {
	return slices.Concat(numbers(signature), []byte{0, 0}, slices.Concat(attributes...))
}

// withProperty puts a named property and a time before the one that matters.
func withProperty(id, kind int, value string) []byte {
	named := slices.Concat(numbers(0x8001<<16|3), make([]byte, 16), numbers(1, 2, 'x', 7))
	return file(attribute(attProperties, slices.Concat(
		numbers(3), named, numbers(0x39<<16|0x40, 0, 0), numbers(id<<16|kind, 1, len(value)), []byte(value), make([]byte, -len(value)&3))))
}

func withRTF(method string, size int, data string) []byte {
	return withProperty(propRTF, typeBinary, string(numbers(0, size))+method+"crc."+data)
}

func withPlainRTF(rtf string) []byte { return withRTF("MELA", len(rtf), rtf) }

var cases = map[string]struct {
	data []byte
	want Message
}{
	"plain": {
		file(attribute(attCodePage, numbers(1251, 0)), attribute(attBody, []byte("\xe4\xe0\x00")), attribute(attAttachmentName, []byte("map.png\x00"))),
		Message{Plain: "да", Attachments: []string{"map.png"}},
	},
	"Unicode": {withProperty(propBody, typeUnicode, "Z\x00o\x00\xeb\x00\x00\x00"), Message{Plain: "Zoë"}},
	"HTML":    {withProperty(propHTML, typeBinary, "<p>pass</p>"), Message{HTML: "<p>pass</p>"}},
	"rich text": {
		withPlainRTF(`{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}}{\*\generator x}vote {\strike Ben }Zo\'eb\par a<b \u-10179?\u-8704?}`),
		Message{HTML: "vote Zoë<br>a&lt;b 😀"},
	},
	"HTML within rich text": {
		withPlainRTF(`{\rtf1\fromhtml1{\*\htmltag64 <p>}\htmlrtf {\b x\htmlrtf0 pass\htmlrtf\par}\htmlrtf0{\*\htmltag72 </p>}}`),
		Message{HTML: "<p>pass</p>"},
	},
	// Six bytes from the dictionary's start, " 5", three more from one back, and "}".
	"compressed": {withRTF("LZFu", 12, "\x09\x00\x04 5\x0d\x61}"), Message{HTML: "5555"}},
}

func TestRead(t *testing.T) {
	for name, c := range cases {
		got, err := Read(c.data)
		if diff := cmp.Diff(c.want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
		if _, err := Read(c.data[:len(c.data)-4]); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s, cut short: got %v", name, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range cases {
		f.Add(c.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if got, err := Read(data); err != nil && got.Plain+got.HTML != "" {
			t.Fatalf("text from a damaged file: %+v", got)
		}
	})
}
