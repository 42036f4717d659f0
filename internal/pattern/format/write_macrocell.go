package format

import (
	"math/bits"

	"lifelab/life"
)

func (w *writer) macrocell() error {
	if err := w.checkGollyOpensMacrocell(); err != nil {
		return err
	}
	w.noteGollysLimits()
	return w.each(func(f Frame) error {
		// The root's se quarter starts at (0, 1).
		cells, err := f.Cells.Translate(life.Point{Y: -1})
		if err != nil {
			return w.unfit("it cannot place a cell at y = -2^62; use rle")
		}
		w.printf("[M2] (lab)\n#R %s\n", w.ruleAndWorld())
		if w.tellsGeneration(f) {
			w.printf("#G %d\n", f.Generation)
		}
		w.credits()
		m := macroWriter{writer: w, quads: map[*life.Quad]uint32{}, written: map[macroNode]uint32{}}
		m.square(cells.Quad(0))
		return m.err
	})
}

// A macroWriter writes each distinct square once, children first, and returns its number.
type macroWriter struct {
	*writer
	quads   map[*life.Quad]uint32
	written map[macroNode]uint32
	err     error
}

func (m *macroWriter) square(q *life.Quad) uint32 {
	number, known := m.quads[q]
	switch {
	case known || q == nil || m.err != nil:
		return number
	case q.Level() == life.BlockLevel:
		block := life.Block{Layers: q.Layers()}
		occupied := block.Occupied()
		number = m.part(block, &occupied, life.BlockLevel, 0, 0)
	default:
		node := macroNode{level: q.Level()}
		for i, child := range q.Quarters() {
			node.quarters[i] = m.square(child)
		}
		number = m.node(node)
	}
	m.quads[q] = number
	return number
}

// part takes the square at (x, y) in a block.
func (m *macroWriter) part(block life.Block, occupied *life.Layer, level, x, y int) uint32 {
	if level == 0 {
		return uint32(block.State(x, y))
	}
	node := macroNode{level: level}
	if level == pictureLevel {
		for row := range 8 {
			node.picture |= occupied[y+row] >> x & 0xFF << (8 * row)
		}
		if node.picture == 0 || m.hasPictureLeaves() {
			return m.node(node)
		}
		node.picture = 0
	}
	for i := range node.quarters {
		node.quarters[i] = m.part(block, occupied, level-1, x+i&1<<(level-1), y+i>>1<<(level-1))
	}
	return m.node(node)
}

func (m *macroWriter) node(node macroNode) uint32 {
	if number, known := m.written[node]; known || node == (macroNode{level: node.level}) {
		return number
	}
	if q := node.quarters; node.picture == 0 {
		m.err = m.numbers(' ', int64(node.level), int64(q[0]), int64(q[1]), int64(q[2]), int64(q[3]))
	} else {
		for rest := node.picture; rest != 0; rest >>= 8 {
			for x := range bits.Len8(uint8(rest)) {
				_ = m.out.WriteByte(".*"[rest>>x&1])
			}
			_ = m.out.WriteByte('$')
		}
		m.err = m.out.WriteByte('\n')
	}
	number := uint32(len(m.written) + 1)
	m.written[node] = number
	return number
}
