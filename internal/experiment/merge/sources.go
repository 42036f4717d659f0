package merge

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/run"
	"lifelab/internal/sys/outfile"
)

// sources returns the files that some arguments name, but for the target, having seen that each is a lab's.
func sources(ctx context.Context, into *run.Lab, arguments []string) (paths []string, err error) {
	for _, argument := range arguments {
		named, err := expand(argument)
		if err != nil {
			return nil, err
		}
		for _, path := range named {
			if outfile.Same(path, into.DB.Path()) {
				into.Notef("%s is this database, and is skipped", path)
				continue
			}
			if err := read(ctx, path, into.Note, func(*db.Snapshot) error { return nil }); err != nil {
				return nil, err
			}
			paths = append(paths, path)
		}
	}
	return paths, nil
}

// expand does for shard-*.db what the shells of Windows do not.
func expand(argument string) ([]string, error) {
	_, missing := os.Stat(argument)
	if missing == nil {
		return []string{argument}, nil
	}
	matches, _ := filepath.Glob(argument) // a name that is no pattern matches nothing
	if len(matches) == 0 {
		return nil, refusal.Errorf("cannot merge %s: %w", argument, errors.Unwrap(missing))
	}
	return matches, nil
}

// read opens a database for just as long as it takes, since there may be thousands. It never writes to it.
func read(ctx context.Context, path string, note func(string), visit func(*db.Snapshot) error) error {
	source, err := db.Open(ctx, path, db.Options{Mode: db.ReadOnly, Notify: note})
	if err != nil {
		return err
	}
	return errors.Join(source.Snapshot(ctx, visit), source.Close())
}
