package bytewise

import (
	"lifelab/life"
	"lifelab/rulebook"
)

// A treeDecider walks a rule file's decision tree. No vector instruction follows pointers any faster than
// plain ones do, so it takes eight cells at a time in plain Go, and passes over those that must stay empty.
type treeDecider struct {
	nearby
	rulebook.Tree
	// keepsEmpty says that empty space stays empty, and barren that an empty cell does whatever is round it.
	keepsEmpty, barren bool
}

func newTreeDecider(tree rulebook.Tree, keepsEmpty bool) *treeDecider {
	d := &treeDecider{Tree: tree, keepsEmpty: keepsEmpty, barren: keepsEmpty}
	// Equal branches are shared, so a node that always leads to the same state has one child.
	node := tree.Nodes[tree.Root]
	for range tree.Order[1:] {
		children := tree.Nodes[node:][:tree.States]
		node = children[0]
		for _, child := range children {
			d.barren = d.barren && child == node
		}
	}
	return d
}

func (d *treeDecider) bind(w *worker) func() { return w.wordByWord(d.Order, d.decideWord) }

// wordByWord decides eight cells at a time, given the distances in the window to the cells at some offsets.
func (w *worker) wordByWord(offsets []life.Point, decide func(window []byte, at int, distances []int) uint64) func() {
	var distances []int
	for _, p := range offsets {
		distances = append(distances, int(p.Y)*w.row+int(p.X))
	}
	return func() {
		columns, window := w.tile.due.x, w.lookAtAll()
		for c := range w.chunks {
			for y := range c.rows {
				next, first := w.next[y*w.row:], w.position(0, c.y+y, c.z)
				for x := columns.from &^ 7; x < columns.to; x += 8 {
					putWord(next, x, decide(window, first+x, distances))
				}
			}
			w.finish(c, allCells)
		}
	}
}

// decideWord returns the next states of the eight cells at a place in a window.
func (d *treeDecider) decideWord(window []byte, at int, distances []int) uint64 {
	if d.keepsEmpty && wordAt(window, at) == 0 {
		var around uint64
		for i := 1; !d.barren && i < len(distances); i++ {
			around |= wordAt(window, at+distances[i])
		}
		if around == 0 {
			return 0
		}
	}
	return uint64(d.walkFour(window, at, distances)) | uint64(d.walkFour(window, at+4, distances))<<32
}

// walkFour takes four cells down together, so that no load waits for the one before.
func (d *treeDecider) walkFour(window []byte, at int, distances []int) uint32 {
	nodes := d.Nodes
	a, b, c, e := d.Root, d.Root, d.Root, d.Root
	for _, distance := range distances {
		states := (*[4]byte)(window[at+distance : at+distance+4])
		a, b = nodes[a+uint32(states[0])], nodes[b+uint32(states[1])]
		c, e = nodes[c+uint32(states[2])], nodes[e+uint32(states[3])]
	}
	return a | b<<8 | c<<16 | e<<24
}

// An askingDecider asks the law about each cell, for a rule file whose tree would be too large.
type askingDecider struct {
	nearby
	law life.Law
}

func (d askingDecider) bind(w *worker) func() {
	around := make([]uint8, d.law.Neighbours())
	return w.wordByWord(d.law.Offsets(), func(window []byte, at int, distances []int) (word uint64) {
		for x := range 8 {
			occupied := window[at+x]
			for i, distance := range distances {
				around[i] = window[at+x+distance]
				occupied |= around[i]
			}
			if occupied != 0 || !d.law.KeepsEmpty() {
				word |= uint64(d.law.Next(window[at+x], around)) << (8 * x)
			}
		}
		return word
	})
}
