package templates

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"text/template"
	"time"

	"umpire/internal/spelling"
)

// The functions that compile adds to every template.
const (
	escapeFunc = "_escape"
	stepFunc   = "_step"
	nestFunc   = "_nest"
)

// funcs take values of any type, so that a game's named strings and numbers
// need no conversion. Each that can make long text is counted, text/template's own too.
func (w *writer) funcs() template.FuncMap {
	u := &w.usage
	return template.FuncMap{
		escapeFunc: w.escape,
		stepFunc:   u.step,
		nestFunc:   u.nest,
		"when":     w.when,
		"span":     spanOf,
		"list":     func(items any) (Markdown, error) { return w.list(items, "and") },
		"listOr":   func(items any) (Markdown, error) { return w.list(items, "or") },
		"order":    func(value any) (Markdown, error) { return counted(u, order(value), nil) },
		"orders":   w.orders,
		"quote":    func(value any) (Markdown, error) { return counted(u, quote(value), nil) },
		"plural":   w.plural,
		"link":     func(label, address any) (Markdown, error) { return counted(u, w.link(label, address), nil) },
		"add":      add,
		"print":    u.joining(fmt.Sprint),
		"println":  u.joining(fmt.Sprintln),
		"printf":   u.printf,
		"html":     u.joining(template.HTMLEscaper),
		"js":       u.joining(template.JSEscaper),
		"urlquery": u.joining(template.URLQueryEscaper),
	}
}

// moment is a time in the reader's zone. It prints as plain text, so that it
// can also be handed to printf or order.
type moment time.Time

func (m moment) String() string {
	t := time.Time(m)
	if t.IsZero() {
		return ""
	}
	zone, _ := t.Zone()
	if zone == "" || zone[0] == '+' || zone[0] == '-' {
		zone = "UTC" + strings.TrimSuffix(t.Format("-07:00"), ":00")
	}
	return t.Format("Mon 2 Jan, 15:04 ") + zone
}

func (w *writer) when(t time.Time) moment { return moment(t.In(w.zone)) }

// escape ends every action that prints.
func (w *writer) escape(value any) Markdown {
	switch value := value.(type) {
	case Markdown:
		return value
	case time.Time:
		return w.escape(w.when(value))
	case moment:
		return Markdown("[" + string(Escape(value.String())) + "](" + stampScheme + strconv.FormatInt(time.Time(value).Unix(), 10) + ")")
	}
	return Escape(asText(value))
}

func asText(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case int:
		return strconv.Itoa(value)
	case Markdown:
		return Text(value)
	case time.Duration:
		return inWords(value)
	}
	if pointer := reflect.ValueOf(value); pointer.Kind() == reflect.Pointer {
		if pointer.IsNil() {
			return ""
		}
		switch value.(type) {
		case fmt.Stringer, error:
		default:
			return asText(pointer.Elem().Interface())
		}
	}
	return fmt.Sprint(value)
}

func asNumber(value any) (int64, error) {
	switch number := reflect.Indirect(reflect.ValueOf(value)); {
	case number.CanInt():
		return number.Int(), nil
	case number.CanUint():
		return int64(number.Uint()), nil
	}
	return 0, fmt.Errorf("it wants a whole number, not %T", value)
}

// each renders the items of a slice.
func each(items any, render func(any) Markdown) ([]string, error) {
	slice := reflect.ValueOf(items)
	if items == nil {
		return nil, nil
	}
	if slice.Kind() != reflect.Slice && slice.Kind() != reflect.Array {
		return nil, fmt.Errorf("it wants a list, not %T", items)
	}
	out := make([]string, slice.Len())
	for i := range out {
		out[i] = string(render(slice.Index(i).Interface()))
	}
	return out, nil
}

func (w *writer) list(items any, conjunction string) (Markdown, error) {
	words, err := each(items, w.escape)
	return counted(&w.usage, Markdown(spelling.List(words, conjunction)), err)
}

func order(value any) Markdown {
	if text := Escape(asText(value)); text != "" {
		return "`" + text + "`"
	}
	return ""
}

func (w *writer) orders(items any) (Markdown, error) {
	codes, err := each(items, order)
	return counted(&w.usage, Markdown(strings.Join(codes, " · ")), err)
}

func quote(value any) Markdown {
	var out strings.Builder
	for text := range strings.Lines(strings.TrimSpace(asText(value))) {
		out.WriteString("> " + string(Escape(strings.TrimSpace(text))) + "\n")
	}
	return Markdown("\n\n" + out.String() + "\n")
}

func (w *writer) link(label, address any) Markdown {
	url := webAddress(asText(address))
	if url == "" {
		return w.escape(label)
	}
	return "[" + w.escape(label) + "](<" + Escape(url) + ">)"
}

func (w *writer) plural(count any, one, many string) (string, error) {
	n, err := asNumber(count)
	if n == 1 {
		many = one
	}
	return counted(&w.usage, asText(count)+" "+many, err)
}

func add(numbers ...any) (int, error) {
	sum := 0
	for _, number := range numbers {
		n, err := asNumber(number)
		if err != nil {
			return 0, err
		}
		sum += int(n)
	}
	return sum, nil
}

func spanOf(length any) (string, error) {
	nanoseconds, err := asNumber(length)
	return inWords(time.Duration(nanoseconds)), err
}

// inWords gives at most two units, such as "2 days 3 hours". Up to two days it
// counts in hours, as hosts do.
func inWords(length time.Duration) string {
	count := func(n time.Duration, unit string) string {
		if n != 1 {
			unit += "s"
		}
		return strconv.FormatInt(int64(n), 10) + " " + unit
	}
	pair := func(large time.Duration, largeUnit string, small time.Duration, smallUnit string) string {
		switch {
		case small == 0:
			return count(large, largeUnit)
		case large == 0:
			return count(small, smallUnit)
		}
		return count(large, largeUnit) + " " + count(small, smallUnit)
	}
	if length < time.Minute {
		return count(max(length, 0)/time.Second, "second")
	}
	minutes := length.Round(time.Minute) / time.Minute
	if minutes < 48*60 {
		return pair(minutes/60, "hour", minutes%60, "minute")
	}
	return pair(minutes/60/24, "day", minutes/60%24, "hour")
}
