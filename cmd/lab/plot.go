package main

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/input/refusal"
	"lifelab/internal/plot"
	"lifelab/internal/sys/outfile"
	"lifelab/internal/terminal"
)

func (a *app) plotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "plot [RUN...|NAME]",
		Short: "Draw runs, a sweep, a survey, a collide or a query, in the terminal or to a file",
		Long: `Draw each run's population by generation, with a dashed line where it settled; with no RUN, the
last one's. --sweep draws a sweep's mean and spread over its seeds instead, and --query any result:
its first column is x, other numbers are series, and text splits the rows.
A survey is a heat map, by class or by a --measure. A collide is bars that count its effects or, with
--histogram, a --measure: settled_at (the default) or final_population.
A NAME that no run has may be a sweep's, a survey's or a collide's, without the flag.

A sweep is drawn --by a parameter that it varies, else by generation:
  as curves by density, cells, width, soup_width, seed, every, range, synchrony, noise, turn,
    generations, one of its chances such as B3, or an axis such as offset_x, shift_y or flip_z;
  as bars by rule, size, edge, soup, mirror, symmetry, soup-shape, pattern, add or flip.
Its --measure is final_population (the default), final_density, initial_population, peak_population,
last_generation, settled_at or period; by generation, it is population (the default), births, deaths
or density. Any measure that the sweep took suits either, and so does survival, the share of its runs
that have not settled. Avalanches have a duration and a size, for a run or in a sweep's --histogram.

Only runs that differ in nothing but the seed are averaged, and a figure says what it leaves out.
Titles and labels may have Greek and Cyrillic letters, in every format.
--json prints the points, bins, cells, fits and notes that would be drawn.`,
		Example: `  lab plot last
  lab plot 1 2 3 --log y -o runs.png
  lab plot flat --measure births,deaths
  lab plot --sweep densities --by density --measure final_density -o density.pdf
  lab plot --sweep densities --by density --error sem --x-label ρ --size 8.6x6cm --title "" -o paper.pdf
  lab plot --sweep lifetimes --histogram --measure settled_at --log xy --fit power --fit-range 100..
  lab plot --sweep grid --heat-map --by density,width --measure final_density
  lab plot --survey bays -o bays.png
  lab plot --query "SELECT initial_population, settled_at, rule FROM runs"
  lab plot --file study.sql --param name=densities -o study.svg`,
		ValidArgsFunction: a.completeRuns,
	}
	addPlotFlags(cmd)
	return a.verb(cmd, a.plot)
}

func (a *app) plot(ctx context.Context, args []string) error {
	path, errPath := a.outputPath()
	kind := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if path != "" && errPath == nil {
		errPath = a.settings["output"].Refuse(plot.CheckKind(kind))
	}
	if errPath != nil {
		return errPath
	}
	figure, err := a.fillFigure(ctx, args)
	if err != nil {
		return err
	}
	err = figure.Finish()
	a.label(figure)
	switch {
	case err != nil:
	case path != "":
		err = outfile.Write(path, func(out io.Writer) error { return figure.Image(out, kind) })
	case !a.json():
		err = figure.Text(a.console.Out, a.terminal())
	}
	if err != nil {
		return err
	}
	if inSight := path == "" && !a.json() && terminal.Width(a.console.Out) > 0; !inSight {
		for _, note := range append(figure.Fitted(), figure.Notes()...) {
			a.console.Notef("%s", terminal.Printable(note))
		}
	}
	if a.json() {
		return a.console.JSON(figure.Data())
	}
	if path != "" {
		a.console.Notef("wrote %s", terminal.Printable(path))
	}
	return nil
}

// terminal leaves room for the prompt, and keeps the plot from sprawling over a large window.
func (a *app) terminal() plot.Terminal {
	t := plot.Terminal{Columns: 80, Rows: 24, Colour: terminal.Colourful(a.console.Out)}
	if columns, rows, err := term.GetSize(int(os.Stdout.Fd())); err == nil && columns > 0 {
		t.Columns, t.Rows = min(columns, 140), min(rows-2, 30)
	}
	return t
}

// plotSource is "query", a kind of experiment, or "" for runs. What is typed beats a default.
func (a *app) plotSource(database *db.DB, args []string) (source string, topics []db.Topic, err error) {
	query, file := a.settings["query"].Layer, a.settings["file"].Layer
	named := a.settings[a.kind].Layer
	if a.command.Flags().NArg() > 0 {
		named = config.Flag
	}
	switch top := max(query, file); {
	case top > named && query != file:
		return "query", nil, nil
	case top >= named && top != config.Unset:
		return "", nil, refusal.Errorf("it takes runs, an experiment, --query or --file; give just one")
	case a.kind != "" && len(args) > 1:
		return "", nil, refusal.Errorf("it takes runs, or else one %s; give just one", a.kind)
	}
	topics, err = a.findTopics(database, orLast(args))
	if len(topics) == 1 && slices.Contains(plottedKinds, topics[0].Kind) {
		source = topics[0].Kind
	}
	return source, topics, err
}

func (a *app) fillFigure(ctx context.Context, args []string) (*plot.Figure, error) {
	l, err := a.open(db.Browse)
	if err != nil {
		return nil, err
	}
	source, topics, errSource := a.plotSource(l.DB(), args)
	figure, errFigure := a.emptyFigure(source)
	layout, errLayout := a.plotLayout(source)
	if err := cmp.Or(errSource, errFigure, errLayout); err != nil {
		return nil, err
	}
	switch source {
	case "sweep":
		sweep, err := plot.ReadSweep(ctx, l.Runs(), topics[0].Name)
		if err != nil {
			return nil, err
		}
		return figure, figure.AddSweep(ctx, sweep, layout)
	case "survey":
		return figure, figure.AddSurvey(l.DB(), topics[0].Name, layout)
	case "collide":
		return figure, figure.AddCollide(ctx, l.DB(), topics[0].Name, layout)
	case "query":
		query, errQuery := a.settings["query"].Text(), error(nil)
		if a.settings["file"].Layer > a.settings["query"].Layer {
			query, errQuery = a.settings.Query(nil)
		}
		params, err := a.settings.Params(query)
		if err := cmp.Or(errQuery, err); err != nil {
			return nil, err
		}
		return figure, l.DB().Query(ctx, query, params, figure.Table(layout))
	}
	runs, err := a.runsOf(l.DB(), topics...)
	if err != nil {
		return nil, err
	}
	return figure, figure.AddRuns(ctx, l.DB(), runs, layout)
}
