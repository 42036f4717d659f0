// Package migrations holds the database's schema as numbered steps. File n takes a database
// from format n-1 to format n, and is never edited once released.
package migrations

import "embed"

// Files holds the steps, which sort by name into the order that they run in.
//
//go:embed *.sql
var Files embed.FS
