package mailer

import (
	"strings"

	"umpire/internal/mailaddr"
)

// MicrosoftServer is the TrustedServer for Outlook.com and Microsoft 365, whose
// Authentication-Results often bear no id.
const MicrosoftServer = "mx.microsoft.com"

// An authResult is one clause of Authentication-Results, such as
// "dkim=pass header.d=example.org", as a map in lower case.
type authResult map[string]string

// topmostResults reads the one Authentication-Results field that the receiving
// server can have written (RFC 8601 §5). It is not read with go-msgauth, which
// needs an id and takes a semicolon in a comment or in quotes, where a sender
// can put one, for the end of a clause.
func topmostResults(head header) (id string, results []authResult) {
	for i, clause := range splitClauses(strings.ToLower(head.get("authentication-results"))) {
		result := authResult{}
		for word := range strings.FieldsSeq(clause) {
			key, value, found := strings.Cut(word, "=")
			switch {
			case found && len(result) == 0:
				result["method"], result["result"] = key, value
			case found && result[key] == "":
				result[key] = value
			case i == 0 && id == "" && len(result) == 0:
				id = word
			}
		}
		if len(result) > 0 {
			results = append(results, result)
		} else if i == 0 && id == "" {
			return "", nil
		}
	}
	if id == "" && len(results) > 0 {
		id = MicrosoftServer
	}
	return id, results
}

// splitClauses drops comments, and makes one harmless word of a quoted string.
func splitClauses(value string) []string {
	var text strings.Builder
	depth, quoted, escaped := 0, false, false
	for _, r := range value {
		switch {
		case escaped:
			escaped = false
		case r == '\\':
			escaped = true
		case r == '"' && depth == 0:
			quoted = !quoted
		case quoted && strings.ContainsRune("; \t", r):
			text.WriteByte('_')
		case r == '(' && !quoted:
			depth++
		case r == ')' && depth > 0:
			depth--
			text.WriteByte(' ')
		case depth == 0:
			text.WriteRune(r)
		}
	}
	return strings.Split(text.String(), ";")
}

func (r authResult) is(method, result string) bool {
	return r["method"] == method && r["result"] == result
}

// signer returns the domain of the signature that a dkim clause is about.
func (r authResult) signer() string {
	if domain := r["header.d"]; domain != "" {
		return domain
	}
	return mailaddr.Domain(r["header.i"])
}
