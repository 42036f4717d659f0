package settle

import (
	"context"

	"lifelab/life"
)

// The outcomes of a settled run.
const (
	Extinct     = "extinct"
	Still       = "still"
	Oscillating = "oscillating"
	Escaping    = "escaping"
)

// The kinds of object, besides Still.
const (
	Oscillator = "oscillator"
	Spaceship  = "spaceship"
)

// An Object is a still life, oscillator or spaceship, whatever its phase and orientation.
type Object struct {
	Code, Name, Kind string
	// Population is the least over its phases. DX, DY and DZ are sizes, largest first.
	Population, Period, DX, DY, DZ int64
}

// A Count says how many of an object there are.
type Count struct {
	Object
	Count int64
}

// A Verdict is what was proved of a run.
type Verdict struct {
	Outcome   string
	SettledAt int64
	// Period is that of what stays in place: 1 if nothing does, and 0 past 2⁶².
	Period int64
	// ProvedAt is the generation that was looked at.
	ProvedAt int64
	// Cells are those at SettledAt.
	Cells *life.Cells
	// Census has the commonest objects first.
	Census []Count
	// Uncounted is how many of the cells are in no object of the census.
	Uncounted int64
}

// A Source has some cells. Every engine is one, and some can be read without the cost of a snapshot.
type Source interface{ Snapshot() *life.Cells }

// fixed is a Source that is no engine.
type fixed struct{ cells *life.Cells }

func (f fixed) Snapshot() *life.Cells { return f.cells }

// A Moment is a [life.Setup] whose cells may still be in their engine.
type Moment struct {
	Law        life.Law
	Space      life.Space
	Generation int64
	Cells      Source
}

// MomentOf returns the setup as a moment.
func MomentOf(s life.Setup) Moment { return Moment{s.Law, s.Space, s.Generation, fixed{s.Cells}} }

// A Past returns some state of the run at or before a generation.
type Past func(ctx context.Context, generation int64) (life.Setup, error)

// A Contradiction is the error for a claim that the run does not bear out.
type Contradiction struct {
	Reason string
}

func (c *Contradiction) Error() string { return c.Reason }
