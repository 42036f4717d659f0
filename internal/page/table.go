package page

import (
	"fmt"
	"strconv"
	"strings"

	"lifelab/db"
	"lifelab/internal/terminal"
)

// mostRows keeps a table quick to sort.
const mostRows = 2000

type table struct {
	Title   string
	Columns []string
	Rows    []row
}

// A row's first entry links to the row itself.
type row struct {
	ID, Command string
	Entries     []entry
}

type entry struct {
	Text   string
	Number bool
	// Class is a rule's, to be shown with its colour.
	Class string
	// Cards are the places in the gallery that the entry leads to, with spaces between.
	Cards string
}

func entryOf(value db.Value) entry {
	switch v := value.(type) {
	case nil:
		return entry{}
	case int64:
		return entry{Text: terminal.Count(v), Number: true}
	case float64:
		return entry{Text: strconv.FormatFloat(v, 'g', 4, 64), Number: true}
	}
	return entry{Text: fmt.Sprint(value)}
}

func entriesOf(values ...db.Value) []entry {
	entries := make([]entry, len(values))
	for i, value := range values {
		entries[i] = entryOf(value)
	}
	return entries
}

// plain is a number without separators, as an id or a seed is typed.
func plain(n int64) entry { return entry{Text: strconv.FormatInt(n, 10), Number: true} }

// leadingTo returns an entry that narrows the gallery to some of its cards.
func leadingTo(count int64, cards []int) entry {
	e := entryOf(count)
	e.Cards = strings.Trim(fmt.Sprint(cards), "[]")
	return e
}
