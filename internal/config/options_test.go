package config

import "testing"

func TestSignUpGameIsConfiguredAtTheStart(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, dir, "deck.txt", "aces")
	c, err := Load(writeFile(t, dir, "games.yaml", aGame+"signup: {seats: 2}\n  options: {deck: deck.txt}"), testRules)
	if err != nil {
		t.Fatal(err)
	}
	g := c.Games[0]
	if _, err := g.Configure([]string{"Ann"}); err == nil || err.Error() != "it takes two" || g.Settings.Data != nil {
		t.Errorf("got %v, with settings %s", err, g.Settings.Data)
	}
	if settings, err := g.Configure([]string{"Ann", "Bob"}); err != nil || string(settings.Data) != `"Ann Bob aces"` {
		t.Errorf("got %s, %v", settings.Data, err)
	}
}

func TestSignUpGameIsCheckedEarly(t *testing.T) {
	wantProblems(t, aGame+"signup: {seats: 3}\n  options:\n    confirm: perhaps", "7: confirm: wants true or false")
	wantProblems(t, aGame+"signup: {seats: 1}", "5: it takes two")
	wantProblems(t, aGame+two+"signup: {seats: 1}", `6: signup needs "seats:" from 2 to 500`)
}
