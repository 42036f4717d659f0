// Package dense is the engine for bounded worlds, in two dimensions and three.
//
// # Layout
//
// A cell is a bit, and a kernel steps up to 512 of them with each instruction. If neighbouring cells
// had neighbouring bits, finding them would take shifts, and every width a different kind. So the
// world is cut, across its longer axis of y and z, into eight slabs, and a byte holds the same
// cell of all eight. A neighbour is then the same bit of another byte, at a fixed distance, and a
// whole vector of them is one load:
//
//	the world             the grid, a byte a cell
//	┌──────────┐          ┌─┬──────────┬─┬─────┐
//	│ slab 0   │─ bit 0   │g│ g g g g  │g│     │ slice -1: the last slices, moved up a bit
//	├──────────┤          ├─┼──────────┼─┤     │
//	│ slab 1   │─ bit 1   │g│ slice 0  │g│ pad │
//	├──────────┤          │g│ slice 1  │g│     │ a slice is one row in 2D, and in 3D
//	│   ...    │          │g│   ...    │g│     │ a plane of rows between two ghost rows
//	├──────────┤          ├─┼──────────┼─┤     │
//	│ slab 7   │─ bit 7   │g│ g g g g  │g│     │ slice n: the first slices, moved down a bit
//	└──────────┘          └─┴──────────┴─┴─────┘
//
// Ghosts (g) are copies of the cells that lie beyond each edge, or zeros if the edge is dead, and
// are filled after every generation. Kernels therefore know nothing of edges: they run straight
// along the grid, and a mask clears what they write over ghosts and padding. Where the side does
// not divide by eight, the last slab is short. Its ghosts then lie inside the grid, in its own
// bit, and the slices from there on have a mask without that bit.
//
// # A generation
//
// Threads take slices in tasks, and each task goes a cache-sized piece at a time:
//
//  1. Decide. Adders turn the neighbours into the bit planes of a count, and a circuit.Tree turns
//     those into the cells that live next. The full neighbourhoods sum by axis, in bands of slices
//     that share their sums, and have quicker kernels for B3/S23 and for rules that use few counts.
//  2. Age, if cells decay. The state has a grid for each of its bits, which no neighbour reads
//     and which is therefore stepped in place.
//  3. Count the cells, and those of them that were there before. Births and deaths follow.
//
// The kernels come from the generator in avo/. With AVX-512 there are registers enough for one kernel to sum,
// decide and count; the other instruction sets have a kernel for each.
//
// # Chance
//
// A line of 64 bytes holds 64 cells in each of eight slabs, and package draws wants a word for each 64. So kernels
// transpose a patch of lines, and rows are padded to whole lines. Few cells would change in most steps, and only
// their draws matter: one kernel gives the words of the cells that differ, and another takes back those that are held.
// Noise draws for every cell. Under odds, each law of a rulebook.Ladder decides the slices,
// and its cells are compared in the same way with those of the laws before.
//
// # Shafts
//
// A solid world has too few slices for many threads, and each would read two of another's. So there they take shafts:
// a few rows of every slice. A shaft fills its own ghosts, those of the ghost slices too, and the threads therefore
// meet only once in a generation. The first shaft has the rows at both ends, which are each other's ghosts.
//
// # A pass
//
// A 2D world that is larger than the cache would spend half its time waiting for memory. So a pass takes it
// through several generations, each a band behind the one before, while those slices are still in cache.
// A task's ends need its neighbours' results, and the ghost slices need the far end of the grid. The sweep
// therefore leaves a band more at each end in each generation, and those seams are mended afterwards,
// a generation at a time. No cell is stepped twice, so every generation is counted as usual:
//
//	generation 2   m m s s s s m m│m m s s s s m m     s: bands that the sweep steps
//	generation 1   m s s s s s s m│m s s s s s s m     m: bands that are mended
//	generation 0   s s s s s s s s│s s s s s s s s
//	                   a task          the next
package dense
