package mafia

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the generated tables of docs/games/mafia-setups.md")

var generatedTable = regexp.MustCompile(`(?m)^(<!-- generated: (\S+) -->\n)(?:\|.*\n)*`)

func abilitiesTable() string {
	table := "| `does` | Usual name | Order | What it does | Step |\n|---|---|---|---|--:|\n"
	for _, rule := range catalogue {
		usage := string(rule.does) + new(game).viewOfAbility(ability{Does: rule.does}).Takes
		number := twilight
		if i := slices.IndexFunc(nightSteps, func(s step) bool { return s.name == rule.step }); i >= 0 {
			number = fmt.Sprint(i + 1)
		}
		table += fmt.Sprintf("| `%s` | %s | `%s` | %s | %s |\n", rule.does, rule.usual, usage, rule.help, number)
	}
	return table
}

func traitsTable() string {
	table := "| Trait | Usual name | Effect |\n|---|---|---|\n"
	for _, rule := range traitRules {
		table += fmt.Sprintf("| `%s` | %s | %s |\n", rule.trait, rule.usual, rule.help)
	}
	return table
}

func setupsTable() string {
	table := "| `setup` | Players | Roles | Credit |\n|---|---|---|---|\n"
	for _, name := range shippedNames {
		f := shippedSetups[name]()
		players := fmt.Sprint(f.MinPlayers, " or more")
		if f.mixes != nil {
			players = fmt.Sprint(len(f.mixes[0]))
		}
		var roles []string
		for _, r := range f.Roles {
			if roles = append(roles, "`"+string(r.Code)+"`"); len(f.mixes) == 1 {
				roles[len(roles)-1] = fmt.Sprintf("%d `%s`", count(f.mixes[0], r.Code), r.Code)
			}
		}
		mix := strings.Join(roles, ", ")
		if len(f.mixes) > 1 {
			mix = fmt.Sprintf("one of %d mixes of %s", len(f.mixes), mix)
		}
		table += fmt.Sprintf("| [`%s`](../../engine/mafia/setups/%[1]s.yaml) | %s | %s | %s |\n", name, players, mix, f.Credit)
	}
	return table
}

func TestReferenceTablesAreCurrent(t *testing.T) {
	const path = "../../docs/games/mafia-setups.md"
	tables := map[string]string{
		"set-ups": setupsTable(), "file": new(setupFile).table().Reference(), "role": new(role).table().Reference(),
		"ability": new(abilityKeys).table().Reference(), "abilities": abilitiesTable(), "traits": traitsTable(),
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(data), "\r\n", "\n")
	want := generatedTable.ReplaceAllStringFunc(page, func(old string) string {
		match := generatedTable.FindStringSubmatch(old)
		defer delete(tables, match[2])
		return match[1] + tables[match[2]]
	})
	for name := range tables {
		t.Errorf("the page has no place for the table of %s", name)
	}
	for i, s := range nightSteps {
		if heading := fmt.Sprintf("\n%d. **%s.**", i+1, s.name); !strings.Contains(page, heading) {
			t.Errorf("the order of a night lacks %q", heading)
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(want, page); diff != "" {
		t.Errorf("the page is stale; run go test ./engine/mafia -run Reference -update\n%s", diff)
	}
}

func TestTheShippedSetupsHaveNoMistakes(t *testing.T) {
	for name, read := range shippedSetups {
		f := read()
		if err := f.root.Err(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
