package start

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"

	"lifelab/internal/config"
	"lifelab/internal/pattern/format"
	"lifelab/internal/pattern/library"
	"lifelab/internal/pattern/rulefile"
	"lifelab/internal/plan"
	"lifelab/internal/settle/apgcode"
	"lifelab/internal/sys/outfile"
	"lifelab/life"
)

// A source is what a PATTERN argument stands for.
type source struct {
	label string
	// argument and folder are those of a pattern file, and empty for any other source.
	argument, folder string
	// pattern is nil for a library entry that is a soup.
	pattern *format.Pattern
	// own are the settings that come with it.
	own map[string]string
	// isCode is true of an apgcode, which does not say what rule it is for.
	isCode bool
	// law is the rule of a generation of a stored run.
	law life.Law
}

func (r *Resolver) source(argument string) (*source, error) {
	r.reading.Lock()
	defer r.reading.Unlock()
	if known := r.sources[argument]; known != nil {
		return known, nil
	}
	found, err := r.find(argument)
	if err != nil {
		return nil, err
	}
	if r.sources == nil {
		r.sources = map[string]*source{}
	}
	r.sources[argument] = found
	return found, nil
}

// find prefers a file, so that no file is ever out of reach.
func (r *Resolver) find(argument string) (*source, error) {
	if r.replays {
		return r.replayed(argument)
	}
	if argument == "-" && !r.Sealed {
		return r.read(argument, r.Stdin)
	}
	info, missing := fs.FileInfo(nil), fs.ErrNotExist
	if !r.Sealed {
		info, missing = os.Stat(argument)
	}
	if missing == nil && !info.IsDir() {
		if rulefile.IsPath(argument) { // whose table might pass for a matrix of cells
			return nil, fmt.Errorf("%s is a rule, and not a pattern; give it with --rule", argument)
		}
		file, err := os.Open(argument)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", argument, errors.Unwrap(err))
		}
		defer file.Close()
		return r.read(argument, file)
	}
	if from, err := public(argument); from != nil || err != nil {
		return from, err
	}
	if reference, generation, ok := cutGeneration(argument); ok {
		from, err := r.storedSource(argument, reference, generation)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", argument, err)
		}
		return from, nil
	}
	switch near := library.Suggest(argument); {
	case missing == nil:
		return nil, fmt.Errorf("%s is a folder; name a pattern file in it", argument)
	case errors.Is(missing, fs.ErrPermission):
		return nil, fmt.Errorf("cannot read %s: %w", argument, errors.Unwrap(missing))
	case apgcode.IsLabel(argument):
		return nil, fmt.Errorf("%s only labels an object on Catagolue, and does not spell its cells; "+
			"give its RLE, or a sample soup as catagolue:ID", argument)
	case r.isRun(argument):
		return nil, fmt.Errorf("%s is a stored run; say which generation of it, as in %[1]s@0 or %[1]s@last", argument)
	case r.Sealed:
		return nil, fmt.Errorf("there is no library pattern %q, and files are not read here", argument)
	case near != "":
		return nil, fmt.Errorf("there is no file or library pattern %q; did you mean %s?", argument, near)
	}
	return nil, fmt.Errorf("there is no file or library pattern %q; `lab patterns` lists the library", argument)
}

func (r *Resolver) read(argument string, in io.Reader) (*source, error) {
	label, folder := filepath.Base(argument), filepath.Dir(argument)
	if argument == "-" {
		label = "standard input"
	}
	if file, ok := in.(fs.File); ok {
		outfile.Protect(file.Stat())
	}
	in, keep := r.tee(argument, in)
	pattern, err := format.Read(in, r.MaxMemory)
	if errors.Is(err, life.ErrMemory) {
		err = fmt.Errorf("%w; raise --max-memory", err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", label, err)
	}
	keep()
	if pattern.Note != "" {
		r.note(label + ": " + pattern.Note)
	}
	own := map[string]string{}
	if pattern.Rule != "" {
		own["rule"] = pattern.Rule
	}
	if !pattern.Space.Unbounded() {
		own["size"], own["edge"] = pattern.Space.Sides(), pattern.Space.Edge()
	}
	return &source{label: label, argument: argument, folder: folder, pattern: pattern, own: own}, nil
}

// apply lays the source's own settings among the others.
func (s *source) apply(settings config.Settings) config.Settings {
	own := config.Settings{}
	for key, text := range s.own {
		own[key] = config.Value{Texts: []string{text}, Layer: config.Pattern, Place: "the " + key + " of " + s.label}
	}
	// Density and a count of cells are two ways to say one thing, so giving either replaces both.
	if settings["density"].Layer > config.Pattern || settings["cells"].Layer > config.Pattern {
		delete(own, "density")
		delete(own, "cells")
	}
	return settings.Over(own)
}

// blame puts the source's label before any error in laying out its cells.
func (s *source) blame(cells *life.Cells, err error) (*life.Cells, error) {
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.label, err)
	}
	return cells, nil
}

// CheckPatterns reads every pattern that some cases list.
func (r *Resolver) CheckPatterns(cases iter.Seq[config.Settings]) error {
	for settings := range cases {
		for key, value := range patternsOf(settings) {
			for _, text := range value.Texts {
				_, err := r.source(text)
				if key == "neighbourhood" {
					_, err = r.readDrawing(text)
				}
				if err != nil {
					return value.With(text).Refuse(err)
				}
			}
		}
	}
	return nil
}

// patternsOf yields the settings of a start that name patterns.
func patternsOf(settings config.Settings) iter.Seq2[string, config.Value] {
	return func(yield func(string, config.Value) bool) {
		settings = highestStart(settings)
		for _, s := range plan.Settings {
			if value := settings[s.Key]; s.Kind == plan.Pattern && value.Set() && !yield(s.Key, value) {
				return
			}
		}
	}
}

// Credits returns the names, authors and comments in the files of a start that Recipe has accepted.
func (r *Resolver) Credits(settings config.Settings) (credits []format.Credit) {
	for key, value := range patternsOf(settings) {
		from, err := r.source(value.Text())
		if err == nil && from.pattern != nil && key != "neighbourhood" {
			credits = append(credits, from.pattern.Credits...)
		}
	}
	return credits
}
