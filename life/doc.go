// Package life is the vocabulary that the lab's engines and tools share: cells, the spaces that they lie in,
// soups, the [Law] that they follow and the [Engine] that steps them. Package rulebook has the rules themselves.
//
// # How cells are held
//
// A [Cells] value has to suit a full 512³ world, two gliders a billion cells apart, and a
// HashLife pattern with more cells than could ever be listed. It is therefore a stack of
// planes, each an immutable quadtree centred on the origin, whose equal parts may be shared:
//
//	Cells ─ z = -1 ─ Quad ─┬─ nw ─ nil (empty)
//	      ─ z =  0 ─ Quad  ├─ ne ─ Quad ─ … ─ leaf: 64×64 cells, one word a row,
//	      ─ z =  7 ─ Quad  ├─ sw ─┘ (shared)        one Layer for each bit of the state
//	                       └─ se ─ Quad
//
// Every node knows its population, extent and digest, so none of those needs a walk.
// Where there are a great many leaves, one with few cells keeps only the bytes that its extent spans.
// Make cells with a [Builder], or from a tree with [FromQuad].
package life
