package settle

import (
	"cmp"
	"context"
	"slices"

	"lifelab/internal/settle/apgcode"
	"lifelab/life"
)

// Contents are what a settled state holds.
type Contents struct {
	// Census has the commonest objects first.
	Census []Count
	// Uncounted is how many of the cells are in no object of the census.
	Uncounted int64
}

// An inventory lists the objects of a loop.
type inventory struct {
	objects []*Object
	// cells is how many they have in each phase.
	cells []int64
}

// A counter adds up objects by their codes.
type counter struct {
	counts []Count
	places map[string]int
	cells  int64
}

func newCounter() *counter { return &counter{counts: make([]Count, 0, 8), places: map[string]int{}} }

// add counts objects that are in a phase.
func (c *counter) add(found *inventory, phase int64) {
	c.cells += found.cells[phase]
	for _, object := range found.objects {
		if i, seen := c.places[object.Code]; seen {
			c.counts[i].Count++
		} else {
			c.places[object.Code], c.counts = len(c.counts), append(c.counts, Count{*object, 1})
		}
	}
}

// contents ends the counting of so many cells.
func (c *counter) contents(population int64) Contents {
	slices.SortFunc(c.counts, func(a, b Count) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Code, b.Code))
	})
	return Contents{c.counts, population - c.cells}
}

// census counts the objects of a model.
func (c *catalogue) census(ctx context.Context, bodies model) ([]Count, error) {
	found, err := c.contentsAt(ctx, bodies, 0)
	return found.Census, err
}

// contentsAt returns what a model holds at time t.
func (c *catalogue) contentsAt(ctx context.Context, bodies model, t int64) (Contents, error) {
	count := newCounter()
	err := c.count(ctx, count, bodies, t)
	return count.contents(bodies.population(t)), err
}

func (c *catalogue) count(ctx context.Context, count *counter, bodies model, t int64) error {
	for _, b := range bodies {
		found, err := c.inventoryOf(ctx, b.orbit)
		if err != nil {
			return err
		}
		phase, _ := b.pose(t)
		count.add(found, phase)
	}
	return nil
}

func (c *catalogue) prepareCensus() {
	if c.coder == nil {
		c.coder = apgcode.NewCoder(c.law)
		c.contacts = newContacts(&c.geometry, c.coder.Skewed())
	}
}

// inventoryOf leaves out any object that is too wide for a code or relies on a tube.
func (c *catalogue) inventoryOf(ctx context.Context, o *orbit) (_ *inventory, err error) {
	switch {
	case o.inventory != nil:
	case c.world.Tube():
		o.inventory, err = c.tubeInventory(ctx, o)
	default:
		o.inventory, err = c.planeInventory(ctx, o)
	}
	return o.inventory, err
}

// freeOfTube returns the parts of a tube's orbit that do not rely on its sides, as bodies of the unbounded world.
func (c *catalogue) freeOfTube(ctx context.Context, o *orbit) (model, error) {
	if c.plane == nil {
		c.plane = newCatalogue(c.law, life.Space{}, c.room/2)
	}
	c.plane.trim()
	return c.plane.freeBodies(ctx, loopOf(c.world, o.phases, o.shift))
}

func (c *catalogue) tubeInventory(ctx context.Context, o *orbit) (*inventory, error) {
	free, err := c.freeOfTube(ctx, o)
	if err != nil {
		return nil, err
	}
	all := &inventory{cells: make([]int64, o.period())}
	for _, b := range free {
		found, err := c.plane.inventoryOf(ctx, b.orbit)
		if err != nil {
			return nil, err
		}
		all.objects = append(all.objects, found.objects...)
		for t := range all.cells {
			all.cells[t] += found.cells[t%len(found.cells)]
		}
	}
	return all, nil
}

func (c *catalogue) planeInventory(ctx context.Context, o *orbit) (*inventory, error) {
	parts, err := c.objectsOf(ctx, o)
	if err != nil {
		return nil, err
	}
	all := &inventory{objects: make([]*Object, 0, len(parts)), cells: make([]int64, o.period())}
	for _, each := range parts {
		all.objects = append(all.objects, each.Object)
		for t := range all.cells {
			all.cells[t] += int64(len(each.phases[t]))
		}
	}
	return all, nil
}

// A part is one object of an orbit. It has phases for the orbit's whole period, and the move in its own.
type part struct {
	*Object
	phases [][]cell
	move   life.Point
}

// objectsOf returns those of an orbit in the unbounded world that have codes.
func (c *catalogue) objectsOf(ctx context.Context, o *orbit) (objects []part, _ error) {
	c.prepareCensus()
	// Ships on different lattices can take each other's places, so go on until each is back on its own.
	phases, shift := slices.Clip(o.phases), o.shift
	for ; !c.contacts.lattice.has(shift); shift = shift.Add(o.shift) {
		for _, phase := range o.phases {
			phases = append(phases, appendMoved(nil, phase, shift))
		}
	}
	parts, err := c.partsOf(ctx, phases, shift)
	if err != nil {
		return nil, err
	}
	for _, cells := range parts {
		if object := c.describe(cells, shift); object.Code != "" {
			n := int64(len(phases)) / object.Period
			objects = append(objects, part{object, cells, life.Point{X: shift.X / n, Y: shift.Y / n, Z: shift.Z / n}})
		}
	}
	return objects, nil
}

// partsOf returns the phases of each object in a period of the unbounded world.
func (c *catalogue) partsOf(ctx context.Context, phases [][]cell, shift life.Point) ([][][]cell, error) {
	s, err := c.separate(ctx, loopOf(c.world, phases, shift))
	if err != nil || s.parts.count() == 1 {
		return [][][]cell{phases}, err
	}
	parts, bytes := make([][][]cell, s.parts.count()), int64(0)
	for phase, err := range s.byPart() {
		for i, cells := range phase {
			parts[i] = append(parts[i], slices.Clone(cells))
			bytes += phaseBytes + orbitCellBytes*int64(len(cells))
		}
		if err := cmp.Or(err, c.fit(bytes)); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// moving returns the kind, period and move of an object that recurs so.
func (c *catalogue) moving(again recurrence) Object {
	sizes := c.coder.Sizes(again.shift)
	object := Object{Kind: Still, Period: again.period, DX: sizes[0], DY: sizes[1], DZ: sizes[2]}
	switch {
	case object.DX > 0:
		object.Kind = Spaceship
	case object.Period > 1:
		object.Kind = Oscillator
	}
	return object
}

// describe returns the object that has these phases, which may hold several of its periods.
func (c *catalogue) describe(phases [][]cell, shift life.Point) *Object {
	const entryBytes = 192
	if known, ok := c.objects[string(c.keyOf(phases[0]))]; ok {
		return known
	}
	for t := 1; t < len(phases); t++ {
		if move, again := c.congruent(phases[0], phases[t]); again {
			phases, shift = phases[:t], move
		}
	}
	object := c.moving(recurrence{int64(len(phases)), shift})
	object.Population = int64(len(slices.MinFunc(phases, func(a, b []cell) int { return len(a) - len(b) })))
	object.Code = c.coder.Encode(phases, object.DX > 0)
	object.Name = nameOf(c.law, object.Code, phases)
	c.objects[string(c.key)] = &object
	c.held += int64(len(c.key)+len(object.Code)) + entryBytes
	return &object
}
