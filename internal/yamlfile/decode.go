package yamlfile

import (
	"encoding"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"umpire/internal/spelling"
)

// Decode fills what into points to: text, an int, a bool, a length of time, an
// [encoding.TextUnmarshaler], a [Node] to read later, or a pointer, slice or
// map of those. It records a problem for each part that does not fit. What is
// absent or wrong keeps the value that it had. A lone value is a list of one.
//
// The library's own decoding would read 010 as 8, and refuse "1,000".
func (n Node) Decode(into any) {
	if node, ok := into.(*Node); ok {
		*node = n
		return
	}
	if !n.Exists() {
		return
	}
	switch into := into.(type) {
	case *time.Duration:
		n.Decode((*Duration)(into))
	case encoding.TextUnmarshaler:
		if n.checkScalar() {
			if err := into.UnmarshalText([]byte(n.value.Value)); err != nil {
				n.Reject("%v", err)
			}
		}
	case *int:
		n.decodeInt(into)
	case *bool:
		n.decodeBool(into)
	default:
		n.decodeByKind(reflect.ValueOf(into).Elem())
	}
}

func (n Node) decodeByKind(into reflect.Value) {
	switch into.Kind() {
	case reflect.Pointer:
		target := reflect.New(into.Type().Elem())
		if n.Decode(target.Interface()); !n.doc.unread[n.value] {
			into.Set(target)
		}
	case reflect.Slice:
		into.Set(reflect.MakeSlice(into.Type(), n.Len(), n.Len()))
		for i := range n.Len() {
			n.Index(i).Decode(into.Index(i).Addr().Interface())
		}
	case reflect.Map:
		if !n.IsMapping() {
			n.Reject(`wants "name: value" lines, not %s`, n.Describe())
			return
		}
		into.Set(reflect.MakeMap(into.Type()))
		for name, child := range n.Entries(strings.TrimSpace) {
			value := reflect.New(into.Type().Elem())
			child.Decode(value.Interface())
			into.SetMapIndex(reflect.ValueOf(name), value.Elem())
		}
	default:
		if n.checkScalar() {
			into.SetString(n.value.Value)
		}
	}
}

var groupedDigits = regexp.MustCompile(`^-?[1-9]\d{0,2}([,_ ]\d{3})+$`)

func (n Node) decodeInt(into *int) {
	text := spelling.Fold(n.Text())
	if groupedDigits.MatchString(text) {
		text = strings.NewReplacer(",", "", "_", "", " ", "").Replace(text)
	}
	if number, err := strconv.Atoi(text); err == nil {
		*into = number
	} else {
		n.Reject("wants a whole number, not %s", n.Describe())
	}
}

func (n Node) decodeBool(into *bool) {
	switch spelling.Fold(n.Text()) {
	case "true", "yes", "on":
		*into = true
	case "false", "no", "off":
		*into = false
	default:
		n.Reject("wants true or false, not %s", n.Describe())
	}
}

func (n Node) checkScalar() bool {
	if !n.IsScalar() {
		n.Reject("wants a single value, not %s; text with brackets or a colon needs quotes round it", n.Describe())
	}
	return n.IsScalar()
}

// Describe words a written value for a message.
func (n Node) Describe() string {
	switch n.value.Kind {
	case yaml.SequenceNode:
		return "a list"
	case yaml.MappingNode:
		return "keys and values"
	}
	return strconv.Quote(Brief(n.value.Value))
}
