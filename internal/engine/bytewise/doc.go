// Package bytewise steps any law in any space, with a byte for each cell. It is the engine for all that the
// bit engines cannot take: range rules, tables of the 3×3 block, rule files, and worlds with unusual edges.
//
// # Tiles and windows
//
// The world is cut into tiles, which exist only where there are cells. They are small along an endless axis and
// large along a bounded one. A tile holds two generations, one in each phase, in rows of whole cache lines that
// end in some zeros.
//
// To step a tile, a worker copies it and all that its cells see into a window. What is east of a row goes where
// that row's zeros were, and what is west of it where those of the row before were:
//
//	     a tile                 its window
//	                                       ┌────┐
//	                      ┌───────────┬────┼────┤
//	┌───────────┬─────┐   │ north     │ NE │ W  │
//	│ cells     │ 0 0 │   │ cells     │ E  │ W  │
//	│ cells     │ 0 0 │   │ cells     │ E  │ SW │
//	└───────────┴─────┘   │ south     │ SE │    │
//	                      └───────────┴────┴────┘
//
// So a window is one long row, in which each neighbour lies at a fixed distance, and kernels know nothing of edges.
// A tile's surround lists the patches that its window is made from. Wrapping, dead edges, twists and shifts
// differ only in those lists.
//
// A cell thus takes two bytes, and its share of the zeros, which fill a row to a multiple of 64 that is at least twice
// the range longer. A worker's window is one tile in 2D, and in 3D only the few planes in sight, in a ring.
//
// # Sleep
//
// A step writes over the generation before last, and notes the box of the cells that this changes. A cell that
// sees no such change would make none, so only the boxes within reach of one are due in the next step. Still lifes
// and blinkers cost nothing, in any world. The counts are kept by their changes too: of the cells that are full, and
// of those that are full in both phases, from which births and deaths follow.
//
// # Deciders
//
// A table of the 3×3 block is looked up with byte shuffles: two rows pick a byte, and the third a bit of it.
// A rule file's tree is walked in plain Go.
//
// Every other rule goes by a weighted sum, which may have a million terms. But the sum at one cell differs little
// from that at the cell before. A filter adds up only the difference, and gets the sum back as a running sum of that.
// The difference of a difference, in another direction, may be smaller still:
//
//	    a box         its difference down      and that one's along rows
//	               - - - - -                -         +
//	+ + + + +
//	+ + + + +
//	+ + + + +      + + + + +                +         -
//
// A planner tries the few ways of taking up to four differences, and keeps the cheapest. A box comes to four terms at
// any range and a cube to eight. Diamonds, hexagons, crosses and the Gaussian come to a few dozen, a disc to its rim,
// and a shape with no order in it stays as it is. Differences are small numbers, so most of the work is in byte lanes.
// Along the rows of a small box it is quicker to add the few numbers up, which is called smearing. One kernel
// does that, the difference and the first running sum.
// A running sum starts in the zeros before the window, where every total is known to be 0.
//
// In a world narrower than the neighbourhood the weights are first folded to fit, so that no cell reaches
// farther than the world is long.
//
// # Chance
//
// Package draws gives a word for each line's 64 cells, and two kernels hold back and flip the cells that it picks.
// Under odds, the totals are judged by each law of a rulebook.Ladder, and holding back chooses among the results.
// Any cell may change at any time, so no tile sleeps.
//
// The vector kernels come from the generator in avo/, and portable.go has their twins.
package bytewise
