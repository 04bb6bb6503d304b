package templates

import "testing"

func TestText(t *testing.T) {
	for body, want := range map[Markdown]string{
		"# Round 1\n\n\n\none\ntwo\n\n      indented":    "Round 1\n=======\n\none\ntwo\n\nindented",
		"- a\n\n- b\n  more\n  - c\nafter\n\n3. x\n4. y": "- a\n- b\n  more\n  - c\n\nafter\n\n3. x\n4. y",
		"- a\n\n1. b":           "- a\n\n1. b",
		"> a\nb\n---\n<b>c</b>": "> a\n\nb\n\n* * *\n\n<b>c</b>",
		"|Who|Yen|\n|-|-:|\n\n|山田|5|\n\n|Zoe\u0308|1000|\nx":                                           "Who    Yen\n----  ----\n山田     5\nZoe\u0308   1000\n\nx",
		"| | |\n|-|-|\n|a|b|\n|c|d|\n|-|-|\n|e|f|":                                                     "a  b\n\nc  d\n-  -\ne  f",
		"|Who|Did|Note|\n|-|-|-|\n|Ann|smuggled one hundred million yen past Bob||\n|Bob|passed|late|": "Who: Ann\n  Did: smuggled one hundred million yen past Bob\n\nWho: Bob\n  Did: passed\n  Note: late",
	} {
		equal(t, Text(body), want)
	}
}
