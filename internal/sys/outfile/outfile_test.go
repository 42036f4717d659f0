package outfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"lifelab/internal/input/refusal"
)

func TestAFailedWriteLeavesTheOldFileAndNoDraft(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	write := func(text string, result error) error {
		return Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return errors.Join(err, result)
		})
	}
	if err := write("old", nil); err != nil {
		t.Fatal(err)
	}
	if err := write("new", io.ErrClosedPipe); !errors.Is(err, io.ErrClosedPipe) {
		t.Fatalf("got %v", err)
	}
	text, _ := os.ReadFile(path)
	files, _ := os.ReadDir(dir)
	if string(text) != "old" || len(files) != 1 {
		t.Fatalf("the file holds %q, among %v", text, files)
	}
}

func writeText(path, text string) error {
	return Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func TestDatabasesAndInputsAreSparedByEveryName(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"database": "SQLite format 3\x00rows", "moved-log": "\x37\x7f\x06\x82frames",
		"moved-journal": "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7pages", "input": "cells",
	} {
		err := errors.Join(writeText(name, text), os.Link(name, name+".hard"), os.Symlink(name, name+".soft"))
		if err != nil {
			t.Fatal(err)
		}
		if name == "input" {
			Protect(os.Stat(name))
		}
		for _, path := range []string{name, name + ".hard", name + ".soft"} {
			err := writeText(path, "less")
			if now, _ := os.ReadFile(path); !refusal.Is(err) || string(now) != text {
				t.Errorf("%s holds %q (%v)", path, now, err)
			}
		}
	}
	for _, path := range []string{"database-wal", "database-shm", "database-journal"} {
		if err := writeText(path, "text"); !refusal.Is(err) {
			t.Errorf("%s gave %v", path, err)
		}
	}
	if err := errors.Join(writeText("input", "cells"), writeText("my-journal", "text")); err != nil {
		t.Error(err)
	}
	if left, _ := filepath.Glob(".lab-*"); len(left) > 0 {
		t.Errorf("drafts are left: %v", left)
	}
}
