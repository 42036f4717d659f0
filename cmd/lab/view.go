package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/plan"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/internal/view/film"
	"lifelab/internal/view/finds"
	"lifelab/internal/view/launch"
	"lifelab/internal/view/playback"
	"lifelab/internal/view/scene"
	"lifelab/internal/view/studio"
	"lifelab/lab"
	"lifelab/life"
)

// showViewer is nil unless the command is built with the viewer tag.
var showViewer func(context.Context, studio.Config) error

func (a *app) viewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "view [RUN|PATTERN]",
		Short: "Play back, inspect and draw in a window, or make pictures",
		Long: `Open a stored run, a pattern or an empty board in the viewer; press ? there for the keys.

A pattern or soup is not recorded unless you save it, and a stored run is never changed.
Where a name is both a run's and a pattern's it means the run; --pattern picks the other.
--screenshot, --strip and --record draw and exit; on a server, put "xvfb-run -a" before the command.`,
		Example: `  lab view last
  lab view gosper-gun --space-time --play
  lab view --rule 4555 --size 32x32x32
  lab view --search hunt
  lab view glider-4555 --strip phases.png --background white --orthographic --no-floor
  lab view coral --at 80 --cutaway x --screenshot coral.png
  lab view 3 --to 120 --spin --window 640x480 --record run.gif`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeRunsAndPatterns,
	}
	cmd.Flags().String("search", "", "step through what the search with this `NAME` or id found")
	cmd.Flags().String("survey", "", "step through what the survey with this `NAME` found")
	cmd.Flags().String("find", "", "with --search or --survey, open at the `N`th find (default 1)")
	launch.AddFlags(cmd.Flags())
	groupFlags(cmd, "Pictures and films", "screenshot", "record", "strip", "to", "step")
	groupFlags(cmd, "Looks", "window", "scale", "colour", "background", "no-floor", "bare", "preview")
	groupFlags(cmd, "Camera and cuts",
		"yaw", "pitch", "zoom", "follow", "spin", "orthographic", "cutaway", "slice", "space-time", "depth")
	completeFlag(cmd, "background", scene.Backdrops...)
	completeFlag(cmd, "colour", scene.Colourings...)
	addFlags(cmd, plan.StartKeys()...)
	addFlags(cmd, "engine", "source-db")
	return a.verb(cmd, a.view)
}

func (a *app) view(ctx context.Context, args []string) error {
	if showViewer == nil {
		return errors.New("this lab was built without the viewer; run `make install` in the source folder to get it")
	}
	view, last, err := a.viewSubject(args)
	if err != nil {
		return err
	}
	if err := launch.Read(a.settings, &view, last); err != nil {
		return err
	}
	if view.Film.Path != "" {
		return a.film(ctx, view)
	}
	view.Save, view.Known, view.Rules = a.boardSaver(), a.knownObjects, a.starts.Rules(a.settings)
	return showViewer(ctx, view)
}

// viewSubject returns what the argument stands for, and its last stored generation.
func (a *app) viewSubject(args []string) (view studio.Config, last int64, err error) {
	if a.settings["search"].Set() || a.settings["survey"].Set() {
		view, err = a.findsToView(args)
		return view, launch.NotStored, err
	}
	if find := a.settings["find"]; find.Layer == config.Flag {
		return view, 0, find.Refuse(errors.New("it goes with --search or --survey"))
	}
	l, stored, found, err := a.runOrPattern(args)
	if err != nil {
		return view, 0, err
	}
	if !found {
		view, err = a.patternToView(args)
		return view, launch.NotStored, err
	}
	view.Title, view.Origin, view.Recipe = title(stored), terminal.Printable(stored.Plan.Describe()), stored.Plan
	view.History, err = playback.Stored(a.runs(l), stored)
	return view, stored.LastGeneration, err
}

// findsToView shows one of a search's or a survey's finds, with the rest to step through.
func (a *app) findsToView(args []string) (view studio.Config, err error) {
	kind, err := a.subject(nil, "search", "survey")
	if err != nil {
		return view, err
	}
	search, list := a.settings[kind], finds.OfSearch
	if kind == "survey" {
		list = finds.OfSurvey
	}
	if _, given := a.startFlag(); given || len(args) > 0 {
		return view, search.Refuse(errors.New("its finds have their own rules and cells; leave out any other start"))
	}
	l, err := a.open(db.Browse)
	if err != nil {
		return view, err
	}
	view.Finds, err = list(l.DB(), search.Text())
	if err != nil {
		return view, err
	}
	if len(view.Finds) == 0 {
		return view, search.Refuse(errors.New("it has found nothing; try more soups, or other rules"))
	}
	n, err := a.settings["find"].Whole(1, 1, int64(len(view.Finds)))
	if err != nil {
		return view, err
	}
	view.History.Engine = a.engine
	return view, view.ShowFind(int(n))
}

func (a *app) patternToView(args []string) (view studio.Config, err error) {
	settings, err := a.withPattern(args)
	if err != nil {
		return view, err
	}
	blank := !slices.ContainsFunc(plan.StartKeys(plan.OfPattern, plan.OfSoup, plan.OfEdit, plan.OfSeed),
		func(name string) bool { return settings[name].Set() })
	from, err := a.starts.Resolve(settings)
	if err != nil {
		return view, err
	}
	view.Title = terminal.Printable(settings["pattern"].Text())
	switch {
	case blank:
		view.Title = "Empty board"
	case from.IsSoup():
		if err := a.makeSoup(&from); err != nil {
			return view, err
		}
		view.Title, view.Origin = cmp.Or(view.Title, "Soup"), terminal.Printable(from.Plan.Describe())
	default:
		view.Title = terminal.Printable(from.Pattern)
	}
	view.History = playback.History{Start: from.Setup(0, from.Cells), Engine: a.engine}
	view.Recipe = from.Plan
	if blank {
		view.Recipe.Soup, view.Recipe.Pattern = life.Soup{}, "empty"
		view.Recipe.Soup.Seed = view.History.Start.Seed // for its chance
	}
	return view, nil
}

// boardSaver returns a function that records boards, opening the database when first needed.
func (a *app) boardSaver() func(context.Context, db.Plan, *life.Cells, int64) (string, error) {
	var l *lab.Lab
	return func(ctx context.Context, recipe db.Plan, cells *life.Cells, generations int64) (_ string, err error) {
		if l == nil {
			l, err = a.open(db.Create)
			if err != nil {
				return "", err
			}
		}
		saved, err := launch.Save(ctx, l, recipe, cells, generations)
		if err != nil {
			return "", err
		}
		a.console.Notef("saved as %s; `%s` opens it again", title(saved), a.hint("view", reference(saved)))
		return title(saved), nil
	}
}

// knownObjects lists what the database has met in a rule, if there is a database.
func (a *app) knownObjects(rule life.Law) ([]finds.Find, error) {
	if !exists(a.dbPath()) {
		return nil, nil
	}
	l, err := lab.Open(a.dbPath(), db.Browse, lab.Options{})
	if err != nil {
		return nil, err
	}
	defer l.Close()
	return finds.InRule(l.DB(), rule)
}

// film draws the pictures that were asked for, and names them.
func (a *app) film(ctx context.Context, view studio.Config) error {
	f, bar, frames := view.Film, a.console.Bar(), int64(0)
	view.Film.Progress = func(drawn, all int64) {
		frames = all
		bar.Show(drawn, all, func() string { return "frame " + terminal.Count(drawn) })
	}
	err := showViewer(ctx, view)
	bar.Close()
	if err != nil {
		return err
	}
	first, final := f.Path, f.Path
	if !f.Still && !f.Strip && !film.IsGIF(f.Path) {
		first, final = film.Numbered(f.Path, 0, frames-1), film.Numbered(f.Path, frames-1, frames-1)
	}
	if a.json() {
		return a.console.JSON(shape.Film{Frames: frames, First: first, Last: final})
	}
	files := strings.Join(slices.Compact([]string{first, final}), " to ")
	a.console.Printf("%s: %s\n", terminal.Printable(files), terminal.Plural(frames, "frame"))
	return nil
}
