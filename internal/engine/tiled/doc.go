// Package tiled steps unbounded worlds, in two dimensions or three, as a set of small tiles,
// and spends time only on those where something is happening.
//
// # Layout
//
// A sheet is 32×16 cells at one bit each: a cache line, with the even rows in its first half and
// the odd in its second. A tile is one sheet in 2D and four, stacked, in 3D. Tiles are numbered, and each of their
// properties is an array indexed by that number, so a kernel is handed a list of numbers and there
// are no pointers to trace. Tile 0 is always blank, and stands for every tile that does not exist.
//
// # Two phases
//
// A tile holds two generations, the second on a grid moved by one cell along every axis.
// A cell's neighbourhood then starts at its own place in the other phase, and a tile needs only
// the neighbours on one side: three, not eight (in 3D seven, not twenty-six).
//
//	     from phase 0             from phase 1
//	┌─────────┬─────────┐    ┌─────────┬─────────┐
//	│ ┌───────┼─┐  east │    │ corner  │   north │
//	│ │ next  │ │       │    │       ┌─┼───────┐ │
//	├─┼───────┼─┼───────┤    ├───────┼─┼───────┼─┤
//	│ └───────┼─┘       │    │       │ │  next │ │
//	│ south   │  corner │    │ west  └─┼───────┘ │
//	└─────────┴─────────┘    └─────────┴─────────┘
//
// # Sleep
//
// A step overwrites the generation before last, so it sees for free what differs from two
// generations ago. A tile that reads no difference would write none, and may sleep: still lifes
// and blinkers cost nothing. It leaves its population and births in each phase in a running
// total, so no generation visits it.
//
// The list of tiles that are awake changes seldom, which leaves a generation little to do but run
// the kernel. Each tile has a guard, a mask of the edges that its sleeping or absent neighbours read.
// A difference there raises an alarm, and the neighbour is woken, or made, before the next step.
// Falling asleep can wait, so it is looked for only every few generations, at a lull.
// Only the kernel is shared among threads, so with many of them lulls are rarer.
//
// When no tile is free, the empty ones are swept up, and the arrays grow only if that frees too
// few. They grow only as far as leaves room for a snapshot.
//
// # Gliders
//
// Much of the work in a soup of Life would go on gliders that have left. Without birth on fewer than three
// neighbours or survival on four or five, the greatest x + y of a pattern's cells rises at most once in two
// generations, as a glider's does, and so on the other diagonals. A glider that leads all other cells along
// its own is therefore free for ever, and the rest go on as if it were not there. While few tiles are awake,
// such gliders are sought every few lulls, and each is taken out of its tile and kept as a place and a time.
//
// # Rules
//
// A kernel adds up each cell's neighbours in bit planes, and a circuit.Tree turns the count into the next state.
// For a Hensel or MAP rule the eight neighbours are themselves the bits of the count, under a larger tree.
// With AVX-512 that count is made a byte, and looked up. Otherwise a rule that differs from a counting one
// in at most eight neighbourhoods is run as that rule, with the cells that have one of them then flipped.
//
// # Decay
//
// The sheets above hold the live cells, which are all that a neighbourhood counts. Under a rule
// with more than two states, the kernel's output is only a proposal. A second kernel strikes out
// the births in cells that are still decaying, and counts up the states, which are kept as
// further sheets, one for each bit.
package tiled
