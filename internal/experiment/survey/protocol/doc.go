// Package protocol is the fixed set of trials by which a survey describes a rule. What it sees depends on the rule
// alone, since work is counted in cells and generations and never in time.
//
// At range r, sides are multiples of a unit u, which is 4(r+1) in 2D and 2(r+1) in 3D.
//
//  1. Five tori of side 16u (8u in 3D) are filled at densities from 0.1 to 0.75, and run for 4096/r generations
//     (512/r in 3D). Density and activity are means over the next 16, in the torus that ends fullest (torus.go).
//     Soups then have density 0.5 (0.3 in 3D), unless another was over twice as lively at the start.
//  2. Plain soups of side u, 2u, 4u and 8u are tried without bounds, each side until three settle or three do not
//     (soups.go). They are cut off as in a search, and by generation 10,000. One spreads if it passes the limit on
//     population, rises evenly, or ends over a quarter larger than it was half way.
//  3. The hunt shares a budget evenly among recipes for small symmetric soups, or for hollow balls at a wider range
//     (hunt.go). A soup costs more the longer it lives and the more it leaves, so a calm 3D rule gets about 6,000.
//     The budget is a sixth of that if soups of side 2u did not settle. The hunt ends if 1024/r soups leave nothing.
//  4. A 3D rule of range 1 that lacks only a ship for Bays's criteria gets about 6,000 more, of the kind that gives
//     ships with a mirror through their cells.
//
// A rule dies if every side settles, the tori end below density 0.0001, no ship comes out, and under 1 soup in 50
// leaves anything. One that spreads is said to grow if its torus ends over 1% full, with activity under a tenth of
// its density, and otherwise to explode.
package protocol
