package launch

import (
	"cmp"
	"context"
	"errors"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/terminal"
	"lifelab/internal/view/film"
	"lifelab/internal/view/finds"
	"lifelab/internal/view/playback"
	"lifelab/internal/view/studio"
	"lifelab/lab"
	"lifelab/life"
)

// A Window shows what it is given until the user leaves, or draws its film.
type Window func(context.Context, studio.Config) error

// A View says how to show something.
type View struct {
	// Settings are the flags of `lab view`.
	Settings config.Settings
	Window   Window
	// Open, unless nil, lends a lab in which to look objects up or to save boards.
	Open func(mode db.Mode, use func(*lab.Lab) error) error
	// Saved hears of each board that is saved, and returns what to call its run.
	Saved func(db.Run) string
	// Progress, unless nil, is told how many frames have been drawn, and of how many.
	Progress func(drawn, frames int64)
}

// A Film is the pictures that were drawn. It has no frames if a window was opened instead.
type Film struct {
	Frames      int64
	First, Last string
}

// Show shows a run or a pattern under a title.
func (v View) Show(ctx context.Context, subject lab.Subject, title string) (_ Film, err error) {
	view := studio.Config{Title: title, Recipe: subject.Plan, Rules: subject.Rules}
	if subject.Stored() || subject.IsSoup() {
		view.Origin = terminal.Printable(subject.Describe())
	}
	runs, last := subject.Lab().Runs(), int64(NotStored)
	if subject.Stored() {
		last = subject.LastGeneration
		view.History, err = playback.Stored(runs, subject.Run)
	} else {
		view.History.Engine = runs.Engine
		view.History.Start, err = subject.At(ctx, 0)
	}
	if err != nil {
		return Film{}, err
	}
	return v.show(ctx, view, last)
}

// ShowFinds shows one of the finds of what the setting "search" or "survey" names, with the rest to step through.
func (v View) ShowFinds(ctx context.Context, from *lab.Lab, kind string) (_ Film, err error) {
	named, list := v.Settings[kind], finds.OfSearch
	if kind == "survey" {
		list = finds.OfSurvey
	}
	view := studio.Config{Rules: from.Subject(db.Run{}).Rules}
	view.History.Engine = from.Runs().Engine
	view.Finds, err = list(from.DB(), named.Text())
	if err != nil {
		return Film{}, err
	}
	if len(view.Finds) == 0 {
		return Film{}, named.Refuse(errors.New("it has found nothing; try more soups, or other rules"))
	}
	n, err := v.Settings["find"].Whole(1, 1, int64(len(view.Finds)))
	if err == nil {
		err = view.ShowFind(int(n))
	}
	if err != nil {
		return Film{}, err
	}
	return v.show(ctx, view, NotStored)
}

func (v View) show(ctx context.Context, view studio.Config, last int64) (drawn Film, _ error) {
	if err := Read(v.Settings, &view, last); err != nil {
		return drawn, err
	}
	f := view.Film
	if f.Path == "" && v.Open != nil {
		view.Save, view.Known = v.save, v.known
	}
	view.Film.Progress = func(done, frames int64) {
		drawn.Frames = frames
		if v.Progress != nil {
			v.Progress(done, frames)
		}
	}
	err := v.Window(ctx, view)
	drawn.First, drawn.Last = f.Path, f.Path
	if f.Path != "" && !f.Still && !f.Strip && !film.IsGIF(f.Path) {
		final := drawn.Frames - 1
		drawn.First, drawn.Last = film.Numbered(f.Path, 0, final), film.Numbered(f.Path, final, final)
	}
	return drawn, err
}

func (v View) known(rule life.Law) (known []finds.Find, _ error) {
	err := v.Open(db.Browse, func(l *lab.Lab) (err error) {
		known, err = finds.InRule(l.DB(), rule)
		return err
	})
	return known, err
}

// save records a board, as studio.Config.Save describes.
func (v View) save(ctx context.Context, recipe db.Plan, cells *life.Cells, generations int64) (name string, _ error) {
	from := lab.Start{Plan: recipe}
	if !recipe.IsSoup() {
		from.Cells = cells
	}
	goal := db.Goal{Generations: cmp.Or(generations, start.DefaultCap), UntilSettled: true}
	err := v.Open(db.Create, func(l *lab.Lab) error {
		result, err := l.Record(ctx, from, lab.Request{Goal: goal})
		if err == nil {
			name = v.Saved(result.Run)
		}
		return err
	})
	return name, err
}
