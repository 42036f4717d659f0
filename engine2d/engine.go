// Package engine2d steps two-dimensional worlds. [New] chooses among engines that all give the same results:
//
//   - dense, for bounded worlds, steps every cell as a bit, 256 or more at a time and on several threads.
//   - tiled, for unbounded worlds, steps only the parts that are changing.
//   - hashlife, for unbounded worlds and rules of range 1, leaps over many generations of a regular pattern at once.
//   - bytewise holds a cell in a byte, and stands in for dense and tiled where a rule or a world is beyond them.
//   - reference is slow and plain, and the others are tested against it.
package engine2d

import (
	"lifelab/internal/engine/bytewise"
	"lifelab/internal/engine/dense"
	"lifelab/internal/engine/hashlife"
	"lifelab/internal/engine/lineup"
	"lifelab/internal/engine/reference"
	"lifelab/internal/engine/tiled"
	"lifelab/life"
)

var engines = lineup.Table{Dimensions: 2, Rows: []lineup.Row{
	{Name: "auto", Admits: hashlife.Admits, New: newAuto},
	{Name: "dense", Admits: dense.Admits, New: dense.New},
	{Name: "tiled", Admits: tiled.Admits, New: tiled.New},
	{Name: "dense", Admits: lineup.Bounded, New: bytewise.New},
	{Name: "tiled", Admits: lineup.Endless, New: bytewise.New},
	{Name: "bytewise", Admits: lineup.Always, New: bytewise.New},
	{Name: "hashlife", Admits: hashlife.Admits, New: hashlife.New},
	{Name: "reference", Admits: lineup.Always, New: reference.New},
}}

// New returns an engine that stands at a setup with any 2D law, or says why the one that the options name cannot
// run it. If the setup does not fit the options' memory along with one snapshot, the error wraps [life.ErrMemory].
func New(setup life.Setup, options life.Options) (life.Engine, error) {
	return engines.New(setup, options)
}
