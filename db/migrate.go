package db

import (
	"context"
	"fmt"
	"io/fs"

	"lifelab/migrations"
)

// schemaSteps[n] takes a database from format n to n+1.
var schemaSteps = func() (steps []string) {
	names, _ := fs.Glob(migrations.Files, "*.sql")
	for _, name := range names {
		step, _ := migrations.Files.ReadFile(name) // embedded, so it is there
		steps = append(steps, string(step))
	}
	return steps
}()

// migrate runs the steps that the file lacks, each in a transaction that looks at the format
// again, since another process may be doing the same.
func (w *writer) migrate(steps []string) error {
	// Only a new file heeds this. Rows go in some 5% faster than with the default of 4096.
	if err := w.script("PRAGMA page_size = 8192"); err != nil {
		return err
	}
	for {
		format, err := w.format()
		if err != nil {
			return err
		}
		if format >= len(steps) {
			return checkFormat(w.db.name, format, len(steps))
		}
		err = w.transact(context.Background(), func() error {
			if now, err := w.format(); err != nil || now != format {
				return err
			}
			return w.script(fmt.Sprintf("%s; PRAGMA application_id = %d; PRAGMA user_version = %d", steps[format], applicationID, format+1))
		})
		if err != nil {
			return err
		}
	}
}

func (w *writer) format() (format int, err error) {
	err = w.conn.QueryRowContext(context.Background(), "PRAGMA user_version").Scan(&format)
	return format, err
}
