// Package boxed steps a small pattern of the unbounded 3D world in a fixed box, for as long as it keeps off the walls.
// It is for soups by the million, most of which die within a few dozen generations: there are no tiles to make or
// find, and a start is written straight into the bits. A pattern that touches a wall passes to another engine
// before its next step, and stays there. So no step reads a cell on a wall, and none makes one outside the box.
//
// # Layout
//
// The box has 32 cells a side, so a row is 32 bits, and a vector is a band of consecutive rows. Each plane is
// followed by empty rows, and the box lies between empty planes, so a band may start at any row.
//
//	        x →                 a step covers the rows that have a cell, or are
//	  ┌──────────────┐          next to one, with bands
//	y │   ┌──────┐   │ ┐
//	↓ │   │ cells│   │ ┘ band   a kernel takes one band through the planes that it needs,
//	  │   └──────┘   │ ┘ band   and reports which columns, rows and planes it filled
//	  ├──────────────┤
//	  │    empty     │
//
// There are two grids, for this generation and the one before. A step also covers whatever the older one had,
// which clears it.
//
// # Rules
//
// It takes any counting rule with two states. As in package tiled, a kernel adds up each cell's neighbours in
// bit planes, and a circuit.Tree turns the count into the next state. For the whole cube it sums each plane's
// 3×3 squares once, and keeps them for the next two planes.
package boxed
