package templates

import (
	"testing"
	"time"
)

type word string

type card struct {
	Name  word
	Value int
}

func (c card) Double() int { return 2 * c.Value }

type hand struct {
	card
	Cards, None []card
	Rows        [][]string
	Best, Worst *card
	Anything    any
	Points      map[string]int
	Due         time.Time
	Share       float64
}

func (*hand) Size() int { return 2 }

func TestAQuickRunWritesWhatTextTemplateDoes(t *testing.T) {
	ace, two := card{"*Ace*", 11}, card{"Two", 2}
	data := hand{
		card: two, Cards: []card{ace, two}, Rows: [][]string{{"a", "b"}}, Best: &ace, Anything: 0,
		Points: map[string]int{"b": 2, "a": 1}, Due: deadline, Share: 0.5,
	}
	for _, c := range []struct {
		text, want string
		quick      bool
	}{
		{`{{.Name}} {{.Best.Name}} {{.Best.Double}} {{(index .Cards 1).Double}}`, "Two *Ace* 22 4", true},
		{`{{if .Worst}}a{{else if .Anything}}b{{else if .None}}c{{else if .Due}}d{{end}}`, "d", true},
		{`{{with .Best}}{{.Value}}/{{$.Value}}{{end}} {{with .Worst}}x{{else}}{{.Value}}{{end}}`, "11/2 2", true},
		{`{{range $i, $c := .Cards}}{{if $i}}, {{end}}{{add $i 1}}={{$c.Value}}{{end}}{{range .None}}x{{else}}!{{end}}`, "1=11, 2=2!", true},
		{`{{$v := .Value}}{{if .Best}}{{$v := .Best.Value}}{{$v}}{{end}} {{$v}}`, "11 2", true},
		{`{{define "x"}}{{$.Value}}{{end}}{{template "x" .Best}} {{$.Value}}`, "11 2", true},
		{`{{and .Worst .Worst.Name}}|{{or .None .Name}}|{{and .Name .Value}}|{{not .None}}`, "|Two|2|true", true},
		{`{{eq .Name "x" "Two"}} {{ne .Value 2}} {{lt .Value 11}} {{gt (len .Cards) 2}}`, "true false true false", true},
		{`{{index .Rows 0 1}} {{list (index .Rows 0)}} {{plural .Value "pip" "pips"}} {{when .Due}}`, "b a and b 2 pips Sat 9 Jan, 21:00 EST", true},
		{`before {{.Value | add 1}}`, "before 3", false},
		{`before {{range $k, $v := .Points}}{{$k}}{{$v}}{{end}} {{.Points.b}}`, "before a1b2 2", false},
		{`before {{range $c := .Cards}}{{$c.Value}}{{break}}{{end}}`, "before 11", false},
		{`before {{$v := 1}}{{$v = 2}}{{$v}} {{gt .Share 0.25}} {{le 1 1}}`, "before 2 true true", false},
	} {
		set, _ := load(folder("a/b.md", c.text), nil)
		w, err := set.newWriter(writerKey{name: "a/b"})
		if err != nil {
			t.Fatal(err)
		}
		if w.begin(est); w.quick.write(data) != c.quick {
			t.Errorf("%s: a quick run should give %v", c.text, c.quick)
		}
		for _, quick := range []*quickRun{w.quick, nil} {
			w.quick = quick
			if body, err := w.run(data, est); Text(body) != c.want || err != nil {
				t.Errorf("%s: got %q, %v, want %q", c.text, Text(body), err, c.want)
			}
		}
	}
}

func TestAMistakeInBuiltInWordingIsStillAnError(t *testing.T) {
	for _, text := range []string{`{{.Missing}}`, `{{.Worst.Name}}`, `{{.Size}}`, `{{eq .Name 2}}`, `{{list .Value}}`, `{{index .Cards 5}}`, `{{len .Value}}`} {
		set, _ := load(folder("a/b.md", text), nil)
		if body, err := set.Write("a/b", hand{}, nil); err == nil {
			t.Errorf("%s wrote %q", text, body)
		}
	}
}
