package script_test

import (
	"os"
	"strings"
	"testing"

	"umpire/internal/gamecheck"
	"umpire/internal/gametest"
)

func TestTheManualsGamePassesTheManualsExample(t *testing.T) {
	page, err := os.ReadFile("../../docs/scripts.md")
	if err != nil {
		t.Fatal(err)
	}
	block := func(opening string) string {
		_, rest, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), opening)
		text, _, _ := strings.Cut(rest, "```")
		return text
	}
	rules := fromSource(t, block("```python\n"))
	examples, err := gamecheck.Examples(rules, "the manual", "=="+block("```\n=="), nil)
	if err != nil {
		t.Fatal(err)
	}
	gametest.Run(t, examples)
	gametest.Suite(t, rules, rules.Sample)
}
