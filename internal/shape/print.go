package shape

import (
	"cmp"
	"fmt"
	"strings"

	"lifelab/db"
	"lifelab/internal/terminal"
)

// A Printer prints what several verbs show, as text or as JSON.
type Printer struct {
	*terminal.Console
	AsJSON bool
	// Hint spells a command to try next, on the same database.
	Hint func(words ...string) string
	// Cutoffs has a list of searches say where each cuts its soups off.
	Cutoffs bool
	// again is the command that makes the experiment which is shown, if it is wanted.
	again string
}

// Table leaves out a table without rows, unless it is alone.
func (p Printer) Table(alone bool, columns []string, rows [][]db.Value) error {
	if !alone && len(rows) == 0 {
		return nil
	}
	if !alone {
		p.Printf("\n")
	}
	table := p.NewSheet("table")
	err := table.Columns(columns)
	for _, row := range rows {
		err = cmp.Or(err, table.Row(row))
	}
	return cmp.Or(err, table.Close())
}

// Facts prints labels with their values, and leaves out those that have none.
func (p Printer) Facts(heading string, facts [][2]string) {
	p.Printf("%s\n", p.Paint(terminal.Bold, heading))
	for _, fact := range facts {
		if fact[1] != "" {
			label := p.Paint(terminal.Dim, fmt.Sprintf("%-12s", fact[0]))
			p.Printf("  %s %s\n", label, terminal.Printable(fact[1]))
		}
	}
}

// printMore follows a table with the query for the rows that it left out, if there are any.
func (p Printer) printMore(hidden int, query string) {
	if hidden > 0 {
		p.Printf("\n%s more: %s\n", terminal.Count(int64(hidden)), terminal.Printable(p.Hint("query", query)))
	}
}

// hintResults offers the ways into a sweep's or a survey's results.
func (p Printer) hintResults(kind, name string) {
	p.hintNext(p.Hint("plot", "--"+kind, name)+" or "+p.hintReport(kind, name), selectFrom(kind+"_results", kind, name))
}

func (p Printer) hintReport(kind, name string) string {
	return p.Hint("report", "--"+kind, name, "-o", strings.ReplaceAll(name, "/", "-")+".html")
}

func (p Printer) hintNext(commands, query string) {
	p.Printf("\n")
	for _, next := range []string{"next: " + commands, "  or: " + p.Hint("query", query)} {
		p.Printf("%s\n", p.Paint(terminal.Dim, terminal.Printable(next)))
	}
}

// selectFrom spells the query for an experiment's rows of a view.
func selectFrom(view, kind, name string) string {
	return fmt.Sprintf("SELECT * FROM %s WHERE %s = '%s'", view, kind, strings.ReplaceAll(name, "'", "''"))
}

func Figure(n int64) db.Value { return terminal.Figure(terminal.Count(n)) }

func DescribeKind(o db.Object) string {
	switch {
	case o.DZ > 0:
		return fmt.Sprintf("%s (%d,%d,%d)/%d", o.Kind, o.DX, o.DY, o.DZ, o.Period)
	case o.DX > 0:
		return fmt.Sprintf("%s (%d,%d)/%d", o.Kind, o.DX, o.DY, o.Period)
	case o.Period > 1:
		return fmt.Sprintf("%s p%d", o.Kind, o.Period)
	}
	return o.Kind
}
