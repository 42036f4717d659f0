package settle

import (
	"slices"

	"lifelab/internal/settle/apgcode"
	"lifelab/life"
)

const (
	// longestWatch is the most generations for which loose cells are watched.
	longestWatch = 1 << 14
	// periodsWatched is how much longer than a watch the periods are that it can find.
	periodsWatched = 16
)

// watch looks for the larger bodies that loose cells are parts of, such as a shuttle and its blocks.
// It returns the same cells as bodies and loose cells, the latter with luck being fewer.
func (a *attempt) watch(bodies model, loose []cell, length int64) (model, []cell) {
	if a.left < loadPrice(int64(len(loose))) {
		a.left = -1
		return bodies, loose
	}
	about, rest := a.surround(loose, bodies, max(length/8, 8)*a.law.Range())
	if !a.makeRoom(len(bodies), int64(len(loose))+about.population(0)) {
		return bodies, loose
	}
	scene := sorted(about.appendCells(slices.Clone(loose), 0))
	shown := a.tryWithinBudget(scene, length*periodsWatched/2)
	if shown.orbit != nil {
		return append(rest, body{shown.orbit, a.anchor(scene[0].Point)}), nil
	}
	var traced model
	price := a.pricesFor(scene)
	tooSoonOvergrown := shown.overgrown && shown.steps <= length
	if a.spend(price.load+length*price.read) && !tooSoonOvergrown {
		traced = a.traceBodies(scene, length)
	}
	unclaimed := claims{scene: scene, taken: make([]bool, len(scene))}
	// The bodies that were about keep whatever the trails do not explain.
	for _, b := range append(traced, about...) {
		if unclaimed.take(b.appendCells(nil, 0)) {
			rest = append(rest, b)
		}
	}
	loose = loose[:0]
	for i, c := range scene {
		if !unclaimed.taken[i] {
			loose = append(loose, c)
		}
	}
	return rest, loose
}

// claims records which cells of a scene belong to a body.
type claims struct {
	scene []cell
	taken []bool
}

// take claims the cells if all of them are in the scene and still free.
func (c claims) take(cells []cell) bool {
	places := make([]int, len(cells))
	for k, wanted := range cells {
		i, found := slices.BinarySearchFunc(c.scene, wanted, readingOrder)
		if !found || c.scene[i] != wanted || c.taken[i] {
			return false
		}
		places[k] = i
	}
	for _, i := range places {
		c.taken[i] = true
	}
	return true
}

// surround sorts bodies into those within about a distance of the loose cells, and the rest.
func (g *geometry) surround(loose []cell, bodies model, distance int64) (about, rest model) {
	if len(bodies) == 0 {
		return nil, nil
	}
	square := func(p life.Point) life.Point {
		return life.Point{X: floorDiv(p.X, distance), Y: floorDiv(p.Y, distance), Z: floorDiv(p.Z, distance)}
	}
	const beside, holding = 1, 2
	marks := map[life.Point]int{}
	for _, c := range loose {
		if s := square(c.Point); marks[s] != holding {
			marks[s] = holding
			for next := range grown(boxAt(s), margin(g.law, 1)).Points() {
				marks[next] = max(marks[next], beside)
			}
		}
	}
	rest = make(model, 0, len(bodies))
	region := grown(apgcode.Bounds(loose), margin(g.law, 2*distance))
	for _, b := range bodies {
		// One cell in every few is enough to tell whether a body is about.
		found := false
		for i := 0; i < len(b.phases[0]) && !found; i += 8 {
			p := b.phases[0][i].Add(b.at)
			found = region.Contains(p) && marks[square(p)] != 0
		}
		if found {
			about = append(about, b)
		} else {
			rest = append(rest, b)
		}
	}
	return about, rest
}

// traceBodies runs the scene alone and groups its last cells by their trails.
// It returns the groups that recur, run backwards to the time of the scene.
func (a *attempt) traceBodies(scene []cell, length int64) (found model) {
	engine, move, err := a.alone(scene)
	if err != nil {
		a.err = err
		return nil
	}
	trace := &a.prover.trace
	modest := func(population int64) bool { return !a.overgrown(len(scene), population) }
	followed, err := trace.follow(a.ctx, &a.geometry, engine, length, modest)
	if !followed {
		a.err = err
		return nil
	}
	trace.cells.load(&a.geometry, engine)
	for group, err := range trace.groups(a.room) {
		if err != nil {
			a.err = err
			break
		}
		later, ok := a.bodyOf(group, length*periodsWatched)
		if ok {
			later.at = later.at.Sub(move)
			found = append(found, later.rewound(&a.geometry, length))
		} else if !a.canGoOn() {
			break
		}
	}
	return found
}
