package mailaddr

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
