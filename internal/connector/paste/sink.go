package paste

import (
	"context"
	"fmt"
	"io"

	"umpire/internal/connector"
	"umpire/templates"
)

// A Sink writes letters out in a forum's markup, for the host to copy.
type Sink struct {
	Forum templates.Forum
	Out   io.Writer
}

// Send implements [connector.Sink]. A letter that is over the forum's limit goes in parts.
func (s Sink) Send(ctx context.Context, letter connector.Letter) (connector.Sent, error) {
	parts := templates.Post(letter.Body, s.Forum)
	for i, part := range parts {
		if len(parts) > 1 {
			part = fmt.Sprintf("-------- Part %d of %d --------\n%s", i+1, len(parts), part)
		}
		if err := ctx.Err(); err != nil {
			return connector.Sent{}, err
		}
		if _, err := fmt.Fprintf(s.Out, "%s\n\n", part); err != nil {
			return connector.Sent{}, &connector.Failure{Kind: connector.NotThisAccount, Err: err}
		}
	}
	return connector.Sent{}, nil
}
