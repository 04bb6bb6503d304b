package config

import (
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"umpire/parser"
	"umpire/templates"
)

type schema struct {
	Properties map[string]schema `json:"properties"`
	Defs       map[string]schema `json:"$defs"`
	Enum       []string          `json:"enum"`
}

func TestSchemaAndReferenceHaveEveryKey(t *testing.T) {
	var root schema
	data, err := os.ReadFile("../../docs/games.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &root); err != nil {
		t.Fatal(err)
	}
	reference, err := os.ReadFile("../../docs/config.md")
	if err != nil {
		t.Fatal(err)
	}
	root.Defs["file"] = root
	for name, section := range map[string]any{
		"file": fileEntry{}, "mail": Mail{}, "server": Server{}, "oauth": OAuth{}, "desk": Desk{}, "game": gameEntry{},
		"player": Player{}, "board": parser.Board{}, "signup": Signup{}, "discord": Discord{},
	} {
		var keys []string
		for field := range reflect.TypeOf(section).Fields() {
			if key := field.Tag.Get("yaml"); field.IsExported() {
				if keys = append(keys, key); !strings.Contains(string(reference), "| `"+key+"` |") {
					t.Errorf("config.md has no row for %s in %s", key, name)
				}
			}
		}
		if slices.Sort(keys); !slices.Equal(keys, slices.Sorted(maps.Keys(root.Defs[name].Properties))) {
			t.Errorf("the schema's %s should have the keys %v", name, keys)
		}
	}
	sameName := func(name string, forum templates.Forum) bool { return name == string(forum) }
	if !slices.EqualFunc(root.Defs["game"].Properties["forum"].Enum, templates.Forums(), sameName) {
		t.Errorf("the schema should have the forums %v", templates.Forums())
	}
}
