package config_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"umpire/internal/config"
	"umpire/internal/games"
	"umpire/internal/settings"
)

var update = flag.Bool("update", false, "rewrite the schema and the manual's tables of settings")

// A generated table stands under a comment that names its section.
var generatedTable = regexp.MustCompile(`(?m)^(<!-- generated settings: (\S+) -->\n)(?:\|.*\n)*`)

func TestReferencePagesAreCurrent(t *testing.T) {
	file := config.Table(games.All())
	schema, err := file.Schema("umpire games.yaml")
	if err != nil {
		t.Fatal(err)
	}
	wantCurrent(t, "games.schema.json", func(string) string { return string(schema) })

	sections := map[string]settings.Table{"top": file}
	addGroups(sections, "", file)
	delete(sections, "mail.smtp") // it has the keys of mail.imap
	wantTables(t, "config.md", sections)
	for _, rules := range games.All() {
		wantTables(t, "games/"+rules.Name+".md", map[string]settings.Table{"options": rules.Options()})
	}
}

func addGroups(sections map[string]settings.Table, prefix string, table settings.Table) {
	for _, s := range table {
		if s.Fields != nil {
			sections[prefix+s.Key] = s.Fields
			addGroups(sections, prefix+s.Key+".", s.Fields)
		}
	}
}

// wantTables checks that a page has a current table for each section, with help for each key.
func wantTables(t *testing.T, name string, sections map[string]settings.Table) {
	t.Helper()
	wantCurrent(t, name, func(page string) string {
		for section, table := range sections {
			if !strings.Contains(page, "<!-- generated settings: "+section+" -->") {
				t.Errorf("docs/%s has no place for the settings of %s", name, section)
			}
			for _, s := range table {
				if s.Help == "" {
					t.Errorf("%s in %s has no help", s.Key, section)
				}
			}
		}
		return generatedTable.ReplaceAllStringFunc(page, func(old string) string {
			match := generatedTable.FindStringSubmatch(old)
			return match[1] + sections[match[2]].Reference()
		})
	})
}

func wantCurrent(t *testing.T, name string, generate func(page string) string) {
	t.Helper()
	path := filepath.Join("..", "..", "docs", name)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	got := strings.ReplaceAll(string(data), "\r\n", "\n")
	want := generate(got)
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("docs/%s is stale; run go test ./internal/config -run Reference -update\n%s", name, diff)
	}
}
