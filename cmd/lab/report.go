package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/internal/page"
	"lifelab/internal/shape"
	"lifelab/internal/sys/outfile"
	"lifelab/internal/terminal"
)

func (a *app) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report [RUN|NAME]",
		Short: "Write a run or an experiment as a page that anyone can open",
		Long: `Write one HTML file that needs no network, no server and no lab. It has the plots and tables, plays
each object through its phases, and gives the command that makes each thing again.
With no RUN, the last is taken.

` + namesHelp,
		Example: `  lab report last -o run.html
  lab report --sweep densities -o densities.html
  lab report --search hunt -o hunt.html
  lab report --survey bays -o atlas.html`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeRuns,
	}
	cmd.Flags().StringP("output", "o", "", "write this `FILE.html` (default report.html)")
	addKindFlags(cmd, experimentKinds...)
	addFlags(cmd, "engine")
	return a.verb(cmd, a.report)
}

func (a *app) report(ctx context.Context, args []string) error {
	path, err := a.outputPath()
	if err != nil {
		return err
	}
	path = cmp.Or(path, "report.html")
	if !slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(path))) {
		return a.settings["output"].Refuse(errors.New("a report is a page, so its name must end in .html"))
	}
	l, topics, err := a.browse(args)
	if err != nil {
		return err
	}
	p, err := page.Of(ctx, l, cmp.Or(topics[0].Kind, "run"), orLast(args)[0])
	if err != nil {
		return err
	}
	if err := outfile.Write(path, p.Write); err != nil {
		return err
	}
	if !a.json() {
		for _, note := range p.Notes {
			a.console.Notef("%s", terminal.Printable(note))
		}
	}
	return a.wrote(shape.Report{File: path, Notes: shape.OrEmpty(p.Notes)}, "%s", terminal.Printable(path))
}
