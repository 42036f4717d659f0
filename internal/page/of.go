package page

import (
	"cmp"
	"context"
	"html/template"
	"net/url"
	"strings"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

// A Site is what a server adds to a page. A saved report has none.
type Site struct {
	// Head and Foot begin and end the body.
	Head, Foot    template.HTML
	Style, Script string
	// Run gives the address of a stored run's page.
	Run func(id int64) string
	// View gives the address of the viewer, for the id of a "run" or else for flags of `lab view` that name no file.
	View func(flags url.Values) string
}

// Of returns the page of a "run", or of an experiment of some kind. Runs and searches may go by their ids.
func Of(ctx context.Context, l *lab.Lab, kind, name string) (*Page, error) {
	p := &Page{Title: name, speller: l.Speller(filesBytes)}
	var err error
	if kind == "run" {
		err = p.addRun(ctx, l, name)
	} else {
		err = p.addExperiment(ctx, l, kind, name)
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Page) addExperiment(ctx context.Context, l *lab.Lab, kind, name string) error {
	var e db.Experiment
	var err error
	if kind != "search" || db.CheckName(name) == nil {
		e, err = l.DB().Experiment(kind, name)
		p.Status = shape.Progress(e)
	}
	if err := cmp.Or(err, p.addRemarks(l.DB(), db.Topic{Kind: kind, Name: name})); err != nil {
		return err
	}
	p.Kind = strings.ToUpper(kind[:1]) + kind[1:]
	if e.Status == db.Done && e.Total == db.UnknownSize {
		p.notef("An earlier lab did not store how much it was asked for, so there may have been more to do.")
	} else if left := e.Total - e.Done; left > 0 {
		p.notef("It has %s yet to do. The page shows what is done, and its command does it all.",
			terminal.Plural(left, lab.Unit(kind)))
	}
	p.Command, err = p.ifFits(p.speller.Named(ctx, kind, name))
	if refusal.Is(err) {
		p.notef("It has no command: %v.", err)
	} else if err != nil {
		return err
	}
	switch {
	case e.Done == 0 && e.Total > 0 && kind != "sweep":
		return nil
	case kind == "sweep":
		return p.addSweep(ctx, l.Runs(), name)
	case kind == "collide":
		return p.addCollide(ctx, l.Runs(), name)
	case kind == "search":
		return p.addSearch(ctx, l.DB(), name, l.Runs().Engine)
	case kind == "survey":
		return p.addSurvey(ctx, l.DB(), name, l.Runs().Engine)
	}
	return p.addSummary(ctx, l, kind, name)
}

func (p *Page) addRemarks(database *db.DB, on db.Topic) error {
	notes, err := database.Notes(on)
	for _, n := range notes {
		day, _, _ := strings.Cut(n.WrittenAt, "T")
		p.Remarks = append(p.Remarks, [2]string{day, n.Text})
	}
	return err
}
