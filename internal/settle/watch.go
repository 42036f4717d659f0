package settle

import (
	"context"
	"iter"
	"slices"

	"lifelab/internal/apgcode"
	"lifelab/life"
)

// longestWatch is the most generations for which loose cells are watched.
const longestWatch = 1 << 14

// watch looks for the larger bodies that loose cells are parts of, such as a shuttle and its blocks.
// It takes in ever more of their surroundings, for ever longer.
func (a *attempt) watch(bodies model, loose []cell) (m model, ok bool) {
	for length := int64(quickPeriod); length <= longestWatch && a.solvent(); length *= 4 {
		limit := 8 * length
		if limit < a.meeting {
			continue // nothing recurs before its ships have arrived
		}
		scene, rest := surround(loose, bodies, length/2, a.rule)
		var found model
		if whole, ok := a.bodyOf(scene, limit); ok {
			found = model{whole}
		} else if found = a.film(scene, length, limit); found == nil {
			continue
		}
		if r := a.reconcile(append(rest, found...)); a.solvent() && len(r.bound)+len(r.loose) == 0 {
			return r.free, true
		}
	}
	return nil, false
}

// surround returns the loose cells with those of the bodies within about a distance, and the other bodies.
func surround(loose []cell, bodies model, distance int64, rule life.Rule) (scene []cell, rest model) {
	square := func(p life.Point) life.Point {
		return life.Point{X: floorDiv(p.X, distance), Y: floorDiv(p.Y, distance), Z: floorDiv(p.Z, distance)}
	}
	const beside, holding = 1, 2
	marks, offsets := map[life.Point]int{}, touching(rule)
	for _, c := range loose {
		if s := square(c.Point); marks[s] != holding {
			marks[s] = holding
			for _, offset := range offsets {
				marks[s.Add(offset)] = max(marks[s.Add(offset)], beside)
			}
		}
	}
	scene, rest = slices.Clone(loose), make(model, 0, len(bodies))
	region := grown(apgcode.Bounds(loose), margin(rule, 2*distance))
	for _, b := range bodies {
		// One cell in every few is enough to tell whether a body is about.
		found := false
		for i := 0; i < len(b.phases[0]) && !found; i += 8 {
			p := b.phases[0][i].Add(b.at)
			found = region.Contains(p) && marks[square(p)] != 0
		}
		if found {
			scene = b.appendCells(scene, 0)
		} else {
			rest = append(rest, b)
		}
	}
	return sorted(scene), rest
}

// touching returns the moves to all adjacent cells, whichever of them the rule counts.
func touching(rule life.Rule) []life.Point {
	if rule.Dimensions() == 3 {
		return life.Moore3D.Offsets()
	}
	return life.Moore.Offsets()
}

// film runs the scene alone and groups its last cells by their trails, which ties sparks to what
// threw them. It returns the groups if each recurs and, run backwards, they make up the scene.
func (a *attempt) film(scene []cell, length, limit int64) (found model) {
	if !a.spend(a.filmPrice(len(scene), length)) {
		return nil
	}
	var engine life.Engine
	if engine, a.err = alone(a.rule, scene); a.err != nil {
		return nil
	}
	var trails *life.Cells
	trails, a.err = expose(a.ctx, engine, length, func(population int64) bool { return !overgrown(len(scene), population) })
	if trails == nil {
		return nil
	}
	for group := range groupByTrail(engine.Snapshot(), trails) {
		later, ok := a.bodyOf(group, limit)
		if !ok {
			return nil
		}
		later.at = later.at.Add(scene[0].Sub(roomy))
		b, ok := a.bodyOf(later.appendCells(nil, -length), later.period())
		if !ok {
			return nil
		}
		found = append(found, b)
	}
	if !slices.Equal(scene, sorted(found.list(0))) {
		return nil
	}
	return found
}

// expose advances the engine and returns every position that was occupied on the way, ends included.
// It returns nil if a population is not acceptable.
func expose(ctx context.Context, engine life.Engine, generations int64, acceptable func(population int64) bool) (*life.Cells, error) {
	var trails life.Builder
	for t := int64(0); ; t++ {
		for block := range engine.Snapshot().Blocks() {
			occupied := block.Occupied()
			trails.AddRows(block.Corner, 0, occupied[:])
		}
		if t == generations {
			return trails.Cells()
		}
		if tally, err := engine.Advance(ctx, 1, nil); err != nil || !acceptable(tally.Population) {
			return nil, err
		}
	}
}

// groupByTrail yields the cells on each piece of the trails that has some, and that piece.
func groupByTrail(cells, trails *life.Cells) iter.Seq2[[]cell, []cell] {
	return func(yield func(group, trail []cell) bool) {
		var f field
		var group, trail []cell
		f.load(trails)
		for seed := range f.seeds() {
			group, trail = group[:0], f.take(trail, seed, trails.Population())
			for _, c := range trail {
				if c.State = cells.At(c.Point); c.State != 0 {
					group = append(group, c)
				}
			}
			if len(group) > 0 && !yield(sorted(group), trail) {
				return
			}
		}
	}
}
