package paste

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"umpire/internal/connector"
	"umpire/internal/connector/connectortest"
	"umpire/parser"
	"umpire/templates"
)

// The host exports a growing channel anew each time.
func TestSource(t *testing.T) {
	connectortest.TestSource(t, func(t *testing.T) connectortest.Origin {
		const message = `{"id": "%d", "type": "Default", "timestamp": "2027-01-09T13:00:00+00:00", "content": %q, "author": {"id": "1", "name": "Ann"}}`
		var messages []string
		return connectortest.Origin{
			OverOneBatch: batchSize + 1, HostSaysThrough: true,
			Write: func(texts ...string) {
				for _, text := range texts {
					messages = append(messages, fmt.Sprintf(message, len(messages)+1, text))
				}
			},
			Open: func() connector.Source {
				var files []File
				if len(messages) > 0 {
					export := `{"guild": {"id": "1"}, "channel": {"id": "7"}, "messages": [` + strings.Join(messages, ",") + `]}`
					files = []File{{Name: "channel.json", Data: []byte(export)}}
				}
				source, err := FromFiles(files, parser.Options{Zone: time.UTC, Now: time.Now()})
				if err != nil {
					t.Fatal(err)
				}
				return source
			},
			Text: func(msg connector.Message) string { return msg.Text },
		}
	})
}

// A screen shows what is written to it, unless it is broken.
type screen struct {
	shown  []string
	broken bool
}

func (s *screen) Write(p []byte) (int, error) {
	if s.broken {
		return 0, errors.New("broken pipe")
	}
	s.shown = append(s.shown, connectortest.RenderMarkdown(string(p)))
	return len(p), nil
}

func TestSink(t *testing.T) {
	connectortest.TestSink(t, func(*testing.T) connectortest.Destination {
		out := new(screen)
		return connectortest.Destination{
			Sink:   Sink{Forum: templates.Discourse, Out: out},
			Letter: func(body templates.Markdown) connector.Letter { return connector.Letter{Body: body} },
			Shown:  func() []string { return out.shown },
			Faults: map[connector.FailureKind]func() func(){
				connector.NotThisAccount: func() func() { out.broken = true; return func() { out.broken = false } },
			},
		}
	})
}
