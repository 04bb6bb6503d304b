package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"umpire/internal/config"
	"umpire/internal/games"
	"umpire/internal/plaintext"
	"umpire/internal/private"
)

// The files beside games.yaml that hold its secrets.
const (
	passwordFile = "password.txt"
	secretFile   = "client-secret.txt"
)

// Check says what is wrong with a plan for the file at path, and writes nothing.
func Check(path string, plan Plan) error {
	_, err := compose(path, plan)
	return err
}

// Write creates the file at path, and beside it one for the password that only
// its owner can read. If that would overwrite anything, the error wraps
// [fs.ErrExist]. After any error, neither has been written.
func Write(path string, plan Plan) error {
	if plan.Game.Venue != nil {
		return writeWithVenue(path, plan)
	}
	text, err := compose(path, plan)
	if err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil {
		return existsError(path)
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	name, secret := plan.secret()
	if secret == "" {
		return create(path, text, createShared)
	}
	// The host may have saved the password under that very name.
	if there, err := os.ReadFile(filepath.Join(dir, name)); err == nil && strings.TrimSpace(plaintext.Decode(there)) == secret {
		if err := private.Restrict(filepath.Join(dir, name)); err != nil {
			return err
		}
		return create(path, text, createShared)
	}
	if err := create(filepath.Join(dir, name), secret+"\n", private.Create); err != nil {
		return err
	}
	if err := create(path, text, createShared); err != nil {
		return errors.Join(err, os.Remove(filepath.Join(dir, name)))
	}
	return nil
}

// writeWithVenue writes the file without its game, which is then added as to any other.
func writeWithVenue(path string, plan Plan) error {
	g := plan.Game
	plan.Game = Game{}
	name, _ := plan.secret()
	secret := filepath.Join(filepath.Dir(path), name)
	_, missing := os.Lstat(secret)
	if err := Write(path, plan); err != nil {
		return err
	}
	err := AddGame(path, g)
	if err != nil {
		if _ = os.Remove(path); name != "" && missing != nil {
			_ = os.Remove(secret) // there may have been none to write
		}
	}
	return err
}

// secret returns the one secret that a plan keeps in a file, if any.
func (p Plan) secret() (name, secret string) {
	switch m := p.Mailbox; {
	case m != nil && m.ClientID != "":
		return secretFile, strings.TrimSpace(m.ClientSecret)
	case m != nil && m.PasswordEnv == "":
		return passwordFile, strings.TrimSpace(m.Password)
	}
	return "", ""
}

func compose(path string, plan Plan) (string, error) {
	if plan.Mailbox != nil {
		mailbox, err := plan.Mailbox.filled()
		if err != nil {
			return "", err
		}
		plan.Mailbox = &mailbox
	}
	text, err := renderHead(plan)
	if err != nil {
		return "", err
	}
	if g := plan.Game; g.Rules != "" || len(g.Players) > 0 {
		if text, err = withGame(text, g.filled(func(string) bool { return false })); err != nil {
			return "", err
		}
	}
	return text, check(path, text)
}

// check is for a text whose last game is new.
func check(path, text string) error {
	cfg, err := config.Parse(path, []byte(text), games.All())
	if err == nil && len(cfg.Games) > 0 {
		return cfg.Games[len(cfg.Games)-1].ScriptErr
	}
	return asMistakes(path, err)
}

func existsError(path string) error {
	return fmt.Errorf("%s: %w, and is never overwritten; move it away, or use another folder", path, fs.ErrExist)
}

func createShared(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
}

func create(path, text string, open func(string) (*os.File, error)) error {
	file, err := open(path)
	if errors.Is(err, fs.ErrExist) {
		return existsError(path)
	} else if err != nil {
		return err
	}
	if err := fill(file, text); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// fill writes a file through to the disk, and closes it.
func fill(file *os.File, text string) error {
	_, err := file.WriteString(text)
	return errors.Join(err, file.Sync(), file.Close())
}
