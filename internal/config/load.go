package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"

	"lifelab/internal/input/refusal"
	"lifelab/internal/input/typo"
	"lifelab/internal/sys/outfile"
)

// globals are the keys that stand alone, and not under a verb.
var globals = []string{"db", "threads", "max-memory", "rule-dir"}

// A Config is the config file and the environment.
type Config struct {
	viper *viper.Viper
	file  *file
	verbs map[string]*pflag.FlagSet
	// unvouched is true of a file that was found in the current folder, and not named.
	unvouched bool
}

// Load reads the config file at path, or else ./config.yaml, or else the one in the user's config
// folder; none is needed. Verbs has each verb's flags, which are the only keys allowed.
func Load(path string, verbs map[string]*pflag.FlagSet) (*Config, error) {
	c := &Config{file: &file{verbs: verbs}, verbs: verbs}
	c.viper = viper.NewWithOptions(viper.WithDecoderRegistry(c.file))
	// With AutomaticEnv, a stray LAB_RUN would hide every key under run.
	if len(ownVariables()) > 0 {
		for key := range c.keys() {
			c.viper.MustBindEnv(key, variable(key))
		}
	}
	c.file.path = cmp.Or(path, find())
	c.unvouched = path == "" && c.file.path == localFile
	if c.file.path == "" {
		return c, nil
	}
	outfile.Protect(os.Stat(c.file.path))
	c.viper.SetConfigFile(c.file.path)
	c.viper.SetConfigType("yaml")
	err := c.viper.ReadInConfig()
	if inner := errors.Unwrap(err); inner != nil {
		err = inner
	}
	if err != nil {
		return nil, refusal.Errorf("%s: %w", c.file.path, err)
	}
	return c, nil
}

func find() string {
	candidates := []string{localFile}
	if folder, err := os.UserConfigDir(); err == nil {
		candidates = append(candidates, filepath.Join(folder, "lab", "config.yaml"))
	}
	for _, path := range candidates {
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return ""
}

var environmentSpelling = strings.NewReplacer(".", "_", "-", "_")

func variable(key string) string { return "LAB_" + strings.ToUpper(environmentSpelling.Replace(key)) }

// keysOf returns the config keys that can set a verb's flag, the more particular first.
func keysOf(verb, flag string) []string {
	switch {
	case flag == "help" || flag == "config":
		return nil
	case slices.Contains(globals, flag):
		return []string{verb + "." + flag, flag}
	}
	return []string{verb + "." + flag}
}

// keys is the set of every verb's keys.
func (c *Config) keys() map[string]bool {
	keys := map[string]bool{}
	for verb, flags := range c.verbs {
		flags.VisitAll(func(flag *pflag.Flag) {
			for _, key := range keysOf(verb, flag.Name) {
				keys[key] = true
			}
		})
	}
	return keys
}

// Default is the value of a verb's flag when that is not given.
func (c *Config) Default(verb, flag string) (value Value) {
	for _, key := range keysOf(verb, flag) {
		if found := c.lookup(key); found.Layer > value.Layer {
			value = found
		}
	}
	return value
}

// Settings returns a verb's values, once its flags are parsed.
func (c *Config) Settings(verb string) (settings Settings, err error) {
	settings = Settings{}
	c.verbs[verb].VisitAll(func(flag *pflag.Flag) {
		value := c.Default(verb, flag.Name)
		if flag.Changed {
			value = Value{Texts: []string{flag.Value.String()}, Layer: Flag, Place: "--" + flag.Name}
			if list, ok := flag.Value.(pflag.SliceValue); ok {
				value.Texts = list.GetSlice()
			}
		}
		if value.Set() {
			checked, failure := check(flag, value)
			settings[flag.Name], err = checked, cmp.Or(err, failure, c.checkTrust(flag, checked))
		}
	})
	return settings, err
}

func (c *Config) lookup(key string) Value {
	switch found := c.viper.Get(key).(type) {
	case string:
		return Value{Texts: []string{found}, Layer: Environment, Place: variable(key)}
	case []string:
		return Value{Texts: found, Layer: File, Place: key + " in " + c.file.path}
	}
	return Value{}
}

// check holds a value to its flag's shape, and spells a switch as true or false.
func check(flag *pflag.Flag, value Value) (Value, error) {
	if _, repeatable := flag.Value.(pflag.SliceValue); len(value.Texts) > 1 && !repeatable {
		const listed = "%s is a list, but takes one value; only sweep and search take lists"
		return value, refusal.Errorf(listed, value.Place)
	}
	if flag.Value.Type() != "bool" {
		return withHome(flag, value)
	}
	return value.AsSwitch()
}

// Sweep returns the settings of a sweep that is named in the config file.
func (c *Config) Sweep(name string) (Settings, error) {
	texts, found := c.file.sweeps[name]
	if !found {
		names := slices.Sorted(maps.Keys(c.file.sweeps))
		const unknown = "%s has no sweep %q%s; name a new sweep with --name, and its pattern with --pattern"
		return nil, refusal.Errorf(unknown, cmp.Or(c.file.path, "the config"), name, typo.Hint(name, names))
	}
	settings := Settings{}
	for key, list := range texts {
		place := fmt.Sprintf("sweeps.%s.%s in %s", name, key, c.file.path)
		flag := c.verbs["sweep"].Lookup(key)
		value, err := check(flag, Value{Texts: list, Layer: Sweep, Place: place})
		if err := cmp.Or(err, c.checkTrust(flag, value)); err != nil {
			return nil, err
		}
		settings[key] = value
	}
	return settings, nil
}

// StrayVariables describes each LAB_ variable that sets nothing. It may be another program's, so it is no error.
func (c *Config) StrayVariables() (notes []string) {
	names := ownVariables()
	if len(names) == 0 {
		return nil
	}
	var known []string
	for key := range c.keys() {
		known = append(known, variable(key))
	}
	slices.Sort(known)
	for _, name := range names {
		if !slices.Contains(known, name) {
			notes = append(notes, fmt.Sprintf("%s is no setting, and is ignored%s", name, typo.Hint(name, known)))
		}
	}
	return notes
}

// ownVariables names those in the environment that may be settings. Most often there are none.
func ownVariables() (names []string) {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if runtime.GOOS == "windows" {
			name = strings.ToUpper(name)
		}
		if strings.HasPrefix(name, "LAB_") {
			names = append(names, name)
		}
	}
	return names
}
