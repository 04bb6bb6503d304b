package saved

import (
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"umpire/internal/lazy"
)

var (
	zoneNote  = lazy.Regexp(`All times are (?:UTC|GMT)(?: ?([+-]) ?(\d+(?:\.\d+)?)(?::(\d\d))?(?: hours?)?)?( \[ ?DST ?\])?`)
	clockNote = lazy.Regexp(`(?:Current time:|It is currently:?|The time now is|Time now:) (.{0,30}?\d:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?)`)
)

// zoneAndClock reads what a page says of its own time. It must be called once the posts' bodies are out of the page.
func (p *page) zoneAndClock() (zone *time.Location, clock string) {
	var words []string
	for n := range p.Nodes[0].Descendants() {
		// Players choose their posts' subjects and fill in their profiles, so only the part below the last post counts.
		if p.posts[n] {
			words = words[:0]
		} else if n.Type == html.TextNode && n.Parent.DataAtom != atom.Script && !p.isInPost(n) {
			words = append(words, n.Data)
		}
	}
	footer := strings.Join(strings.Fields(strings.Join(words, " ")), " ")
	// phpBB stamps its forms with the second at which it made the page.
	clock = p.first(p.Selection, "input[name=creation_time]").AttrOr("value", "")
	if m := clockNote().FindStringSubmatch(footer); m != nil {
		clock = m[1]
	} else if _, shown, ok := strings.Cut(textOf(p.first(p.Selection, "#current_time")), ": "); ok {
		clock = shown
	}
	m := zoneNote().FindStringSubmatch(footer)
	if zone := p.namedZone(); zone != nil || m == nil {
		return zone, clock
	}
	hours, _ := strconv.ParseFloat(m[2], 64)
	seconds := int(hours*3600) + number(m[3])*60
	if m[1] == "-" {
		seconds = -seconds
	}
	if m[4] != "" {
		seconds += 3600
	}
	return time.FixedZone("", seconds), clock
}

// namedZone reads phpBB's <span title="America/New York">UTC-05:00</span>, which is the same in every language.
func (p *page) namedZone() *time.Location {
	name := p.first(p.Selection, `#page-footer span[title]:matchesOwn(^UTC)`).AttrOr("title", "")
	zone, err := time.LoadLocation(strings.ReplaceAll(name, " ", "_"))
	if name == "" || err != nil {
		return nil
	}
	return zone
}
