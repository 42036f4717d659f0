package identify

import (
	"context"
	"slices"

	"lifelab/internal/settle"
	"lifelab/internal/settle/apgcode"
	"lifelab/internal/settle/growth"
	"lifelab/life"
)

func (w *watch) describeGrowth(ctx context.Context, id *Identity) error {
	id.SetTrend(w.trend())
	if id.Order != growth.Linear {
		return nil
	}
	if id.Period > 0 {
		if err := w.findEngine(ctx, id); err != nil || id.Kind != Grows {
			return err
		}
	}
	return w.findFront(ctx, id)
}

// SetTrend makes the pattern one that grows so or, if no order is established, an unknown one.
func (id *Identity) SetTrend(trend growth.Trend) {
	id.Kind, id.Order, id.Growth, id.Period = Grows, trend.Order, trend.Rate, trend.Period
	if trend.Order == growth.None {
		id.Kind = Unknown
	}
}

// setEngine makes the pattern a gun or, if its engine moves, a puffer.
func (id *Identity) setEngine(law life.Law, period int64, move life.Point) {
	sizes := apgcode.NewCoder(law).Sizes(move)
	id.Kind, id.Period, id.DX, id.DY, id.DZ = Gun, period, sizes[0], sizes[1], sizes[2]
	if id.DX > 0 {
		id.Kind = Puffer
	}
}

// findEngine sets aside the objects that have been left, and sees whether the rest recurs: in place if it is a gun,
// and moved if a puffer. Its period may be a part of the population's, or a multiple.
func (w *watch) findEngine(ctx context.Context, id *Identity) error {
	before, engine, err := w.prover.Sift(ctx, w.now())
	if err != nil {
		return err
	}
	whole, stepped := id.Period, int64(0)
	for _, period := range relatedPeriods(whole) {
		if _, err := w.engine.Advance(ctx, period-stepped, nil); err != nil {
			return err
		}
		stepped = period
		after, later, err := w.prover.Sift(ctx, w.start.At(0, w.engine.Snapshot()))
		if err != nil {
			return err
		}
		emits := gained(before, after)
		// A part of the population's period is the engine's only if each such part leaves the same.
		if period == whole && (id.Kind == Grows || !isMultiple(emits, id.Emits, whole/id.Period)) {
			id.Object, id.Emits = settle.Object{Kind: Grows, Period: whole, Population: id.Population}, emits
		}
		if move, recurs := moveBetween(engine, later); recurs && id.Kind == Grows {
			id.setEngine(w.start.Law, period, move)
			id.Emits = emits
		}
		if period >= whole && id.Kind != Grows {
			break
		}
	}
	return nil
}

func isMultiple(all, each []settle.Count, times int64) bool {
	multiplied := slices.Clone(each)
	for i := range multiplied {
		multiplied[i].Count *= times
	}
	return len(gained(all, multiplied)) == 0 && len(gained(multiplied, all)) == 0
}

// relatedPeriods returns, in order, the periods that are a few times shorter or longer.
func relatedPeriods(period int64) (related []int64) {
	const mostTimes = 8
	for times := int64(mostTimes); times > 1; times-- {
		if period%times == 0 {
			related = append(related, period/times)
		}
	}
	for times := range int64(mostTimes) {
		related = append(related, period*(times+1))
	}
	return related
}

// moveBetween reports whether later is a moved copy of some cells.
func moveBetween(cells, later *life.Cells) (life.Point, bool) {
	if cells.Population() == 0 || cells.Population() != later.Population() {
		return life.Point{}, false
	}
	move := later.Bounds().Min.Sub(cells.Bounds().Min)
	moved, err := cells.Translate(move)
	return move, err == nil && moved.Equal(later)
}

func gained(before, after []settle.Count) (more []settle.Count) {
	had := map[string]int64{}
	for _, c := range before {
		had[c.Code] = c.Count
	}
	for _, c := range after {
		c.Count -= had[c.Code]
		if c.Count > 0 {
			more = append(more, c)
		}
	}
	return more
}
