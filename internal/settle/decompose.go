package settle

import (
	"context"
	"math"

	"lifelab/life"
)

// quickPeriod is how long every piece is run alone. Longer periods are found by watching.
const quickPeriod = 16

// Differences of coordinates within this box cannot overflow.
var provable = grown(life.Box{}, life.Point{X: 1 << 60, Y: 1 << 60, Z: 1 << 60})

// An attempt is one try at a model of a state. After an error it finds nothing more.
type attempt struct {
	budget
	*catalogue
	ctx    context.Context
	prover *Prover
	err    error
	// atAGlance makes it give up rather than watch.
	atAGlance bool
}

func (p *Prover) attempt(ctx context.Context, law life.Law, world life.Space, allowance, age int64) *attempt {
	return &attempt{budget: newBudget(law, allowance, age), catalogue: p.catalogueFor(law, world), ctx: ctx, prover: p}
}

func (a *attempt) spend(price int64) bool {
	a.left -= price
	return a.canGoOn()
}

func (a *attempt) canGoOn() bool { return a.left >= 0 && a.err == nil }

// makeRoom reports whether so many bodies and listed cells fit in memory. It is an error if they do not.
func (a *attempt) makeRoom(bodies int, cells int64) bool {
	if a.err == nil {
		a.err = a.fit(int64(bodies)*bodyBytes + cells*listedCellBytes)
	}
	return a.err == nil
}

// decompose returns bodies that make up the cells and stay out of each other's reach for ever.
func (a *attempt) decompose(cells Source) (m model, ok bool) {
	if !a.prover.load(a.catalogue, cells) {
		return nil, false
	}
	bodies, loose := a.pieces()
	for length := int64(quickPeriod); a.canGoOn(); length *= 4 {
		// With loose cells about, encounters only help to choose what to watch, and much ash makes them dear.
		meeting := int64(0)
		if len(loose) == 0 || !a.atAGlance && int64(len(bodies))*encounterPrice < a.left/8 {
			r := a.reconcile(bodies)
			if !a.canGoOn() {
				break
			}
			loose = append(loose, r.loose...)
			if len(loose) == 0 && len(r.colliding) == 0 {
				return r.free, true
			}
			if len(loose) == 0 {
				meeting = r.meeting
			}
			if !a.makeRoom(len(bodies), int64(len(loose))+r.colliding.population(0)) {
				break
			}
			bodies, loose = r.free, r.colliding.appendCells(loose, 0)
		}
		// Nothing recurs before its ships have arrived.
		for length <= longestWatch && length*periodsWatched < meeting {
			length *= 4
		}
		if a.atAGlance || length > longestWatch {
			break
		}
		bodies, loose = a.watch(bodies, loose, length)
	}
	return nil, false
}

// pieces returns those of the prover's field that soon recur alone, and the cells of the rest.
func (a *attempt) pieces() (bodies model, loose []cell) {
	p := a.prover
	bodies = make(model, 0, min(p.field.population/4, 64))
	largest := a.largestPiece(a.smallPiece)
	for seed := range p.field.seeds() {
		if !p.field.take(seed, largest) {
			a.left = -1
			break
		}
		if !a.makeRoom(len(bodies), int64(len(loose))+p.field.pieceSize) {
			break
		}
		p.piece = p.field.listPiece(p.piece)
		income := a.income(p.field.pieceSize)
		a.left += income
		b, ok := a.bodyOf(p.piece, quickPeriod)
		if ok {
			bodies, a.left = append(bodies, b), a.left-income
			continue
		}
		loose = append(loose, p.piece...)
		if !a.canGoOn() {
			break
		}
	}
	return bodies, loose
}

// bodyOf runs the cells alone for up to limit generations, or as many as can be paid for.
func (a *attempt) bodyOf(cells []cell, limit int64) (b body, ok bool) {
	shown := a.tryWithinBudget(cells, limit)
	return body{shown.orbit, a.anchor(cells[0].Point)}, shown.orbit != nil
}

// tryWithinBudget pays for the trial only if it fails.
func (a *attempt) tryWithinBudget(cells []cell, limit int64) (shown trial) {
	var price prices
	if int64(len(cells)) > a.smallPiece || limit > quickPeriod {
		price = a.pricesFor(cells)
		limit = max(min(limit, (a.left-price.load)/price.step), 0)
	}
	if a.err == nil {
		shown, a.err = a.try(a.ctx, cells, limit)
	}
	if shown.orbit != nil {
		return shown
	}
	if price == (prices{}) {
		price = a.pricesFor(cells)
	}
	a.left -= price.load + shown.steps*price.step
	return shown
}

// A reconciliation sorts bodies by what their neighbours will do to them.
type reconciliation struct {
	// free bodies never meet each other.
	free model
	// colliding bodies meet one of another velocity, the first of them at time meeting.
	colliding model
	meeting   int64
	// loose cells are of bodies that travel together but disturb each other.
	loose []cell
}

// reconcile joins bodies that have one velocity and come within reach, until none do.
func (a *attempt) reconcile(bodies model) (r reconciliation) {
	for a.canGoOn() {
		var groups sets
		var collides []bool
		r.meeting = math.MaxInt64
		search := encounters{catalogue: a.catalogue, model: bodies, until: math.MaxInt64, spend: a.spend}
		search.inAnyOrder = a.atAGlance // where any collision, and any refusal, is the end
		search.meet = func(i, j int32, t int64) bool {
			if bodies[i].velocity == bodies[j].velocity {
				if groups == nil {
					groups = newSets(len(bodies))
				}
				groups.join(i, j)
				return false
			}
			if collides == nil {
				collides = make([]bool, len(bodies))
			}
			collides[i], collides[j], r.meeting = true, true, min(r.meeting, t)
			return false
		}
		if search.run() && groups != nil {
			bodies, r.loose = a.join(bodies, groups, r.loose)
			continue
		}
		r.free = bodies[:0]
		for i, b := range bodies {
			if collides != nil && collides[i] {
				r.colliding, a.left = append(r.colliding, b), a.left+a.income(int64(len(b.phases[0])))
			} else {
				r.free = append(r.free, b)
			}
		}
		break
	}
	return r
}

// join makes each group of bodies one, in place, or else adds its cells to the loose ones.
func (a *attempt) join(bodies model, groups sets, loose []cell) (model, []cell) {
	others := map[int32]model{}
	for i, b := range bodies {
		if first := groups.find(int32(i)); first != int32(i) {
			others[first] = append(others[first], b)
		}
	}
	joined := bodies[:0]
	for i, b := range bodies {
		ok := groups[i] == int32(i)
		if group := others[int32(i)]; group != nil {
			group = append(group, b)
			if !a.makeRoom(len(bodies), int64(len(loose))+group.population(0)) {
				break
			}
			cells := sorted(group.appendCells(nil, 0))
			b, ok = a.bodyOf(cells, group.period())
			if !ok {
				loose = append(loose, cells...)
			}
		}
		if ok {
			joined = append(joined, b)
		}
	}
	return joined, loose
}
