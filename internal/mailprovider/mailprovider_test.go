package mailprovider

import "testing"

func TestFind(t *testing.T) {
	for text, want := range map[string]string{
		"Al+x@GoogleMail.com": "Gmail", "ICLOUD": "iCloud", "outlook.office365.com": "Outlook", "al@gmail.com.example": "", "": "",
	} {
		if got, found := Find(text); got.Name != want || found != (want != "") {
			t.Errorf("%q: got %q", text, got.Name)
		}
	}
}

func TestTheFirstKnownClueDecides(t *testing.T) {
	if got, _ := Find("localhost", "imap.gmail.com", "al@yahoo.com"); got.Name != "Gmail" {
		t.Errorf("got %q", got.Name)
	}
}
