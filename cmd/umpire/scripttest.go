package main

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"umpire/engine"
	"umpire/engine/script"
	"umpire/internal/gamecheck"
	"umpire/internal/plaintext"
	"umpire/internal/referee"
	"umpire/internal/spelling"
)

type testReport struct {
	OK     bool         `json:"ok"`
	Checks []testResult `json:"checks"`
	Notes  []string     `json:"notes"`
}

type testResult struct {
	Name    string   `json:"name"`
	Problem string   `json:"problem,omitempty"`
	Printed []string `json:"printed,omitempty"`
}

func (a *app) testCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "test FILE.star",
		Short: "Run a script's example rounds, and have bots try it",
		Long: `Run the example rounds in NAME_test.txt, beside NAME.star. Then have bots play the
game through the checks that every game passes, also with players who send nothing,
with one removed, and with a small and a large table.`,
		Example: "  umpire test auction.star",
		Args:    arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			t := &scriptTest{app: a, report: testReport{Checks: []testResult{}, Notes: []string{}}}
			err := t.run(args[0])
			if err != nil {
				t.report.Checks = append(t.report.Checks, testResult{Name: "the files can be read", Problem: err.Error()})
			}
			t.report.OK = err == nil && t.failed == 0
			printErr := a.print(t.report, func() {
				for _, note := range t.report.Notes {
					a.printf("\n%s\n", note)
				}
				if t.report.OK {
					a.printf("\n%s passes.\n", args[0])
				}
			})
			if err == nil && t.failed > 0 {
				err = fmt.Errorf("%s does not pass yet: %s failed", args[0], spelling.Count(t.failed, "check", "checks"))
			}
			return errors.Join(err, printErr)
		},
	}
}

// A scriptTest is one run of "umpire test".
type scriptTest struct {
	*app
	report  testReport
	failed  int
	printed []string
	// sentences are the game's own lines that have been noted as reading like orders.
	sentences []string
}

func (t *scriptTest) run(name string) error {
	rules, examples, err := t.read(name)
	if err != nil {
		return err
	}
	setup, err := referee.SampleSetup(rules, referee.ExampleNames(rules.Sample.Players), "", "test")
	if err != nil {
		return callError{err}
	}
	for _, example := range examples {
		t.check("example: ", example)
	}
	const gamesPerTrial = 6
	trials := gamecheck.NewTrials(rules, setup, gamesPerTrial)
	for _, check := range append(trials.Checks(), gamecheck.Contract(rules, setup, t.noteSentence)...) {
		// One mistake would fail all the later checks too.
		if !t.check("", check) {
			return nil
		}
	}
	if untried := trials.Untried(); len(untried) > 0 {
		t.report.Notes = append(t.report.Notes, "No bot found a way to send "+spelling.List(untried, "or")+
			". Try that in an example, or write a bot function that does.")
	}
	return nil
}

func (t *scriptTest) noteSentence(line, order string) {
	const most = 3
	if len(t.sentences) < most && !slices.Contains(t.sentences, line) {
		t.sentences = append(t.sentences, line)
		t.report.Notes = append(t.report.Notes, fmt.Sprintf("If a player copied the game's line “%s” into a message, it would count as “%s”. You may want to reword it.", line, order))
	}
}

func (t *scriptTest) read(name string) (rules engine.Rules, examples []gamecheck.Check, err error) {
	if rules, err = findRules(name); err != nil && !script.IsFile(name) {
		rules, err = readScript(name + script.Suffix)
	}
	if err != nil {
		return rules, nil, err
	} else if rules.Script == nil {
		return rules, nil, wrongf("%s is not a script; name a file such as mygame.star", name)
	}
	file := script.ExamplesFile(rules.Script.File)
	_, text := script.Model(rules.Name)
	if script.IsFile(rules.Name) {
		data, err := readSmallFile(file)
		if text = plaintext.Decode(data); errors.Is(err, fs.ErrNotExist) {
			t.report.Notes = append(t.report.Notes, "There is no "+file+", so nothing has checked that the results are right.")
		} else if err != nil {
			return rules, nil, err
		}
	}
	examples, err = gamecheck.Examples(rules, file, text, func(line string) { t.printed = append(t.printed, line) })
	return rules, examples, err
}

// check reports whether a check passed.
func (t *scriptTest) check(kind string, check gamecheck.Check) bool {
	t.printed = nil
	result, verdict := testResult{Name: kind + check.Name}, "ok  "
	if err := check.Run(); err != nil {
		result.Problem, verdict = err.Error(), "FAIL"
		t.failed++
	}
	result.Printed = t.printed
	t.report.Checks = append(t.report.Checks, result)
	if !t.json {
		t.printf("%s %s\n", verdict, result.Name)
		for line := range strings.Lines(strings.TrimSpace(strings.Join(append(result.Printed, result.Problem), "\n"))) {
			t.printf("       %s\n", strings.TrimRight(line, "\n"))
		}
	}
	return result.Problem == ""
}
