package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/experiment/merge"
	"lifelab/internal/input/number"
	"lifelab/internal/input/refusal"
	"lifelab/internal/pattern/format"
	"lifelab/internal/plan"
	"lifelab/internal/shape"
	"lifelab/internal/sys/outfile"
	"lifelab/internal/terminal"
	"lifelab/lab"
	"lifelab/life"
)

const maxScale = 256

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [RUN|PATTERN]",
		Short: "Write the cells of a run or a pattern to a file, or copy a run to share it",
		Long: `Write the cells of any generation of a run. The format is --format, else the file's extension,
else RLE. A range of generations makes one matrix, csv, npy or gif file, or else a numbered file
each. -o FILE.db copies the whole run into a database of its own.

A pattern or soup is not recorded, and its file's name, author and comments are kept. Where a name
is both a run's and a pattern's it means the run; --pattern picks the other.`,
		Example: `  lab export last -o final.rle
  lab export 1 --at 0..4 --format matrix
  lab export 1 --at 0..300 -o run.gif
  lab export gosper-gun --at 300 --region -50..50,-50..50 -o muzzle.png
  lab export old.lif -o new.rle
  lab export 1 -o share.db`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeRunsAndPatterns,
	}
	flags, formats := cmd.Flags(), append(format.Names(), "db")
	flags.StringP("output", "o", "", "write to this `FILE`, gzipped if it ends in .gz (default: standard output)")
	flags.String("format", "", "the `FORMAT`: "+strings.Join(formats, ", "))
	completeFlag(cmd, "format", formats...)
	flags.String("at", "",
		"generation `G` or last, or A..B or A..B:step for many (default: a run's last, a pattern's 0)")
	flags.String("region", "", "write just the cells in `X0..X1,Y0..Y1[,Z0..Z1]`")
	flags.String("scale", "", "draw a cell `N` pixels wide (default: to suit the picture)")
	flags.Bool("recipe-only", false, "with -o FILE.db, leave out the rows and checkpoints that resume can rebuild")
	addFlags(cmd, plan.StartKeys()...)
	addFlags(cmd, "engine", "source-db")
	return a.verb(cmd, a.export)
}

type exportJSON struct {
	ID              *int64 `json:"id"`
	Format          string `json:"format"`
	FirstGeneration int64  `json:"first_generation"`
	LastGeneration  int64  `json:"last_generation"`
	Generations     int64  `json:"generations"`
	File            string `json:"file"`
	LastFile        string `json:"last_file"`
}

// outputPath is "" for standard output.
func (a *app) outputPath() (string, error) {
	output := a.settings["output"]
	if output.Text() == "-" {
		return "", nil
	}
	if merge.SameFile(output.Text(), a.dbPath()) {
		return "", output.Refuse(errors.New("that is the lab's database; name another file"))
	}
	return output.Text(), nil
}

// formatName is --format, unless that is only a default and the file's name says otherwise.
func (a *app) formatName(path string) string {
	given := a.settings["format"]
	if given.Set() && given.Layer >= a.settings["output"].Layer {
		return given.Text()
	}
	if slices.Contains([]string{".db", ".sqlite", ".sqlite3"}, strings.ToLower(filepath.Ext(path))) {
		return "db"
	}
	if f, err := format.ForFile(path); err == nil {
		return f.Name
	}
	return given.Text()
}

func (a *app) export(ctx context.Context, args []string) error {
	path, err := a.outputPath()
	if err != nil {
		return err
	}
	from, err := a.exportSubject(ctx, args)
	if err != nil {
		return err
	}
	name, f := a.formatName(path), format.Default(from.series.Law)
	switch {
	case strings.EqualFold(name, "db") && from.lab == nil:
		err = fmt.Errorf("a database holds runs, and %s is not one; record it with `lab run`, and export that",
			from.title)
	case strings.EqualFold(name, "db"):
		if err := a.checkDatabaseExport(path); err != nil {
			return err
		}
		return a.exportDatabase(ctx, a.runs(from.lab), from.run, path)
	case a.settings["recipe-only"].On() && a.settings["recipe-only"].Layer == config.Flag:
		err = errors.New("--recipe-only is for copying a run; give -o FILE.db, or leave it out")
	case name != "":
		f, err = format.Named(name)
	case path != "":
		f, err = format.ForFile(path)
	}
	if err != nil {
		return refusal.Of(err)
	}
	err = a.exportCells(ctx, from, f, path)
	if errors.Is(err, format.ErrUnfit) {
		return refusal.Of(err)
	}
	return err
}

// An exported is a stored run or a pattern.
type exported struct {
	// lab is nil for a pattern, and run is then zero.
	lab    *lab.Lab
	run    db.Run
	title  string
	series format.Series
	cells  func(generation int64) (*life.Cells, error)
	seek   func(generation, stride int64) (life.Engine, error)
}

func (a *app) exportSubject(ctx context.Context, args []string) (exported, error) {
	l, stored, found, err := a.runOrPattern(args)
	switch {
	case err != nil:
		return exported{}, err
	case !found:
		return a.patternToExport(ctx, args)
	}
	from := exported{lab: l, run: stored, title: title(stored)}
	from.series = format.Series{Law: stored.Plan.Law, Space: stored.Plan.Space, Chance: stored.Plan.Chance}
	from.cells = func(generation int64) (*life.Cells, error) {
		at, err := l.At(ctx, stored, generation)
		return at.Cells, err
	}
	from.seek = func(generation, stride int64) (life.Engine, error) {
		return a.runs(l).Seek(ctx, stored, generation, stride)
	}
	return from, nil
}

func (a *app) patternToExport(ctx context.Context, args []string) (exported, error) {
	if _, given := a.startFlag(); !given && len(args) == 0 && !a.settings["pattern"].Set() {
		return exported{}, refusal.Errorf("usage: lab export RUN|PATTERN [flags]; see `lab export --help`")
	}
	settings, err := a.withPattern(args)
	if err != nil {
		return exported{}, err
	}
	begin, err := a.starts.Resolve(settings)
	if err == nil && begin.IsSoup() {
		err = a.makeSoup(&begin)
	}
	if err != nil {
		return exported{}, err
	}
	from := exported{title: cmp.Or(terminal.Printable(begin.Pattern), "the soup")}
	from.series = format.Series{Law: begin.Law, Space: begin.Space, Chance: begin.Chance}
	from.series.Credits = a.starts.Credits(settings)
	from.seek = func(generation, stride int64) (life.Engine, error) {
		choice := a.engine
		choice.Stride = max(stride, generation)
		engine, err := choice.New(begin.Setup(0, begin.Cells))
		if err != nil || generation == 0 {
			return engine, refusal.Of(err)
		}
		_, err = engine.Advance(ctx, generation, nil)
		return engine, err
	}
	from.cells = func(generation int64) (*life.Cells, error) {
		if generation == 0 {
			return begin.Cells, nil
		}
		engine, err := from.seek(generation, 0)
		if err != nil {
			return nil, err
		}
		return engine.Snapshot(), nil
	}
	return from, nil
}

func (a *app) checkDatabaseExport(path string) error {
	if path == "" {
		return refusal.Errorf("a database cannot go to standard output; give -o FILE.db")
	}
	for _, name := range []string{"at", "region", "scale"} {
		if a.settings[name].Layer == config.Flag {
			return refusal.Errorf("--%s is for cells, and %s would hold the whole run; "+
				"leave it out, or name another format", name, path)
		}
	}
	return outfile.SpareJournal(path)
}

func (a *app) exportCells(ctx context.Context, from exported, f format.Format, path string) error {
	span, series, err := a.exportSeries(ctx, from)
	var saved format.Saved
	switch {
	case err != nil:
	case path != "":
		saved, err = f.Save(ctx, path, series, span.Last)
	case a.json() && a.settings["json"].Layer == config.Flag:
		err = refusal.Errorf("--json reports on a file; " +
			"give -o FILE, or use --format csv for cells that a script can read")
	case f.Binary && terminal.Width(a.console.Out) > 0:
		err = refusal.Errorf("%s is not text, so it is not written to a terminal; give -o FILE", f.Name)
	default:
		saved.Notes, err = f.Write(ctx, a.console.Out, series)
	}
	if err != nil {
		return err
	}
	for _, note := range saved.Notes {
		a.console.Notef("%s", note)
	}
	what, where := fmt.Sprint("generation ", span.First), saved.First
	if series.Count > 1 {
		what = fmt.Sprintf("%s, %d to %d,", terminal.Plural(series.Count, "generation"), span.First, span.Last)
	}
	if saved.Last != saved.First {
		where += " ... " + saved.Last
	}
	switch {
	case path == "":
	case a.json():
		id := shape.IfNotZero(from.run.ID)
		return a.console.JSON(exportJSON{id, f.Name, span.First, span.Last, series.Count, saved.First, saved.Last})
	default:
		a.console.Notef("wrote %s of %s to %s", what, from.title, terminal.Printable(where))
	}
	return nil
}

func (a *app) exportSeries(ctx context.Context, from exported) (number.Span, format.Series, error) {
	series, stored := from.series, from.run
	at, region := a.settings["at"], a.settings["region"]
	span, errAt := format.ParseSpan(at.Text(), stored.LastGeneration)
	if errAt == nil && from.lab != nil && span.Last > stored.LastGeneration {
		errAt = fmt.Errorf("%s ends at generation %d; `%s` extends it",
			title(stored), stored.LastGeneration,
			a.hint("resume", reference(stored), "--generations", fmt.Sprint(span.Last)))
	}
	var errRegion error
	if region.Set() {
		series.Region, errRegion = format.ParseRegion(region.Text())
	}
	if box := series.Region; series.Law.Dimensions() == 2 && !box.Empty() && (box.Min.Z > 0 || box.Max.Z < 1) {
		errRegion = fmt.Errorf("it misses the plane z = 0, but rule %s is 2D; give just X0..X1,Y0..Y1", series.Law)
	}
	scale, errScale := a.settings["scale"].Whole(0, 1, maxScale)
	if err := cmp.Or(at.Refuse(errAt), region.Refuse(errRegion), errScale); err != nil {
		return span, series, err
	}
	series.Count, series.Scale = span.Count(), int(scale)
	series.Frames = func(visit func(format.Frame) error) error { return a.visitFrames(ctx, from, span, visit) }
	return span, series, nil
}

func (a *app) visitFrames(ctx context.Context, from exported, span number.Span, visit func(format.Frame) error) error {
	if span.Count() == 1 {
		cells, err := from.cells(span.First)
		if err != nil {
			return err
		}
		return visit(format.Frame{Generation: span.First, Cells: cells})
	}
	bar := a.console.Bar()
	defer bar.Close()
	engine, err := from.seek(span.First, span.Step)
	for g := span.First; err == nil; g += span.Step {
		err = visit(format.Frame{Generation: g, Cells: engine.Snapshot()})
		if err != nil || g == span.Last {
			break
		}
		// A bar would be drawn among the cells, if they go to the same terminal.
		if terminal.Width(a.console.Out) == 0 || a.settings["output"].Set() {
			bar.Show(g-span.First, span.Last-span.First, func() string { return "generation " + terminal.Count(g) })
		}
		_, err = engine.Advance(ctx, span.Step, nil)
	}
	return err
}
