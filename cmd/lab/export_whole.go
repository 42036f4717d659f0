package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/input/refusal"
	"lifelab/internal/pattern/format"
	"lifelab/internal/plan"
	"lifelab/internal/shape"
	"lifelab/internal/sys/outfile"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

// This file is for exporting the whole of a run or an experiment.

// exportDatabase copies a run or an experiment into a new database, or another that exists.
func (a *app) exportDatabase(ctx context.Context, source *lab.Lab, what db.Topic, path string) error {
	if err := a.checkDatabaseExport(what, path); err != nil {
		return err
	}
	_, err := os.Stat(path)
	isNew, mode := errors.Is(err, fs.ErrNotExist), db.Create
	if isNew {
		mode = db.CreateShared
	}
	target, err := a.openFile(path, mode)
	if err != nil {
		return err
	}
	var report lab.Merge
	var told string
	if what.RunID != 0 {
		var stored db.Run
		var item lab.Merged
		if stored, err = source.DB().RunWithID(what.RunID); err == nil {
			item, err = source.CopyRun(ctx, stored, target, a.settings["recipe-only"].On())
		}
		report.Runs = []lab.Merged{item}
		told = fmt.Sprintf("%s is run %d of %s", title(stored), item.ID, path)
	} else {
		report, err = source.CopyExperiment(ctx, what.Kind, what.Name, target, a.watcher())
		told = fmt.Sprintf("wrote %s to %s", topicTitle(what), path)
		if copied, err := target.DB().Experiment(what.Kind, what.Name); err == nil {
			told += ": " + shape.Progress(copied)
		}
	}
	err = errors.Join(err, target.Close())
	switch report.File = path; {
	case err != nil && isNew:
		return errors.Join(err, os.RemoveAll(path))
	case err != nil:
		return err
	case a.json():
		return a.console.JSON(shape.NewMerge(report))
	}
	a.console.Notef("%s\nit keeps the name of each host that did the work, and the commands as they were typed", told)
	return nil
}

func (a *app) checkDatabaseExport(what db.Topic, path string) error {
	if path == "" {
		return refusal.Errorf("a database cannot go to standard output; give -o FILE.db")
	}
	whole := cmp.Or(what.Kind, "run")
	const forCells = "it is for cells, and %s would hold the whole %s; leave it out, or name another format"
	if err := cmp.Or(
		a.settings.RefuseFlags([]string{"at", "region", "scale", "up", "cut-free"}, forCells, path, whole),
		a.settings.RefuseFlags(plan.StartKeys(), "a stored %s keeps the settings that it has; leave it out", whole),
	); err != nil {
		return err
	}
	if recipe := a.settings["recipe-only"]; recipe.On() && recipe.Layer == config.Flag && what.RunID == 0 {
		return recipe.Refuse(fmt.Errorf("it is for one run, and a %s is copied whole; leave it out", whole))
	}
	return outfile.SpareJournal(path)
}

func (a *app) exportEnsemble(ctx context.Context, l *lab.Lab, what db.Topic, path string) error {
	const noCells = "%s has no cells of its own; give %s, or -o FILE.db to copy it all"
	if !lab.OfRuns(what.Kind) {
		return refusal.Errorf(noCells, topicTitle(what), "a run or a pattern")
	}
	if f, _ := format.Named(a.formatName(path)); f.Name != format.Archive.Name || path == "" {
		return refusal.Errorf(noCells, topicTitle(what), "one of its runs, -o FILE.npz for the cells of them all")
	}
	const needless = "the cells of a %s take just --at and --region; leave it out"
	others := append(plan.StartKeys(), "scale", "up", "cut-free", "recipe-only")
	if err := a.settings.RefuseFlags(others, needless, what.Kind); err != nil {
		return err
	}
	e, err := l.ExportEnsemble(ctx, what.Name, path, a.settings, a.watcher())
	if err != nil {
		return err
	}
	result := struct {
		File   string `json:"file"`
		Format string `json:"format"`
		lab.Ensemble
	}{path, format.Archive.Name, e}
	return a.wrote(result, "%s of %s of %s to %s: %s", terminal.Plural(e.Generations, "generation"),
		terminal.Plural(e.Runs, "run"), topicTitle(what), terminal.Printable(path), strings.Join(e.Arrays, ", "))
}
