package sqlfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// StandIns make a file that is not brought up to date read as if it had been. They are temporary
// views and empty tables, which hide the file's own from the connection that makes them.
type StandIns struct {
	// script makes them. It is empty for a file in the newest format.
	script string
	// sources has the query behind each table that is hidden.
	sources map[string]string
	// Lacking has the steps that they stand in for.
	Lacking string
}

// Source is what to select a table's rows from, when the view that stands in for it is being replaced.
func (s StandIns) Source(table string) string { return cmp.Or(s.sources[table], "main."+table) }

// findStandIns works them out from the steps that the file lacks.
func (r Reader) findStandIns() (StandIns, error) {
	format, err := r.Format()
	if err != nil || format >= len(schemaSteps) {
		return StandIns{}, cmp.Or(err, checkFormat(r.file.name, format, len(schemaSteps)))
	}
	lacking := strings.Join(schemaSteps[format:], "\n")
	filled := map[string]string{}
	for _, m := range addedValue.FindAllStringSubmatch(lacking, -1) {
		filled[m[1]+"."+m[2]] = m[3]
	}
	added := map[string][][2]string{}
	for _, m := range addedColumn.FindAllStringSubmatch(lacking, -1) {
		added[m[1]] = append(added[m[1]], [2]string{m[2], cmp.Or(filled[m[1]+"."+m[2]], m[3], "NULL")})
	}
	s := StandIns{script: "PRAGMA temp_store = MEMORY;", sources: map[string]string{}, Lacking: lacking}
	temporary := func(statement string) string { return strings.Replace(statement, "CREATE", "CREATE TEMP", 1) }
	for _, m := range addedTable.FindAllStringSubmatch(lacking, -1) {
		s.script += temporary(m[0])
		for _, column := range added[m[1]] {
			s.script += fmt.Sprintf("ALTER TABLE temp.%s ADD COLUMN %s ANY;", m[1], column[0])
		}
		delete(added, m[1])
	}
	for _, table := range slices.Sorted(maps.Keys(added)) {
		s.sources[table], err = r.widened(table, added[table])
		if err != nil {
			return StandIns{}, err
		}
		s.script += fmt.Sprintf("CREATE TEMP VIEW %s AS SELECT * FROM %s;", table, s.sources[table])
	}
	for _, m := range addedView.FindAllStringSubmatch(lacking, -1) {
		s.script += "DROP VIEW IF EXISTS temp." + m[1] + ";" + temporary(m[0])
	}
	return s, nil
}

// widened selects a table's columns, and then more, each of which is a name and its value.
func (r Reader) widened(table string, more [][2]string) (string, error) {
	columns, err := Column[string](r, "SELECT name FROM pragma_table_xinfo(?, 'main')", table)
	for i, column := range columns {
		columns[i] = QuoteName(column)
		if slices.ContainsFunc(more, func(added [2]string) bool { return strings.EqualFold(added[0], column) }) {
			columns[i] += " AS " + ownPrefix + strings.ToLower(column)
		}
	}
	for _, added := range more {
		columns = append(columns, added[1]+" AS "+QuoteName(added[0]))
	}
	return fmt.Sprintf("(SELECT %s FROM main.%s)", strings.Join(columns, ", "), table), err
}
