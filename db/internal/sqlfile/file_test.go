package sqlfile

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"lifelab/internal/input/refusal"
	"lifelab/internal/testkit"
)

var creating, sharing = Options{Create: true}, Options{Create: true, Shared: true}

func tryOpen(ctx context.Context, path string, options Options) (*File, error) {
	options.Backfill = func(Reader, string) (string, error) { return "", nil }
	return Open(ctx, path, options)
}

func open(t *testing.T, path string, options Options) *File {
	f := testkit.Must(tryOpen(t.Context(), path, options))
	t.Cleanup(func() {
		if err := f.Close(); err != nil {
			t.Error(err)
		}
	})
	return f
}

// addNote writes a row of so many bytes to a table of the tests' own.
func addNote(ctx context.Context, f *File, bytes int) error {
	return f.Write(ctx, func(tx Tx) error {
		_, _, errTable := tx.Exec("CREATE TABLE IF NOT EXISTS memos (id INTEGER PRIMARY KEY AUTOINCREMENT, note)")
		_, _, errRow := tx.Exec("INSERT INTO memos (note) VALUES (zeroblob(?))", bytes)
		return errors.Join(errTable, errRow)
	})
}

func countNotes(r Reader) (n int, err error) {
	_, err = r.One("SELECT count(*) FROM memos", nil, values{&n})
	return n, err
}

func openWithNote(t *testing.T, options Options) *File {
	f := open(t, filepath.Join(t.TempDir(), "lab.db"), options)
	testkit.Must(0, addNote(t.Context(), f, 1))
	return f
}

// eachRow is a query that calls a function for each row.
func eachRow(text string, visit func()) Query {
	return Query{
		Text:    text,
		Overlay: func(Reader, StandIns) (string, error) { return "", nil },
		Columns: func([]string) error { return nil },
		Row:     func([]any) error { visit(); return nil },
	}
}

const endlessAfterOneRow = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) " +
	"SELECT (SELECT count(*) FROM memos) FROM n WHERE i = 1"

func TestACancelledQueryLetsGoOfTheFile(t *testing.T) {
	f := openWithNote(t, sharing)
	ctx, cancel := context.WithCancel(t.Context())
	err := f.Query(ctx, eachRow(endlessAfterOneRow, func() { time.AfterFunc(20*time.Millisecond, cancel) }))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the query gave %v", err)
	}
	// Without a log, a reader that was still there would fail this one try.
	testkit.Must(0, addNote(ctx, f, 1))

	closed := make(chan error)
	closeSoon := func() { time.AfterFunc(20*time.Millisecond, func() { closed <- f.Close() }) }
	err = f.Query(t.Context(), eachRow(endlessAfterOneRow, closeSoon))
	if closing := <-closed; !errors.Is(err, errClosed) || closing != nil {
		t.Errorf("closing gave %v, and the query %v", closing, err)
	}
}

func TestAQueryWaitsForAWriteThatBeginsAsItConnects(t *testing.T) {
	t.Parallel()
	f := openWithNote(t, sharing)
	other := testkit.Must(sql.Open("sqlite", f.Path()))
	defer other.Close()
	query := eachRow("SELECT count(*) FROM memos", func() {})
	query.Overlay = func(Reader, StandIns) (string, error) {
		_, err := other.Exec("BEGIN EXCLUSIVE")
		time.AfterFunc(100*time.Millisecond, func() { other.Close() })
		return "", err
	}
	if err := f.Query(t.Context(), query); err != nil {
		t.Error(err)
	}
}

func TestAClosedFileIsNotOpenedAgain(t *testing.T) {
	f := openWithNote(t, creating)
	testkit.Must(countNotes(f.Reader))
	testkit.Must(0, f.Close())
	_, errRead := countNotes(f.Reader)
	for what, err := range map[string]error{
		"a read":     errRead,
		"a write":    addNote(t.Context(), f, 1),
		"a snapshot": f.Snapshot(t.Context(), func(Reader) error { return nil }),
		"a query":    f.Query(t.Context(), eachRow("SELECT 1", func() {})),
	} {
		if !errors.Is(err, errClosed) {
			t.Errorf("%s gave %v", what, err)
		}
	}
	if files := testkit.Must(os.ReadDir(f.folder())); len(files) != 1 {
		t.Errorf("the folder has %v", files)
	}
}

func TestASnapshotsReadsHeedItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := openWithNote(t, creating).Snapshot(ctx, func(r Reader) error {
		testkit.Must(countNotes(r))
		cancel()
		_, err := countNotes(r)
		return err
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the read gave %v", err)
	}
}

func TestCommitsReachTheDiskOnMacOSToo(t *testing.T) {
	const query = `SELECT concat_ws(' ', journal_mode, fullfsync, synchronous)
		FROM pragma_journal_mode, pragma_fullfsync, pragma_synchronous`
	f := openWithNote(t, creating)
	writing := testkit.Must(Column[string](f.writer.Reader, query))[0]
	var folding string
	testkit.Must(0, f.readers.QueryRow(query).Scan(&folding))
	if writing != "wal 1 2" || folding != writing {
		t.Errorf("the writer has %q, and what folds the log behind it %q", writing, folding)
	}
}

func TestMigrationsRunInOrderAndAFailedOneChangesNothing(t *testing.T) {
	f := openWithNote(t, creating)
	later := append(slices.Clone(schemaSteps), "CREATE TABLE kept AS SELECT id FROM memos", "DROP TABLE kept; nonsense")
	if err := f.writer.migrate(t.Context(), later); err == nil {
		t.Fatal("a broken step was accepted")
	}
	format := testkit.Must(f.writer.Format())
	if kept := testkit.Must(Column[int](f.Reader, "SELECT id FROM kept")); format != len(later)-1 || len(kept) != 1 {
		t.Errorf("the format is %d, and %v was kept", format, kept)
	}
	if _, err := tryOpen(t.Context(), f.Path(), Options{}); !refusal.Is(err) {
		t.Errorf("opening a newer format gave %v", err)
	}
}

func TestANewFileIsWhatTheMigrationsMake(t *testing.T) {
	made := open(t, filepath.Join(t.TempDir(), "lab.db"), creating)
	testkit.Must(0, made.Write(t.Context(), func(Tx) error { return nil }))
	migrated := testkit.Must(sql.Open("sqlite", filepath.Join(t.TempDir(), "migrated.db")))
	defer migrated.Close()
	testkit.Must(migrated.Exec(strings.Join(schemaSteps, "\n")))

	const schema = "SELECT group_concat(sql, char(10) ORDER BY name) FROM sqlite_schema"
	var want string
	testkit.Must(0, migrated.QueryRow(schema).Scan(&want))
	if got := testkit.Must(Column[string](made.Reader, schema))[0]; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	const tables = "SELECT name FROM sqlite_schema WHERE type = 'table'"
	for _, table := range testkit.Must(Column[string](made.Reader, tables)) {
		if migrated.QueryRow("SELECT 1 FROM "+table).Scan(new(int)) == nil {
			t.Errorf("the migrations put rows in %s, which a new file would lack", table)
		}
	}
}

func TestOnlyAReadDuringAWriteNeedsASecondConnection(t *testing.T) {
	t.Parallel()
	f := openWithNote(t, creating)
	if n, open := testkit.Must(countNotes(f.Reader)), f.readers.Stats().OpenConnections; n != 1 || open != 0 {
		t.Errorf("%d notes were read, with %d more connections", n, open)
	}
	testkit.Must(0, f.Write(t.Context(), func(tx Tx) error {
		_, _, err := tx.Exec("DELETE FROM memos")
		if n := testkit.Must(countNotes(f.Reader)); n != 1 {
			t.Errorf("%d notes were read before the commit", n)
		}
		return err
	}))
}
