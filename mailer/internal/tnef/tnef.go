// Package tnef takes the text out of Outlook's winmail.dat (MS-OXTNEF).
package tnef

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"

	"umpire/internal/plaintext"
)

// ErrDamaged is returned for data that is cut short or is no winmail.dat.
var ErrDamaged = errors.New("damaged winmail.dat")

// A Message is what a winmail.dat holds. Rich text is given as HTML.
type Message struct {
	Plain, HTML string
	Attachments []string // their names
}

const signature = 0x223e9f78

// The attributes of the file, and the properties within attProperties.
const (
	attBody, attProperties, attCodePage, attAttachmentName = 0x800c, 0x9003, 0x9007, 0x8010
	propBody, propRTF, propHTML, propCodePage              = 0x1000, 0x1009, 0x1013, 0x3fde
)

// The types of property whose values give their own length.
const typeObject, typeString, typeUnicode, typeBinary = 0x0d, 0x1e, 0x1f, 0x102

// Read reads a winmail.dat.
func Read(data []byte) (Message, error) {
	const mostAttachments = 100
	r := &reader{rest: data}
	if r.number() != signature {
		return Message{}, ErrDamaged
	}
	r.bytes(2)
	var m Message
	var charset string
	var properties map[uint32]property
	for len(r.rest) > 2 { // some gateways add a line end
		r.bytes(1)
		id, value := r.number()&0xffff, r.bytes(r.number())
		r.bytes(2)
		switch inner := (&reader{rest: value}); {
		case id == attCodePage:
			charset = charsetOf(int(inner.number()))
		case id == attBody:
			m.Plain = plaintext.DecodeLabelled(value, charset)
		case id == attAttachmentName && len(m.Attachments) < mostAttachments:
			m.Attachments = append(m.Attachments, plaintext.DecodeLabelled(value, charset))
		case id == attProperties:
			properties = inner.properties()
			r.short = r.short || inner.short
		}
	}
	if r.short {
		return Message{}, ErrDamaged
	}
	m.Plain = cmp.Or(properties[propBody].text(charset), m.Plain)
	m.HTML = properties[propHTML].text(charsetOf(int((&reader{rest: properties[propCodePage].value}).number())))
	if compressed := properties[propRTF].value; m.HTML == "" && compressed != nil {
		rtf, err := decompress(compressed)
		if err != nil {
			return Message{}, err
		}
		m.HTML = asHTML(rtf)
	}
	return m, nil
}

type property struct {
	kind  uint32
	value []byte
}

func (p property) text(charset string) string {
	if p.kind == typeUnicode {
		charset = "utf-16le"
	}
	return plaintext.DecodeLabelled(p.value, charset)
}

// charsetOf names a Windows code page.
func charsetOf(page int) string {
	switch {
	case page == 0:
		return ""
	case page > 28590 && page < 28607:
		return fmt.Sprint("iso-8859-", page-28590)
	}
	names := map[int]string{932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5", 20866: "koi8-r", 50220: "iso-2022-jp", 65001: "utf-8"}
	return cmp.Or(names[page], fmt.Sprint("windows-", page))
}

// A reader gives zeros once its data has run out.
type reader struct {
	rest  []byte
	short bool
}

func (r *reader) bytes(n uint32) []byte {
	if uint64(n) > uint64(len(r.rest)) {
		r.rest, r.short = nil, true
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) number() uint32 {
	if b := r.bytes(4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

// sized reads a length, that many bytes, and their padding.
func (r *reader) sized() []byte {
	n := r.number()
	value := r.bytes(n)
	r.bytes(-n % 4)
	return value
}

// properties returns the last value of each, by id (MS-OXTNEF §2.1.3.4).
func (r *reader) properties() map[uint32]property {
	const multiple, firstNamed = 0x1000, 0x8000
	found := map[uint32]property{}
	for n := r.number(); n > 0 && !r.short; n-- {
		tag := r.number()
		id, kind := tag>>16, tag&0xffff&^multiple
		if id >= firstNamed {
			r.bytes(16)
			if byName := r.number() != 0; byName {
				r.sized()
			} else {
				r.number()
			}
		}
		isSized := kind == typeObject || kind == typeString || kind == typeUnicode || kind == typeBinary
		values := uint32(1)
		if isSized || tag&multiple != 0 {
			values = r.number()
		}
		for ; values > 0 && !r.short; values-- {
			if isSized {
				found[id] = property{kind, r.sized()}
			} else {
				found[id] = property{kind, r.bytes(fixedSize(kind))}
			}
		}
	}
	return found
}

func fixedSize(kind uint32) uint32 {
	switch kind {
	case 0x05, 0x06, 0x07, 0x14, 0x40: // double, currency, the two kinds of time, 64-bit integer
		return 8
	case 0x48: // GUID
		return 16
	}
	return 4
}
