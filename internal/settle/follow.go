package settle

import (
	"slices"

	"lifelab/internal/settle/apgcode"
	"lifelab/life"
)

// Follow finds a layout's objects again in another generation, for little more than the cost of reading its cells.
// It keeps each that is whole, where its course has taken it, and that no other cell sees. All else is the Rest.
func (l Layout) Follow(now life.Setup) (Layout, error) {
	next := Layout{Generation: now.Generation, Rest: now.Cells, world: now.Space}
	next.Settled = l.Settled && now.Generation >= l.Generation
	if len(l.Objects) == 0 || now.Cells.Population() > maxCells {
		return next, nil
	}
	next.Objects = make([]Placed, 0, len(l.Objects))
	var claimed life.Builder
	missing := func(c cell) bool {
		at := locate(now.Space, c.Point)
		return now.Cells.At(at) != c.State || claimed.At(at) != 0
	}
	for _, object := range l.Objects {
		object = object.in(now.Generation, now.Space)
		// Beyond a twist, a ship's heading is no longer its move.
		turned := object.Kind == Spaceship && now.Space.Twisted() &&
			!now.Space.Box().Covers(apgcode.Bounds(object.Cells))
		if !turned && !slices.ContainsFunc(object.Cells, missing) {
			object.lay(&claimed, now.Space)
			next.Objects = append(next.Objects, object)
		}
	}
	next.Settled = next.Settled && len(next.Objects) == len(l.Objects)
	rest, err := without(now.Cells, &claimed)
	if err != nil || next.Settled {
		next.Rest = rest
		return next, err
	}
	var disturbed life.Builder
	next.Objects = slices.DeleteFunc(next.Objects, func(object Placed) bool {
		seen := near(object.Cells, rest, now.Space, margin(now.Law, 1))
		if seen {
			object.lay(&disturbed, now.Space)
		}
		return seen
	})
	next.Rest, err = overlaid(rest, &disturbed)
	return next, err
}

// WithoutStills returns all the cells but those of still lifes.
func (l Layout) WithoutStills() (*life.Cells, error) {
	var moving life.Builder
	for _, object := range l.Objects {
		if object.Kind != Still {
			object.lay(&moving, l.world)
		}
	}
	return overlaid(l.Rest, &moving)
}

// in returns the object as it is in a generation if nothing disturbs it.
func (p Placed) in(generation int64, world life.Space) Placed {
	if p.Kind == Still && p.Cells != nil {
		return p
	}
	laps := floorDiv(generation-p.since, p.Period)
	p.Cells = appendMoved(nil, p.phases[generation-p.since-laps*p.Period], p.origin.Add(times(p.Move, laps)))
	p.Corner = locate(world, apgcode.Bounds(p.Cells).Min)
	return p
}

func (p Placed) lay(on *life.Builder, world life.Space) {
	for _, c := range p.Cells {
		on.Set(locate(world, c.Point), c.State)
	}
}

func without(cells *life.Cells, claimed *life.Builder) (*life.Cells, error) {
	var rest life.Builder
	for at, state := range cells.All() {
		if claimed.At(at) == 0 {
			rest.Set(at, state)
		}
	}
	return rest.Cells()
}

func overlaid(cells *life.Cells, more *life.Builder) (*life.Cells, error) {
	top, err := more.Cells()
	if err != nil {
		return nil, err
	}
	return cells.Overlay(top)
}

// near reports whether any of the others is within a distance of cells that are laid flat.
func near(cells []cell, others *life.Cells, world life.Space, distance life.Point) bool {
	box := grown(apgcode.Bounds(cells), distance)
	if others.Population() == 0 || world.Box().Covers(box) && others.Crop(box).Population() == 0 {
		return false
	}
	for _, c := range cells {
		for p := range grown(boxAt(c.Point), distance).Points() {
			if others.At(locate(world, p)) != 0 {
				return true
			}
		}
	}
	return false
}
