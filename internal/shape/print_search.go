package shape

import (
	"cmp"
	"fmt"

	"lifelab/db"
	"lifelab/internal/experiment/search"
	"lifelab/internal/pattern/atlas"
	"lifelab/internal/plan"
	"lifelab/internal/remake"
	"lifelab/internal/settle"
	"lifelab/internal/terminal"
	"lifelab/life"
)

// Searches takes the story of the experiment that they are of, or nil.
func (p Printer) Searches(database *db.DB, searches []db.StoredSearch, story *Story) error {
	if p.AsJSON {
		return p.listSearches(database, searches, story)
	}
	if story != nil {
		p.Facts("search "+terminal.Printable(story.experiment.Name), story.Facts(p.Hint))
		p.Printf("\n")
	} else if p.again != "" {
		defer p.Printf("command: %s\n", p.again)
	}
	switch len(searches) {
	case 0:
		return nil
	case 1:
		return p.printSearch(database, searches[0])
	}
	return p.printSeries(database, searches)
}

// listSearches gives each its experiment's story, if there is one.
func (p Printer) listSearches(database *db.DB, searches []db.StoredSearch, story *Story) error {
	catalogue := database
	if sources, err := database.Sources(); err == nil && len(sources) == 0 {
		catalogue = nil // which spares a query for each object
	}
	list := p.NewList(true)
	if len(searches) == 0 && story != nil { // an element has still to carry its status
		list.Add(Fields{{"soups", 0}, {"findings", []Finding{}}}.With(*story))
	}
	for _, s := range searches {
		h, errResults := new(search.Digest).Read(database, s)
		findings, err := newFindings(catalogue, s.Law, h.Findings)
		if err := cmp.Or(errResults, err); err != nil {
			return cmp.Or(err, list.Close())
		}
		fields := NewSearch(s, findings, h.Notables)
		if story != nil {
			fields = fields.With(*story)
		} else if p.again != "" {
			fields = append(fields, field{"command", p.again})
		}
		list.Add(fields)
	}
	return list.Close()
}

var findingColumns = []string{"name", "kind", "cells", "count", "escaped", "seed", "view it with"}

func findingRow(database *db.DB, rule life.Law, f db.Finding) ([]db.Value, error) {
	known, err := atlas.Look(database, rule, f.Object)
	name, kind, view := nameOrStanding(f.Object, known), DescribeKind(f.Object), remake.View(f.Code, rule).Line()
	return []db.Value{name, kind, f.Population, Figure(f.Count), Figure(f.Escaped), f.SampleSeed, view}, err
}

func (p Printer) printSearch(database *db.DB, s db.StoredSearch) error {
	const rarest, commonest = 24, 6
	var digest search.Digest
	h, err := digest.Read(database, s)
	if err != nil {
		return err
	}
	p.Printf("%s: %s, %s, %s\n", p.Paint(terminal.Bold, fmt.Sprint("search ", h.ID)),
		h.Law, h.Space, plan.DescribeSoup(h.Soup, h.Space))
	p.Printf("%s, %s unsettled, %s of object\n", terminal.Plural(h.Soups, "soup"), terminal.Count(h.Unsettled),
		terminal.Plural(int64(len(h.Findings)), "kind"))
	p.printCaveats(digest)
	p.printRuleFiles(h.Law)
	var rows [][]db.Value
	var hidden int
	for i, f := range h.Findings {
		if f.Kind == settle.Spaceship || i < rarest || i >= len(h.Findings)-commonest {
			row, err := findingRow(database, h.Law, f)
			if err != nil {
				return err
			}
			rows = append(rows, row)
			continue
		}
		if hidden == 0 {
			rows = append(rows, []db.Value{"..."})
		}
		hidden++
	}
	err = p.Table(false, findingColumns, rows)
	more := fmt.Sprintf("SELECT * FROM search_objects WHERE search_id = %d", h.ID)
	if h.Share.LeftOut > 0 {
		more = selectFrom("search_results", "search", h.Share.Name)
	}
	p.printMore(hidden, more)
	err = cmp.Or(err, p.printOddities(digest.Oddities()))
	if len(h.Findings) > 0 {
		next := "next: " + remake.Of(h.Law, search.FindingCommand(h.SearchPlan, h.Findings[0])...).Line()
		p.Printf("\n%s\n", p.Paint(terminal.Dim, next))
	}
	return err
}

func (p Printer) printCaveats(digest search.Digest) {
	for _, fact := range digest.Caveats() {
		p.Printf("%s: %s\n", fact[0], fact[1])
	}
}

// printOddities gives the soup that went on longest for each reason. The table notable_soups has the runners-up.
func (p Printer) printOddities(oddities []search.Oddity) error {
	columns := []string{"oddest soup", "to generation", "show it with"}
	return p.Table(false, columns, Each(oddities, func(o search.Oddity) []db.Value {
		again := remake.Of(o.Search.Law, search.NotableCommand(o.Search.SearchPlan, o.Notable)...)
		return []db.Value{o.Reason, Figure(o.Value), again.Line()}
	}))
}

// printSeries fits many searches on a page: a line for each if they are few, and then one for each spaceship.
func (p Printer) printSeries(database *db.DB, searches []db.StoredSearch) error {
	const mostSearches = 20
	var digest search.Digest
	var lines [][]db.Value
	for _, s := range searches {
		h, err := digest.Read(database, s)
		if err != nil {
			return err
		}
		if len(searches) <= mostSearches {
			lines = append(lines, p.searchRow(h))
		}
	}
	kinds := digest.Kinds()
	heading := p.Paint(terminal.Bold, terminal.Plural(digest.Searches, "search"))
	p.Printf("%s: %s, %s unsettled, %s of object\n", heading, terminal.Plural(digest.Soups, "soup"),
		terminal.Count(digest.Unsettled), terminal.Plural(int64(len(kinds)), "kind"))
	p.printCaveats(digest)
	p.printRuleFiles(Each(searches, func(s db.StoredSearch) life.Law { return s.Law })...)
	columns := []string{"search", "rule", "world", "start", "soups", "unsettled", "still", "oscillators", "spaceships"}
	return cmp.Or(p.Table(false, columns, lines), p.printShips(database, kinds), p.printOddities(digest.Oddities()))
}

func (p Printer) searchRow(h search.Results) []db.Value {
	kinds := map[string]int64{}
	for _, f := range h.Findings {
		kinds[f.Kind]++
	}
	soup := plan.DescribeSoup(h.Soup, h.Space)
	if p.Cutoffs {
		soup += ", to generation " + terminal.Count(h.Generations) + " or " + terminal.Plural(h.MaxPopulation, "cell")
	}
	return []db.Value{
		h.ID, h.Law.String(), h.Space.String(), soup, Figure(h.Soups), Figure(h.Unsettled),
		kinds[settle.Still], kinds[settle.Oscillator], kinds[settle.Spaceship],
	}
}

// printShips gives each its totals over all the searches, and its seed and rule in the one that gave the most.
func (p Printer) printShips(database *db.DB, kinds []*search.Object) error {
	const most = 30
	var rows [][]db.Value
	for _, k := range kinds {
		if k.Kind == settle.Spaceship {
			row, err := findingRow(database, k.Home.Law, k.Finding)
			if err != nil {
				return err
			}
			rows = append(rows, append([]db.Value{Figure(int64(len(k.Searches)))}, row...))
		}
	}
	err := p.Table(false, append([]string{"searches"}, findingColumns...), rows[:min(len(rows), most)])
	p.printMore(len(rows)-most, "SELECT * FROM search_objects WHERE kind = 'spaceship'")
	return err
}

func (p Printer) showSearches(database *db.DB, reference string) error {
	searches, err := database.SearchesUnder(reference)
	var story *Story
	if err == nil && db.CheckName(reference) == nil {
		story, err = p.readStory(database, "search", reference)
	}
	if err != nil {
		return err
	}
	return p.Searches(database, searches, story)
}
