package stepping

import "lifelab/life"

// A Scanner is an engine that can show its cells without the cost of a snapshot.
type Scanner interface {
	// Scan passes the cells, in any order, as [life.Builder.AddRows] takes them. The rows last for one call.
	Scan(visit func(corner life.Point, layer int, rows []uint64))
}

// A Reader is an engine whose cells can be read where they lie, by many threads at once, between its steps.
type Reader interface {
	// Crowded reports whether the world is bounded, and reading all of it is quicker than a snapshot.
	Crowded() bool
	// Read sets rows to one layer of the 64 cells from a corner rightwards, and of those under them.
	// Each row must start in the world, and is 0 beyond its side.
	Read(corner life.Point, layer int, rows []uint64)
}

// A Restarter is an engine that can run one start after another in the same memory.
type Restarter interface {
	// Restart stands the engine at a valid setup with the law and space that it has. After an error it is of no use.
	Restart(setup life.Setup) error
}

// A Loader is a [Restarter] that can also take valid cells as rows, given their bounds.
type Loader interface {
	Load(generation int64, bounds life.Box, scan func(visit func(life.Point, int, []uint64))) error
}

// A Chained engine is one for a setup that has a [life.Chain].
type Chained interface {
	// Avalanche returns the last to have begun.
	Avalanche() life.Avalanche
}

// Reached returns a setup as its engine now has it, at a generation.
func Reached(setup life.Setup, engine life.Engine, generation int64) life.Setup {
	if chained, is := engine.(Chained); is {
		setup.Chain.Current = chained.Avalanche()
	}
	return setup.At(generation, engine.Snapshot())
}
