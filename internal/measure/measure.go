// Package measure takes numbers from one generation's cells, for any rule and world.
//
// Each measure's file calls define. Where an engine holds most of a bounded world, the measure reads its rows
// in strips, on many threads. Otherwise it works on the squares of a snapshot, which may be vast but repeat.
// Its value is the same either way, and on every machine, to the last bit: sums are whole numbers, and floating point
// comes only at the end.
package measure

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"lifelab/life"
)

// A Scene is what is measured.
type Scene struct {
	Law   life.Law
	Space life.Space
	Cells *life.Cells
	// Twin is the same generation of the run without its flip, if [NeedsTwin] says so.
	Twin *life.Cells
	// Changed counts the cells that the step to this generation changed, if [NeedsStep] says so.
	Changed int64
	// MaxMemory is the most bytes that a measure may take. Zero means no limit.
	MaxMemory int64
	// Threads is the most that a measure may use. Zero means one.
	Threads int

	// rows, unless nil, stands for Cells, and twinRows for Twin.
	rows, twinRows reader
}

// Lasting fills in the cells of an engine, and of its twin unless that is nil.
func (s Scene) Lasting(engine, twin life.Engine) Scene {
	s.Cells, s.Changed = engine.Snapshot(), changedIn(engine)
	if twin != nil {
		s.Twin = twin.Snapshot()
	}
	return s
}

// Of is Lasting for a scene that serves only some measures, and only until an engine is advanced.
func (s Scene) Of(engine, twin life.Engine, names ...string) Scene {
	s.Changed = changedIn(engine)
	if !slices.ContainsFunc(names, func(name string) bool { return !NeedsStep(name) }) {
		return s
	}
	s.rows, s.twinRows = rowsOf(engine), rowsOf(twin)
	// Each measure reads all the rows, whereas one snapshot finds the cells for them all.
	if s.rows == nil || twin != nil && s.twinRows == nil || s.looksEmpty() {
		s.rows = nil
		return s.Lasting(engine, twin)
	}
	if slices.ContainsFunc(names, func(name string) bool { return lookUp(name).own }) {
		s.Cells = engine.Snapshot()
	}
	return s
}

// A definition gives one measure, or several that come of the same work.
type definition struct {
	names []string
	// take returns a value for each name.
	take                   func(context.Context, Scene) ([]float64, error)
	needsBounds, needsTwin bool
	// ofStep says that it reads the scene's Changed, and not its Cells.
	ofStep bool
	// own says that a user has registered it. It reads only Cells.
	own bool
	// room, unless nil, is the most bytes that take may need in a bounded world, beyond a note of each square.
	room func(life.Law, life.Space) float64
	// corrections has one for each version after the first.
	corrections []correction
}

var definitions sync.Map // by name

func define(d definition) {
	for _, name := range d.names {
		definitions.Store(name, &d)
	}
}

// lookUp returns one with no names for a measure that is not known.
func lookUp(name string) *definition {
	if d, known := definitions.Load(name); known {
		return d.(*definition)
	}
	return new(definition)
}

// Names lists the measures in alphabetical order.
func Names() (names []string) {
	for name := range definitions.Range {
		names = append(names, name.(string))
	}
	slices.Sort(names)
	return names
}

// Known reports whether this program can take a measure in some version, which may be an earlier one.
func Known(name string, version int64) bool {
	return lookUp(name).names != nil && version <= Version(name)
}

// Check says why a measure cannot be taken of a run, which has a flip or has not.
func Check(name string, space life.Space, flipped bool) error {
	switch d := lookUp(name); {
	case d.names == nil:
		return fmt.Errorf("%q is not a measure; use one of %s", name, strings.Join(Names(), ", "))
	case d.needsBounds && !space.Bounded():
		return fmt.Errorf("%s is a measure of bounded worlds; give the run a --size", name)
	case d.needsTwin && !flipped:
		return fmt.Errorf("%s compares a run with itself before a flip; give the run a --flip", name)
	}
	return nil
}

// NeedsTwin reports whether a measure reads its scene's Twin.
func NeedsTwin(name string) bool { return lookUp(name).needsTwin }

// NeedsStep reports whether a measure reads its scene's Changed instead of its Cells.
func NeedsStep(name string) bool { return lookUp(name).ofStep }

// Take returns the value of each of the measures, which have passed [Check].
func Take(ctx context.Context, scene Scene, names ...string) ([]float64, error) {
	values, taken := make([]float64, len(names)), map[*definition][]float64{}
	for i, name := range names {
		d := lookUp(name)
		if taken[d] == nil {
			all, err := d.take(ctx, scene)
			if err != nil {
				return nil, fmt.Errorf("measuring %s: %w", name, err)
			}
			taken[d] = all
		}
		values[i] = taken[d][slices.Index(d.names, name)]
	}
	return values, nil
}

// Room is the most bytes that some measures may need, up to a limit. They are taken one at a time.
func Room(law life.Law, space life.Space, limit int64, names ...string) (bytes int64) {
	for _, name := range names {
		switch room := lookUp(name).room; {
		case room == nil:
		case !space.Bounded() || room(law, space) >= float64(limit):
			return limit
		default:
			bytes = max(bytes, int64(room(law, space)))
		}
	}
	return bytes
}

// afford fails if so many bytes are more than a measure may take.
func (s Scene) afford(bytes float64) error {
	if s.MaxMemory > 0 && bytes > float64(s.MaxMemory) {
		return life.ErrMemory
	}
	return nil
}
