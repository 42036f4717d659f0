package edit

import (
	"slices"

	"lifelab/life"
	"lifelab/rulebook"
)

// A Neighbour is a cell that a rule looks at.
type Neighbour struct {
	Offset, At life.Point
	// Weight is 1 unless the rule weighs its neighbours.
	Weight int
	// Counts says that it is live or, where other states matter too, in one of them.
	Counts bool
}

// An Inspection is what decides a cell's fate.
type Inspection struct {
	// Neighbours leaves out those beyond a dead edge.
	Neighbours []Neighbour
	// Counting is the number of neighbours that count.
	Counting int
	// Total is what a rule with weights adds up, and Weighted says that it is one.
	Total       int
	Weighted    bool
	State, Next uint8
}

// Inspect looks at the cell at p as the rule does.
func Inspect(setup life.Setup, p life.Point) Inspection {
	seen := Inspection{State: setup.Cells.At(p)}
	sum, sums := rulebook.AsSum(setup.Law)
	if sums {
		seen.Total = sum.Centre * sum.Multipliers[seen.State]
		seen.Weighted = sum.Centre != 0 || sum.Multipliers[1] != 1 || slices.Max(append(sum.Multipliers[2:], 0)) > 0
	}
	anyState := setup.Law.Source() != ""
	around := make([]uint8, setup.Law.Neighbours())
	for i, n := range setup.Neighbours(p) {
		if !n.Exists {
			continue
		}
		around[i] = setup.Cells.At(n.At)
		neighbour := Neighbour{n.Offset, n.At, 1, around[i] == 1 || anyState && around[i] != 0}
		if sums {
			multiplier := sum.Multipliers[around[i]]
			neighbour.Weight, neighbour.Counts = sum.Weights[i], multiplier != 0
			seen.Total += neighbour.Weight * multiplier
			seen.Weighted = seen.Weighted || neighbour.Weight != 1
		}
		if neighbour.Counts {
			seen.Counting++
		}
		seen.Neighbours = append(seen.Neighbours, neighbour)
	}
	seen.Next = setup.Law.Next(seen.State, around)
	return seen
}
