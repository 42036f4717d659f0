package identify

import (
	"cmp"
	"context"
	"slices"

	"lifelab/internal/settle"
	"lifelab/life"
)

const (
	// frontDepth is how far behind a puffer's nose its engine is taken to reach, in units of the rule's range.
	frontDepth = 24
	// longestFront is the longest period of a front. It must recur at least twice within twice that.
	longestFront = 300
	// mostBlocks keeps it quick to look at every generation.
	mostBlocks = 1024
	// A front is parted from the rest at so many of the widest gaps within shipDepth, to see if it is only ships.
	gapsTried, shipDepth = 8, 1024
)

// A front is the outermost cells on one side of a pattern, followed from one generation to the next.
type front struct {
	outward life.Point
	first   *life.Cells
	period  int64
	move    life.Point
}

// findFront is for a trail that is too thick or too restless to be set aside. It makes the pattern a puffer if
// objects pile up behind a front that recurs, moved, and is more than ships.
func (w *watch) findFront(ctx context.Context, id *Identity) error {
	piled, err := w.emitted(ctx, longestFront)
	if err != nil || len(piled) == 0 {
		return err
	}
	fronts, err := w.followFronts(ctx)
	if err != nil {
		return err
	}
	for _, f := range fronts {
		if f.period == 0 || f.period > longestFront {
			continue
		}
		ships, err := w.onlyShips(ctx, f, max(id.Period, 2*longestFront))
		if err != nil {
			return err
		}
		if !ships {
			return w.setFront(ctx, id, f)
		}
	}
	return nil
}

// onlyShips reports whether all that is ahead of some gap recurs alone, as the head of a gun's stream does.
func (w *watch) onlyShips(ctx context.Context, f *front, longest int64) (bool, error) {
	now := w.now()
	box, last := now.Cells.Bounds(), life.Point{X: 1, Y: 1, Z: 1}
	along := func(p life.Point) int64 { return p.X*f.outward.X + p.Y*f.outward.Y + p.Z*f.outward.Z }
	nose := max(along(box.Min), along(box.Max.Sub(last)))
	depths := []int64{shipDepth}
	for p := range now.Cells.Crop(rim(box, f.outward, shipDepth)).All() {
		depths = append(depths, nose-along(p))
	}
	slices.Sort(depths)
	type gap struct{ end, width int64 }
	var gaps []gap
	for i, depth := range depths[1:] {
		if width := depth - depths[i] - 1; width > 0 {
			gaps = append(gaps, gap{depth, width})
		}
	}
	slices.SortStableFunc(gaps, func(a, b gap) int { return cmp.Compare(b.width, a.width) })
	for _, g := range gaps[:min(len(gaps), gapsTried)] {
		ahead := now.At(0, now.Cells.Crop(rim(box, f.outward, g.end)))
		if recurs, err := w.prover.Recurs(ctx, ahead, longest); recurs || err != nil {
			return recurs, err
		}
	}
	return false, nil
}

func (w *watch) setFront(ctx context.Context, id *Identity, f *front) (err error) {
	// The trail's period may be longer than the front's, and is then the puffer's.
	times := int64(1)
	if id.Period > 0 && id.Period%f.period == 0 {
		times = id.Period / f.period
	}
	move := life.Point{X: f.move.X * times, Y: f.move.Y * times, Z: f.move.Z * times}
	id.setEngine(w.start.Law, times*f.period, move)
	id.Emits, err = w.emitted(ctx, id.Period)
	return err
}

// emitted steps on, and returns the objects that there are then more of.
func (w *watch) emitted(ctx context.Context, generations int64) ([]settle.Count, error) {
	before, _, err := w.prover.Sift(ctx, w.now())
	if err != nil {
		return nil, err
	}
	if _, err := w.engine.Advance(ctx, generations, nil); err != nil {
		return nil, err
	}
	after, _, err := w.prover.Sift(ctx, w.now())
	return gained(before, after), err
}

func (w *watch) followFronts(ctx context.Context) (fronts []*front, _ error) {
	now := w.now()
	_, engine, err := w.prover.Sift(ctx, now)
	if err != nil || len(slices.Collect(now.Cells.Blocks())) > mostBlocks {
		return nil, err
	}
	depth := frontDepth * now.Law.Range()
	for _, outward := range sides[:2*now.Law.Dimensions()] {
		if nose := rim(now.Cells.Bounds(), outward, depth); engine.Crop(nose).Population() > 0 {
			fronts = append(fronts, &front{outward: outward, first: now.Cells.Crop(nose)})
		}
	}
	for t := int64(1); t <= 2*longestFront && len(fronts) > 0; t++ {
		if _, err := w.engine.Advance(ctx, 1, nil); err != nil {
			return nil, err
		}
		cells := w.engine.Snapshot()
		for _, f := range fronts {
			f.follow(t, cells.Crop(rim(cells.Bounds(), f.outward, depth)))
		}
	}
	return fronts, nil
}

var sides = []life.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}}

// rim returns the outermost part of a box.
func rim(box life.Box, outward life.Point, depth int64) life.Box {
	keep := func(sign, low, high int64) (int64, int64) {
		switch sign {
		case 1:
			return high - depth, high
		case -1:
			return low, low + depth
		}
		return low, high
	}
	box.Min.X, box.Max.X = keep(outward.X, box.Min.X, box.Max.X)
	box.Min.Y, box.Max.Y = keep(outward.Y, box.Min.Y, box.Max.Y)
	box.Min.Z, box.Max.Z = keep(outward.Z, box.Min.Z, box.Max.Z)
	return box
}

// follow keeps the least period that has held at every multiple so far.
func (f *front) follow(t int64, cells *life.Cells) {
	if f.period > 0 && t%f.period != 0 {
		return
	}
	move, recurs := moveBetween(f.first, cells)
	switch {
	case !recurs || move == life.Point{}:
		f.period = 0
	case f.period == 0:
		f.period, f.move = t, move
	}
}
