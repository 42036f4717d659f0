// Package migrations holds the database's schema as numbered steps. File n takes a database
// from format n-1 to format n, and is never edited once released.
package migrations

import (
	"embed"
	"strings"
)

//go:embed *.sql
var files embed.FS

// Steps returns the scripts in the order that they run in. Their lines end in LF, even if the files' do not.
func Steps() (steps []string) {
	entries, _ := files.ReadDir(".") // embedded, so they are there
	for _, entry := range entries {
		step, _ := files.ReadFile(entry.Name())
		steps = append(steps, strings.ReplaceAll(string(step), "\r\n", "\n"))
	}
	return steps
}
