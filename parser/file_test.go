package parser

import (
	"bytes"
	"errors"
	"mime/quotedprintable"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// fixtures all hold the same two messages, in each forum's form.
func fixtures(t testing.TB) map[string][]byte {
	paths, _ := filepath.Glob("testdata/*-*.*")
	files := map[string][]byte{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(path)] = data
	}
	if len(files) == 0 {
		t.Fatal("no fixtures")
	}
	return files
}

func mustRead(t *testing.T, data []byte) Import {
	t.Helper()
	got, err := ReadFile("file", data, testOptions)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestEveryFormat(t *testing.T) {
	for name, data := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			got := mustRead(t, data)
			var lines []string
			for _, p := range got.Pieces {
				lines = append(lines, describe(Piece{Name: p.Name, Time: p.Time, Text: p.Text}))
			}
			want := []string{"Zoë @Jan 9 13:00: Fine. Vote: Ben for lurking", "Ben @Jan 9 13:05: unvote"}
			if diff := cmp.Diff(want, lines); diff != "" {
				t.Fatalf("%s (-want +got):\n%s", got.Format, diff)
			}
			if got.Thread != strings.HasPrefix(name, "thread-") {
				t.Fatalf("%s: Thread is %v", got.Format, got.Thread)
			}
			if got.Thread {
				checkThread(t, got, strings.HasSuffix(name, ".html"))
			} else if len(got.Warnings) > 0 {
				t.Errorf("warnings %q", got.Warnings)
			}
		})
	}
}

func checkThread(t *testing.T, got Import, paged bool) {
	first, second := got.Pieces[0], got.Pieces[1]
	if diff := cmp.Diff([][]string{{"Vote: Ben"}, {"unvote"}}, [][]string{first.Spans(), second.Spans()}); diff != "" {
		t.Errorf("spans (-want +got):\n%s", diff)
	}
	if first.ID != "101" || second.ID != "102" || first.Edited || !second.Edited || second.Number != 0 && second.Number != 22 {
		t.Errorf("posts %+v", got.Pieces)
	}
	if got.ThreadID != "7" || len(got.Warnings) > 0 || paged && (got.Page != 2 || got.Pages != 3) {
		t.Errorf("thread %q, page %d of %d, warnings %q", got.ThreadID, got.Page, got.Pages, got.Warnings)
	}
	if paged && !strings.HasSuffix(second.Link, "102") || strings.Contains(second.Link, "secret") {
		t.Errorf("link %q", second.Link)
	}
}

func TestHoweverSaved(t *testing.T) {
	for name, data := range fixtures(t) {
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(data)
		ansi, _ := charmap.Windows1252.NewEncoder().Bytes(data)
		variants := [][]byte{utf16, ansi, append([]byte("\ufeff\r\n"), bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))...)}
		switch filepath.Ext(name) {
		case ".csv":
			variants = append(variants, bytes.ReplaceAll(data, []byte(","), []byte("\t")), append([]byte("My messages\n,,,\n"), data...))
		case ".html":
			archive := bytes.NewBufferString("Snapshot-Content-Location: x\r\nContent-Type: multipart/related; boundary=b\r\n\r\n--b\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n")
			w := quotedprintable.NewWriter(archive)
			_, _ = w.Write(data)
			_ = w.Close()
			variants = append(variants, append(archive.Bytes(), "\r\n--b--\r\n"...))
		}
		want := mustRead(t, data)
		for i, variant := range variants {
			if diff := cmp.Diff(want, mustRead(t, variant)); diff != "" {
				t.Errorf("%s, variant %d (-want +got):\n%s", name, i, diff)
			}
		}
	}
}

func TestQuotationMarksInPHPBBExport(t *testing.T) {
	got := mustRead(t, []byte(`1,Ann,2027-01-09 13:00,,""pass", says Ben`+"\n"+`vote Cy, or not",`+"\n"))
	if text := got.Pieces[0].Text; !strings.Contains(text, "pass, says Ben\nvote Cy, or not") {
		t.Errorf("got %q", text)
	}
}

func xenForoPost(body string) []byte {
	return []byte(`<article class="message" data-author="Ann" data-content="post-1"><time data-time="1799499600"></time><div class="message-body">` + body + `</div></article>`)
}

func TestSpans(t *testing.T) {
	for body, want := range map[string][]string{
		`<b>unvote</b> <b>Vote:</b> <strong>Ben</strong>`:                          {"unvote", "Vote: Ben"},
		`<b>vote <a>@B</a></b><b>en<br>final</b>`:                                  {"vote @Ben", "final"},
		`so <span class="bbvote">VOTE: Ben</span>, [V]Cy[/V] [unv]Cy[/unv]`:        {"VOTE: Ben", "vote Cy", "unvote"},
		`<span style="font-weight: 700">##vote Ben</span> and **vote Cy**`:         {"vote Ben", "vote Cy"},
		`<b>vote Ben</b>ny <span style="color: transparent"><b>vote Cy</b></span>`: {"vote Benny"},
		`<b>vote <s>Ben</s> Cy</b>`:                                                {"vote Cy"},
		`<code>[b]vote Ben[/b]</code> <details><b>vote Cy</b></details>`:           nil,
		`&gt; <b>vote Ben</b><br>[quote]<b>vote Cy</b>[/quote] no`:                 nil,
		`<b>a [quote] b</b> [/quote] vote Ben`:                                     {"a"},
		OpeningMark + `<br><b>vote Ben</b><br>` + ClosingMark + `<br><b>57</b>`:    {"57"},
		string(xenForoPost("")) + `<i id="convMessage-1"></i>`:                     nil,
	} {
		got := mustRead(t, xenForoPost(body))
		if len(got.Pieces) != 1 || !cmp.Equal(want, got.Pieces[0].Spans()) {
			t.Errorf("%s: got %+v, want spans %q", body, got.Pieces, want)
		}
	}
}

func TestAmbiguousDates(t *testing.T) {
	const export = "Date,From,Message\n01/02/2026 10:00,Ann,pass\n"
	if _, err := ReadFile("a.csv", []byte(export), testOptions); !errors.Is(err, ErrAmbiguousDate) {
		t.Errorf("got %v, want ErrAmbiguousDate", err)
	}
	if got := mustRead(t, []byte(export+"13/02/2026 10:00,Ben,57")); got.Pieces[0].Time.Month() != 2 {
		t.Errorf("settled by a later row: got %v", got.Pieces[0].Time)
	}
	if got, err := ReadFile("a.csv", []byte(export), Options{DateOrder: MonthFirst}); err != nil || got.Pieces[0].Time.Month() != 1 {
		t.Errorf("settled by the option: got %v, %v", got.Pieces, err)
	}
}

func TestSpreadsheetDate(t *testing.T) {
	got := mustRead(t, []byte("Date;From;Message\n46396,5;Ann;pass"))
	if line := describe(got.Pieces[0]); line != "Ann @Jan 9 12:00: pass" {
		t.Error(line)
	}
}

func TestMyBBFormulaGuards(t *testing.T) {
	got := mustRead(t, []byte("Date,Folder,Subject,To,From,Message\n2027-01-09,Inbox,x,Host,'-Ann-,'- vote '@Ben's"))
	if line := describe(got.Pieces[0]); line != "-Ann- @Jan 9 00:00: - vote @Ben's" {
		t.Error(line)
	}
}

func TestCollapsedCommentIsPointedOut(t *testing.T) {
	got := mustRead(t, []byte(`<div class="comment-thread"><div id="cmt5"><div class="partial"><span class="ljuser">ann</span></div></div></div>`))
	if !got.Pieces[0].NoBody || len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], "view=flat") {
		t.Errorf("got %+v", got)
	}
}

func TestRefusedFiles(t *testing.T) {
	for _, text := range []string{"", "pass", "a,b\n1,2", `{"a": 1}`, "<html><p>Log in</p>", annHeader + "pass"} {
		if _, err := ReadFile("f", []byte(text), testOptions); !errors.Is(err, ErrUnknownFormat) {
			t.Errorf("%q: got %v, want ErrUnknownFormat", text, err)
		}
	}
	files := fixtures(t)
	for _, name := range []string{"thread-discord.json", "pm-phpbb.xml"} {
		if _, err := ReadFile(name, files[name][:200], testOptions); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("the start of %s: got %v", name, err)
		}
	}
	if _, err := ReadFile("f", make([]byte, MaxFileBytes+1), testOptions); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v, want ErrTooLarge", err)
	}
}

func FuzzReadFile(f *testing.F) {
	for _, data := range fixtures(f) {
		f.Add(data)
	}
	for _, page := range pages {
		f.Add([]byte(page.file))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		got, _ := ReadFile("f", data, testOptions)
		for _, p := range got.Pieces {
			if (p.Kind == Post) != got.Thread || strings.ContainsAny(p.Text, "\x01\x02\x03\x04\x05\x06\r") {
				t.Fatalf("got %+v", p)
			}
		}
	})
}
