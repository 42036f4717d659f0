package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/input/refusal"
	"lifelab/internal/plan"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/internal/view/launch"
	"lifelab/lab"
)

// showViewer is nil unless the command is built with the viewer tag.
var showViewer launch.Screen

func (a *app) viewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "view [RUN|PATTERN...|NAME]",
		Short: "Play back, inspect and draw in a window, browser or terminal, or make pictures",
		Long: `Open a stored run, a pattern or an empty board in the viewer; press ? there for the keys.
With the NAME of a search, a survey, a find or an invent, it steps through the objects found.

A pattern or soup is not recorded unless you save it, and a stored run is never changed.
Where a name is both a run's and a pattern's it means the run; --pattern picks the other.
It opens a window if it can, and otherwise the browser. --screenshot, --strip, --record and --plate
draw and exit, and need no display. A plate takes several objects; write a code of another rule as CODE/RULE.`,
		Example: `  lab view last
  lab view acorn --terminal
  lab view gosper-gun --space-time --play
  lab view --rule 4555 --size 32x32x32
  lab view --search hunt
  lab view glider-4555 --strip phases.png --background white --orthographic --no-floor
  lab view glider-4555 glider-5766 xq4_153/B3/S23 --plate ships.png --background white
  lab view coral --at 80 --cutaway x --screenshot coral.png
  lab view 3 --to 120 --spin --window 640x480 --record run.gif`,
		ValidArgsFunction: a.completeRunsAndPatterns,
	}
	launch.AddFlags(cmd.Flags())
	addKindFlags(cmd, "search", "survey", "invent")
	groupFlags(cmd, "Kinds of experiment", "find")
	groupFlags(cmd, "Pictures and films", "screenshot", "record", "strip", "plate", "labels", "columns", "to", "step")
	groupFlags(cmd, "Where to play", "terminal", "browser", "port")
	groupFlags(cmd, "Looks", "window", "scale", "colour", "background", "no-floor", "bare", "preview", "hide-still")
	groupFlags(cmd, "Camera and cuts",
		"up", "yaw", "pitch", "zoom", "follow", "spin", "orthographic", "cutaway", "slice", "space-time", "depth")
	for name, choices := range launch.Choices {
		completeFlag(cmd, name, choices...)
	}
	addFlags(cmd, plan.StartKeys()...)
	addFlags(cmd, "engine", "source-db")
	return a.verb(cmd, a.view)
}

func (a *app) view(ctx context.Context, args []string) error {
	if find := a.settings["find"]; len(args) == 0 && find.Layer == config.Flag && db.CheckName(find.Text()) == nil {
		a.kind, args = "find", []string{find.Text()}
		delete(a.settings, "find")
	}
	bar := a.console.Bar()
	view := launch.View{
		Settings: a.settings, Window: showViewer, Console: a.console, Open: a.openForViewer, Saved: a.noteSaved,
	}
	view.Progress = func(drawn, frames int64) {
		bar.Show(drawn, frames, func() string { return "frame " + terminal.Count(drawn) })
	}
	prepared, err := a.viewSubjects(ctx, view, args)
	if err != nil {
		return err
	}
	film, err := view.Show(ctx, prepared[0], prepared[1:]...)
	bar.Close()
	if err != nil || film.Frames == 0 {
		return err
	}
	files := strings.Join(slices.Compact([]string{film.First, film.Last}), " to ")
	return a.tell(shape.Film(film), "%s: %s", terminal.Printable(files), terminal.Plural(film.Frames, "frame"))
}

// play views a run that has just been recorded, with the defaults that `lab view` has.
func (a *app) play(ctx context.Context, stored db.Run) error {
	settings, err := a.config.Settings("view")
	if err := cmp.Or(err, a.close()); err != nil {
		return err
	}
	settings["db"], settings["play"] = a.settings["db"], a.settings["view"]
	a.settings = settings
	a.saving.Store(false)
	return a.view(ctx, []string{fmt.Sprint(stored.ID)})
}

// viewSubjects returns one for each argument, or else the one that the flags give.
func (a *app) viewSubjects(ctx context.Context, view launch.View, args []string) (all []launch.Config, err error) {
	if len(args) > 1 && !a.settings["plate"].Set() {
		return nil, refusal.Errorf("view takes one run or pattern; to draw several together, give --plate FILE.png")
	}
	all = make([]launch.Config, max(len(args), 1))
	defer func() { a.settings = view.Settings }()
	for i := 0; i < len(all) && err == nil; i++ {
		one := args[i:min(i+1, len(args))]
		if len(one) > 0 {
			one[0], a.settings = launch.WithOwnRule(one[0], view.Settings)
		}
		all[i], err = a.viewSubject(ctx, view, one)
	}
	return all, err
}

func (a *app) viewSubject(ctx context.Context, view launch.View, args []string) (launch.Config, error) {
	l, topic, err := a.lookUpStored(args, true)
	switch find := a.settings["find"]; {
	case err != nil:
		return launch.Config{}, err
	case topic.Kind != "" && !lab.OfRuns(topic.Kind):
		return a.viewFinds(view, l, topic)
	case find.Layer == config.Flag:
		return launch.Config{}, find.Refuse(errors.New("it goes with the name of a search, survey, find or invent"))
	}
	blank := len(args) == 0 && !slices.ContainsFunc(
		plan.StartKeys(plan.OfPattern, plan.OfSoup, plan.OfEdit, plan.OfSeed),
		func(name string) bool { return a.settings[name].Set() })
	if blank {
		empty, err := lab.NewBlank(ctx, a.settings, a.options)
		if err != nil {
			return launch.Config{}, err
		}
		return view.Prepare(ctx, empty, "Empty board")
	}
	subject, err := a.subject(ctx, l, topic, args)
	if err != nil {
		return launch.Config{}, err
	}
	if !subject.Stored() && subject.IsSoup() {
		entry := cmp.Or(append(args, a.settings["pattern"].Text(), "Soup")...)
		return view.Prepare(ctx, subject, terminal.Printable(entry))
	}
	return view.Prepare(ctx, subject, subjectTitle(subject))
}

func (a *app) viewFinds(view launch.View, l *lab.Lab, of db.Topic) (launch.Config, error) {
	named, key := config.Value{Texts: []string{of.Name}, Layer: config.Flag, Place: "--" + of.Kind}, of.Kind
	if a.hasStartFlag() {
		const fixed = "its finds have their own rules and cells; leave out any other start"
		return launch.Config{}, named.Refuse(errors.New(fixed))
	}
	if lab.HasSummary(of.Kind) {
		key = "experiment"
	}
	view.Settings = config.Settings{key: named}.Over(a.settings)
	return view.PrepareFinds(l, key)
}

// openForViewer opens the database for as long as the viewer needs it, to look an object up or to save a board.
func (a *app) openForViewer(mode db.Mode, use func(*lab.Lab) error) error {
	if mode == db.Browse && !exists(a.dbPath()) {
		return nil
	}
	a.saving.Store(a.saving.Load() || mode == db.Create)
	l, err := lab.OpenContext(a.interrupt, a.dbPath(), mode, a.options)
	if err != nil {
		return err
	}
	return errors.Join(use(l), l.Close())
}

func (a *app) noteSaved(saved db.Run) string {
	a.console.Notef("saved as %s; `%s` opens it again", title(saved), a.hint("view", reference(saved)))
	return title(saved)
}
