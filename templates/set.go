package templates

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"sync"
	"text/template"
	"time"

	"umpire/internal/plaintext"
)

//go:embed all:text
var embedded embed.FS

const fileSuffix = ".md"

// BuiltIn returns the built-in wording, laid out as a folder of overrides is.
func BuiltIn() fs.FS {
	files, _ := fs.Sub(embedded, "text") // fails only for a malformed name
	return files
}

// Set is the built-in wording with a host's overrides laid over it. It is safe
// for concurrent use.
type Set struct {
	// OnFault, if set before the first Write, is told of each override that
	// failed while writing and gave way to the built-in wording.
	OnFault func(error)

	files     fs.FS
	overrides map[string]*source
	builtIns  sync.Map // name to *source
	writers   sync.Map // writerKey to *sync.Pool
}

type writerKey struct {
	name      string
	overrides bool
}

// Load returns the wording. overrides, which may be nil, holds files named
// folder/name.md. The Set is always usable: each error names an override that
// is broken, and for which the built-in is used.
func Load(overrides fs.FS) (*Set, []error) {
	return load(BuiltIn(), overrides)
}

func load(builtIn, overrides fs.FS) (*Set, []error) {
	s := &Set{files: builtIn, overrides: map[string]*source{}}
	if overrides == nil {
		return s, nil
	}
	return s, s.loadOverrides(overrides)
}

// Write fills in the template "folder/name", giving times in zone, or in UTC if
// that is nil. Every value is escaped, but for those of type [Markdown].
func (s *Set) Write(name string, data any, zone *time.Location) (Markdown, error) {
	if zone == nil {
		zone = time.UTC
	}
	body, err := s.write(writerKey{name, true}, data, zone)
	if err == nil || len(s.overrides) == 0 {
		return body, err
	}
	fault := err
	if body, err = s.write(writerKey{name, false}, data, zone); err == nil && s.OnFault != nil {
		s.OnFault(fmt.Errorf("the built-in %s was used, since its override failed: %w", name, fault))
	}
	return body, err
}

func (s *Set) write(key writerKey, data any, zone *time.Location) (Markdown, error) {
	stored, ok := s.writers.Load(key)
	if !ok {
		stored, _ = s.writers.LoadOrStore(key, new(sync.Pool))
	}
	pool := stored.(*sync.Pool)
	w, ok := pool.Get().(*writer)
	if !ok {
		var err error
		if w, err = s.newWriter(key); err != nil {
			return "", err
		}
	}
	defer pool.Put(w)
	return w.run(data, zone)
}

func (s *Set) newWriter(key writerKey) (*writer, error) {
	w := new(writer)
	functions, files := w.funcs(), map[string]bool{}
	w.template = template.New(key.name).Option("missingkey=error").Funcs(functions)
	w.quick = &quickRun{w: w, functions: functions, members: map[memberName]member{}}
	err := s.assemble(w.template, key, files)
	for name := range files {
		if key.overrides && s.overrides[name] != nil {
			w.quick = nil
		}
	}
	return w, err
}

// assemble adds a file, and those that it includes, to a template.
func (s *Set) assemble(into *template.Template, key writerKey, added map[string]bool) error {
	if added[key.name] {
		return nil
	}
	added[key.name] = true
	file, err := s.builtIn(key.name)
	if err != nil {
		return err
	}
	if override := s.overrides[key.name]; override != nil && key.overrides {
		file = override
	}
	for name, tree := range file.trees {
		if _, err := into.AddParseTree(name, tree); err != nil {
			return err
		}
	}
	for _, included := range file.includes {
		if err := s.assemble(into, writerKey{included.name, key.overrides}, added); err != nil {
			return fmt.Errorf("%s:%d: %w", key.name+fileSuffix, included.line, err)
		}
	}
	return nil
}

// builtIn parses a file on first use, since most commands need few or none.
func (s *Set) builtIn(name string) (*source, error) {
	if file, ok := s.builtIns.Load(name); ok {
		return file.(*source), nil
	}
	data, err := fs.ReadFile(s.files, name+fileSuffix)
	if err != nil {
		return nil, fmt.Errorf("there is no template %q%s", name, s.suggest(name))
	}
	text := plaintext.Decode(data)
	file, err := compile(name, text, fromUmpire)
	if err != nil {
		return nil, err
	}
	file.fields = append(file.fields, commentedFields(text)...)
	s.builtIns.Store(name, file)
	return file, nil
}

// writer runs one template for one caller at a time. Its template's functions
// are bound to it, which is how they learn the zone without a costly clone.
type writer struct {
	template *template.Template
	// quick is nil if any of the wording is a host's.
	quick *quickRun
	zone  *time.Location
	out   bytes.Buffer
	usage
}

func (w *writer) run(data any, zone *time.Location) (Markdown, error) {
	if w.begin(zone); w.quick == nil || !w.quick.write(data) || w.out.Len() > maxOutput {
		w.begin(zone)
		if err := w.template.Execute(w, data); err != nil {
			return "", err
		}
	}
	return Markdown(bytes.TrimSpace(w.out.Bytes())), nil
}

func (w *writer) begin(zone *time.Location) {
	w.zone, w.usage = zone, usage{}
	w.out.Reset()
}

func (w *writer) Write(p []byte) (int, error) {
	if w.out.Len()+len(p) > maxOutput {
		return 0, fmt.Errorf("template %s writes over %d MB", w.template.Name(), maxOutput>>20)
	}
	return w.out.Write(p)
}
