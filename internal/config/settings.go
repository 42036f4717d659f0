// Package config layers a verb's settings. Viper finds and merges them, but every value stays
// the text that was typed, to be read by the same strict code whichever layer it came from.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"lifelab/internal/input/number"
	"lifelab/internal/input/refusal"
	"lifelab/internal/input/typo"
)

// A Layer is where a value came from. A higher one wins.
type Layer int

const (
	Unset Layer = iota
	File
	Environment
	// Pattern is a pattern's own rule and world, or a library entry's parts.
	Pattern
	// Sweep is a sweep named in the config file, which stands for its flags.
	Sweep
	Flag
)

// A Value is one setting as it was typed.
type Value struct {
	// Texts has one entry for each time that a repeatable flag was given.
	Texts []string
	Layer Layer
	// Place names it in messages: "--seed", "LAB_RUN_SEED" or "run.seed in config.yaml".
	Place string
	// Files, unless nil, have the lists and patterns that it names.
	Files Files
	// isSwitch says that its flag is given without a value.
	isSwitch bool
}

// Settings are a verb's values, by flag name. A missing one is Unset.
type Settings map[string]Value

// EverySide follows the one side of a size that is a square or a cube, as the rest of a start decides.
const EverySide = "^d"

// Set reports whether the value was given anywhere.
func (v Value) Set() bool { return v.Layer != Unset }

// Text is the value, or "" if there is none.
func (v Value) Text() string {
	if len(v.Texts) == 0 {
		return ""
	}
	return v.Texts[len(v.Texts)-1]
}

// With returns a value from the same place that holds just this text.
func (v Value) With(text string) Value {
	v.Texts = []string{text}
	return v
}

func (v Value) String() string {
	if v.isSwitch && v.On() && v.Layer == Flag {
		return v.Place
	}
	if strings.HasPrefix(v.Place, "--") {
		return fmt.Sprintf("%s %.80s", v.Place, cmp.Or(v.Text(), `""`))
	}
	return fmt.Sprintf("%.80s (%s)", cmp.Or(v.Text(), `""`), v.Place)
}

// Refuse returns err, unless it is nil, as a refusal that names the value and its place.
func (v Value) Refuse(err error) error {
	if err == nil {
		return nil
	}
	return refusal.Errorf("%s: %w", v, err)
}

// Whole reads a whole number from least to most, or returns the fallback if the value is unset.
func (v Value) Whole(fallback, least, most int64) (int64, error) {
	if !v.Set() {
		return fallback, nil
	}
	n, err := number.Whole(v.Text(), least, most)
	return n, v.Refuse(err)
}

// OneOf returns the choice that the value is, in any case, or "" if it is unset.
func (v Value) OneOf(choices ...string) (string, error) {
	if !v.Set() {
		return "", nil
	}
	choice, err := typo.Choose(v.Text(), choices)
	return choice, v.Refuse(err)
}

// AsSwitch spells the value as true or false.
func (v Value) AsSwitch() (Value, error) {
	on, err := strconv.ParseBool(v.Text())
	if err != nil {
		return v, v.Refuse(errors.New("it must be true or false"))
	}
	v.isSwitch = true
	return v.With(strconv.FormatBool(on)), nil
}

// On reports whether a switch is on. Load has checked its text.
func (v Value) On() bool { return v.Text() == "true" }

// Over returns the settings laid over others: of two values, the one from the higher layer wins.
func (s Settings) Over(others Settings) Settings {
	merged := maps.Clone(s)
	for name, value := range others {
		if value.Layer > merged[name].Layer {
			merged[name] = value
		}
	}
	return merged
}

// WithArgument returns the settings with a PATTERN argument as the flag that it stands for.
func (s Settings) WithArgument(key, pattern string) (Settings, error) {
	if given := s[key]; given.Layer == Flag {
		return nil, given.Refuse(fmt.Errorf("the pattern is already %s; give only one", pattern))
	}
	return s.Over(Settings{key: {Texts: []string{pattern}, Layer: Flag, Place: "PATTERN"}}), nil
}

// RefuseFlags refuses the first of some keys that was given as a flag, if any was. A default is only ignored.
func (s Settings) RefuseFlags(keys []string, format string, args ...any) error {
	for _, key := range keys {
		if s[key].Layer == Flag {
			return s[key].Refuse(fmt.Errorf(format, args...))
		}
	}
	return nil
}
