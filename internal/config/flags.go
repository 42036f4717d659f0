package config

import (
	"maps"
	"slices"

	"github.com/spf13/pflag"

	"lifelab/internal/input/refusal"
	"lifelab/internal/input/typo"
)

// Layered returns the settings themselves. With it they stand wherever a program's own do.
func (s Settings) Layered(*pflag.FlagSet) (Settings, error) { return s, nil }

// TextFlags returns a set of flags that each take one value.
func TextFlags(names ...string) *pflag.FlagSet {
	flags := new(pflag.FlagSet)
	for _, name := range names {
		flags.String(name, "", "")
	}
	return flags
}

// Flags returns a program's values as if they had been given as some of these flags.
func Flags(typed map[string]string, flags *pflag.FlagSet) (Settings, error) {
	var known []string
	flags.VisitAll(func(flag *pflag.Flag) { known = append(known, flag.Name) })
	settings := Settings{}
	for _, name := range slices.Sorted(maps.Keys(typed)) {
		if !slices.Contains(known, name) {
			const unknown = "there is no setting %q%s; use %s"
			return nil, refusal.Errorf(unknown, name, typo.Hint(name, known), typo.Either(known))
		}
		value, err := check(flags.Lookup(name), Value{Texts: []string{typed[name]}, Layer: Flag, Place: "--" + name})
		if err != nil {
			return nil, err
		}
		settings[name] = value
	}
	return settings, nil
}
