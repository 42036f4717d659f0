package capi

import (
	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"
)

// ColumnText returns a column's text as it is stored, from the row that the connection's query has reached.
func (h Handle) ColumnText(column int) string {
	tls := libc.NewTLS()
	defer tls.Close()
	// Statements are listed newest first, and a virtual table's own are newer than the query that reads it.
	var query uintptr
	for each := sqlite3.Xsqlite3_next_stmt(tls, uintptr(h), 0); each != 0; {
		if sqlite3.Xsqlite3_stmt_busy(tls, each) != 0 {
			query = each
		}
		each = sqlite3.Xsqlite3_next_stmt(tls, uintptr(h), each)
	}
	text := sqlite3.Xsqlite3_column_text(tls, query, int32(column))
	return string(libc.GoBytes(text, int(sqlite3.Xsqlite3_column_bytes(tls, query, int32(column)))))
}
