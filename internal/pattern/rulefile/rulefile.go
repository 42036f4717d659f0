// Package rulefile finds and writes Golly's .rule files. Package rulebook reads their text.
package rulefile

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lifelab/internal/sys/textfile"
	"lifelab/life"
	"lifelab/rulebook"
)

const extension = ".rule"

// A Search is where to look for rule files, in order.
type Search struct {
	// Attached is a rule file's text that came in a pattern, after so many Lines of that.
	Attached string
	Lines    int
	Folders  []string
}

// IsPath reports whether a name ends as a rule file's does.
func IsPath(name string) bool { return strings.EqualFold(filepath.Ext(name), extension) }

func stemOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Find is a rulebook.RuleFinder. It also takes the path of a file.
// It passes over a file that only has colours, and one that disagrees with the digest in a name.
func (s Search) Find(name string) (life.Law, error) {
	if IsPath(name) {
		law, err := read(stemOf(name), name)
		if err != nil {
			err = errors.New(err.Error()) // a file that was named outright is never passed over
		}
		return law, err
	}
	// As in Golly, a file's name has _ for each slash in its rule's.
	name = strings.NewReplacer("/", "_", `\`, "_").Replace(name)
	stem, _, _ := strings.Cut(name, "@")
	var passedOver string
	for law, err := range s.candidates(name, stem) {
		if !errors.Is(err, rulebook.ErrNoRuleFile) {
			return law, err
		}
		passedOver = cmp.Or(passedOver, fmt.Sprintf(" that will do (%v)", err))
	}
	const missing = "%w %s in %s%s; give its folder with --rule-dir"
	places := strings.Join(s.Folders, " or ")
	return life.Law{}, fmt.Errorf(missing, rulebook.ErrNoRuleFile, stem+extension, places, passedOver)
}

// candidates reads each file that goes by a name or its stem, and then each that does in another case.
func (s Search) candidates(name, stem string) iter.Seq2[life.Law, error] {
	return func(yield func(life.Law, error) bool) {
		if s.Attached != "" && title(s.Attached) == stem && !yield(s.readAttached(name)) {
			return
		}
		for _, folder := range s.Folders {
			for _, file := range slices.Compact([]string{name + extension, stem + extension}) {
				if holds(folder, file) && !yield(read(name, filepath.Join(folder, file))) {
					return
				}
			}
		}
		if _, err := rulebook.ParseLaw(stem, 0); err == nil {
			return // Maze.rule does not hide the rule that is called maze
		}
		digest := name[len(stem):]
		if own := title(s.Attached); own != stem && strings.EqualFold(own, stem) && !yield(s.readAttached(own+digest)) {
			return
		}
		for _, folder := range s.Folders {
			switch paths := inOtherCases(folder, stem+extension); {
			case len(paths) > 1:
				yield(life.Law{}, fmt.Errorf("it may be %s; give the path of one", strings.Join(paths, " or ")))
				return
			case len(paths) == 1 && !yield(read(stemOf(paths[0])+digest, paths[0])):
				return
			}
		}
	}
}

func (s Search) readAttached(name string) (life.Law, error) {
	// The blank lines give a mistake its line in the pattern.
	law, err := rulebook.ParseRuleFile(name, strings.Repeat("\n", s.Lines)+s.Attached)
	return law, within("the pattern's own @RULE", err)
}

func inOtherCases(folder, name string) (paths []string) {
	entries, _ := os.ReadDir(folder) // one that cannot be read holds nothing
	for _, entry := range entries {
		if entry.Name() != name && strings.EqualFold(entry.Name(), name) && holds(folder, entry.Name()) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// title is the name on the first line of a rule file.
func title(text string) string {
	first, _, _ := strings.Cut(text, "\n")
	return strings.TrimSpace(strings.TrimPrefix(first, "@RULE"))
}

func holds(folder, name string) bool {
	info, err := os.Stat(filepath.Join(folder, name))
	return err == nil && info.Mode().IsRegular()
}

func read(name, path string) (life.Law, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return life.Law{}, within(path, err)
	}
	law, err := rulebook.ParseRuleFile(name, text)
	return law, within(path, err)
}

func within(place string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", place, err)
}
