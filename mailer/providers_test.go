package mailer

import "testing"

func TestFindProvider(t *testing.T) {
	for text, want := range map[string]string{
		"Al+x@GoogleMail.com": "Gmail", "ICLOUD": "iCloud", "outlook.office365.com": "Outlook", "al@gmail.com.example": "", "": "",
	} {
		if got, found := FindProvider(text); got.Name != want || found != (want != "") {
			t.Errorf("%q: got %q", text, got.Name)
		}
	}
}

func TestProvidersAreUsable(t *testing.T) {
	for _, p := range Providers() {
		if p.IMAP.validate() != nil || p.SMTP.validate() != nil || p.Advice == "" || p.OAuthOnly && p.OAuth == nil {
			t.Errorf("%s is incomplete", p.Name)
		}
		if p.OAuth != nil {
			p.OAuth.ClientID, p.OAuth.TokenFile = "id", "token.json"
			if _, err := p.OAuth.config(); err != nil {
				t.Errorf("%s: %v", p.Name, err)
			}
		}
	}
}
