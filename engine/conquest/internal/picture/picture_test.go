package picture

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"umpire/engine/conquest/internal/atlas"
)

func twentyOwners(t *testing.T, name string) Board {
	t.Helper()
	m, err := atlas.Shipped(name)
	if err != nil {
		t.Fatal(err)
	}
	b := Board{Map: m, Title: "Day 3", Contested: []atlas.Place{4}}
	for i := range 20 {
		b.Players, b.Ranking = append(b.Players, Player{Name: fmt.Sprint("Player ", i+1)}), append(b.Ranking, i)
	}
	for i := range m.Territories {
		b.Owners = append(b.Owners, i%20)
	}
	return b
}

func TestThePNGIsSmallRepeatableAndShowsEveryColour(t *testing.T) {
	b := twentyOwners(t, "europe")
	data, err := PNG(b)
	again, _ := PNG(b)
	if err != nil || !bytes.Equal(data, again) || len(data) > 160_000 {
		t.Fatalf("%d bytes, then %d: %v", len(data), len(again), err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for i := range b.Players {
		if picture.ColorModel().Convert(colourOf(i)) != colourOf(i) {
			t.Errorf("the colour of player %d is missing", i+1)
		}
	}
}

func TestTheSVGNamesEverythingAndKeepsNamesAsText(t *testing.T) {
	for _, name := range atlas.ShippedNames() {
		b := twentyOwners(t, name)
		b.Players[0].Name = `<script>&"`
		var doc struct {
			Texts []string `xml:"text"`
		}
		if err := xml.Unmarshal(SVG(b), &doc); err != nil {
			t.Fatal(err)
		}
		text := strings.Join(doc.Texts, " ")
		for _, want := range append(b.Map.Names(b.Map.Where(func(atlas.Place) bool { return true })), `<script>&": `, "Player 20: ") {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
		calm := b
		if calm.Contested = nil; bytes.Equal(SVG(b), SVG(calm)) {
			t.Errorf("%s does not mark a battle", name)
		}
	}
}

func TestNoTwoLabelsOverlap(t *testing.T) {
	for _, name := range atlas.ShippedNames() {
		m := twentyOwners(t, name).Map
		drawn, _ := shapesOf(m)
		for _, shapes := range []atlas.Shapes{drawn, layOut(m)} {
			for i, a := range shapes.Regions {
				for _, b := range shapes.Regions[:i] {
					aw, ah := LabelSize(a.Lines)
					bw, bh := LabelSize(b.Lines)
					if math.Abs(a.Label[0]-b.Label[0]) < (aw+bw)/2 && math.Abs(a.Label[1]-b.Label[1]) < (ah+bh)/2 {
						t.Errorf("on %s, %s overlaps %s", name, a.Name, b.Name)
					}
				}
			}
		}
	}
}

func TestTagsDiffer(t *testing.T) {
	got := tags([]Player{{Name: "Alice"}, {Name: "alison"}, {Name: "夜神"}, {Name: "[Z] Zoë"}, {Name: "A2"}})
	if want := []string{"Ali", "A2", "#3", "Zzo", "A5"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheLargestMapsFitInBoundedMemory(t *testing.T) {
	const n = 500
	for name, borders := range map[string]func(i, j int) bool{
		"ring":        func(i, j int) bool { return (i+1)%n == j },
		"all borders": func(_, _ int) bool { return true },
	} {
		b := Board{Map: &atlas.Map{}}
		for i := range n {
			territory := atlas.Territory{Name: fmt.Sprint("Land ", i)}
			for j := range n {
				if i != j && (borders(i, j) || borders(j, i)) {
					territory.Borders = append(territory.Borders, atlas.Place(j))
				}
			}
			b.Map.Territories, b.Owners = append(b.Map.Territories, territory), append(b.Owners, i)
			b.Players, b.Ranking = append(b.Players, Player{Name: fmt.Sprint("Player ", i)}), append(b.Ranking, i)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		data, err := PNG(b)
		runtime.ReadMemStats(&after)
		if err != nil {
			t.Fatal(err)
		}
		size, err := png.DecodeConfig(bytes.NewReader(data))
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; err != nil || size.Width*size.Height > 20_000_000 || used > 400 {
			t.Errorf("%s: %d by %d, with %d MB allocated: %v", name, size.Width, size.Height, used, err)
		}
	}
}
