// Package settle proves that a run has settled, and takes the census of what is left.
//
// In a bounded world the proof is that the whole state recurs (cycle.go). In an unbounded one it is
// a model: bodies, each shown to recur when run alone (orbit.go), that together make up the cells
// and never come within reach of each other (encounter.go). Finding the bodies takes guesses
// (decompose.go), but a wrong guess only loses a verdict.
//
//	cells ─ pieces ─ orbits ─ encounters ─ model ─┬─ rewind ─── settled_at
//	           └─ loose pieces, watched ──┘       └─ separate ─ census
//
// Every search is paid for from a budget (budget.go) at prices that depend only on the cells. So an
// answer is the same on any machine and engine, and whatever the prover remembers.
package settle
