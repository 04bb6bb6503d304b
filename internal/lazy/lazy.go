// Package lazy puts off work that most commands never need, so that umpire starts quickly.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles an expression when it is first asked for.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
