package mailer

import (
	"context"
	"crypto/ed25519"
	"encoding/base64"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/emersion/go-msgauth/dkim"
)

var signingKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

const unsigned = "From: alice@example.org\r\nTo: umpire@game.test\r\nSubject: Orders\r\n\r\nsmuggle 50\r\n"

func sign(t *testing.T, raw, domain, covers string) string {
	t.Helper()
	var signed strings.Builder
	err := dkim.Sign(&signed, strings.NewReader(raw), &dkim.SignOptions{
		Domain: domain, Selector: "s", Signer: signingKey, HeaderKeys: strings.Fields(covers),
		HeaderCanonicalization: dkim.CanonicalizationRelaxed, BodyCanonicalization: dkim.CanonicalizationRelaxed,
	})
	if err != nil {
		t.Fatal(err)
	}
	return signed.String()
}

func verify(t *testing.T, trusted, raw string) (proof Proof, lookups int32) {
	t.Helper()
	var count atomic.Int32
	verifier := Verifier{TrustedServer: trusted, LookupTXT: func(context.Context, string) ([]string, error) {
		count.Add(1)
		return []string{"v=DKIM1; k=ed25519; p=" + base64.StdEncoding.EncodeToString(signingKey[ed25519.SeedSize:])}, nil
	}}
	proof = verifier.Verify(t.Context(), []byte(raw), mustParse(t, raw))
	return proof, count.Load()
}

func TestVerifySignatures(t *testing.T) {
	const all = "From To Subject"
	good, umpire := sign(t, unsigned, "example.org", all), []string{"umpire@game.test"}
	toBob := sign(t, strings.Replace(unsigned, "umpire@game.test", "bob@example.org", 1), "example.org", all)
	signatureField, _ := strings.CutSuffix(good, unsigned)
	for name, c := range map[string]struct {
		raw        string
		aligned    bool
		recipients []string
		lookups    int32
	}{
		"signed":             {good, true, umpire, 1},
		"saved with LF":      {strings.ReplaceAll(good, "\r\n", "\n"), true, umpire, 1},
		"by a subdomain":     {sign(t, unsigned, "mail.example.org", all), true, umpire, 1},
		"also by a relay":    {sign(t, good, "relay.example", all), true, umpire, 1},
		"many signatures":    {strings.Repeat(signatureField, 50) + unsigned, true, umpire, maxSignatures},
		"To not covered":     {sign(t, unsigned, "example.org", "From Subject"), true, nil, 1},
		"To and Cc added":    {"To: umpire@game.test\r\nCc: umpire@game.test\r\n" + toBob, true, []string{"bob@example.org"}, 1},
		"text changed":       {good + "treason\r\n", false, nil, 1},
		"unsigned":           {unsigned, false, nil, 0},
		"by another domain":  {sign(t, unsigned, "evil.example", all), false, nil, 0},
		"by a public suffix": {sign(t, unsigned, "org", all), false, nil, 0},
		"Subject added":      {"Subject: treason\r\n" + good, false, nil, 0},
		"Subject uncovered":  {sign(t, unsigned, "example.org", "From To"), false, nil, 0},
		"From uncovered":     {strings.Replace(good, "h=From:", "h=", 1), false, nil, 0},
		"length limit":       {strings.Replace(good, "v=1;", "v=1; l=5;", 1), false, nil, 0},
	} {
		proof, lookups := verify(t, "", c.raw)
		if proof.Aligned != c.aligned || !slices.Equal(proof.SignedRecipients, c.recipients) || lookups != c.lookups {
			t.Errorf("%s: got %+v after %d lookups", name, proof, lookups)
		}
	}
}

func TestReplayKeyIgnoresWhatIsUnsigned(t *testing.T) {
	good := sign(t, unsigned, "example.org", "From To Subject")
	again := "Message-ID: <new@evil.example>\r\n" + strings.Replace(good, "smuggle 50", "smuggle  50 ", 1)
	key := mustParse(t, good).ReplayKey()
	if proof, _ := verify(t, "", again); !proof.Aligned || mustParse(t, again).ReplayKey() != key {
		t.Errorf("sent again, it has another key, or no proof: %+v", proof)
	}
	if mustParse(t, good+"final\r\n").ReplayKey() == key {
		t.Error("another text has the same key")
	}
}

func TestVerifyGivesUpOnSilentDNS(t *testing.T) {
	raw := sign(t, unsigned, "example.org", "From To Subject")
	synctest.Test(t, func(t *testing.T) {
		verifier := Verifier{LookupTXT: func(ctx context.Context, _ string) ([]string, error) {
			<-ctx.Done()
			return nil, errors.New("no answer")
		}}
		if verifier.Verify(t.Context(), []byte(raw), mustParse(t, raw)).Aligned {
			t.Error("aligned without a key")
		}
	})
}

func TestTrustedServer(t *testing.T) {
	const ours = "mx.game.test"
	for _, c := range []struct {
		trusted, results string
		aligned, failed  bool
	}{
		{ours, "MX.game.test 1; dkim=pass (good; key) header.i=@example.org", true, false},
		{ours, "a.mx.game.test; dmarc=pass header.from=example.org", true, false},
		{ours, "mx.game.test; dmarc=fail (p=none) header.from=example.org", false, true},
		{ours, "mx.game.test; dkim=pass header.d=evil.example; spf=pass", false, false},
		{ours, "evilmx.game.test; dkim=pass header.d=example.org", false, false},
		{ours, "mx.game.test; none\r\nAuthentication-Results: mx.game.test; dkim=pass header.d=example.org", false, false},
		{ours, `mx.game.test; spf=pass smtp.mailfrom="; dkim=pass header.d=example.org "@evil.example`, false, false},
		{ours, "dkim=pass header.d=example.org", false, false},
		{"", "mx.game.test; dkim=pass header.d=example.org", false, false},
		{MicrosoftServer, "spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=example.org; dkim=pass header.d=example.org;dmarc=pass", true, false},
	} {
		proof, lookups := verify(t, c.trusted, "Authentication-Results: "+c.results+"\r\n"+unsigned)
		if proof.Aligned != c.aligned || proof.DMARCFailed != c.failed || (len(proof.SignedRecipients) == 1) != c.aligned || lookups != 0 {
			t.Errorf("%s: got %+v after %d lookups", c.results, proof, lookups)
		}
	}
	passed := "Authentication-Results: mx.game.test; dkim=pass header.d=example.org\r\n"
	if proof, _ := verify(t, ours, passed+sign(t, unsigned, "example.org", "From Subject")); !proof.Aligned || proof.SignedRecipients != nil {
		t.Errorf("To is not covered, but got %+v", proof)
	}
}
