package templates

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
)

// Limits on writing one message.
const (
	maxOutput = 4 << 20
	maxSteps  = 50_000
	// maxBuilt bounds all the text that functions return, whether or not it is printed.
	maxBuilt = 8 << 20
	// maxOpen bounds the source of the templates that are running inside one
	// another, and with it their variables and the stack.
	maxOpen = 1 << 20
)

var (
	errTooManySteps  = errors.New("it loops, or includes itself, too many times")
	errBuildsTooMuch = fmt.Errorf("it builds over %d MB of text", maxBuilt>>20)
)

// usage is how much of each limit a message has used.
type usage struct{ steps, built, open int }

func (u *usage) step() (string, error) {
	if u.steps++; u.steps > maxSteps {
		return "", errTooManySteps
	}
	return "", nil
}

// nest is called with a template's size as it begins, and the negative as it ends.
func (u *usage) nest(size int) (string, error) {
	if u.open += size; u.open > maxOpen {
		return "", errTooManySteps
	}
	return "", nil
}

// counted passes on the result of a function that makes text.
func counted[T ~string](u *usage, text T, err error) (T, error) {
	if u.built += len(text); u.built > maxBuilt {
		return "", errBuildsTooMuch
	}
	return text, err
}

// joining limits a function such as print, which one call can give any number of long values.
func (u *usage) joining(join func(...any) string) func(...any) (string, error) {
	return func(values ...any) (string, error) {
		if _, err := u.measure(values); err != nil {
			return "", err
		}
		return counted(u, join(values...), nil)
	}
}

// An extent is the most that any one of some values can come to in a format.
type extent struct {
	length int
	parts  int // each of which is padded to the width
	number int // as a width, given by *
}

// measure fails as soon as the values together are too long.
func (u *usage) measure(values []any) (extent, error) {
	most, total := extent{parts: 1}, u.built
	for _, value := range values {
		length := len(fmt.Sprint(value))
		if total += length; total > maxBuilt {
			return most, errBuildsTooMuch
		}
		most.length = max(most.length, length)
		if reflect.ValueOf(value).Kind() == reflect.String {
			continue
		}
		if number, err := asNumber(value); err == nil {
			most.number = max(most.number, int(min(max(number, -number), maxBuilt)))
		} else {
			most.parts = max(most.parts, length)
		}
	}
	return most, nil
}

var (
	formatVerb  = regexp.MustCompile(`%[-+# .*\d\[\]]*`)
	formatWidth = regexp.MustCompile(`\d+|\*`)
)

// printf refuses beforehand a format that could pad or repeat its values past the limit.
func (u *usage) printf(format string, values ...any) (string, error) {
	most, err := u.measure(values)
	if err != nil || len(format) > maxOverrideSize {
		return "", errBuildsTooMuch
	}
	total := u.built
	for _, verb := range formatVerb.FindAllString(format, -1) {
		total += most.length
		for _, written := range formatWidth.FindAllString(verb, -1) {
			width, _ := strconv.Atoi(written) // the largest int if it is larger still
			if written == "*" {
				width = most.number
			}
			total += min(width, maxBuilt) * most.parts
		}
		if total > maxBuilt {
			return "", errBuildsTooMuch
		}
	}
	return counted(u, fmt.Sprintf(format, values...), nil)
}
