package find

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"lifelab/life"
)

// maxClauses keeps a formula and the built-in solver to about a gigabyte.
const maxClauses = 10e6

// clauses estimates the size of the formula for a box, under a group of some order.
func (p *problem) clauses(box life.Size, order int) float64 {
	seen, growth := p.Rule.Range(), int64(0)
	if p.ParentOf != nil {
		growth = (p.Period - 1) * seen
	}
	volume := func(margin int64) float64 { return float64(p.grown(box.At(life.Point{}), margin).Size().Volume()) }
	cells, counted := volume(growth), float64(p.MaxCells)
	if p.Smallest && counted == 0 || counted > cells {
		counted = cells
	}
	looking := volume(growth+seen) * float64(len(p.rule.taps))
	return float64(p.Period) * (looking + cells*(p.rule.clausesAmong(cells)+counted/float64(order))/float64(order))
}

// clausesAmong estimates the clauses that one site needs, in a generation with so many cells.
func (r *rule) clausesAmong(cells float64) float64 {
	if r.implicants != nil {
		return float64(2 * len(r.implicants))
	}
	weight := 0
	for _, each := range r.taps {
		weight += max(each.weight, -each.weight)
	}
	most := float64(weight) * min(1, cells/float64(len(r.taps)))
	return most * min(most, float64(r.span))
}

// checkSize refuses a formula that is too large, and suggests a box and a mirror that would do.
func (p *problem) checkSize() error {
	size := p.clauses(p.Box, len(p.asked))
	if size <= maxClauses {
		return nil
	}
	remedy := "fewer generations or a rule of less range"
	// Sides shrink in twos and the longest together, which any symmetry allows.
	for box := p.Box; max(box.W, box.H, box.D) > 2; {
		most := max(box.W, box.H, box.D) - 2
		for _, side := range []*int64{&box.W, &box.H, &box.D} {
			if *side > max(most+1, 2) {
				*side -= 2
			}
		}
		if p.clauses(box, len(p.asked)) <= maxClauses {
			remedy = "--box " + box.String()
			break
		}
	}
	for _, mirror := range slices.Backward(Mirrors) {
		mirrored := problem{Question: p.Question, rule: p.rule}
		mirrored.Mirror, mirrored.Symmetry = mirror, ""
		if g, err := mirrored.namedGroup(); err == nil && p.clauses(p.Box, len(g)) <= maxClauses {
			remedy += " or --mirror " + mirror
			break
		}
	}
	const tooLarge = "a %s box over %d generations needs about %s clauses, and the limit is %s; try %s"
	return fmt.Errorf(tooLarge, p.Box, p.Period, humanize.Commaf(math.Round(size)), humanize.Commaf(maxClauses), remedy)
}
