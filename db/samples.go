package db

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
)

// A Sample is a measure of one run of a sweep, or of one of its generations.
type Sample struct {
	RunID int64
	// Group is as in a [Spread].
	Group string
	// At has the values of the parameters asked for. It is valid only during the visit.
	At []Value
	// Value is nil if the run lacks the measure.
	Value Value
}

// SweepSamples visits a measure of each of a sweep's runs or, if by has "generation", of each of their rows.
func (d *DB) SweepSamples(
	ctx context.Context, sweep string, by []string, measure string, visit func(Sample) error,
) error {
	s, err := d.selectFromSweep(sweep, by, measure)
	if err != nil {
		return err
	}
	columns := strings.Join(append([]string{"r.run_id", s.label, s.measure}, s.axes...), ", ")
	const form = "WITH members AS (SELECT * FROM sweep_results WHERE sweep = :sweep) " +
		"SELECT %s FROM %s r ORDER BY r.run_id"
	query := fmt.Sprintf(form, columns, s.source)
	return d.Query(ctx, query, []sql.NamedArg{sql.Named("sweep", sweep)}, rowSink(func(row []Value) error {
		s := Sample{Value: row[2], At: row[3:]}
		s.RunID, _ = row[0].(int64)
		s.Group, _ = row[1].(string)
		return visit(s)
	}))
}
