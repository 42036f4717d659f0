package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"
	"go.yaml.in/yaml/v3"

	"lifelab/internal/input/typo"
)

// A file decodes the config for viper, which by itself would read 0555 as 365 and split 4,5/5 in two.
type file struct {
	path  string
	verbs map[string]*pflag.FlagSet
	// sweeps stay out of viper, which would lower the case of their names and split them at dots.
	sweeps map[string]map[string][]string
}

func (f *file) Decoder(string) (viper.Decoder, error) { return f, nil }

func (f *file) Decode(text []byte, into map[string]any) error {
	var document yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil
	} else if err != nil {
		return fmt.Errorf("%w; check its indentation, and quote any value that starts with a symbol", err)
	}
	if err := decoder.Decode(new(yaml.Node)); !errors.Is(err, io.EOF) {
		return errors.New("it has more than one YAML document; remove the --- between them")
	}
	return eachEntry(document.Content[0], func(key, value *yaml.Node) error {
		switch name := key.Value; {
		case name == "sweeps":
			f.sweeps = map[string]map[string][]string{}
			return eachEntry(value, func(key, value *yaml.Node) (err error) {
				f.sweeps[key.Value], err = f.section("sweep", value)
				return err
			})
		case f.verbs[name] != nil:
			section, err := f.section(name, value)
			nested := map[string]any{}
			for flag, texts := range section {
				nested[flag] = texts
			}
			into[name] = nested
			return err
		case slices.Contains(globals, name):
			texts, err := scalars(key, value)
			if texts != nil {
				into[name] = texts
			}
			return err
		case f.verbs["run"].Lookup(name) != nil:
			const misplaced = "line %d: %s is not a top-level key; put it under its verb, as run: then %[2]s: indented"
			return fmt.Errorf(misplaced, key.Line, name)
		}
		known := slices.Concat(globals, []string{"sweeps"}, slices.Sorted(maps.Keys(f.verbs)))
		const unknown = "line %d: there is no key %q%s; the top-level keys are %s, sweeps and the verbs"
		return fmt.Errorf(unknown, key.Line, key.Value, typo.Hint(key.Value, known), strings.Join(globals, ", "))
	})
}

func (f *file) section(verb string, node *yaml.Node) (map[string][]string, error) {
	var known []string
	f.verbs[verb].VisitAll(func(flag *pflag.Flag) {
		if keysOf(verb, flag.Name) != nil {
			known = append(known, flag.Name)
		}
	})
	section := map[string][]string{}
	return section, eachEntry(node, func(key, value *yaml.Node) error {
		if !slices.Contains(known, key.Value) {
			return fmt.Errorf("line %d: there is no key %q under %s%s; the keys are the flags in `lab %[3]s --help`",
				key.Line, key.Value, verb, typo.Hint(key.Value, known))
		}
		if key.Value == "solver" { // the file may have come with a downloaded folder
			const runs = "line %d: a config file cannot name a program to run; give --solver, or set %s"
			return fmt.Errorf(runs, key.Line, variable(verb+".solver"))
		}
		texts, err := scalars(key, value)
		if texts != nil {
			section[key.Value] = texts
		}
		return err
	})
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// blank is true of a key that has no value: nothing, ~ or null, without quotes.
func blank(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

func eachEntry(node *yaml.Node, visit func(key, value *yaml.Node) error) error {
	node = resolve(node)
	if node.Kind != yaml.MappingNode && !blank(node) {
		return fmt.Errorf("line %d: expected lines of the form key: value", node.Line)
	}
	lines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0]
		if line, seen := lines[key.Value]; seen {
			return fmt.Errorf("line %d: %s was set already on line %d; remove one", key.Line, key.Value, line)
		}
		lines[key.Value] = key.Line
		if err := visit(key, resolve(pair[1])); err != nil {
			return err
		}
	}
	return nil
}

// scalars returns a value, or a list's values, exactly as typed.
func scalars(key, node *yaml.Node) (texts []string, err error) {
	items := []*yaml.Node{node}
	switch {
	case blank(node):
		return nil, nil
	case listsCases(key, node):
		return casesAsCSV(node)
	case node.Kind == yaml.SequenceNode && len(node.Content) > 0:
		items = node.Content
	}
	for i, item := range items {
		value := resolve(item)
		if value.Kind != yaml.ScalarNode {
			return nil, fmt.Errorf("line %d: %s takes a value or a list of values", value.Line, key.Value)
		}
		// In [3D4,5/5] YAML sees two rules, and so it does in [B3=0.8,S2=0.9].
		hasCommas := key.Value == "rule" || key.Value == "chances"
		if before := items[max(i-1, 0)]; hasCommas && i > 0 && before.Style == 0 && item.Style == 0 &&
			item.Line == before.Line && item.Column == before.Column+len(before.Value)+1 {
			const split = "line %d: %s,%s may be one value or two; quote each in the list"
			return nil, fmt.Errorf(split, item.Line, before.Value, item.Value)
		}
		texts = append(texts, value.Value)
	}
	return texts, nil
}
