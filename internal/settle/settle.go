// Package settle proves that a run has settled, and takes the census of what is left.
package settle

import (
	"context"
	"errors"

	"lifelab/internal/engines"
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
	// Cells are those at SettledAt.
	Cells *life.Cells
	// Census has the commonest objects first.
	Census []Count
}

// A Past returns some state of the run at or before a generation.
type Past func(ctx context.Context, generation int64) (life.State, error)

// A Contradiction is the error for a claim that the run does not bear out.
type Contradiction struct{ Reason string }

func (c *Contradiction) Error() string { return c.Reason }

// A Prover looks for verdicts. The zero value is ready to use, by one goroutine.
type Prover struct {
	Engine engines.Choice
}

// NextLook returns the first generation above after at which to look.
func NextLook(_ life.Rule, _ life.World, after int64) int64 {
	return after + min(max(after, 16), life.Limit-after)
}

// Look returns the run's verdict, or nil if none is proved.
func (p *Prover) Look(context.Context, life.State, Past) (*Verdict, error) { return nil, nil }

// Check proves a stored verdict afresh, and returns a *Contradiction if it is wrong.
func (p *Prover) Check(context.Context, Past, Verdict) error { return errors.ErrUnsupported }
