package main

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/pattern/library"
	"lifelab/internal/plan"
	"lifelab/lab"
)

// otherFlags are shared by several verbs, and are no part of what a run is.
// Every flag but a switch is text, so that it is read by the same code as the config file.
var otherFlags = map[string]plan.Setting{
	"measure": {
		Usage:   "measure these `NAMES` at each row: " + strings.Join(lab.MeasureNames(), ", "),
		Choices: lab.MeasureNames(),
	},
	"source-db": {Usage: "look RUN@G and NAME@DIGEST up in this database `FILE` (default: the one in use)"},
	"solver":    {Usage: "have a find run this DIMACS solver `PROGRAM`, such as cadical (default: the lab's own)"},
	"engine": {
		Usage:   "step with this `ENGINE`: " + strings.Join(lab.EngineNames(), ", ") + " (default auto)",
		Choices: lab.EngineNames(),
	},
}

func sharedFlag(name string) plan.Setting {
	if setting, found := otherFlags[name]; found {
		return setting
	}
	return plan.Lookup(name)
}

// addFlags gives a command shared flags that take one value.
func addFlags(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		cmd.Flags().String(name, "", sharedFlag(name).Help())
		presentFlag(cmd, name)
	}
}

// addListFlags gives a command shared flags that may be repeated.
func addListFlags(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		cmd.Flags().StringArray(name, nil, sharedFlag(name).Help())
		presentFlag(cmd, name)
	}
}

// presentFlag gives a shared flag its completion, and its place in the help.
func presentFlag(cmd *cobra.Command, name string) {
	completeFlag(cmd, name, sharedFlag(name).Choices...)
	if setting := plan.Lookup(name); setting.Key != "" && startHeadings[setting.Part] != "" {
		groupFlags(cmd, startHeadings[setting.Part], name)
	}
}

func completeFlag(cmd *cobra.Command, name string, choices ...string) {
	complete := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	if sharedFlag(name).Kind == plan.Pattern {
		complete = completePatterns
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, complete))
}

func completePatterns(_ *cobra.Command, _ []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	for _, entry := range library.All() {
		if strings.HasPrefix(entry.Name, typed) {
			names = append(names, cobra.CompletionWithDesc(entry.Name, entry.About))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

// completeRuns offers the stored runs, by name where they have one.
func (a *app) completeRuns(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
	const most = 200
	references := []string{"last"}
	a.interrupt = cmd.Context()
	if a.configure(cmd) != nil {
		return references, cobra.ShellCompDirectiveNoFileComp
	}
	l, err := a.open(db.Browse)
	if err != nil {
		return references, cobra.ShellCompDirectiveNoFileComp
	}
	for stored, err := range l.DB().Runs() {
		if db.IsUnreadable(err) {
			continue
		}
		if err != nil || len(references) > most {
			break
		}
		references = append(references, cobra.CompletionWithDesc(reference(stored), describe(stored.Plan)))
	}
	return references, cobra.ShellCompDirectiveNoFileComp
}

// reference is how to refer to a run in a command.
func reference(stored db.Run) string {
	if stored.Name == "" || strings.HasPrefix(stored.Name, "-") {
		return strconv.FormatInt(stored.ID, 10)
	}
	return stored.Name
}

func addNoWALFlag(cmd *cobra.Command) {
	cmd.Flags().Bool("no-wal", false,
		"keep the database out of WAL mode, as on a network file system that is not recognised")
}
