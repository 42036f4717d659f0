// Package tiled steps unbounded worlds, in two dimensions or three, as a set of small tiles,
// and spends time only on those where something is happening.
//
// # Layout
//
// A slab is 32×16 cells at one bit each: a cache line, or two vectors, one of even rows and one
// of odd. A tile is one slab in 2D and four, stacked, in 3D. Tiles are numbered, and each of their
// properties is an array indexed by that number, so a kernel is handed a list of numbers and there
// are no pointers to trace. Tile 0 is always blank, and stands for every tile that does not exist.
//
// # Two phases
//
// A tile holds two generations, the second on a grid moved by one cell along every axis.
// A cell's neighbourhood then starts at its own place in the other phase, and a tile needs only
// the neighbours on one side: three, not eight (in 3D seven, not twenty-six).
//
//	┌───────────┬─┄          ┄─┬───────────┐
//	│ phase 0   │ east         ┆ north     │
//	│ ┌─────────┼─┐          ┌─┼─────────┐ │
//	│ │ phase 1 │ │          │ ├─────────┼─┤
//	├─┼─────────┤ │          │ │ phase 0 │ │
//	┆ └─────────┼─┘          └─┼─────────┘ │
//	  south     ┆         west │   phase 1 │
//	                         ┄─┴───────────┘
//
// # Sleep
//
// A step overwrites the generation before last, so it sees for free what differs from two
// generations ago. Only the tiles that read a difference are queued for the next step, and these
// are among the neighbours just read. Still lifes and blinkers therefore cost nothing. Each tile
// remembers its population and births in each phase, and the totals change by the difference,
// so no generation visits a sleeping tile.
//
// A tile is made when a difference reaches it. When none is free, the empty ones are swept up,
// and the arrays grow only if that frees too few.
//
// # Decay
//
// The slabs above hold the live cells, which are all that a neighbourhood counts. Under a rule
// with more than two states, the kernel's output is only a proposal. A second kernel strikes out
// the births in cells that are still decaying, and counts up the states, which are kept as
// further slabs, one for each bit.
package tiled
