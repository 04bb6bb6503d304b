package web

import (
	"errors"
	"regexp"
	"strings"

	"umpire/internal/setup"
	"umpire/internal/spelling"
)

// This file words the mistakes of games.yaml for someone who sees only a form.

var (
	leadingKey = regexp.MustCompile(`^[\w ]{1,30}: `)
	missingKey = regexp.MustCompile(`^"\w+" is missing`)
	lineNumber = regexp.MustCompile(` on line \d+`)
	// fileAdvice is a fix that speaks of keys and lines.
	fileAdvice = regexp.MustCompile(`; [^;]*(?:\w: |\w:"|this line|the line|_file|_env|the option ).*$`)
	theOption  = regexp.MustCompile(`\bthe option roles\b`)
)

func forForm(message string) string {
	if missingKey.MatchString(message) {
		return "Fill this in."
	}
	message = lineNumber.ReplaceAllString(leadingKey.ReplaceAllString(message, ""), " above")
	return spelling.Sentence(errors.New(theOption.ReplaceAllString(fileAdvice.ReplaceAllString(message, ""), "the mix")))
}

// place offers each of an error's mistakes to beside, with its path in the file.
// It returns those that have no field to stand beside.
func place(err error, beside func(path, message string) bool) (rest []string) {
	mistakes, ok := errors.AsType[setup.Mistakes](err)
	if !ok && err != nil {
		for line := range strings.SplitSeq(err.Error(), "\n") {
			rest = append(rest, spelling.Sentence(errors.New(line)))
		}
	}
	for _, m := range mistakes {
		if message := forForm(m.Message); !beside(strings.TrimPrefix(m.Path, "."), message) {
			rest = append(rest, message)
		}
	}
	return rest
}

// mistakeAt returns an error that is shown beside the field for a path.
func mistakeAt(path, message string) error {
	return setup.Mistakes{{Path: "." + path, Message: message}}
}

// isUnder reports whether a path is another, or leads into it.
func isUnder(path, other string) bool { return strings.HasPrefix(path+".", other+".") }

// addSentence leaves out one that the text has already.
func addSentence(text *string, sentence string) {
	if !strings.Contains(*text, sentence) {
		*text = strings.TrimSpace(*text + " " + sentence)
	}
}

// blameOne puts a mistake beside a field, if there is one of that key.
func blameOne(fields map[string]field, key, message string) bool {
	f, ok := fields[key]
	if ok {
		addSentence(&f.Wrong, message)
		fields[key] = f
	}
	return ok
}
