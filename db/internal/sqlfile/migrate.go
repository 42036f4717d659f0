package sqlfile

import (
	"context"
	"fmt"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/migrations"
)

// schemaSteps[n] takes a database from format n to n+1.
var schemaSteps = migrations.Steps()

// These pick out what a step adds.
var (
	addedColumn = lazy.Regexp(`(?m)^ALTER TABLE (\w+) ADD COLUMN "?(\w+)"? .*?(?:DEFAULT (\S+))?;`)
	addedTable  = lazy.Regexp(`(?ms)^CREATE TABLE (\w+) .*?;$`)
	addedView   = lazy.Regexp(`(?ms)^CREATE VIEW (?:IF NOT EXISTS )?(\w+) .*?;$`)
	addedValue  = lazy.Regexp(`(?ms)^UPDATE (\w+) SET (\w+) = (.*?);$`)
)

// migrate runs the steps that the file lacks, each in a transaction that looks at the format
// again, since another process may be doing the same.
func (w *writer) migrate(ctx context.Context, steps []string) error {
	for {
		format, err := w.Format()
		if err != nil {
			return err
		}
		if format >= len(steps) {
			return checkFormat(w.file.name, format, len(steps))
		}
		var renamed []string
		err = w.transact(ctx, func() error {
			now, err := w.Format()
			if err != nil || now != format {
				return err
			}
			if format == 0 {
				w.clearIndex()
				return w.script(inOneStep(steps) + stamp(len(steps)))
			}
			renamed, err = w.moveAside(steps[format], steps[:format])
			if err != nil {
				return err
			}
			backfill, err := w.file.options.Backfill(w.Reader, steps[format])
			if err != nil {
				return err
			}
			return w.ApplyStep(steps[format] + backfill + stamp(format+1))
		})
		if err != nil && format > 0 {
			return fmt.Errorf("it stays in format %d, as it could not be brought up to date: %w", format, err)
		} else if err != nil {
			return err
		}
		// Those who wait to open the file read its format from its header. A reader may keep that from being written.
		_ = w.script("PRAGMA wal_checkpoint(PASSIVE)")
		for _, change := range renamed {
			w.file.patience.notef("format %d needs a name that you had used in %s, so your %s",
				format+1, w.file.name, change)
		}
	}
}

func stamp(format int) string {
	return fmt.Sprintf("; PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, format)
}

// Format is that of the file itself, whatever stands in for a newer one. Its header may lag behind its log.
func (r Reader) Format() (format int, err error) {
	_, err = r.One("SELECT user_version FROM pragma_user_version", nil, values{&format})
	return format, err
}

// ApplyStep runs a step, and puts back the user's triggers, which a view loses if it is defined afresh.
func (w *writer) ApplyStep(step string) error {
	// SQLite stores the words before a trigger's name in just this form.
	const query = `SELECT 'CREATE TRIGGER IF NOT EXISTS ' || substr(sql, length('CREATE TRIGGER ') + 1)
		FROM sqlite_schema WHERE type = 'trigger'`
	triggers, err := Column[string](w.Reader, query)
	if err != nil {
		return err
	}
	return w.script(step + ";" + strings.Join(triggers, ";"))
}
