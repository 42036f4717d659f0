package main

import (
	"fmt"
	"time"

	"lifelab/db"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

// describe says in one line what a run is of.
func describe(r db.Plan) string {
	return fmt.Sprintf("%s, %s, %s", r.Law, r.Space, terminal.Printable(r.Describe()))
}

func title(stored db.Run) string {
	if stored.Name == "" {
		return fmt.Sprintf("run %d", stored.ID)
	}
	return fmt.Sprintf("run %d (%s)", stored.ID, terminal.Printable(stored.Name))
}

// sparkline samples the rows up to a generation, so it takes no longer for a long run.
func sparkline(database *db.DB, stored db.Run, end int64) (string, error) {
	const width = 48
	samples := make([]int64, min(width, stored.RowsUpTo(end)))
	for i := range samples {
		gaps := int64(max(len(samples)-1, 1))
		row, err := database.RowAt(stored.ID, end/gaps*int64(i)+end%gaps*int64(i)/gaps)
		if err != nil {
			return "", err
		}
		samples[i] = row.Population
	}
	return terminal.Sparkline(samples), nil
}

func (a *app) printSummary(database *db.DB, s shape.Recorded, request lab.Request, took time.Duration) error {
	stored := s.Run
	curve, err := sparkline(database, stored, s.End.Generation)
	if err != nil {
		return err
	}
	facts := "from " + terminal.Count(stored.InitialPopulation) + ", peak " + terminal.Count(stored.PeakPopulation)
	if s.End.Generation < stored.LastGeneration {
		facts = "stored up to generation " + terminal.Count(stored.LastGeneration)
	}
	if s.Action != lab.Found {
		facts += ", in " + terminal.Seconds(took.Seconds())
	}
	paint, name := a.console.Paint, reference(stored)
	next := fmt.Sprintf("next: %s, %s or %s", a.hint("show", name), a.hint("plot", name), a.hint("view", name))
	a.console.Printf("%s: %s\n%s\n", paint(terminal.Bold, title(stored)), describe(stored.Plan), s.Headline(request))
	if len(s.Measures) > 0 {
		a.console.Printf("%s\n", shape.DescribeMeasured(s.Measures))
	}
	a.console.Printf("%s  %s\n%s\n", paint(terminal.Cyan, curve), facts, paint(terminal.Dim, next))
	return nil
}
