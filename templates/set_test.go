package templates

import (
	"errors"
	"io/fs"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"text/template"
	"time"
)

var (
	est      = time.FixedZone("EST", -5*3600)
	deadline = time.Date(2027, 1, 10, 2, 0, 0, 0, time.UTC)
)

func folder(namesAndTexts ...string) fs.FS {
	files := fstest.MapFS{}
	for i := 0; i < len(namesAndTexts); i += 2 {
		files[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return files
}

// fill writes a template given as text.
func fill(t testing.TB, text string, data any) Markdown {
	t.Helper()
	set, _ := load(folder("a/b.md", text), nil)
	body, err := set.Write("a/b", data, est)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func equal(t testing.TB, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestEveryBuiltInParsesWithItsIncludes(t *testing.T) {
	set, _ := Load(nil)
	for _, name := range set.names() {
		if err := set.assemble(template.New(name), writerKey{name: name}, map[string]bool{}); err != nil {
			t.Error(err)
		}
	}
}

func TestIncludesAndPrivateBlocks(t *testing.T) {
	set, _ := load(folder(
		"a/outer.md", `{{define "x"}}outer{{end}}{{template "x"}}, {{template "a/inner" .}}!`,
		"a/inner.md", `{{define "x"}}inner {{.}}{{end}}{{template "x" .}}`+"\n"), nil)
	body, err := set.Write("a/outer", "*a*", nil)
	if equal(t, Text(body), "outer, inner *a*!"); err != nil {
		t.Error(err)
	}
	_, err = set.Write("a/outre", nil, nil)
	equal(t, errors.Join(err).Error(), `there is no template "a/outre"; the nearest is a/outer.md`)
}

func TestConcurrentWritersKeepTheirZones(t *testing.T) {
	set, _ := load(folder("a/b.md", "{{when .}}"), nil)
	var group sync.WaitGroup
	for zone, want := range map[*time.Location]string{
		est: "Sat 9 Jan, 21:00 EST", nil: "Sun 10 Jan, 02:00 UTC", time.FixedZone("+0545", 345*60): "Sun 10 Jan, 07:45 UTC+05:45",
	} {
		group.Go(func() {
			for range 200 {
				body, _ := set.Write("a/b", deadline, zone)
				equal(t, Text(body), want)
			}
		})
	}
	group.Wait()
}

func TestFailingOverrideGivesWay(t *testing.T) {
	for override, want := range map[string]string{
		"\n{{when .Name}}":                          "a/b:2:",
		"{{range 2000000000}}{{end}}":               "too many times",
		`{{template "a/b" .}}`:                      "too many times",
		`{{range 9999}}{{printf "%999d" 1}}{{end}}`: "over 4 MB",
	} {
		set, faults := load(folder("a/b.md", "Hello {{.Name}}"), folder("a/b.md", override))
		set.OnFault = func(err error) { faults = append(faults, err) }
		body, err := set.Write("a/b", struct{ Name string }{"Ann"}, nil)
		if body != "Hello Ann" || err != nil || len(faults) != 1 || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("%s: got %q, %v, %v", override, body, err, faults)
		}
	}
}
