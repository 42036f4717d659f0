package sqlfile

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"lifelab/db/internal/capi"
	"lifelab/internal/input/refusal"
)

// A connector uses a driver of its own, so that the lab's functions do not turn up in other
// databases that a program opens.
type connector struct {
	file   *File
	driver *sqlite.Driver
	source string
	// opened, if set, is called with each new connection.
	opened func(capi.Handle) error
}

func (f *File) pool(d *sqlite.Driver, options url.Values, opened func(capi.Handle) error) *sql.DB {
	return sql.OpenDB(connector{file: f, driver: d, source: dataSource(f.path, options), opened: opened})
}

func (c connector) Driver() driver.Driver { return c.driver }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	if !keepsName(c.file.disk.File) {
		return nil, fmt.Errorf("%s was moved or removed while it was open; give the command again", c.file.name)
	}
	conn, handle, err := capi.Open(c.driver, c.source)
	if err != nil {
		return nil, err
	}
	if c.file.standIns.script != "" {
		_, err = conn.(driver.ExecerContext).ExecContext(ctx, c.file.standIns.script, nil)
	}
	if err == nil && c.opened != nil {
		err = c.opened(handle)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

// dataSource is built as a URL, so that a path with ?, # or % in it names the right file.
// It sets no time to wait for a lock: [File.await] does the waiting.
func dataSource(path string, options url.Values) string {
	all := url.Values{"_dqs": {"0"}}
	maps.Copy(all, options)
	// On macOS, a plain fsync leaves the data in the drive's cache. Other systems ignore this.
	all["_pragma"] = append([]string{"fullfsync(1)"}, all["_pragma"]...)
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	source := url.URL{Scheme: "file", Path: path, RawQuery: all.Encode()}
	return source.String()
}

// extendedCode is SQLite's code for an error, or 0 if it is not SQLite's.
func extendedCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()
	}
	return 0
}

// resultCode is the class of the extended code.
func resultCode(err error) int { return extendedCode(err) & 0xff }

// IsFailure reports whether an error is SQLite's own.
func IsFailure(err error) bool { return resultCode(err) != 0 }

// explained marks an error that has the file's name and a remedy already.
type explained struct{ error }

func (e explained) Unwrap() error { return e.error }

// explain gives SQLite's errors the file's name and a remedy, and passes others through.
func (f *File) explain(err error) error {
	if !IsFailure(err) || errors.As(err, new(explained)) {
		return err
	}
	return explained{f.remedy(err)}
}

func (f *File) remedy(err error) error {
	if extendedCode(err) == sqlite3.SQLITE_READONLY_ROLLBACK {
		return refusal.Errorf("%s is read-only, and a crash left its last write half done; "+
			"copy it and %s somewhere writable, where opening it undoes that write", f.name, f.path+journalSuffix)
	}
	switch resultCode(err) {
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
		const full = "%s: %w; what was stored is safe, so make room on the disk and give the command again"
		return fmt.Errorf(full, f.name, err)
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return fmt.Errorf("%s is damaged: %w; restore a copy, or try sqlite3's .recover", f.name, err)
	case sqlite3.SQLITE_CANTOPEN:
		const unopened = "%s: %w; see that the disk has room, and that you may use the file and those named %[1]s-*"
		return fmt.Errorf(unopened, f.name, err)
	}
	return fmt.Errorf("%s: %w", f.name, err)
}
