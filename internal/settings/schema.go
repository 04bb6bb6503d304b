package settings

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
)

// A schema is as much of JSON Schema as a table needs.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Default     json.RawMessage    `json:"default,omitempty"`
	Minimum     *int               `json:"minimum,omitempty"`
	Maximum     int                `json:"maximum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	// Others is false, or the schema of the values under keys that are not listed.
	Others any       `json:"additionalProperties,omitempty"`
	AnyOf  []*schema `json:"anyOf,omitempty"`
	AllOf  []*schema `json:"allOf,omitempty"`
	If     *schema   `json:"if,omitempty"`
	Then   *schema   `json:"then,omitempty"`
}

// Schema returns the JSON Schema of a file whose top level is the table.
func (t Table) Schema(title string) ([]byte, error) {
	root := t.schema()
	root.Dialect, root.Title = "https://json-schema.org/draft/2020-12/schema", title
	data, err := json.MarshalIndent(root, "", "  ")
	return append(data, '\n'), err
}

func (t Table) schema() *schema {
	section := &schema{Type: []string{"object", "null"}, Properties: map[string]*schema{}, Others: false}
	for _, s := range t.writable() {
		property := s.schema()
		property.Description, property.Default = Plain(s.Help), s.defaultJSON()
		section.Properties[s.Key] = property
		if s.Required {
			section.Required = append(section.Required, s.Key)
		}
		for _, name := range slices.Sorted(maps.Keys(s.Variants)) {
			section.AllOf = append(section.AllOf, &schema{
				If:   &schema{Required: []string{s.ChosenBy}, Properties: map[string]*schema{s.ChosenBy: {Enum: []string{name}}}},
				Then: &schema{Properties: map[string]*schema{s.Key: s.Variants[name].schema()}},
			})
		}
	}
	return section
}

func (s Setting) schema() *schema {
	value := s.valueSchema()
	if s.Shape == List || s.Shape == ListByName {
		list := &schema{Type: []string{"array"}, Items: value}
		// A list of one needs no brackets. Saying so of a group would double the file.
		if value = list; s.Kind != Group {
			value = &schema{AnyOf: []*schema{list, list.Items}}
		}
	}
	if s.Shape == ByName || s.Shape == ListByName {
		return &schema{Type: []string{"object"}, Others: value}
	}
	return value
}

func (s Setting) valueSchema() *schema {
	switch {
	case s.OrFile != "":
		return &schema{AnyOf: []*schema{{Enum: s.Choices}, {Type: []string{"string"}, Pattern: regexp.QuoteMeta(s.OrFile) + "$"}}}
	case s.Choices != nil:
		return &schema{Enum: slices.Concat(s.Choices, slices.Sorted(maps.Keys(s.Aliases)))}
	case s.Variants != nil:
		return &schema{Type: []string{"object", "null"}}
	case s.Short:
		return &schema{AnyOf: []*schema{s.Fields.schema(), s.Fields[0].valueSchema()}}
	case s.Kind == Group:
		return s.Fields.schema()
	case s.Kind == Number:
		return &schema{Type: []string{"integer"}, Minimum: &s.Min, Maximum: s.Max}
	case s.Kind == Bool:
		return &schema{Type: []string{"boolean"}}
	}
	// Text is read as typed, also where an editor takes it for a number or for false.
	return &schema{Type: []string{"string", "number", "boolean"}}
}

func (s Setting) defaultJSON() json.RawMessage {
	var data []byte
	switch {
	case s.Default == "":
	case s.Shape == List:
		data, _ = json.Marshal(s.defaults()) // strings cannot fail
	case s.Kind == Number || s.Kind == Bool:
		data = []byte(s.Default)
	default:
		data, _ = json.Marshal(s.Default)
	}
	return data
}
