package web

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"umpire/internal/connector/paste"
)

const (
	host = "host"
	// maxFileBytes bounds the files of one entry together. They come back from
	// the review in base64, which maxRequestBytes leaves room for.
	maxFileBytes    = 32 << 20
	maxRequestBytes = 2 * maxFileBytes
)

var errBadForm = errors.New("the form cannot be read")

// An entry is a command, a paste or some files on the way to a game. All of it
// travels in the review's form, so a restart in between loses nothing.
type entry struct {
	// As is a player, the host, or "" if the text is to say who wrote it.
	As, Text, Written string
	Files             []paste.File
	// Page is the clipboard's HTML that came with the Text.
	Page string
	// Owners maps the id of a stray to the player that the host chose.
	Owners map[string]string
	// Meant are the review's proposals that the host has ticked.
	Meant []string
	Once  string
	// Undoing is what the review's undo took back, if it had one.
	Undoing string
	// Own is set for an announcement, which may quote a player.
	Force, Own bool
}

func readEntry(r *http.Request) (entry, error) {
	tooLarge := fmt.Errorf("%w: the limit is %d MB, so go back and enter fewer files at a time", errBadForm, maxFileBytes>>20)
	err := r.ParseMultipartForm(maxRequestBytes)
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return entry{}, tooLarge
	} else if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return entry{}, fmt.Errorf("%w: %w", errBadForm, err)
	}
	form := r.PostForm
	e := entry{
		As: form.Get("as"), Text: tidy(form.Get("text")), Written: tidy(form.Get("written")),
		Once: cmp.Or(form.Get("once"), rand.Text()), Force: form.Has("force"), Owners: map[string]string{},
		Page: form.Get("page"), Meant: form["meant"], Undoing: form.Get("undoing"), Own: form.Has("own") || form.Get("verb") == "announce",
	}
	if form.Has("verb") {
		e.As, e.Text = host, command(form)
	}
	for field := range form {
		if id, ok := strings.CutPrefix(field, "owner."); ok && form.Get(field) != "" {
			e.Owners[id] = form.Get(field)
		}
	}
	if e.Files, err = readFiles(r); err != nil {
		return e, fmt.Errorf("%w: %w", errBadForm, err)
	}
	size := len(e.Page)
	for _, file := range e.Files {
		size += len(file.Data)
	}
	if size > maxFileBytes {
		return e, tooLarge
	}
	return e, nil
}

func tidy(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")) }

// command words the fields of a button's form as the host would in a mail.
func command(form url.Values) string {
	verb, subject := form.Get("verb"), form.Get("subject")
	detail := strings.Join(strings.Fields(strings.Join(form["detail"], " ")), " ")
	switch {
	case verb == "announce":
		// A blank line would end it, and what follows would be read as commands.
		lines := strings.Split(tidy(form.Get("detail")), "\n")
		text := "announce:"
		for i, line := range lines {
			if i == 0 {
				text += " " + line
			} else if strings.TrimSpace(line) != "" {
				text += "\n" + line
			}
		}
		return text
	case verb == "replace" && detail != "":
		detail = "with " + detail
	case verb == "address":
		detail = cmp.Or(detail, "none")
	case verb == "add" && !strings.Contains(strings.TrimPrefix(detail, "@"), "@"):
		detail += " by PM"
	}
	return strings.Join(strings.Fields(verb+" "+subject+" "+detail), " ")
}

// readFiles returns the files that were uploaded, and those kept from a review.
func readFiles(r *http.Request) (files []paste.File, err error) {
	for _, kept := range r.PostForm["kept"] {
		encoded, name, _ := strings.Cut(kept, " ")
		encoded, saved, _ := strings.Cut(encoded, "@")
		data, err := base64.RawURLEncoding.DecodeString(encoded)
		if err != nil {
			return nil, err
		}
		files = append(files, paste.File{Name: name, Data: data, Saved: readMillis(saved)})
	}
	if r.MultipartForm == nil {
		return files, nil
	}
	// The page's script gives each file's time, which a browser does not send by itself.
	uploads, times := r.MultipartForm.File["files"], strings.Fields(r.PostFormValue("saved"))
	if len(times) != len(uploads) {
		times = make([]string, len(uploads))
	}
	for i, header := range uploads {
		data, err := readUpload(header)
		if err != nil {
			return nil, err
		}
		files = append(files, paste.File{Name: header.Filename, Data: data, Saved: readMillis(times[i])})
	}
	return files, nil
}

// readMillis returns the zero time for what is not one.
func readMillis(text string) (at time.Time) {
	if millis, _ := strconv.ParseInt(text, 10, 64); millis > 0 {
		at = time.UnixMilli(millis)
	}
	return at
}

func readUpload(header *multipart.FileHeader) ([]byte, error) {
	file, err := header.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// Kept returns the files as form values.
func (e entry) Kept() (values []string) {
	for _, file := range e.Files {
		values = append(values, fmt.Sprintf("%s@%d %s", base64.RawURLEncoding.EncodeToString(file.Data), file.Saved.UnixMilli(), file.Name))
	}
	return values
}

// fingerprint changes with anything that would make a review out of date.
func (e entry) fingerprint(phase string) string {
	return digest(fmt.Sprintf("%q %q %q %q %q %q", phase, e.As, e.Text, e.Written, e.Owners, e.Kept()))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return base64.RawURLEncoding.EncodeToString(sum[:12])
}
