package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"umpire/internal/config"
	"umpire/internal/plaintext"
	"umpire/mailer"
	"umpire/parser"
)

type reading struct {
	Automatic bool       `json:"automatic"`
	Text      string     `json:"text"`
	Enclosed  []enclosed `json:"enclosed"`
	Format    string     `json:"format"`
	Warnings  []string   `json:"warnings,omitempty"`
}

type enclosed struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	// Time is in RFC 3339, or "" if it is not known.
	Time   string      `json:"time"`
	Text   string      `json:"text"`
	Kind   parser.Kind `json:"kind"`
	NoBody bool        `json:"no_body,omitempty"`
	// These two are as in [parser.Piece].
	UnsureBounds bool `json:"unsure_bounds,omitempty"`
	UnsureDay    bool `json:"unsure_day,omitempty"`
}

func (a *app) readCommand() *cobra.Command {
	var zone, dateOrder string
	command := &cobra.Command{
		Use:   "read FILE",
		Short: "Show what umpire reads in a mail, a text, a thread or an export",
		Long: `Show who said what in a mail, a pasted text, a saved thread or an export, as it
would be read if a host sent it. This needs no config and changes nothing.`,
		Example: "  umpire read forwarded.eml\n  umpire read page-4.html --timezone Europe/Oslo",
		Args:    arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			order, known := map[string]parser.DateOrder{"": 0, "dmy": parser.DayFirst, "mdy": parser.MonthFirst}[dateOrder]
			if !known {
				return wrongf("--date-order must be dmy or mdy")
			}
			options := parser.Options{Now: a.clock(), Saved: a.fileTime(args[0]), DateOrder: order}
			if options.Zone, err = config.ParseZone(zone); err != nil {
				return wrongf("--timezone: %w", err)
			}
			data, err := a.readInput(args[0], parser.MaxFileBytes)
			if err != nil {
				return err
			}
			r, err := readAnything(args[0], data, options)
			if err != nil {
				return err
			}
			return a.print(r, func() { a.printReading(r) })
		},
	}
	command.Flags().StringVar(&zone, "timezone", "UTC", "the `ZONE` of times that name none")
	command.Flags().StringVar(&dateOrder, "date-order", "", "`dmy` or mdy, for dates such as 01/02/2027")
	return command
}

// fileTime returns when a file was saved, or zero if that is not known.
func (a *app) fileTime(path string) time.Time {
	info, err := os.Stat(path)
	if path == "-" || err != nil || !info.Mode().IsRegular() {
		return time.Time{}
	}
	// A file that was just made for a rehearsal is new by the rehearsal's clock too.
	if a.nowFlag != "" && time.Since(info.ModTime()).Abs() < time.Hour {
		return a.clock()
	}
	return info.ModTime()
}

func readAnything(path string, data []byte, options parser.Options) (reading, error) {
	kind := strings.ToLower(filepath.Ext(path))
	msg, err := mailer.Parse(data)
	if kind == ".eml" || msg != nil && msg.FromAddress != "" {
		return readMail(msg, err, options)
	}
	file, err := parser.ReadFile(filepath.Base(path), data, options)
	if err == nil {
		return newReading(file.Format, parser.Reading{Enclosed: file.Pieces, Warnings: file.Warnings}), nil
	}
	if !errors.Is(err, parser.ErrUnknownFormat) || slices.Contains([]string{".html", ".htm", ".json", ".xml", ".csv"}, kind) {
		return reading{}, err
	}
	paste, err := parser.ReadPaste(plaintext.Decode(data), options)
	return newReading("text", paste), err
}

func readMail(msg *mailer.Message, err error, options parser.Options) (reading, error) {
	if msg == nil || err != nil && msg.Robot == mailer.Person {
		return reading{}, err
	}
	found, err := parser.ReadHostMail(msg.Mail, options)
	r := newReading("mail", found)
	if r.Automatic = msg.Robot != mailer.Person; r.Automatic {
		r.Format = "automatic mail: " + msg.Robot.String()
	}
	return r, err
}

func newReading(format string, found parser.Reading) reading {
	r := reading{Format: format, Text: cmp.Or(found.Text, found.Subject), Enclosed: []enclosed{}, Warnings: found.Warnings}
	for _, piece := range found.Enclosed {
		e := enclosed{Name: piece.Name, Address: piece.Address, Text: piece.Text, Kind: piece.Kind, NoBody: piece.NoBody}
		e.UnsureBounds, e.UnsureDay = piece.UnsureBounds, piece.UnsureDay
		if !piece.Time.IsZero() {
			e.Time = piece.Time.Format(time.RFC3339)
		}
		r.Enclosed = append(r.Enclosed, e)
	}
	return r
}

func (a *app) printReading(r reading) {
	indented := func(text string) string { return "    " + strings.ReplaceAll(text, "\n", "\n    ") }
	// What a stranger wrote must not drive the terminal.
	printf := func(format string, args ...any) {
		a.printf("%s", strings.Map(func(r rune) rune {
			if unicode.IsControl(r) && !unicode.IsSpace(r) {
				return unicode.ReplacementChar
			}
			return r
		}, fmt.Sprintf(format, args...)))
	}
	printf("Read as: %s\n", r.Format)
	if r.Text != "" {
		printf("\nThe sender's own words:\n%s\n", indented(r.Text))
	}
	for _, e := range r.Enclosed {
		if e.NoBody {
			e.Text = "(its text is not in this file)"
		}
		if e.UnsureDay {
			e.Time += " or earlier"
		}
		printf("\nFrom %s (%s):\n%s\n", strings.Join(strings.Fields(e.Name+" "+e.Address+" "+e.Time), " "), e.Kind, indented(e.Text))
	}
	for _, warning := range r.Warnings {
		printf("\nWarning: %s\n", warning)
	}
}
