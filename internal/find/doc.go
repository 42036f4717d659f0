// Package find seeks still lifes, oscillators, ships and parents in a box, or shows that there are none.
//
// # The formula
//
// A site is a position in a generation. Each site in the box has a variable, and generation P is generation 0 moved.
// Every site that could see a live cell, in the box or not, has clauses that tie its next state to what it sees
// (encode.go). A table rule gives those as its prime implicants. A counting rule reads them off a counter, whose
// literals say "at least 1", "at least 2" and so on (formula.go). Counters are merged in pairs, cut at the roundest
// coordinate, so that neighbours ask for the same parts and share them:
//
//	cells   0 1 2 3 4 5       the site at 2 sees 1 + (2 3)
//	pairs   └┬┘ └┬┘ └┬┘       the site at 3 sees (2 3) + 4
//
// Rows make planes in the same way, and planes the whole. In a range of rules, each condition that is left open is
// one more variable (rule.go).
//
// # Symmetry
//
// A symmetry is a group of motions of the sites, and a glide is a motion that also takes time (symmetry.go). The
// sites of an orbit share a variable, and only the first has clauses. To try any symmetry is to solve a stage for
// each group. The last stage has none, so the others change only how soon an answer comes, and which.
//
// An object may slide until it touches the front of its box, and the formula asks that it does. A ship with no
// symmetry is also asked to lie in just one of its orientations. Neither loses an object, and both speed "none".
//
// # What counts
//
// An answer is one object of the census, with just the period and move that were asked for. No small formula says
// "one object", so the solver may offer a blinker beside a pulsar. Each part of a model is put to the prover
// (prove.go). Then each clump, being live sites out of reach of all others, is forbidden together with the empty
// moat round it (exclude.go). A later model with that clump and moat would be the clump alone, which has been judged,
// or else several objects. So no answer is lost, and as every model is forbidden the search ends.
//
// Whether parts need each other depends on the rule. In a range, cells count if they are one object in the least
// rule that steps them so, or else in the greatest. Parts need each other only to stop a birth, so no rule between
// joins more than the greatest does.
package find
