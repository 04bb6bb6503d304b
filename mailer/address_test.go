package mailer

import "testing"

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
