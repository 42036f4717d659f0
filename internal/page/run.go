package page

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"lifelab/db"
	"lifelab/internal/plot"
	"lifelab/internal/remake"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

func (p *Page) addRun(ctx context.Context, l *lab.Lab, reference string) error {
	stored, err := l.DB().Run(reference)
	if err != nil {
		return err
	}
	p.Command, err = p.ifFits(p.speller.Run(ctx, stored, true))
	if err := cmp.Or(err, p.addRemarks(l.DB(), db.Topic{RunID: stored.ID})); err != nil {
		return err
	}
	observed, err := l.Observe(ctx, stored)
	if err != nil {
		p.notef("How it grows cannot be told: %v.", err)
	}
	ended, err := l.DB().SumUpAvalanches(stored.ID, stored.LastGeneration)
	if err != nil {
		return err
	}
	// Who wrote it, and where, is not for a page that is passed round.
	p.Facts = shape.RunDetails{Run: stored, Observed: observed, Ended: ended}.Facts("")
	p.Kind, p.Title = "Run", fmt.Sprint(stored.ID)
	if stored.Name != "" {
		p.Title = stored.Name
	}
	if err := p.addPlayback(ctx, l.Runs(), stored); err != nil {
		return err
	}
	if err := p.addCurves(ctx, l.DB(), stored); err != nil {
		return err
	}
	census, err := l.DB().Census(stored.ID)
	if err != nil || len(census) == 0 {
		return err
	}
	p.Table = &table{Title: "Census", Columns: []string{"code", "name", "kind", "period", "cells", "count"}}
	var exhibits []exhibit
	for i, c := range census {
		e := exhibit{Object: c.Object, law: stored.Law, found: terminal.Count(c.Count) + " in the run"}
		exhibits = append(exhibits, e)
		if i < mostCards {
			entries := append(entriesOf(c.Code, c.Name, c.Kind, c.Period, c.Population), leadingTo(c.Count, []int{i}))
			p.Table.Rows = append(p.Table.Rows, row{
				ID: anchor("census", c.Code), Entries: entries, Command: e.link().Command, View: e.link().View,
			})
		}
	}
	return p.addGallery(ctx, "Objects", exhibits, l.Runs().Engine)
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
	if stored.Avalanches > 0 {
		curves = append(curves, []string{"duration"}, []string{"size"})
	}
	for _, names := range slices.CompactFunc(curves, slices.Equal) { // a measure may be taken at several spacings
		layout := plot.Layout{Measures: names}
		figure := figureFor(layout)
		if err = figure.AddRuns(ctx, database, []db.Run{stored}, layout); err == nil {
			err = p.addPlot(figure, layout, remake.Name(stored))
		}
		if err = p.excuse(err); err != nil {
			return err
		}
	}
	return nil
}
