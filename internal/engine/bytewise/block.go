package bytewise

import "lifelab/rulebook"

// A blockDecider looks up the 3×3 block. Its table has a byte for each upper two rows,
// which has a bit for each bottom row.
type blockDecider struct {
	nearby
	table [64]byte
}

func newBlockDecider(table *rulebook.BlockTable) *blockDecider {
	d := new(blockDecider)
	for index, live := range table.Live {
		if live {
			d.table[index/8] |= 1 << (index % 8)
		}
	}
	return d
}

func (d *blockDecider) bind(w *worker) func() {
	return func() {
		lines, window := w.tile.due.x.lines(), w.lookAtAll()
		for c := range w.chunks {
			northWest, soon := window[w.position(lines.from-1, c.y-1, c.z):], w.old(c)[lines.from:]
			w.kernels.block(w.next[lines.from:], northWest, d.table[:], soon, lines.length(), c.rows, w.row)
			w.finish(c, allCells)
		}
	}
}
