package config

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lifelab/internal/input/lazy"
)

var pathPlaceholder = lazy.Regexp(`^(FILE|DIR|PATTERN)`)

// pathIn returns the path that a flag's text is or, after an @, ends with.
func pathIn(flag *pflag.Flag, text string) (path string, found bool) {
	placeholder, _ := pflag.UnquoteUsage(flag)
	if path, listed := strings.CutPrefix(text, "@"); listed && (flag.Name == "rule" || placeholder == "PATTERN") {
		return path, true
	}
	return text, pathPlaceholder.MatchString(placeholder)
}

// withHome puts the home folder for a path's ~, as no shell has for a config file, a variable or --db=~/life.db.
func withHome(flag *pflag.Flag, value Value) (Value, error) {
	value.Texts = slices.Clone(value.Texts)
	for i, text := range value.Texts {
		path, found := pathIn(flag, text)
		if !found || !strings.HasPrefix(filepath.ToSlash(path), "~/") {
			continue
		}
		home, err := os.UserHomeDir()
		if err != nil {
			return value, value.Refuse(fmt.Errorf("%w; write the path in full", err))
		}
		value.Texts[i] = strings.TrimSuffix(text, path) + filepath.Join(home, path[1:])
	}
	return value, nil
}

// Explain adds to a verb's error about a missing file, if a config file in another folder gave a relative path for it.
func (c *Config) Explain(err error, verb string, settings Settings) error {
	here, errHere := os.Getwd()
	there, errThere := filepath.Abs(filepath.Dir(c.file.path))
	if err == nil || errHere != nil || errThere != nil || here == there {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		value, flag := settings[name], c.verbs[verb].Lookup(name)
		if flag == nil { // it is the viewer's, after `run --view`
			continue
		}
		for _, text := range value.Texts {
			path, found := pathIn(flag, text)
			_, missing := os.Stat(path)
			relative := found && !filepath.IsAbs(path) && (value.Layer == File || value.Layer == Sweep)
			if relative && missing != nil && strings.Contains(err.Error(), filepath.Base(path)) {
				const advice = "%w\n%s counts from the current folder, %s, and not from the config file's"
				return fmt.Errorf(advice, err, value.Place, here)
			}
		}
	}
	return err
}
