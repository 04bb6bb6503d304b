package atlas

import (
	"embed"
	"encoding/json"
	"fmt"
)

// files are written by ../mapgen.
//
//go:embed maps
var files embed.FS

// ShippedNames lists the maps that come with umpire.
func ShippedNames() []string { return []string{"us", "europe", "world", "africa", "japan"} }

// Shipped returns one of the maps of [ShippedNames].
func Shipped(name string) (*Map, error) {
	data, err := files.ReadFile("maps/" + name + ".yaml")
	if err != nil {
		return nil, fmt.Errorf("no map called %q is shipped: %w", name, err)
	}
	m, err := Parse(name, data)
	if err != nil {
		return nil, err
	}
	m.Shipped = name
	return m, nil
}

// A Point is x and y in pixels, from the top left.
type Point [2]float64

// A Ring is a closed outline. A hole winds the other way from the ring round it.
type Ring []Point

// Shapes say how a map is drawn.
type Shapes struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Regions are the territories, in the order in which they are painted.
	Regions []Region `json:"regions"`
	// Scenery is land that is not in play. It lies over the water.
	Scenery []Ring `json:"scenery,omitempty"`
	// Links show the borders that shapes do not.
	Links [][2]Point `json:"links,omitempty"`
}

// A Region is the shape of one territory.
type Region struct {
	Name  string `json:"name"`
	Rings []Ring `json:"rings"`
	// Lines is the name as it is written at Label.
	Lines []string `json:"lines"`
	Label Point    `json:"label"`
	// Anchor is set when the label stands outside, and points to it.
	Anchor *Point `json:"anchor,omitempty"`
}

// ShapesOf decodes a shipped map's shapes.
func ShapesOf(name string) (Shapes, error) {
	var shapes Shapes
	data, err := files.ReadFile("maps/" + name + ".json")
	if err == nil {
		err = json.Unmarshal(data, &shapes)
	}
	return shapes, err
}
