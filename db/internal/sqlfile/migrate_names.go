package sqlfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lifelab/internal/input/lazy"
)

// ownPrefix goes before the name of something of a user's when a newer format needs that name.
const ownPrefix = "user_"

var (
	addedName = lazy.Regexp(`(?m)^CREATE (?:TABLE|VIEW|INDEX) (?:IF NOT EXISTS )?(\w+)`)
	// SQLite stores the words before a view's or an index's name in just this form.
	storedName = lazy.Regexp("^(CREATE (?:UNIQUE )?\\w+ )[\"'`\\[]?\\w+[\"'`\\]]?")
)

// A schemaEntry is a row of sqlite_schema.
type schemaEntry struct{ kind, name, sql string }

// isMadeBy allows for a lab that was built from a checkout with CRLF line ends.
func (e schemaEntry) isMadeBy(step string) bool {
	step = strings.ReplaceAll(step, " IF NOT EXISTS ", " ") // SQLite stores it so
	return strings.Contains(step, strings.ReplaceAll(e.sql, "\r\n", "\n")+";")
}

// moveAside renames whatever of the user's has a name that a step needs, and describes each change.
// Earlier has the steps before it, whose own views it may replace.
func (w *writer) moveAside(step string, earlier []string) (changes []string, err error) {
	for _, m := range addedName.FindAllStringSubmatch(step, -1) {
		var e schemaEntry
		const holder = "SELECT type, name, sql FROM sqlite_schema WHERE type != 'trigger' AND lower(name) = ?"
		taken, err := w.One(holder, values{m[1]}, values{&e.kind, &e.name, &e.sql})
		if err == nil && taken && !slices.ContainsFunc(earlier, e.isMadeBy) {
			err = w.rename(w.renaming(e, ownPrefix+m[1]))
			changes = append(changes, fmt.Sprintf("%s %s is now %s", e.kind, e.name, ownPrefix+m[1]))
		}
		if err != nil {
			return nil, err
		}
	}
	for _, m := range addedColumn.FindAllStringSubmatch(step, -1) {
		table, column := m[1], m[2]
		const holder = "SELECT 1 FROM pragma_table_xinfo(?) WHERE lower(name) = ?"
		taken, err := w.One(holder, values{table, column}, values{new(int)})
		if err == nil && taken {
			err = w.rename(fmt.Sprintf("ALTER TABLE %s RENAME COLUMN %q TO %s", table, column, ownPrefix+column))
			changes = append(changes, fmt.Sprintf("column %s.%s is now %s", table, column, ownPrefix+column))
		}
		if err != nil {
			return nil, err
		}
	}
	return changes, nil
}

// renaming is the script that gives an entry a name. SQLite carries a table's new name into the views, indexes
// and triggers that use the old, so for that moment a view is a table.
func (w *writer) renaming(e schemaEntry, name string) string {
	old, afresh := QuoteName(e.name), storedName.ReplaceAllString(e.sql, "${1}"+name)
	switch e.kind {
	case "index":
		return "DROP INDEX " + old + "; " + afresh + "\n"
	case "view":
		const listing = "SELECT quote(name) FROM pragma_table_info(?)"
		columns, _ := Column[string](w.Reader, listing, e.name) // a broken view has none
		table := fmt.Sprintf("CREATE TABLE %s (%s)", old, cmp.Or(strings.Join(columns, ", "), "none"))
		const form = "DROP VIEW %[1]s; %[2]s; ALTER TABLE %[1]s RENAME TO %[3]s; DROP TABLE %[3]s; %[4]s\n"
		return fmt.Sprintf(form, old, table, name, afresh)
	}
	return "ALTER TABLE " + old + " RENAME TO " + name
}

// rename runs a script in the way that a view which is already broken cannot stop.
func (w *writer) rename(script string) error {
	return w.script("PRAGMA writable_schema = ON; " + script + "; PRAGMA writable_schema = OFF")
}

// QuoteName spells the name of a table or a column for SQL.
func QuoteName(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
