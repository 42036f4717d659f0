package remake

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"lifelab/db"
	"lifelab/internal/config/start"
	"lifelab/internal/pattern/format"
	"lifelab/internal/plan"
	"lifelab/internal/run"
	"lifelab/internal/sys/shell"
	"lifelab/life"
)

// mostSpelt is the most bytes of RLE that a command holds for a pattern, and so the most cells that are tried.
const mostSpelt = 8 << 10

// UpTo returns the command that records a run's start up to a goal. A pattern goes by its label if that means
// its cells in any folder, and is otherwise piped in. One too large for that is taken from the database.
func UpTo(ctx context.Context, lab *run.Lab, stored db.Run, goal db.Goal, maxPopulation int64) (Command, error) {
	draft := stored.Draft()
	draft.Goal, draft.MaxPopulation = goal, maxPopulation
	if !draft.IsSoup() && stored.InitialPopulation > mostSpelt {
		return fromDatabase(lab.DB, stored.ID, *draft), nil
	}
	pattern, added, err := lab.PatternsOf(lab.DB, stored)
	if err != nil {
		return Command{}, err
	}
	var printers []string
	for i, cells := range []*life.Cells{pattern, added} {
		label := []*string{&draft.Pattern, &draft.Edits.Add.Pattern}[i]
		if cells == nil || start.IsPublic(*label, cells, stored.Plan) {
			continue
		}
		printer, fits := printerOf(ctx, cells, stored.Plan)
		if !fits {
			return fromDatabase(lab.DB, stored.ID, *draft), ctx.Err()
		}
		*label, printers = "-", append(printers, printer)
	}
	switch len(printers) {
	case 0:
		return Command{Line: line(draft)}, nil
	case 1:
		return Command{printers[0] + " | " + line(draft), true}, nil
	}
	draft.Pattern = "/dev/fd/3" // standard input is the added pattern's
	return Command{fmt.Sprintf("%s | { %s | %s; } 3<&0", printers[0], printers[1], line(draft)), true}, nil
}

func line(draft *plan.Draft, more ...string) string {
	words := append([]string{"lab", "run"}, draft.Flags()...)
	if draft.Space.Unbounded() && start.HasWorld(draft.Pattern) {
		words = append(words, "--size", "none")
	}
	return shell.Join(append(words, more...)...)
}

// fromDatabase starts from the run's generation 0, in which any edits are made already.
func fromDatabase(database *db.DB, id int64, draft plan.Draft) Command {
	draft.Pattern, draft.Edits = fmt.Sprint(id, "@0"), plan.Edits{}
	draft.Soup, draft.Mirror = life.Soup{Seed: draft.Soup.Seed}, ""
	return Command{line(&draft, "--source-db", filepath.Base(database.Path())), true}
}

// printerOf returns a command that prints cells as RLE, in their place, if that is short enough.
func printerOf(ctx context.Context, cells *life.Cells, p db.Plan) (_ string, fits bool) {
	if cells.Population() > mostSpelt {
		return "", false
	}
	frames := func(visit func(format.Frame) error) error { return visit(format.Frame{Cells: cells}) }
	var text strings.Builder
	series := format.Series{Law: p.Law, Space: p.Space, Count: 1, Frames: frames}
	_, err := format.Default(p.Law).Write(ctx, &text, series)
	lines := strings.Split(strings.TrimSpace(text.String()), "\n")
	return `printf '%s\n' ` + shell.Join(lines...), err == nil && text.Len() <= mostSpelt
}
