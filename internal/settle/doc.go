// Package settle proves that a run has settled, and takes the census of what is left. It works for any
// law in any space, and knows a law only by asking it: for its offsets, its symmetries, and what a cell becomes.
//
// # Bounded worlds
//
// Here the proof is that the whole state recurs (cycle.go). Tallies and digests suggest a period,
// comparing cells proves it, and bisection finds the generation at which the cycle began. Under chance it is that
// no draw could change a cell (frozen.go).
//
// # Worlds without end
//
// Ships leave, so the whole state need never recur. The proof rests on distance instead. Two cells are within
// reach if a third could see both, which at range r is 2r apart or less along every axis (geometry.go).
// Cells that stay out of each other's reach evolve as if each lot were alone.
//
//   - A piece is as many cells as are chained by being within reach. A field holds a state as bits and hands
//     out its pieces (field.go, piece.go).
//   - An orbit is one period of some cells that recur, perhaps moved, when run alone (orbit.go).
//     Its phases are its cells in each generation. The catalogue remembers what each shape did.
//   - A body is an orbit in a place, and a model is bodies that together make up the cells (model.go).
//   - An encounter is a time at which two bodies are within reach. Their velocities and boxes leave
//     only a short stretch in which that can be, however far off it lies (encounter.go).
//
// A model with no encounter to come is the proof. Run backwards, it gives the generation from which the run has
// followed it (rewind.go).
//
//	cells ─ pieces ─ orbits ─ encounters ─ model ─┬─ rewind ─── settled_at
//	           └─ loose cells, watched ───┘       └─ separate ─ census
//
// An attempt tries each piece as a body (decompose.go). Cells that are left over are loose. They may be parts of
// something larger, like a shuttle and its blocks, so they are watched: run for a while in a scene with
// the bodies about them, and grouped by the trails that they leave (watch.go, trail.go). All this is guessing,
// but every guess is then run alone, so a wrong one only loses a verdict.
//
// A state that has no model may still recur as a whole, perhaps moved (recur.go). The run's rows say
// whether that is worth stepping on to see (echo.go), in a bounded world too.
//
// In a tube, alone means alone in the tube, since cells may rely on its sides. Bodies then move only along
// its length, and reach is measured round it too.
//
// # The census
//
// A body may be several objects, such as two blocks side by side. A loop is one period of some cells, and
// separating it joins cells that touch, cells and their parents, and parts that need each other
// (separate.go, needs.go), but never cells on lattices that do not meet (lattice.go). In a world with edges or
// seams, an object counts only if it does the same when set free in the unbounded one (confined.go, free.go).
// Package apgcode names it. The cells of whatever does not count are stated as uncounted.
// [Prover.Locate] keeps their places too, and without a proof takes what recurs when alone (locate.go).
// [Layout.Follow] finds those objects again in other generations (follow.go).
//
// # Looks
//
// A run is not watched all the time. It is looked at in generations 256, 1024, 4096 and so on, or if it is bounded in
// 64, 128, 256 (from 512 in a large world), and at its cap (prover.go). Each look may spend more than the one before.
// The look at the cap is the last chance, and gets ten times the allowance, unless the run is plainly exploding.
// A run that leaps over many generations to a row has cost less, so its looks are allowed less too.
//
// # Budget and room
//
// Every search that may fail is paid for from a budget, at prices that depend only on the cells (budget.go).
// So an answer is the same on any machine and engine, whatever the catalogue remembers. The room is the memory
// limit (room.go). That does differ between machines, so work that does not fit is an error and never an answer.
//
// Any change to a price, a limit or a guess can change which runs get a verdict, and needs a new [Version].
package settle
