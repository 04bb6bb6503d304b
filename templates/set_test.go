package templates

import (
	"errors"
	"io/fs"
	"runtime"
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

func TestAnOverrideCannotFillMemory(t *testing.T) {
	const long = `{{$s := printf "%999999d" 1}}`
	overrides := map[string]string{
		long + "{{$t := print" + strings.Repeat(" $s", 50_000) + "}}":                               "builds over",
		long + `{{$t := printf "` + strings.Repeat("%[1]s", 40_000) + `" $s}}`:                      "builds over",
		`{{$t := printf "` + strings.Repeat("%999999[1]d", 20_000) + `" 1}}`:                        "builds over",
		`{{$t := printf "` + strings.Repeat("%[1]*[1]d", 20_000) + `" 999999}}`:                     "builds over",
		`{{$t := printf "%999999v" .Seats}}`:                                                        "builds over",
		strings.Repeat("{{$t := list .Seats}}", 10_000):                                             "builds over",
		strings.Repeat("{{$t := orders .Seats}}", 10_000):                                           "builds over",
		strings.Repeat("{{$a := 1}}", 20_000) + `{{template "a/b" .}}`:                              "too many times",
		strings.Repeat("{{if 1}}", 5000) + `{{template "a/b" .}}` + strings.Repeat("{{end}}", 5000): "too many times",
	}
	for _, call := range []string{"print $s $s", "println $s $s", `printf "%s%s" $s $s`, "html $s $s", "js $s $s", "urlquery $s $s", "plural 2 $s $s"} {
		overrides[long+"{{range 40}}{{$s = "+call+"}}{{end}}"] = "builds over"
	}
	for _, call := range []string{"order $s", "quote $s", "link $s $s"} {
		overrides[long+`{{$s = urlquery $s}}{{range 40}}{{$t := `+call+"}}{{end}}"] = "builds over"
	}
	data := struct{ Seats []int }{make([]int, 5000)}
	for override, want := range overrides {
		set, faults := load(folder("a/b.md", "{{len .Seats}} seats"), folder("a/b.md", override))
		set.OnFault = func(err error) { faults = append(faults, err) }
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		body, err := set.Write("a/b", data, nil)
		runtime.ReadMemStats(&after)
		if body != "5000 seats" || err != nil || len(faults) != 1 || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("%.70s: got %.70q, %v, %.200v", override, body, err, faults)
		}
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 300 {
			t.Errorf("%.70s: allocated %d MB", override, used)
		}
	}
}

func TestOrdinaryFormatsAreWithinTheLimits(t *testing.T) {
	body := fill(t, `{{printf "%03d %*d %.3s %d%%" 7 2 12 . 50}} {{print "a" 1 2}}`, strings.Repeat("x", 100_000))
	equal(t, Text(body), "007 12 xxx 50% a1 2")
}
