package invent

import (
	"math/big"
	"slices"
)

// densities are in percent. A crowd that only just holds its own tends to spread, so the highest weigh more.
var densities = [...]struct{ live, weight int64 }{
	{6, 100}, {12, 100}, {16, 100}, {20, 100}, {24, 100}, {28, 100}, {35, 109}, {45, 112},
}

// A growth is, at each density, the live cells that a million scattered at random become in a step.
type growth [len(densities)]int32

const onePercent = 10_000

func (g *growth) add(more *growth) (greatest int32) {
	for i := range g {
		g[i] += more[i]
		greatest = max(greatest, g[i])
	}
	return greatest
}

// shapeGrowths is for a shape in which some of the neighbours are live, in so many ways.
// It uses whole numbers, as they are the same on every processor.
func shapeGrowths(neighbours, live int64, ways *big.Int) (born, surviving growth) {
	power := func(base, n int64) *big.Int { return new(big.Int).Exp(big.NewInt(base), big.NewInt(n), nil) }
	for i, each := range densities {
		density, chance := each.live, big.NewInt(each.weight*onePercent)
		chance.Mul(chance, ways).Mul(chance, power(density, live)).Mul(chance, power(100-density, neighbours-live))
		inMillion := chance.Quo(chance, power(100, neighbours)).Int64()
		born[i], surviving[i] = int32(inMillion*(100-density)/density), int32(inMillion)
	}
	return born, surviving
}

func (f *family) growthOf(rule conditions) (g growth) {
	for ; !rule.empty(); rule.flip(rule.first()) {
		g.add(&f.growths[rule.first()])
	}
	return g
}

// percent is the greatest at any density, rounded up.
func (g growth) percent() int64 { return int64(slices.Max(g[:])+onePercent-1) / onePercent }
