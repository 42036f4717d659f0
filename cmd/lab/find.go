package main

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/pattern/format"
	"lifelab/internal/sys/outfile"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

func (a *app) findCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "find",
		Short: "Construct an object of a given period and move in a rule, or show that a box has none",
		Long: `Have a SAT solver seek a still life, an oscillator, a ship or a pattern's parent in a box. The result is
found, none or, after --timeout, unknown. It is stored in the view answers, and only an unknown is asked again.
A repeated flag lists values, and a period, a move's parts and a box's sides also take A..B. Each combination
that makes sense is then asked, on all cores.
Use it when you know what you want and it is small. If any object will do, use search; if any rule will, invent.`,
		Example: `  lab find --rule 4555 --period 2 --move 1,0,0 --box 5x5x5 --symmetry any --smallest
  lab find --rule B3/S23 --period 3 --box 8x8 -o p3.rle
  lab find --parent-of glider-4555 --box 5x5x6
  lab find --period 2..4 --move 1..2,0..1 --box 4..6 --timeout 1min --name speeds`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := cmd.Flags()
	flags.StringArray("rule", nil, "seek in this `RULE`, or with @FILE in each of a list (default B3/S23)")
	flags.String("min-rule", "", "or else in any rule, as part of the answer, that has all the counts of this `RULE`")
	flags.String("max-rule", "", "and none beyond those of this `RULE`")
	flags.StringArray("period", nil, "seek cells that first recur after `P` generations")
	flags.StringArray("move", nil, "moved by `X,Y[,Z]` (default: not at all)")
	flags.StringArray("parent-of", nil, "or else cells that become just this `PATTERN`")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("parent-of", completePatterns))
	flags.StringArray("generations", nil, "in `N` generations (default 1)")
	flags.StringArray("box", nil, "keep every phase within `WxH[xD]`, which goes along with a ship")
	flags.StringArray("mirror", nil, "mirror the cells along these `AXES`, such as y or yz")
	flags.StringArray("symmetry", nil, "give them a soup's symmetry `NAME`; any tries each that suits, and none last")
	flags.String("max-cells", "", "allow the least phase at most `N` cells")
	flags.Bool("smallest", false, "seek the fewest cells")
	flags.Bool("all", false, "seek every distinct object")
	groupFlags(cmd, "The question", "rule", "min-rule", "max-rule", "period", "move", "parent-of", "generations",
		"box", "mirror", "symmetry", "max-cells", "smallest", "all")
	flags.String("timeout", "", "give each question up after this `TIME`, such as 30s or 5min (default: never)")
	addFlags(cmd, "solver")
	flags.StringP("output", "o", "", "write the least object to this pattern `FILE`; for FILE.cnf, just the problem")
	addJobFlags(cmd)
	return a.verb(cmd, a.find)
}

func (a *app) find(ctx context.Context, args []string) error {
	path, err := a.outputPath()
	output := a.settings["output"]
	switch {
	case err != nil:
		return err
	case !output.Set():
		return a.experiment(ctx, args)
	case a.settings["slurm"].On() || a.settings["dry-run"].On():
		return output.Refuse(errors.New("it goes with neither --slurm nor --dry-run"))
	}
	e, err := lab.NewExperiment(ctx, "find", a.settings, a.options)
	if err != nil {
		return err
	}
	if strings.HasSuffix(strings.ToLower(path), ".cnf") {
		return a.writeProblem(e, path)
	}
	f, err := format.ForFile(path)
	if err != nil {
		return output.Refuse(errors.New("name a pattern file such as x.rle, or x.cnf"))
	}
	for _, q := range e.Questions() {
		if err := f.CheckDimensions(q.Rule); err != nil {
			return output.Refuse(err)
		}
	}
	outcome, err := a.conduct(ctx, e)
	if len(outcome.Summary.Exhibits) > 0 {
		return cmp.Or(a.writeLeast(ctx, outcome.Summary.Exhibits[0], f, path), err)
	}
	if err == nil {
		a.console.Notef("there is no object, so %s was not written", terminal.Printable(path))
	}
	return err
}

func (a *app) writeLeast(ctx context.Context, least lab.Exhibit, f format.Format, path string) error {
	from := lab.Start{Plan: db.Plan{Law: least.Law, Pattern: "the least object"}, Cells: least.Cells}
	subject, err := from.Subject(a.options)
	if err == nil {
		_, err = a.exportCells(ctx, subject, f, path)
	}
	return err
}

func (a *app) writeProblem(e *lab.Experiment, path string) error {
	if err := outfile.Write(path, e.WriteProblem); err != nil {
		return err
	}
	return a.wrote(map[string]string{"file": path}, "%s", terminal.Printable(path))
}
