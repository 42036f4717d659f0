package settle

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"lifelab/life"
)

// What the prover's lists take, in bytes, with their copies and their slack.
const (
	// listedCellBytes is for a cell of a piece or scene that is being tried.
	listedCellBytes = 160
	// These are for what an orbit keeps, its inventory included.
	orbitBytes     = 272
	orbitCellBytes = 40
	phaseBytes     = 80
	// bodyBytes is for a body, and its part in a search for encounters.
	bodyBytes = 256
	// separatedCellBytes is for a cell of a phase that is being sorted into objects.
	separatedCellBytes = 192
)

// How many snapshots' worth of memory is in use, the run's own engine included.
const (
	statesToLookAhead = 4
	statesToRewind    = 8
)

// A room is the most bytes that may be used, 0 meaning any number. Unlike a budget it must not decide an
// answer, as it differs from machine to machine. So what does not fit is an error, and never a lost verdict.
type room int64

// forLists is the part that is left when the engines and their snapshots have had theirs.
func (r room) forLists() int64 {
	if r == 0 {
		return life.Limit
	}
	return int64(r) / 2
}

// fitLists returns an error unless lists of so many bytes fit.
func (r room) fitLists(bytes int64) error {
	if bytes > r.forLists() {
		return fmt.Errorf("%w: the cells that the proof has to list need over %s", life.ErrMemory, spellBytes(2*bytes))
	}
	return nil
}

// fitStates returns an error unless so many snapshots like this one fit.
func (r room) fitStates(like life.Setup, states int64) error {
	if r == 0 {
		return nil
	}
	var blocks int64
	like.Cells.Walk(life.Everywhere(), func(_ life.Point, square *life.Quad) bool {
		if square.Level() == life.BlockLevel {
			blocks++
		}
		return true
	})
	bytes := states * blocks * life.SnapshotBytes(boxAt(life.Point{}), like.Law.Layers())
	if bytes > int64(r) {
		const tooLarge = "%w: the generations that the proof has to compare need %s"
		return fmt.Errorf(tooLarge, life.ErrMemory, spellBytes(bytes))
	}
	return nil
}

func spellBytes(bytes int64) string { return humanize.IBytes(uint64(bytes)) }
