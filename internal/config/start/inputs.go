package start

// This file is for what starts read from outside their settings, which an experiment stores with them.

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/life"
	"lifelab/rulebook"
)

// The roles of a [db.Input].
const (
	// PatternFile has the bytes of a file, or of standard input.
	PatternFile = "pattern"
	// ListFile has the text of an @FILE or of --cases.
	ListFile = "list"
	// RuleFile has a rule's spelling on its first line, and then its file. It is For the pattern that it lay beside.
	RuleFile = "rule"
	// StoredRun has a RUN@G, for [StoredCells] to read.
	StoredRun = "cells"
)

type inputKey struct{ role, name, pattern string }

// keyOf spells paths alike on all systems.
func keyOf(role, name, pattern string) inputKey {
	return inputKey{role, strings.ReplaceAll(name, `\`, "/"), strings.ReplaceAll(pattern, `\`, "/")}
}

// Replay returns a resolver that has just these inputs, and looks at no file or database.
func Replay(inputs []db.Input, maxMemory int64) *Resolver {
	r := &Resolver{MaxMemory: maxMemory, Note: func(string) {}, replays: true}
	for _, in := range inputs {
		r.inputs.Store(keyOf(in.Role, in.Name, in.For), in.Data)
	}
	return r
}

func (r *Resolver) keep(role, name, pattern string, data []byte) {
	if r.Keeps {
		r.inputs.Store(keyOf(role, name, pattern), data)
	}
}

func (r *Resolver) kept(role, name, pattern string) ([]byte, bool) {
	data, found := r.inputs.Load(keyOf(role, name, pattern))
	if !found {
		return nil, false
	}
	return data.([]byte), true
}

// Inputs lists all that has been read, with any rule file that a start of those patterns may still ask for.
func (r *Resolver) Inputs() (inputs []db.Input) {
	var names []string
	for key := range r.inputs.Range {
		if key := key.(inputKey); key.role == RuleFile {
			names = append(names, key.name)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	r.reading.Lock()
	sources := append(slices.Collect(maps.Values(r.sources)), new(source))
	r.reading.Unlock()
	for _, from := range sources {
		for _, name := range append(slices.Clip(names), from.own["rule"]) {
			_, _ = r.rulesFor(from).ParseLaw(name, 0) // a start that needs the rule reports its fault
		}
	}
	for key, data := range r.inputs.Range {
		key := key.(inputKey)
		inputs = append(inputs, db.Input{Role: key.role, Name: key.name, For: key.pattern, Data: data.([]byte)})
	}
	slices.SortFunc(inputs, func(a, b db.Input) int {
		return cmp.Or(cmp.Compare(a.Role, b.Role), cmp.Compare(a.Name, b.Name), cmp.Compare(a.For, b.For))
	})
	return inputs
}

var errNotKept = errors.New("it was not stored with the experiment; give the experiment's command again")

// Text reads a list once, as [config.Files] do.
func (r *Resolver) Text(path string) (string, error) {
	if data, found := r.kept(ListFile, path, ""); found {
		return string(data), nil
	}
	if r.replays {
		return "", errNotKept
	}
	text, err := config.Value{}.ReadFile(path)
	if err == nil {
		r.keep(ListFile, path, "", []byte(text))
	}
	return text, err
}

// Has reports whether a pattern is a file.
func (r *Resolver) Has(path string) bool {
	_, found := r.kept(PatternFile, path, "")
	return found || !r.replays && config.Value{}.IsFile(path)
}

// tee returns a reader of a pattern, and what keeps the bytes that it has given.
func (r *Resolver) tee(argument string, in io.Reader) (_ io.Reader, keep func()) {
	if !r.Keeps {
		return in, func() {}
	}
	var data bytes.Buffer
	return io.TeeReader(in, &data), func() { r.keep(PatternFile, argument, "", data.Bytes()) }
}

// replayed is find for a resolver that replays.
func (r *Resolver) replayed(argument string) (*source, error) {
	if data, found := r.kept(PatternFile, argument, ""); found {
		return r.read(argument, bytes.NewReader(data))
	}
	if data, found := r.kept(StoredRun, argument, ""); found {
		label, at, err := decodeGeneration(data, r.MaxMemory)
		if err != nil {
			return nil, err
		}
		return generationSource(label, at), nil
	}
	if from, err := public(argument); from != nil || err != nil {
		return from, err
	}
	return nil, fmt.Errorf("%s: %w", argument, errNotKept)
}

func lawText(law life.Law) string { return law.String() + "\n" + law.Source() }

func parseLawText(text string) (life.Law, error) {
	spelling, file, _ := strings.Cut(text, "\n")
	if file != "" {
		return rulebook.ParseRuleFile(spelling, file)
	}
	parsed, err := rulebook.ParseLaw(spelling, 0)
	return parsed.Law, err
}

// keptRule is findRule for a resolver that keeps its inputs, or has only those.
func (r *Resolver) keptRule(query ruleQuery) (life.Law, error) {
	var pattern string
	if query.from != nil {
		pattern = query.from.argument
	}
	if data, found := r.kept(RuleFile, query.name, pattern); found {
		return parseLawText(string(data))
	}
	if r.replays {
		return life.Law{}, fmt.Errorf("%w %s among the experiment's", rulebook.ErrNoRuleFile, query.name)
	}
	law, err := r.findRule(query)
	if err == nil {
		r.keep(RuleFile, query.name, pattern, []byte(lawText(law)))
	}
	return law, err
}

// A generation is the stored form of a RUN@G.
type generation struct {
	Label string   `json:"label"`
	Rule  string   `json:"rule"`
	Size  [3]int64 `json:"size"`
	Edge  string   `json:"edge"`
	Cells []byte   `json:"cells"`
}

func (r *Resolver) keepGeneration(argument, label string, at life.Setup) error {
	if !r.Keeps {
		return nil
	}
	var cells bytes.Buffer
	errCells := at.Cells.Encode(&cells)
	size := at.Space.Size()
	data, err := json.Marshal(generation{
		label, lawText(at.Law), size.Sides(), cmp.Or(at.Space.Edge(), "wrap"), cells.Bytes(),
	})
	r.keep(StoredRun, argument, "", data)
	return cmp.Or(errCells, err)
}

func decodeGeneration(data []byte, maxMemory int64) (label string, at life.Setup, err error) {
	var g generation
	errJSON := json.Unmarshal(data, &g)
	var errLaw, errSpace error
	at.Law, errLaw = parseLawText(g.Rule)
	at.Space, errSpace = life.NewSpace(life.Size{W: g.Size[0], H: g.Size[1], D: g.Size[2]}, g.Edge)
	at.Cells, err = life.DecodeCells(bytes.NewReader(g.Cells), maxMemory)
	return g.Label, at, cmp.Or(errJSON, errLaw, errSpace, err)
}

// StoredCells reads an input whose role is [StoredRun].
func StoredCells(input db.Input, maxMemory int64) (life.Setup, error) {
	_, at, err := decodeGeneration(input.Data, maxMemory)
	return at, err
}
