// Package remake spells the shell command that makes a stored run again.
package remake

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lifelab/db"
	"lifelab/internal/plan"
	"lifelab/internal/run"
	"lifelab/internal/sys/shell"
)

// A Command is one line for a POSIX shell.
type Command struct {
	Line string
	// Renamed is true if a pattern is not given by its label, which would mean something else in another folder.
	Renamed bool
}

// Run returns the command that gives a run all that it has: its rows, its verdict and its measures.
func Run(ctx context.Context, lab *run.Lab, stored db.Run) (Command, error) {
	asks, errAsks := asksOf(lab.DB, stored)
	measures, errMeasures := lab.DB.Measures(stored.ID)
	command, errStart := UpTo(ctx, lab, stored, asks[0].Goal, asks[0].MaxPopulation)
	var later []string
	for _, ask := range asks[1:] {
		later = append(later, shell.Join(slices.Concat([]string{"lab", "resume", "last"}, ask.Flags())...))
	}
	for _, m := range measures {
		flag := " --measure " + shell.Join(m.Name)
		if m.Every == 1 {
			command.Line += flag
		} else {
			later = append(later, fmt.Sprintf("lab measure last%s --every %d", flag, m.Every))
		}
	}
	command.Line = strings.Join(append([]string{command.Line}, later...), " && ")
	return command, cmp.Or(errAsks, errMeasures, errStart)
}

// asksOf ends with the run's own goal. Before that comes whatever other requests have added: the search for a verdict,
// and rows beyond where that goal ends.
func asksOf(database *db.DB, stored db.Run) (asks []plan.Draft, err error) {
	end, errEnd := database.Needed(stored, stored.Goal, stored.MaxPopulation)
	limit, errLimit := database.Needed(stored, db.Goal{Generations: stored.Goal.Generations}, stored.MaxPopulation)
	sought := stored.Looked
	if stored.Proved() {
		sought = max(stored.ProvedAt, stored.SettledAt)
	}
	if sought >= 0 && (!stored.Goal.UntilSettled || sought > limit.Generations) {
		asks = append(asks, plan.Draft{Goal: db.Goal{Generations: sought, UntilSettled: true}})
	}
	if stored.Kept > end.Generations {
		asks = append(asks, plan.Draft{Goal: db.Goal{Generations: stored.Kept}})
	}
	return append(asks, plan.Draft{Goal: stored.Goal, MaxPopulation: stored.MaxPopulation}), cmp.Or(errEnd, errLimit)
}
