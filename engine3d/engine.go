// Package engine3d steps three-dimensional worlds. [New] chooses among engines that all give the same results:
//
//   - dense, for bounded worlds, steps every cell as a bit, 256 or more at a time and on several threads.
//   - tiled, for unbounded worlds, steps only the parts that are changing.
//   - bytewise holds a cell in a byte, and stands in for those where a rule or a world is beyond them.
//   - reference is slow and plain, and the others are tested against it.
package engine3d

import (
	"lifelab/internal/engine/bytewise"
	"lifelab/internal/engine/dense"
	"lifelab/internal/engine/lineup"
	"lifelab/internal/engine/reference"
	"lifelab/internal/engine/tiled"
	"lifelab/life"
)

var engines = lineup.Table{Dimensions: 3, Rows: []lineup.Row{
	{Name: "dense", Admits: dense.Admits, New: dense.New},
	{Name: "tiled", Admits: tiled.Admits, New: tiled.New},
	{Name: "dense", Admits: lineup.Bounded, New: bytewise.New},
	{Name: "tiled", Admits: lineup.Endless, New: bytewise.New},
	{Name: "bytewise", Admits: lineup.Always, New: bytewise.New},
	{Name: "reference", Admits: lineup.Always, New: reference.New},
}}

// New returns an engine that stands at a setup with any 3D law, or says why the one that the options name cannot
// run it. If the setup does not fit the options' memory along with one snapshot, the error wraps [life.ErrMemory].
func New(setup life.Setup, options life.Options) (life.Engine, error) {
	return engines.New(setup, options)
}
