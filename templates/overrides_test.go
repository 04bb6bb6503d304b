package templates

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func greet(t *testing.T, file, override string) (text string, faults error) {
	t.Helper()
	builtIn := folder(
		"game/greeting.md", `{{/* Also offered: .Seat */}}Hello {{template "game/name" .}}`,
		"game/name.md", "{{.Name}}")
	set, errs := load(builtIn, folder(file, override, ".git/HEAD", "x", "game/Thumbs.db", "x", "README.md", "x"))
	body, err := set.Write("game/greeting", struct{ Name, Seat string }{"Ann", "north"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Text(body), errors.Join(errs...)
}

func TestOverrides(t *testing.T) {
	for _, c := range []struct{ file, override, want string }{
		{"game/greeting.md", "Hi {{.Name}} of the {{.Seat}}", "Hi Ann of the north"},
		{"game/name.md", "dear {{.Name}}\n", "Hello dear Ann"},
		{"Game/Greeting.md.txt", "\ufeffHi\r\n{{template “game/name” .}}\r\n", "Hi\nAnn"},
	} {
		got, faults := greet(t, c.file, c.override)
		if equal(t, got, c.want); faults != nil {
			t.Error(faults)
		}
	}
}

func TestBrokenOverridesAreReportedAndPassedOver(t *testing.T) {
	const file = "game/greeting.md"
	for _, c := range []struct{ file, override, want string }{
		{"game/greting.md", "Hi", "game/greting.md: no built-in template has this name; the nearest is game/greeting.md"},
		{"greeting.md", "Hi", "greeting.md: no built-in template has this name; the nearest is game/greeting.md"},
		{file, "Hi\n{{.Nmae}}", file + `:2: this message has no field "Nmae"; did you mean "Name"?`},
		{file, "{{if $.Role}}x{{end}}", file + `:1: this message has no field "Role"; it has Name and Seat`},
		{file, "\n\n{{Name}}", file + `:3: function "Name" not defined; a field starts with a dot, like {{.Name}}`},
		{file, "{{if .Name}}", file + ":1: an {{if}}, {{range}} or {{with}} has no {{end}}"},
		{file, `{{template "game/nam"}}`, file + `:1: there is no template "game/nam"; the nearest is game/name.md`},
		{file, " \n", file + ": it is empty; write the wording in it, or delete it"},
		{file, strings.Repeat("x", maxOverrideSize+1), file + ": it is over the limit of 256 KB"},
	} {
		got, faults := greet(t, c.file, c.override)
		if equal(t, got, "Hello Ann"); faults == nil || faults.Error() != c.want {
			t.Errorf("got %v\nwant %s", faults, c.want)
		}
	}
}

func TestMissingFolderIsReported(t *testing.T) {
	set, faults := Load(os.DirFS(filepath.Join(t.TempDir(), "missing")))
	if set == nil || len(faults) != 1 || !strings.Contains(faults[0].Error(), "folder does not exist") {
		t.Errorf("got %v", faults)
	}
}
