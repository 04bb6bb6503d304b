package setup

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"umpire/internal/config"
	"umpire/internal/games"
	"umpire/internal/plaintext"
	"umpire/internal/private"
	"umpire/internal/yamledit"
	"umpire/internal/yamlfile"
)

// A File is a games.yaml that is being changed. End with [File.Discard], also after [File.Save].
type File struct {
	*yamledit.Document
	// Was is what the file said when it was opened.
	Was *config.Config

	path string
	data []byte
	// secrets are the files that have been made for a change that is not saved yet.
	secrets []string
}

// ErrChanged means that something else has written the file.
var ErrChanged = errors.New("games.yaml has been changed meanwhile")

// Open reads a file that has no mistakes.
func Open(path string) (f *File, err error) {
	f = &File{path: path}
	if f.data, err = robustio.ReadFile(path); err != nil {
		return nil, err
	}
	if f.Was, err = config.Parse(path, f.data, games.All()); err != nil {
		return nil, fmt.Errorf("mend these before any other change:\n%w", err)
	}
	if f.Document, err = yamledit.Parse(plaintext.Decode(f.data)); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// Version stands for the file as it was opened.
func (f *File) Version() string { return fmt.Sprintf("%x", sha256.Sum256(f.data)) }

// GamePath leads to the game at an index.
func GamePath(index int) yamledit.Path { return yamledit.Path{"games", strconv.Itoa(index)} }

// SetSecret keeps a secret in a new private file, and names that under KEY_file in a section.
func (f *File) SetSecret(section yamledit.Path, key, secret string) error {
	name, err := f.keep(key, secret)
	if err != nil {
		return err
	}
	return errors.Join(f.Set(section.To(key+"_file"), yamledit.Text(name)), f.Set(section.To(key+"_env"), nil))
}

// keep overwrites no file: the old secret is still in use until the change is saved.
func (f *File) keep(stem, secret string) (name string, err error) {
	if secret = strings.TrimSpace(secret); strings.ContainsAny(secret, "\r\n") {
		return "", fmt.Errorf("the %s has more than one line; copy it again", stem)
	}
	for n := 1; ; n++ {
		if name = stem + ".secret"; n > 1 {
			name = fmt.Sprintf("%s-%d.secret", stem, n)
		}
		path := filepath.Join(f.Was.Dir, name)
		if err = create(path, secret+"\n", private.Create); err == nil {
			f.secrets = append(f.secrets, path)
		}
		if !errors.Is(err, fs.ErrExist) {
			return name, err
		}
	}
}

// Config returns what the file would now say, or its [Mistakes].
func (f *File) Config() (*config.Config, error) {
	cfg, err := config.Parse(f.path, []byte(f.String()), games.All())
	return cfg, asMistakes(f.path, err)
}

// Save writes the file, unless it would have [Mistakes] or has changed since it was opened.
func (f *File) Save() error {
	if _, err := f.Config(); err != nil {
		return err
	}
	text := f.String()
	if bytes.Contains(f.data, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if data, err := robustio.ReadFile(f.path); err != nil {
		return err
	} else if !bytes.Equal(data, f.data) {
		return ErrChanged
	}
	if err := replace(f.path, text); err != nil {
		return err
	}
	f.data, f.secrets = []byte(text), nil
	return nil
}

// Discard removes the secrets' files of a change that was not saved.
func (f *File) Discard() {
	for _, path := range f.secrets {
		_ = os.Remove(path) // one that stays is private, and unused
	}
}

// replace swaps the file in whole, so that a running daemon never reads half of it.
func replace(path, text string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".games-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(fill(draft, text), os.Chmod(draft.Name(), info.Mode())); err != nil {
		return err
	}
	return robustio.Rename(draft.Name(), path)
}

// Mistakes are those of a text that the host has not seen, so they are given without their lines.
type Mistakes []yamlfile.Problem

func (ms Mistakes) Error() string {
	var messages []string
	for _, m := range ms {
		if !slices.Contains(messages, m.Message) {
			messages = append(messages, m.Message)
		}
	}
	return strings.Join(messages, "\n")
}

func asMistakes(path string, err error) error {
	problems, ok := errors.AsType[yamlfile.Problems](err)
	if !ok {
		return err
	}
	for i, problem := range problems {
		if problem.File != path {
			problems[i] = yamlfile.Problem{Message: problem.Error()}
		}
	}
	return Mistakes(problems)
}
