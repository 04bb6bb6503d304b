package yamlfile

import (
	"cmp"
	"encoding"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"gopkg.in/yaml.v3"

	"umpire/internal/spelling"
)

// Decode fills what into points to, and records a problem for each part that
// does not fit. What is absent or wrong keeps the value that it had.
//
// A struct field's key is its yaml tag, or else its name in lower case.
// Embedded structs are inlined, and a field of type [Node] is given the node
// itself to decode later. A lone value is taken for a list of one. A field
// tagged refuse:"advice" answers its key with that advice.
func (n Node) Decode(into any) {
	n.decode(reflect.ValueOf(into).Elem())
}

func (n Node) decode(into reflect.Value) {
	if node, ok := into.Addr().Interface().(*Node); ok {
		*node = n
		return
	}
	if !n.Exists() || n.decodeCustom(into.Addr().Interface()) {
		return
	}
	switch into.Kind() {
	case reflect.Pointer:
		target := reflect.New(into.Type().Elem())
		if !into.IsNil() {
			target.Elem().Set(into.Elem())
		}
		if n.decode(target.Elem()); !n.doc.unread[n.value] {
			into.Set(target)
		}
	case reflect.Struct:
		n.decodeStruct(into)
	case reflect.Map:
		n.decodeMap(into)
	case reflect.Slice:
		into.Set(reflect.MakeSlice(into.Type(), n.Len(), n.Len()))
		n.decodeItems(into)
	case reflect.Array:
		if n.Len() != into.Len() {
			n.reject("wants a list of %d values, not %d", into.Len(), n.Len())
			return
		}
		n.decodeItems(into)
	case reflect.Interface:
		n.rejectIf(n.value.Decode(into.Addr().Interface()))
	default:
		n.decodeScalar(into)
	}
}

// decodeCustom reports whether the target has its own way to be read.
func (n Node) decodeCustom(target any) bool {
	switch target := target.(type) {
	case *time.Duration:
		return n.decodeCustom((*Duration)(target))
	case yaml.Unmarshaler:
		n.rejectIf(target.UnmarshalYAML(n.value))
	case encoding.TextUnmarshaler:
		if n.isScalar() {
			n.rejectIf(target.UnmarshalText([]byte(n.value.Value)))
		}
	default:
		return false
	}
	return true
}

func (n Node) decodeItems(into reflect.Value) {
	for i := range into.Len() {
		n.Index(i).decode(into.Index(i))
	}
}

func (n Node) decodeStruct(into reflect.Value) {
	known := fieldsOf(into.Type())
	if n.value.Kind != yaml.MappingNode {
		n.reject(`wants "key: value" lines (%s), not %s`, strings.Join(known.keys, ", "), n.describe())
		return
	}
	n.eachEntry(foldKey, func(child Node) {
		if index, ok := known.index[foldKey(child.key)]; ok {
			child.decode(into.FieldByIndex(index))
			return
		}
		child.Problemf("%s", cmp.Or(known.refused[foldKey(child.key)], unknownKey(child.key, known.keys)))
	})
}

func unknownKey(key string, known []string) string {
	if before, _, ok := strings.Cut(key, ":"); ok {
		return fmt.Sprintf("put a space after %q", brief(before)+":")
	}
	if near := spelling.Nearest(key, known); len(near) > 0 {
		return fmt.Sprintf("unknown key %q; did you mean %q?", key, near[0])
	}
	if len(known) == 0 {
		return fmt.Sprintf("unknown key %q; nothing can be set here", brief(key))
	}
	return fmt.Sprintf("unknown key %q; the keys here are %s", brief(key), spelling.List(known, "and"))
}

func (n Node) decodeMap(into reflect.Value) {
	if n.value.Kind != yaml.MappingNode {
		n.reject(`wants "name: value" lines, not %s`, n.describe())
		return
	}
	// A copy, because the defaults may be shared.
	filled := reflect.MakeMap(into.Type())
	for key, value := range into.Seq2() {
		filled.SetMapIndex(key, value)
	}
	n.eachEntry(strings.TrimSpace, func(child Node) {
		key, value := reflect.New(into.Type().Key()).Elem(), reflect.New(into.Type().Elem()).Elem()
		typed := &yaml.Node{Kind: yaml.ScalarNode, Value: child.key}
		Node{doc: n.doc, value: typed, near: typed, key: n.key, line: child.line}.decode(key)
		if preset := filled.MapIndex(key); preset.IsValid() {
			value.Set(preset)
		}
		if child.decode(value); !n.doc.unread[typed] {
			filled.SetMapIndex(key, value)
		}
	})
	into.Set(filled)
}

// eachEntry visits the first entry of each key, and reports the repeats.
func (n Node) eachEntry(fold func(string) string, visit func(Node)) {
	firstLine := map[string]int{}
	for _, e := range entries(n.value) {
		key := fold(e.key.Value)
		if line, repeated := firstLine[key]; !repeated {
			firstLine[key] = e.key.Line
			visit(n.under(e))
		} else if !e.merged {
			n.under(e).Problemf("%q is already set on line %d; keep one of the two", brief(e.key.Value), line)
		}
	}
}

var groupedDigits = regexp.MustCompile(`^-?[1-9]\d{0,2}([,_ ]\d{3})+$`)

func (n Node) decodeScalar(into reflect.Value) {
	if !n.isScalar() {
		return
	}
	if into.Kind() == reflect.String {
		into.SetString(n.value.Value)
		return
	}
	text := spelling.Fold(n.value.Value)
	if groupedDigits.MatchString(text) {
		text = strings.NewReplacer(",", "", "_", "", " ", "").Replace(text)
	}
	if wanted := setScalar(into, text); wanted != "" {
		n.reject("wants %s, not %s", wanted, n.describe())
	}
}

// setScalar returns what was wanted, if text is not that.
func setScalar(into reflect.Value, text string) (wanted string) {
	switch {
	case into.CanInt():
		number, err := strconv.ParseInt(text, 10, into.Type().Bits())
		if err != nil {
			return "a whole number"
		}
		into.SetInt(number)
	case into.CanUint():
		number, err := strconv.ParseUint(text, 10, into.Type().Bits())
		if err != nil {
			return "a whole number from 0 up"
		}
		into.SetUint(number)
	case into.CanFloat():
		number, err := strconv.ParseFloat(text, into.Type().Bits())
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return "a number"
		}
		into.SetFloat(number)
	case text == "true" || text == "yes" || text == "on":
		into.SetBool(true)
	case text == "false" || text == "no" || text == "off":
		into.SetBool(false)
	default:
		return "true or false"
	}
	return ""
}

func (n Node) isScalar() bool {
	if n.value.Kind != yaml.ScalarNode {
		n.reject("wants a single value, not %s; text with brackets or a colon needs quotes round it", n.describe())
	}
	return n.value.Kind == yaml.ScalarNode
}

func (n Node) describe() string {
	switch n.value.Kind {
	case yaml.SequenceNode:
		return "a list"
	case yaml.MappingNode:
		return "keys and values"
	}
	return strconv.Quote(brief(n.value.Value))
}

func (n Node) reject(format string, args ...any) {
	subject := n.key + ":"
	if n.key == "" {
		subject = "the file"
	}
	n.Problemf("%s %s", subject, fmt.Sprintf(format, args...))
	n.doc.unread[n.value] = true
}

func (n Node) rejectIf(err error) {
	if err != nil {
		n.reject("%v", err)
	}
}

type fields struct {
	keys    []string
	index   map[string][]int
	refused map[string]string
}

var fieldCache sync.Map // reflect.Type to fields

func fieldsOf(t reflect.Type) fields {
	if cached, ok := fieldCache.Load(t); ok {
		return cached.(fields)
	}
	known := fields{index: map[string][]int{}, refused: map[string]string{}}
	known.add(t, nil)
	fieldCache.Store(t, known)
	return known
}

func (f *fields) add(t reflect.Type, path []int) {
	for field := range t.Fields() {
		key, flags, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		index := slices.Concat(path, field.Index)
		switch {
		case field.Tag.Get("refuse") != "":
			f.refused[foldKey(key)] = field.Tag.Get("refuse")
		case field.Type.Kind() == reflect.Struct && key == "" && (field.Anonymous || flags == "inline"):
			f.add(field.Type, index)
		case field.IsExported() && key != "-":
			if key == "" {
				key = strings.ToLower(field.Name)
			}
			f.keys = append(f.keys, key)
			f.index[foldKey(key)] = index
		}
	}
}
