package main

// This file is for a command line that cannot be parsed, or that says one thing twice.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"lifelab/internal/input/refusal"
	"lifelab/internal/input/typo"
)

func usageError(cmd *cobra.Command, cause string) error {
	return refusal.Errorf("%s; see `%s --help`", cause, cmd.CommandPath())
}

// flagError rewords what the parser says of a flag.
func flagError(cmd *cobra.Command, err error) error {
	if unknown, found := errors.AsType[*pflag.NotExistError](err); found {
		return usageError(cmd, err.Error()+flagHint(cmd, unknown.GetSpecifiedName()))
	}
	// Only a switch can fail here, as every other flag is text.
	if invalid, found := errors.AsType[*pflag.InvalidValueError](err); found {
		const cause = "--%s is a switch, and takes no value such as %.80q; write it without ="
		return usageError(cmd, fmt.Sprintf(cause, invalid.GetFlag().Name, invalid.GetValue()))
	}
	return usageError(cmd, err.Error())
}

// kindredFlags are alike in meaning, so that one may be typed in a verb which has another. Some are only guesses.
var kindredFlags = [][]string{
	{"generations", "at", "steps", "gens", "ticks", "iterations", "n", "g"},
	{"size", "box", "width", "height", "grid", "board"},
	{"edge", "boundary", "wrap", "torus"},
	{"max-population", "max-cells"},
	{"soups", "seeds"},
	{"rule", "min-rule", "r"},
	{"output", "screenshot", "out", "save", "o"},
}

// flagHint offers the verb's flag that is nearest to a name, in meaning or else in spelling.
func flagHint(cmd *cobra.Command, name string) string {
	var offered []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			offered = append(offered, "--"+flag.Name)
		}
	})
	for _, kin := range kindredFlags {
		i := slices.IndexFunc(kin, func(flag string) bool { return slices.Contains(offered, "--"+flag) })
		if i >= 0 && slices.Contains(kin, name) {
			name = kin[i]
		}
	}
	return typo.Hint("--"+name, offered)
}

// checkArgs has a check of the number of arguments, which may be nil, name the first that is too many.
func checkArgs(cmd *cobra.Command, check cobra.PositionalArgs, args []string) error {
	if check == nil || check(cmd, args) == nil {
		return nil
	}
	cause := "an argument is missing"
	for i, arg := range args {
		if check(cmd, args[:i]) == nil {
			cause = fmt.Sprintf("%.80q is an argument too many", arg)
			if i == 0 && cmd.Flag("rule") != nil {
				cause += " (a rule goes after --rule)"
			} else if i > 0 && cmd.Flag("output") != nil {
				cause += " (a file to write goes after -o)"
			}
		}
	}
	return usageError(cmd, cause+"; usage: "+cmd.UseLine())
}

// A singleValue is a flag's value that tells when a later one takes its place.
type singleValue struct {
	pflag.Value
	replaced func(earlier, later string)
}

func (v singleValue) Set(text string) error {
	if earlier := v.String(); earlier != "" && earlier != text {
		v.replaced(earlier, text)
	}
	return v.Value.Set(text)
}

// noteRepeats has every flag that takes one value say so if it is given two.
func (a *app) noteRepeats(root *cobra.Command) {
	watch := func(flag *pflag.Flag) {
		if flag.Value.Type() != "string" || flag.DefValue != "" {
			return
		}
		flag.Value = singleValue{flag.Value, func(earlier, later string) {
			a.console.Notef("--%s takes one value here, so %.80s is dropped for %.80s", flag.Name, earlier, later)
		}}
	}
	root.PersistentFlags().VisitAll(watch)
	for _, verb := range root.Commands() {
		verb.Flags().VisitAll(watch)
	}
}
