package main

// This file is for the verbs that take a stored run or, with no need to record it, a pattern.

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/input/refusal"
	"lifelab/internal/pattern/library"
	"lifelab/internal/plan"
	"lifelab/internal/settle/apgcode"
	"lifelab/lab"
)

func (a *app) completeRunsAndPatterns(
	cmd *cobra.Command, args []string, typed string,
) ([]string, cobra.ShellCompDirective) {
	runs, _ := a.completeRuns(cmd, args, typed)
	patterns, directive := completePatterns(cmd, args, typed)
	return append(runs, patterns...), directive
}

// startFlag returns a flag that was given to say what a run starts from, if any was.
func (a *app) startFlag() (config.Value, bool) {
	for _, name := range plan.StartKeys() {
		if a.settings[name].Layer == config.Flag {
			return a.settings[name], true
		}
	}
	return config.Value{}, false
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// isPattern reports whether a word that might be a name in the database is also a pattern's.
func isPattern(word string) bool {
	_, listed := library.Lookup(word)
	return listed || exists(word) || apgcode.Is(word)
}

// runOrPattern finds the stored run that the argument refers to, unless it is meant as a pattern.
func (a *app) runOrPattern(args []string) (l *lab.Lab, stored db.Run, found bool, err error) {
	if len(args) == 0 {
		return nil, stored, false, nil
	}
	// A number or "last" that is no pattern can only be a run, so the lack of that is the error to give.
	if db.CheckName(args[0]) != nil && !isPattern(args[0]) {
		l, stored, err = a.openRun(args[0])
		found = true
	} else if exists(a.dbPath()) {
		l, err = a.open(db.Browse)
		if err == nil {
			stored, found, err = l.DB().Lookup(args[0])
		}
	}
	if l != nil && err == nil && !found && !isPattern(args[0]) {
		err = a.refuseExperiment(l.DB(), args[0])
	}
	if flag, given := a.startFlag(); given && found && err == nil {
		const fixed = "%s keeps the settings that it was recorded with; for a pattern of that name, use --pattern"
		err = flag.Refuse(fmt.Errorf(fixed, title(stored)))
	}
	return l, stored, found, err
}

// makeSoup gives a soup its cells, and a seed if it has none.
func (a *app) makeSoup(from *start.Start) (err error) {
	if !from.Seeded {
		from.Soup.Seed = plan.NewSeed()
		a.console.Notef("the soup has seed %d", from.Soup.Seed)
	}
	from.Cells, err = from.Soup.Cells(from.Space, a.engine.MaxMemory)
	if err != nil {
		return refusal.Errorf("%w; use a smaller --soup, or raise --max-memory", err)
	}
	return nil
}
