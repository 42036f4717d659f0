package bytewise

import (
	"lifelab/internal/engine/draws"
	"lifelab/life"
)

// followOdds gives each cell of a chunk the fate that the law which it draws has decided.
func (w *worker) followOdds(c chunk) {
	for i := range w.events.Follows {
		w.kernels.hold(w.next[:c.rows*w.row], w.fates[i+1], w.draw(&w.events.Follows[i], c))
	}
}

// leaveToChance holds back and flips cells of a chunk that has been decided.
func (w *worker) leaveToChance(c chunk) {
	next := w.next[:c.rows*w.row]
	if moving := &w.events.Moving; moving.Probability < 1 {
		w.kernels.hold(next, w.now(c), w.draw(moving, c))
	}
	if flipping := &w.events.Flipping; flipping.Probability > 0 {
		w.kernels.flip(next, w.draw(flipping, c))
	}
}

// draw returns a word for each line of a chunk, with a bit for each cell to which an event happens.
func (w *worker) draw(v *draws.Event, c chunk) []uint64 {
	lines := w.row / lineBytes
	seeds := w.picker.Seeds
	first := pointAt(w.tile.corner, 0, c.y, c.z).Sub(life.Point{X: w.x.origin, Y: w.y.origin, Z: w.z.origin})
	plane := v.In(w.generation).Then(first.Z)
	for y := range c.rows {
		row := plane.Then(first.Y + int64(y))
		for i := range lines {
			seeds[y*lines+i] = row.From(first.X + int64(i*lineBytes))
		}
	}
	return w.picker.PickFromAll(v, c.rows*lines)
}
