package page

import (
	"context"
	"fmt"

	"lifelab/db"
	"lifelab/internal/plot"
	"lifelab/internal/remake"
	"lifelab/internal/run"
	"lifelab/internal/sys/shell"
	"lifelab/internal/terminal"
)

func command(words ...string) string { return shell.Join(append([]string{"lab"}, words...)...) }

// OfRun returns a run's page, headed by some facts about it.
func OfRun(ctx context.Context, lab *run.Lab, stored db.Run, facts [][2]string) (*Page, error) {
	again, err := remake.Run(ctx, lab, stored)
	if err != nil {
		return nil, err
	}
	p := &Page{Kind: "Run", Title: fmt.Sprint(stored.ID), Facts: facts, Command: again.Line}
	if stored.Name != "" {
		p.Title = stored.Name
	}
	if err := p.addPlayback(ctx, lab, stored); err != nil {
		return nil, err
	}
	if err := p.addCurves(ctx, lab.DB, stored); err != nil {
		return nil, err
	}
	census, err := lab.DB.Census(stored.ID)
	if err != nil || len(census) == 0 {
		return p, err
	}
	p.Table = &table{Title: "Census", Columns: []string{"code", "name", "kind", "period", "cells", "count"}}
	var exhibits []exhibit
	for i, c := range census {
		e := exhibit{Object: c.Object, law: stored.Law, found: terminal.Count(c.Count) + " in the run"}
		exhibits = append(exhibits, e)
		if i < mostCards {
			entries := append(entriesOf(c.Code, c.Name, c.Kind, c.Period, c.Population), leadingTo(c.Count, []int{i}))
			p.Table.Rows = append(p.Table.Rows, row{anchor("census", c.Code), e.viewCommand(), entries})
		}
	}
	return p, p.addGallery(ctx, "Objects", exhibits, lab.Engine)
}

func (p *Page) addCurves(ctx context.Context, database *db.DB, stored db.Run) error {
	curves := [][]string{{"population"}}
	if stored.CountsChanges() && stored.LastGeneration > 0 {
		curves = append(curves, []string{"births", "deaths"})
	}
	measures, err := database.Measures(stored.ID)
	if err != nil {
		return err
	}
	for _, m := range measures {
		curves = append(curves, []string{m.Name})
	}
	for _, names := range curves {
		figure, words := new(plot.Figure), []string{"plot", "last"}
		for _, name := range names {
			words = append(words, "--measure", name)
		}
		if err := figure.AddRuns(ctx, database, []db.Run{stored}, plot.Layout{Measures: names}); err != nil {
			return err
		}
		if err := p.addPlot(figure, command(words...)); err != nil {
			return err
		}
	}
	return nil
}
