package paste

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"umpire/internal/connector"
	"umpire/parser"
)

func TestTheHourThatAPageShowsTwice(t *testing.T) {
	zone, err := time.LoadLocation("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	one := time.Date(2027, 11, 7, 5, 0, 0, 0, time.UTC) // 01:00, before the clocks go back
	var posts []connector.Message
	for id, shown := range []time.Duration{20, 50, 10, 55} {
		posts = append(posts, connector.Message{Piece: parser.Piece{ID: fmt.Sprint(id), Time: one.Add(shown * time.Minute)}})
	}
	var got []float64
	for _, post := range inOrderOfPosting(posts, zone) {
		got = append(got, post.Time.Sub(one).Minutes())
	}
	if want := []float64{20, 50, 70, 115}; !slices.Equal(got, want) {
		t.Errorf("the posts are %v minutes in, want %v", got, want)
	}
}
