package names_test

import (
	"fmt"

	"umpire/engine"
	"umpire/parser/names"
)

func ExampleMatcher_Find() {
	m := names.New([]engine.Term{{Name: "Ben"}, {Name: "Dr. Quillfeather"}})
	for _, text := range []string{"DrQuillfeather", "Dr Q", "Quillfeather", "DQ", "Dr Quilfaether", "Quilly"} {
		match := m.Find(text, nil)
		fmt.Println(text, match.Terms, match.Loose())
	}
	// Output:
	// DrQuillfeather [1] false
	// Dr Q [1] false
	// Quillfeather [1] true
	// DQ [1] true
	// Dr Quilfaether [1] true
	// Quilly [1] true
}
