package experiment

import (
	"lifelab/db"
	"lifelab/internal/settle/apgcode"
	"lifelab/life"
)

// A Summary is what an experiment has come to. Its verb, show, report, serve and view all present it.
type Summary struct {
	Facts [][2]string
	// JSON is a struct, whose fields join those that every experiment has.
	JSON any
	// Title heads the Rows, whose values are nil, int64, float64 or string.
	Title   string
	Columns []string
	Rows    [][]db.Value
	// View has all the rows, with the experiment's name in its column name.
	View string
	// Exhibits are what it found, the best first.
	Exhibits []Exhibit
}

// OrNull gives the JSON of a summary null in the place of a zero value.
func OrNull[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

// A Summariser is work that sums up only what it asked for, though its name may have more.
type Summariser interface {
	Summarise(*db.DB) (Summary, error)
}

// An Exhibit is an object in a rule. With no Kind it need not recur: its Name says what it is, and its Period how
// many generations to show.
type Exhibit struct {
	db.Object
	Law life.Law
	// Cells, unless nil, are where it was found.
	Cells *life.Cells
	// Found says where it came from, as "in 5x5x5" or "from seed 7".
	Found string
}

// Setup has it alone in an unbounded world.
func (e Exhibit) Setup() (_ life.Setup, err error) {
	if e.Cells == nil {
		e.Cells, _, err = apgcode.Decode(e.Code)
	}
	return life.Setup{Law: e.Law, Cells: e.Cells}, err
}
