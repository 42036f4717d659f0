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
	"lifelab/internal/input/refusal"
	"lifelab/internal/pattern/format"
	"lifelab/internal/plan"
	"lifelab/internal/shape"
	"lifelab/internal/sys/outfile"
	"lifelab/internal/terminal"
	"lifelab/internal/view/launch"
	"lifelab/lab"
)

const maxScale = 256

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [RUN|PATTERN|NAME]",
		Short: "Write the cells of a run or a pattern to a file, or copy a run or an experiment",
		Long: `Write the cells of any generation of a run. The format is --format, else the file's extension,
else RLE. A range of generations makes one matrix, csv, npy, npz or gif file, or else a numbered
file each. -o FILE.db copies a whole run, or the experiment of that NAME, into a database of its own,
with the names of the hosts and the commands as they were typed.
-o FILE.npz takes the cells of all the runs of a sweep or a collide, for NumPy.

A pattern or soup is not recorded, and its file's name, author and comments are kept. Where a name
is both a run's and a pattern's it means the run; --pattern picks the other.`,
		Example: `  lab export last -o final.rle
  lab export 1 --at 0..4 --format matrix
  lab export glider-4555 --at 0..7 -o glider.gif
  lab export gosper-gun --at 300 --region -50..50,-50..50 -o muzzle.png
  lab export old.lif -o new.rle
  lab export densities --at 100..101 -o pairs.npz
  lab export 1 -o share.db
  lab export densities -o densities.db`,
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
	flags.Bool("cut-free", false, "write just the engine of the gun or puffer that it becomes")
	flags.String("up", "", "in a mesh or a picture of a volume, the `AXIS` that points up, such as y or -z (default z)")
	completeFlag(cmd, "up", launch.Choices["up"]...)
	flags.Bool("recipe-only", false, "with -o FILE.db, leave out the rows and checkpoints that resume can rebuild")
	addKindFlags(cmd, experimentKinds...)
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
	if outfile.Same(output.Text(), a.dbPath()) {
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
	if !a.hasStartFlag() && len(args) == 0 && !a.settings["pattern"].Set() {
		return refusal.Errorf("usage: lab export RUN|PATTERN [flags]; see `lab export --help`")
	}
	toDatabase := strings.EqualFold(a.formatName(path), "db")
	l, topic, err := a.lookUpStored(args, !toDatabase)
	switch {
	case err != nil:
		return err
	case toDatabase && topic == (db.Topic{}):
		const noRun = "a database holds runs, and %s is not one; record it with `lab run`, and export that"
		return refusal.Errorf(noRun, cmp.Or(append(args, a.settings["pattern"].Text(), "the soup")...))
	case toDatabase:
		return a.exportDatabase(ctx, l, topic, path)
	case topic.Kind != "":
		return a.exportEnsemble(ctx, l, topic, path)
	case a.settings["recipe-only"].On() && a.settings["recipe-only"].Layer == config.Flag:
		return refusal.Errorf("--recipe-only is for copying a run; give -o FILE.db, or leave it out")
	}
	from, err := a.subject(ctx, l, topic, args)
	if err == nil && a.settings["cut-free"].On() {
		from, err = from.CutFree(ctx)
	}
	if err != nil {
		return err
	}
	f := format.Default(from.Law)
	if name := a.formatName(path); name != "" {
		f, err = format.Named(name)
	} else if path != "" {
		f, err = format.ForFile(path)
	}
	if err != nil {
		return refusal.Of(err)
	}
	written, err := a.exportCells(ctx, from, f, path)
	if err == nil && path != "" && a.json() {
		return a.console.JSON(written)
	}
	return err
}

func (a *app) exportCells(ctx context.Context, from lab.Subject, f format.Format, path string) (exportJSON, error) {
	span, err := a.generationsOf(from)
	if err != nil {
		return exportJSON{}, err
	}
	bar := a.console.Bar()
	watch := func(g int64) {
		// A bar would be drawn among the cells, if they go to the same terminal.
		if terminal.Width(a.console.Out) == 0 || a.settings["output"].Set() {
			bar.Show(g-span.First, span.Last-span.First, func() string { return "generation " + terminal.Count(g) })
		}
	}
	series, up := from.Series(ctx, span, watch), a.settings["up"]
	series.Turn, err = launch.Turn(up, series.Law)
	err = cmp.Or(err, a.readFraming(&series))
	series.Painted = launch.Painted(ctx, from, span, series, up.Text(), watch)
	var saved format.Saved
	switch {
	case err != nil:
	case up.Layer == config.Flag && !f.Paints(series) && !f.IsMesh():
		err = up.Refuse(errors.New("it is for a picture of a volume, or a mesh, as in -o FILE.png or FILE.stl"))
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
	bar.Close()
	if errors.Is(err, format.ErrUnfit) {
		err = refusal.Of(err)
	}
	if err != nil {
		return exportJSON{}, err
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
	if path != "" && !a.json() {
		a.console.Notef("wrote %s of %s to %s", what, subjectTitle(from), terminal.Printable(where))
	}
	id := shape.IfNotZero(from.ID)
	return exportJSON{id, f.Name, span.First, span.Last, series.Count, saved.First, saved.Last}, nil
}

// readFraming reads --region and --scale.
func (a *app) readFraming(series *format.Series) error {
	region := a.settings["region"]
	var errRegion error
	if region.Set() {
		series.Region, errRegion = format.ParseRegion(region.Text())
	}
	if box := series.Region; series.Law.Dimensions() == 2 && !box.Empty() && (box.Min.Z > 0 || box.Max.Z < 1) {
		errRegion = fmt.Errorf("it misses the plane z = 0, but rule %s is 2D; give just X0..X1,Y0..Y1", series.Law)
	}
	scale, errScale := a.settings["scale"].Whole(0, 1, maxScale)
	series.Scale = int(scale)
	return cmp.Or(region.Refuse(errRegion), errScale)
}
