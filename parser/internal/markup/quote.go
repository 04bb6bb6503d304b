package markup

import (
	"strings"

	"umpire/internal/lazy"
)

// A Source is what a quote tag says about the quoted message. Any field may be empty.
type Source struct {
	Name string
	ID   string
	Unix string // seconds since 1970
}

var (
	attribute = lazy.Regexp(`(?i)(?:^|\s)(author|name|source|link|date|dateline|time|timestamp|pid|post|post_id|msg_id|user_id)=`)
	// postSuffix is what vBulletin, XenForo and Discourse put after the name.
	postSuffix = lazy.Regexp(`;n?(\d+)$|, ?post: ?\d+, ?topic:.*$|, ?(?:post|convMessage): ?(\d+).*$|, ?member: ?\d+$`)
)

// Source reads an opening quote tag in any forum's spelling.
func (t Tag) Source() Source {
	var source Source
	marks := attribute().FindAllStringSubmatchIndex(t.args, -1)
	end := len(t.args)
	for i := len(marks) - 1; i >= 0; i-- {
		value := unquote(t.args[marks[i][1]:end])
		switch strings.ToLower(t.args[marks[i][2]:marks[i][3]]) {
		case "author", "name":
			source.Name = value
		case "date", "dateline", "time", "timestamp":
			source.Unix = value
		case "pid", "post", "post_id", "msg_id":
			source.ID = value
		}
		end = marks[i][0]
	}
	if name, ok := strings.CutPrefix(strings.TrimSpace(t.args[:end]), "="); ok {
		source.Name = unquote(name)
	}
	if m := postSuffix().FindStringSubmatch(source.Name); m != nil {
		source.Name, source.ID = unquote(strings.TrimSuffix(source.Name, m[0])), m[1]+m[2]
	}
	source.Name = strings.TrimPrefix(source.Name, "@")
	return source
}

func unquote(value string) string {
	value = strings.TrimSpace(value)
	for _, pair := range [...][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"&quot;", "&quot;"}} {
		if inner, ok := strings.CutPrefix(value, pair[0]); ok && strings.HasSuffix(inner, pair[1]) {
			return strings.TrimSuffix(inner, pair[1])
		}
	}
	return value
}
