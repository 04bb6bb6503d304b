package mailer

import (
	"bytes"
	"context"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-msgauth/dkim"
	"golang.org/x/net/publicsuffix"

	"umpire/internal/mailaddr"
)

const (
	maxSignatures = 3
	lookupTimeout = 5 * time.Second // for all of one mail's keys
)

// A Verifier finds out whether a mail came from the domain in its From address.
// The zero Verifier checks DKIM itself, by DNS.
type Verifier struct {
	// TrustedServer is the id in the Authentication-Results that the mailbox's
	// own server puts on top of every mail, such as mx.google.com.
	TrustedServer string
	// LookupTXT, when set, stands in for DNS. It may be called concurrently.
	LookupTXT func(ctx context.Context, name string) ([]string, error)
}

// A Proof is what is known about a mail's origin. It proves a domain, not a person.
type Proof struct {
	// Aligned is true when the From address's domain vouches for the mail.
	Aligned bool
	// DMARCFailed is true when the trusted server says that From is forged.
	DMARCFailed bool
	// SignedRecipients are the To and Cc addresses that the proof covers. A mail
	// that was signed for someone else may have been sent on by them.
	SignedRecipients []string
}

// Verify checks msg, which Parse made of raw. It looks nothing up unless the
// mail bears a signature of the sender's domain that the trusted server has not
// settled. A key that cannot be fetched proves nothing.
func (v Verifier) Verify(ctx context.Context, raw []byte, msg *Message) Proof {
	if v.DMARCFailed(msg) {
		return Proof{DMARCFailed: true}
	}
	domain := mailaddr.Domain(msg.FromAddress)
	if domain == "" || len(raw) > MaxSize || msg.header.repeatsAField() {
		return Proof{}
	}
	signatures := alignedSignatures(msg.header, domain)
	vouched := v.vouches(msg, domain)
	if !vouched && len(signatures) == 0 {
		return Proof{}
	}
	_, body, _ := splitHeader(unsave(raw))
	// The server does not say which signature passed, so none may be partial.
	if !vouched || slices.ContainsFunc(signatures, isPartial) {
		signatures = v.check(ctx, msg.header, body, signatures)
		if len(signatures) == 0 {
			return Proof{}
		}
	}
	return Proof{Aligned: true, SignedRecipients: signedRecipients(msg.header, signatures)}
}

// DMARCFailed reports whether the trusted server says that msg's From is forged.
// It looks nothing up.
func (v Verifier) DMARCFailed(msg *Message) bool {
	return slices.ContainsFunc(v.trustedResults(msg), func(r authResult) bool { return r.is("dmarc", "fail") })
}

func (v Verifier) trustedResults(msg *Message) []authResult {
	trusted := strings.ToLower(strings.TrimSpace(v.TrustedServer))
	if trusted == "" {
		return nil
	}
	// Large providers name each machine: mx3.provider.example.
	if id, results := topmostResults(msg.header); id == trusted || strings.HasSuffix(id, "."+trusted) {
		return results
	}
	return nil
}

func (v Verifier) vouches(msg *Message, domain string) bool {
	return slices.ContainsFunc(v.trustedResults(msg), func(r authResult) bool {
		return r.is("dkim", "pass") && aligned(r.signer(), domain) || r.is("dmarc", "pass") && aligned(r["header.from"], domain)
	})
}

// aligned is DMARC's relaxed alignment (RFC 7489 §3.1.1).
func aligned(a, b string) bool {
	organisationA, errA := publicsuffix.EffectiveTLDPlusOne(a)
	organisationB, errB := publicsuffix.EffectiveTLDPlusOne(b)
	return errA == nil && errB == nil && organisationA == organisationB
}

// repeatsAField catches a field added above a signed one: DKIM checks the lowest,
// and readers show the topmost (RFC 6376 §8.15).
func (h header) repeatsAField() bool {
	return slices.ContainsFunc([]string{"from", "subject", "date", "message-id", "content-type", "content-transfer-encoding"},
		func(name string) bool { return len(h.all(name)) > 1 })
}

type signature struct {
	field  field
	covers []string // field names, repeated once for each field that is covered
	// partial is true when the sender, the date or some text is left unsigned.
	partial bool
}

func isPartial(s signature) bool { return s.partial }

// HasSignature reports whether the mail claims a DKIM signature, good or not.
func (m *Message) HasSignature() bool { return m.header.has("dkim-signature") }

func alignedSignatures(head header, domain string) []signature {
	var signatures []signature
	hasSubject, hasDate := head.has("subject"), head.has("date")
	for _, f := range head {
		if f.name != "dkim-signature" {
			continue
		}
		tags := map[string]string{}
		for tag := range strings.SplitSeq(strings.Join(strings.Fields(f.value()), ""), ";") {
			name, value, _ := strings.Cut(tag, "=")
			tags[name] = strings.ToLower(value)
		}
		if !aligned(tags["d"], domain) {
			continue
		}
		covers := strings.Split(tags["h"], ":")
		_, limited := tags["l"]
		partial := limited || !slices.Contains(covers, "from") ||
			hasSubject && !slices.Contains(covers, "subject") || hasDate && !slices.Contains(covers, "date")
		signatures = append(signatures, signature{f, covers, partial})
	}
	return signatures
}

// check returns the signatures that are whole and valid. The library is given the
// header as Parse read it, so that the two cannot disagree on what was signed.
func (v Verifier) check(ctx context.Context, head header, body []byte, signatures []signature) []signature {
	signatures = slices.DeleteFunc(signatures, isPartial)
	signatures = signatures[:min(len(signatures), maxSignatures)]
	if len(signatures) == 0 {
		return nil
	}
	var fields bytes.Buffer
	for _, s := range signatures {
		fields.WriteString(strings.TrimRight(s.field.raw, "\r\n") + "\r\n")
	}
	for _, f := range head {
		if f.name != "dkim-signature" {
			fields.WriteString(strings.TrimRight(f.raw, "\r\n") + "\r\n")
		}
	}
	fields.WriteString("\r\n")

	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	lookup := v.LookupTXT
	if lookup == nil {
		lookup = net.DefaultResolver.LookupTXT
	}
	results, err := dkim.VerifyWithOptions(io.MultiReader(&fields, bytes.NewReader(body)), &dkim.VerifyOptions{
		LookupTXT: func(name string) ([]string, error) { return lookup(ctx, name) },
	})
	if err != nil || len(results) != len(signatures) {
		return nil
	}
	var valid []signature
	for i, result := range results {
		if result.Err == nil {
			valid = append(valid, signatures[i])
		}
	}
	return valid
}

// signedRecipients reads the To and Cc fields that every signature covers. Each
// mention in a signature covers one more field, from the bottom (RFC 6376 §5.4.2).
func signedRecipients(head header, signatures []signature) []string {
	var covered header
	for _, name := range []string{"to", "cc"} {
		fields := slices.DeleteFunc(slices.Clone(head), func(f field) bool { return f.name != name })
		count := len(fields)
		if len(signatures) == 0 {
			count = min(count, 1)
		}
		for _, s := range signatures {
			mentions := slices.DeleteFunc(slices.Clone(s.covers), func(other string) bool { return other != name })
			count = min(count, len(mentions))
		}
		covered = append(covered, fields[len(fields)-count:]...)
	}
	return covered.addresses("to", "cc")
}
