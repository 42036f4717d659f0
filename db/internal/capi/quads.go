package capi

import (
	"fmt"
	"math"
	"sync"
	"unsafe"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"
)

// A Quad is a row of four whole numbers. A negative one stands for NULL.
type Quad [4]int64

const quadBytes = unsafe.Sizeof(Quad{})

// Blob returns the memory of the rows, to be bound as the argument of quads.
func Blob(rows []Quad) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(rows))), len(rows)*int(quadBytes))
}

// AddQuads gives the connection a table-valued function: SELECT a, b, c, d FROM quads(?).
// Its rowid is a, and is quicker to read.
// Its column d_real reads the bits of d as a floating-point number.
func (h Handle) AddQuads() error {
	tls := libc.NewTLS()
	defer tls.Close()
	code := sqlite3.Xsqlite3_create_module(tls, uintptr(h), quadsName, quadsModule(), 0)
	if code != sqlite3.SQLITE_OK {
		return fmt.Errorf("SQLite refused a virtual table, with code %d", code)
	}
	return nil
}

const (
	realColumn = int32(len(Quad{}))
	blobColumn = realColumn + 1
)

var quadsName, quadsSchema = constant("quads"), constant("CREATE TABLE quads (a, b, c, d, d_real, blob HIDDEN)")

var quadsModule = sync.OnceValue(func() (address uintptr) {
	tls := libc.NewTLS()
	defer tls.Close()
	if allocate[sqlite3.Tsqlite3_module](tls, &address) != sqlite3.SQLITE_OK {
		panic("out of memory")
	}
	*at[sqlite3.Tsqlite3_module](address) = sqlite3.Tsqlite3_module{
		FxConnect: pointerTo(connect), FxBestIndex: pointerTo(takeBlob), FxDisconnect: pointerTo(free),
		FxOpen: pointerTo(openCursor), FxClose: pointerTo(free),
		FxFilter: pointerTo(rewind), FxNext: pointerTo(next), FxEof: pointerTo(atEnd),
		FxColumn: pointerTo(column), FxRowid: pointerTo(rowID),
	}
	return address
})

// A cursor walks the blob, which stays bound for as long as its statement runs.
type cursor struct {
	_        sqlite3.Tsqlite3_vtab_cursor
	row, end uintptr
}

func connect(tls *libc.TLS, db, _ uintptr, _ int32, _, table, _ uintptr) int32 {
	code := sqlite3.Xsqlite3_declare_vtab(tls, db, quadsSchema)
	if code != sqlite3.SQLITE_OK {
		return code
	}
	return allocate[sqlite3.Tsqlite3_vtab](tls, at[uintptr](table))
}

// takeBlob accepts only the plan in which the blob is the one constraint.
func takeBlob(_ *libc.TLS, _, plan uintptr) int32 {
	info := at[sqlite3.Tsqlite3_index_info](plan)
	if info.FnConstraint != 1 {
		return sqlite3.SQLITE_CONSTRAINT
	}
	constraint := at[sqlite3.Tsqlite3_index_constraint](info.FaConstraint)
	if constraint.FiColumn != blobColumn || constraint.Fusable == 0 {
		return sqlite3.SQLITE_CONSTRAINT
	}
	usage := at[sqlite3.Tsqlite3_index_constraint_usage](info.FaConstraintUsage)
	usage.FargvIndex, usage.Fomit = 1, 1
	return sqlite3.SQLITE_OK
}

func openCursor(tls *libc.TLS, _, address uintptr) int32 {
	return allocate[cursor](tls, at[uintptr](address))
}

func free(tls *libc.TLS, address uintptr) int32 {
	sqlite3.Xsqlite3_free(tls, address)
	return sqlite3.SQLITE_OK
}

func rewind(tls *libc.TLS, address uintptr, _ int32, _ uintptr, _ int32, arguments uintptr) int32 {
	c, blob := at[cursor](address), *at[uintptr](arguments)
	c.row = sqlite3.Xsqlite3_value_blob(tls, blob)
	c.end = c.row + uintptr(sqlite3.Xsqlite3_value_bytes(tls, blob))
	return sqlite3.SQLITE_OK
}

func next(_ *libc.TLS, address uintptr) int32 {
	at[cursor](address).row += quadBytes
	return sqlite3.SQLITE_OK
}

func atEnd(_ *libc.TLS, address uintptr) int32 {
	c := at[cursor](address)
	return libc.Bool32(c.end-c.row < quadBytes)
}

func column(tls *libc.TLS, address, result uintptr, i int32) int32 {
	switch row := at[Quad](at[cursor](address).row); {
	case i == realColumn:
		sqlite3.Xsqlite3_result_double(tls, result, math.Float64frombits(uint64(row[realColumn-1])))
	case i < realColumn && row[i] >= 0:
		sqlite3.Xsqlite3_result_int64(tls, result, row[i])
	}
	return sqlite3.SQLITE_OK
}

func rowID(_ *libc.TLS, address, result uintptr) int32 {
	*at[int64](result) = at[Quad](at[cursor](address).row)[0]
	return sqlite3.SQLITE_OK
}
