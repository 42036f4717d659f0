package dense

import (
	"lifelab/internal/engine/circuit"
	"lifelab/rulebook"
)

// A decider writes to w.next which cells the rule gives life, for n bytes in each of some slices.
type decider func(w *worker, at, n, slices int, mask *byte)

// deciders are the ways to apply a rule.
type deciders struct {
	// band, if there is one, is the quicker. It takes up to bandBytes in each of fewestSlices to bandSlices.
	band                                decider
	fewestSlices, bandSlices, bandBytes int
	// run is for the slices that are left. It takes up to chunkBytes, which may cross from one slice to the next.
	run decider
}

func (e *engine) newDeciders(rule rulebook.Counting) deciders {
	switch {
	case rule.Neighbourhood == rulebook.Moore:
		return deciders{e.squares(rule), squareBand, squareBand, e.slice, e.near(rule)}
	case rule.Neighbourhood != rulebook.Moore3D:
		return deciders{run: e.near(rule)}
	case e.kernels.column != nil:
		return deciders{e.columns(rule), 1, columnBand, e.slice, nil}
	case e.slice < chunkBytes/2:
		// Bands of short slices would spend more on calls than they save.
		return deciders{run: e.cubes(rule, 1)}
	}
	return deciders{e.cubes(rule, cubeBand), cubeBand, cubeBand, chunkBytes, e.cubes(rule, 1)}
}

func (e *engine) near(rule rulebook.Counting) decider {
	var offsets [18]int
	for i, move := range rule.Neighbourhood.Offsets() {
		offsets[i] = e.distance(move)
	}
	near, leaves := byNumber(e.kernels.near, rule.Neighbourhood.Size()), circuit.OfNeighbours(rule).Tree()
	return func(w *worker, at, n, _ int, mask *byte) {
		near(w.decided, &w.next[at], &w.now[at], mask, n, &offsets, &leaves)
	}
}

func (e *engine) squares(rule rulebook.Counting) decider {
	if circuit.IsConway(rule) {
		conway := e.kernels.conway[0].run
		return func(w *worker, at, n, _ int, mask *byte) {
			conway(w.decided, &w.next[at], &w.now[at], mask, n, e.slice)
		}
	}
	square, leaves := byRule(e.kernels.square, circuit.WithCentre(rule))
	return func(w *worker, at, n, _ int, mask *byte) {
		square(w.decided, &w.next[at], &w.now[at], mask, n, e.slice, &leaves)
	}
}

func (e *engine) columns(rule rulebook.Counting) decider {
	column, leaves := byRule(e.kernels.column, circuit.WithCentre(rule))
	return func(w *worker, at, n, slices int, mask *byte) {
		column(w.decided, &w.next[at], &w.now[at], mask, n, e.row, e.slice, slices, &leaves)
	}
}

func (e *engine) cubes(rule rulebook.Counting, slices int) decider {
	section := byNumber(e.kernels.section, slices)
	cube, leaves := byRule(e.kernels.cube, circuit.WithCentre(rule))
	return func(w *worker, at, n, _ int, mask *byte) {
		src, dst := &w.now[at], &w.next[at]
		section(&w.sums[0], move(src, -1-e.row), move(src, -1), move(src, -1+e.row), n+e.kernels.vectorBytes, e.slice)
		for k := range slices {
			cube(w.decided, move(dst, k*e.slice), move(src, k*e.slice), mask, n, &w.sums[k*sliceSumsBytes], &leaves)
		}
	}
}
