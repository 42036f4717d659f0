package shape

import (
	"cmp"
	"context"

	"lifelab/db"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

// An Exhibit is what identify says of something that an experiment found.
type Exhibit struct {
	Identity
	// Pattern is what any verb takes for its cells.
	Pattern string `json:"pattern"`
	Found   string `json:"how_found"`
}

// summary prints what an experiment has come to. Its story is told unless its work has just been done.
func (p Printer) summary(ctx context.Context, l *lab.Lab, kind, name string, s lab.Summary, justDone bool) error {
	story, err := p.readStory(l.DB(), kind, name)
	if err != nil {
		return err
	}
	if p.AsJSON {
		objects, err := identifyAll(ctx, l, s.Exhibits)
		if err != nil {
			return err
		}
		fields := Fields{}.With(*story)
		if s.JSON != nil {
			fields = fields.With(s.JSON)
		}
		return p.JSON(append(fields, field{"objects", objects}))
	}
	if !justDone {
		s.Facts = append(story.Facts(p.Hint), s.Facts...)
	}
	p.Facts(kind+" "+terminal.Printable(name), s.Facts)
	const mostRows = 50
	query, next := selectFrom(s.View, "name", name), p.hintReport(kind, name)
	err = p.Table(false, s.Columns, s.Rows[:min(len(s.Rows), mostRows)])
	p.printMore(len(s.Rows)-mostRows, query)
	err = cmp.Or(err, p.printExhibits(l, s.Exhibits))
	if len(s.Exhibits) > 0 {
		next = p.Hint("view", "--"+kind, name) + " or " + next
	}
	p.hintNext(next, query)
	return err
}

func identifyAll(ctx context.Context, l *lab.Lab, exhibits []lab.Exhibit) ([]Exhibit, error) {
	all := []Exhibit{}
	for _, e := range exhibits {
		setup, err := e.Setup()
		if err != nil {
			return nil, err
		}
		id, errID := lab.Identify(ctx, setup, l.Options())
		records, err := ReadRecords(l, e.Law, id)
		if err := cmp.Or(errID, err); err != nil {
			return nil, err
		}
		all = append(all, Exhibit{records.Identity(e.Law, id), e.Code, e.Found})
	}
	return all, nil
}

// printExhibits lists the best, with who knows of each.
func (p Printer) printExhibits(l *lab.Lab, exhibits []lab.Exhibit) error {
	const most = 20
	var rows [][]db.Value
	for _, e := range exhibits[:min(len(exhibits), most)] {
		known, err := l.Known(e.Law, e.Object)
		if err != nil {
			return err
		}
		kind, standing := DescribeKind(e.Object), known.Standing()
		if e.Kind == "" {
			kind, standing = "", ""
		}
		name := cmp.Or(e.Name, known.Name())
		rows = append(rows, []db.Value{name, kind, e.Population, standing, e.Law.String(), e.Found, e.Code})
	}
	err := p.Table(false, []string{"name", "kind", "cells", "known", "rule", "found", "code"}, rows)
	if more := int64(len(exhibits) - most); more > 0 {
		p.Printf("\n%s, which --json has\n", terminal.Plural(more, "more object"))
	}
	return err
}
