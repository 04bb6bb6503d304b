package templates

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"umpire/internal/plaintext"
	"umpire/internal/spelling"
)

const maxOverrideSize = 256 << 10

func (s *Set) loadOverrides(folder fs.FS) []error {
	var faults []error
	names := s.names()
	// The walk itself cannot fail, since every error is noted and passed over.
	_ = fs.WalkDir(folder, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case file == "." && errors.Is(err, fs.ErrNotExist):
			faults = append(faults, errors.New("the templates folder does not exist; create it, or correct its name"))
		case err != nil:
			faults = append(faults, fmt.Errorf("reading the templates folder: %w", err))
		case file != "." && isClutter(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir() && strings.Count(file, "/") > 1:
			return fs.SkipDir
		case !entry.IsDir():
			faults = append(faults, s.loadOverride(folder, file, names)...)
		}
		return nil
	})
	return faults
}

// isClutter recognises what editors and file managers leave in a folder.
func isClutter(name string) bool {
	name = strings.ToLower(name)
	return strings.ContainsAny(name[:1], ".~#") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".bak") ||
		strings.HasPrefix(name, "readme") || slices.Contains([]string{"thumbs.db", "desktop.ini", "__macosx"}, name)
}

func (s *Set) loadOverride(folder fs.FS, file string, names []string) []error {
	// Notepad adds .txt unasked.
	typed := strings.TrimSuffix(strings.ToLower(file), ".txt")
	known := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name+fileSuffix, typed) })
	if known < 0 {
		return []error{fmt.Errorf("%s: no built-in template has this name%s", file, s.suggest(strings.TrimSuffix(typed, path.Ext(typed))))}
	}
	name := names[known]
	text, err := readOverride(folder, file)
	if err != nil {
		return []error{fmt.Errorf("%s: %w", file, err)}
	}
	override, err := compile(name, text, fromHost)
	if err != nil {
		return []error{explainParse(file, err)}
	}
	faults := s.checkOverride(file, name, override)
	if len(faults) == 0 {
		s.overrides[name] = override
	}
	return faults
}

func readOverride(folder fs.FS, file string) (string, error) {
	f, err := folder.Open(file)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxOverrideSize+1))
	text := plaintext.Decode(data)
	switch {
	case err != nil:
		return "", err
	case len(data) > maxOverrideSize:
		return "", fmt.Errorf("it is over the limit of %d KB", maxOverrideSize>>10)
	case strings.TrimSpace(text) == "":
		return "", errors.New("it is empty; write the wording in it, or delete it")
	}
	return action.ReplaceAllStringFunc(text, straightenQuotes), nil
}

var action = regexp.MustCompile(`\{\{.*?\}\}`)

// straightenQuotes undoes a word processor's work on an action's arguments.
func straightenQuotes(action string) string {
	if strings.Contains(action, `"`) {
		return action
	}
	return strings.NewReplacer("“", `"`, "”", `"`, "\u00a0", " ").Replace(action)
}

var (
	parseError      = regexp.MustCompile(`^template: [^:]*:(\d+): (.*)`)
	unknownFunction = regexp.MustCompile(`^function "(.*)" not defined`)
)

func explainParse(file string, err error) error {
	match := parseError.FindStringSubmatch(err.Error())
	if match == nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	why := match[2]
	if function := unknownFunction.FindStringSubmatch(why); function != nil {
		var known []string
		for name := range new(writer).funcs() {
			if name[0] != '_' {
				known = append(known, name)
			}
		}
		slices.Sort(known)
		why += didYouMean(function[1], known, "; a field starts with a dot, like {{."+function[1]+"}}")
	} else if why == "unexpected EOF" {
		why = "an {{if}}, {{range}} or {{with}} has no {{end}}"
	} else if strings.HasPrefix(why, "bad character") || strings.HasPrefix(why, "unclosed action") {
		why += "; check that each {{ has its }}"
	}
	return fmt.Errorf("%s:%s: %s", file, match[1], why)
}

// checkOverride holds an override to the fields of its built-in. The data's
// type is not known until Write, but a host has no other list of fields either.
func (s *Set) checkOverride(file, name string, override *source) []error {
	var faults []error
	for _, included := range override.includes {
		if _, err := s.builtIn(included.name); err != nil {
			faults = append(faults, fmt.Errorf("%s:%d: %w", file, included.line, err))
		}
	}
	known := s.fieldsOf(name, map[string]bool{})
	slices.Sort(known)
	known = slices.Compact(known)
	otherwise := "; it has none"
	if len(known) > 0 {
		otherwise = "; it has " + spelling.List(known, "and")
	}
	for _, field := range override.fields {
		if !slices.Contains(known, field.name) {
			faults = append(faults, fmt.Errorf("%s:%d: this message has no field %q%s",
				file, field.line, field.name, didYouMean(field.name, known, otherwise)))
		}
	}
	return faults
}

// fieldsOf lists the fields named in a built-in and in those that it includes.
func (s *Set) fieldsOf(name string, seen map[string]bool) []string {
	file, err := s.builtIn(name)
	if err != nil || seen[name] {
		return nil
	}
	seen[name] = true
	var fields []string
	for _, field := range file.fields {
		fields = append(fields, field.name)
	}
	for _, included := range file.includes {
		fields = append(fields, s.fieldsOf(included.name, seen)...)
	}
	return fields
}

// names lists the built-in templates.
func (s *Set) names() []string {
	names, _ := fs.Glob(s.files, "*/*"+fileSuffix) // fails only for a malformed pattern
	for i, file := range names {
		names[i] = strings.TrimSuffix(file, fileSuffix)
	}
	return names
}

func (s *Set) suggest(name string) string {
	files := s.names()
	for i := range files {
		files[i] += fileSuffix
	}
	if near := spelling.Nearest(name+fileSuffix, files); len(near) > 0 {
		return "; the nearest is " + near[0]
	}
	return ""
}

func didYouMean(word string, known []string, otherwise string) string {
	if near := spelling.Nearest(word, known); len(near) > 0 {
		return fmt.Sprintf("; did you mean %q?", near[0])
	}
	return otherwise
}
