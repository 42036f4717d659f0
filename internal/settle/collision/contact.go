package collision

import "lifelab/life"

// A referee says whether two bodies disturb each other.
type referee struct {
	law     life.Law
	offsets []life.Point
	around  []uint8
	// footprints are made as they are needed.
	footprints map[*life.Cells]footprint
}

// A footprint has the states of a phase, and marks the places that see any of its cells.
type footprint struct {
	states, seeing *life.Raster
	by             life.Point
}

func (f *footprint) at(p life.Point) uint8  { return f.states.At(p.Sub(f.by)) }
func (f *footprint) sees(p life.Point) bool { return f.seeing.At(p.Sub(f.by)) != 0 }
func (f *footprint) box() life.Box {
	return f.seeing.Box.Moved(f.by)
}

func newReferee(law life.Law) *referee {
	return &referee{law, law.Offsets(), make([]uint8, law.Neighbours()), map[*life.Cells]footprint{}}
}

func (r *referee) footprint(b body, generation int64) footprint {
	phase, by := b.pose(generation)
	cells := b.phases[phase]
	f, known := r.footprints[cells]
	if !known {
		var marks life.Builder
		for p := range cells.All() {
			marks.Set(p, 1)
			for _, offset := range r.offsets {
				marks.Set(p.Sub(offset), 1)
				if r.law.Triangular() {
					marks.Set(p.Sub(upsideDown(offset)), 1)
				}
			}
		}
		seeing, _ := marks.Cells() // they are beside the phase's own
		f = footprint{states: cells.Raster(cells.Bounds()), seeing: seeing.Raster(seeing.Bounds())}
		r.footprints[cells] = f
	}
	f.by = by
	return f
}

func upsideDown(offset life.Point) life.Point { return life.Point{X: offset.X, Y: -offset.Y} }

// near reports whether some place may see both bodies at a generation.
func (r *referee) near(pair [2]body, generation int64) bool {
	a, b := r.footprint(pair[0], generation), r.footprint(pair[1], generation)
	return !a.box().Intersect(b.box()).Empty()
}

// disturbed reports whether the step from a generation differs from the bodies' steps apart.
func (r *referee) disturbed(pair [2]body, generation int64) bool {
	a, b := r.footprint(pair[0], generation), r.footprint(pair[1], generation)
	nextA, nextB := r.footprint(pair[0], generation+1), r.footprint(pair[1], generation+1)
	for p := range a.box().Intersect(b.box()).Points() {
		if !a.sees(p) || !b.sees(p) {
			continue
		}
		for i, offset := range r.offsets {
			if !mayMove(r.law, p) {
				offset = upsideDown(offset)
			}
			r.around[i] = a.at(p.Add(offset)) | b.at(p.Add(offset))
		}
		ofA, ofB := nextA.at(p), nextB.at(p)
		if ofA != 0 && ofB != 0 || r.law.Next(a.at(p)|b.at(p), r.around) != ofA|ofB {
			return true
		}
	}
	return false
}
