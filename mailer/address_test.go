package mailer

import "testing"

func TestTags(t *testing.T) {
	for _, c := range []struct{ address, canonical, tag, tagged string }{
		{" Al+K3y+x@Example.ORG", "al@example.org", "K3y+x", "Al+new@Example.ORG"},
		{"al@example.org", "al@example.org", "", "al+new@example.org"},
		{"al", "al", "", "al+new"},
	} {
		got := [3]string{Canonical(c.address), Tag(c.address), WithTag(c.address, "new")}
		if got != [3]string{c.canonical, c.tag, c.tagged} {
			t.Errorf("%q: got %q", c.address, got)
		}
	}
	if Canonical("+15550100@sms.example") == Canonical("+15550199@sms.example") {
		t.Error("two phone numbers are one address")
	}
}

func TestSender(t *testing.T) {
	for from, name := range map[string]string{
		`al@example.org`:                           "",
		`al@example.org (Al)`:                      "Al",
		`Smith, Al <al@example.org>`:               "Smith, Al",
		`host@example.org <al@example.org>`:        "host@example.org",
		`"<host@example.org>" <al@example.org`:     "",
		`"=?utf-8?q?=C3=85l?=" <al@example.org>`:   "Ål",
		`=?koi8-r?q?=C4=C1?= <al@example.org>`:     "да",
		"\xc5l <al@example.org>":                   "Ål",
		`=?utf-8?q?h=40x.org=2C?=<al@example.org>`: "h@x.org,",
	} {
		if msg := mustParse(t, "From: "+from+"\n\n"); msg.FromAddress != "al@example.org" || msg.FromName != name {
			t.Errorf("%s: got %q <%s>", from, msg.FromName, msg.FromAddress)
		}
	}
}
