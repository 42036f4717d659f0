package conformance

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// Shapes returns the letters that name the neighbourhoods of range rules. A final L is for drawn triangles.
func Shapes(dimensions int) []string {
	if dimensions == 3 {
		return strings.Fields("M N 2 C B D + X * @ W")
	}
	return strings.Fields("M N 2 C B D + X * @ W # H A 3 G L @L WL")
}

// A lawCase is a start, and its history if that is wanted.
type lawCase struct {
	start   life.Setup
	history func() history
}

// lawCases are of every family of rules, in every kind of space, and some are left to chance.
var lawCases = sync.OnceValue(func() (cases []lawCase) {
	rounds := 7
	if testing.Short() {
		rounds = 2
	}
	for round := range rounds {
		random := rand.New(rand.NewPCG(uint64(round), 13))
		var laws []life.Law
		for _, dimensions := range []int{2, 3} {
			for _, shape := range Shapes(dimensions) {
				laws = append(laws, RandomRange(random, dimensions, shape, 1+random.IntN(11-3*dimensions)))
			}
			laws = append(laws, randomRule(random, dimensions, round).Law())
		}
		for i, edge := range twistedEdges {
			law := randomNearby(random, round+i)
			cases = append(cases, newLawCase(random, law, twistedSpace(random, edge)))
			laws = append(laws, law)
		}
		for i, law := range laws {
			cases = append(cases, newLawCase(random, law, plainSpace(random, law, round+i)))
		}
	}
	return append(cases, nearCountingCases()...)
})

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomNearby takes in turn each family of 2D rules of range 1.
func randomNearby(random *rand.Rand, i int) life.Law {
	states := pick(random, 2, 2, 3, 17, 256)
	switch i % 7 {
	case 0:
		return testkit.Law(testkit.RandomHensel(random, states), 2)
	case 1:
		return testkit.Law(testkit.RandomMap(random, states), 2)
	case 2:
		return testkit.Law(fmt.Sprint("W", 2*random.IntN(128)), 2)
	case 3:
		text := testkit.RandomTable(random, 2+random.IntN(3), random.IntN(testkit.TableKinds))
		return testkit.Must(rulebook.ParseRuleFile("Random", text))
	case 4:
		return testkit.Must(rulebook.ParseRuleFile("Random", testkit.RandomTree(random, states)))
	case 5:
		return RandomRange(random, 2, pick(random, "W", "@", "3"), 1)
	}
	return randomRule(random, 2, random.IntN(100)).Law()
}

// RandomRange returns a rule of one of the Shapes, under which most starts stay chaotic.
func RandomRange(random *rand.Rand, dimensions int, shape string, r int) life.Law {
	states := pick(random, 2, 2, 2, 3, 5, 20, 256)
	cells := int(math.Pow(float64(2*r+1), float64(dimensions)))
	switch grid := shape[1:]; shape[0] {
	case '@':
		// The cells but for the centre always fill whole digits in 2D, and may leave two bits over in 3D.
		shape = "@" + randomHex(random, (cells-1)/4) + strings.Repeat("C", (cells-1)%4/2) + grid
	case 'W':
		shape = "W" + randomHex(random, cells*pick(random, 1, 2))
		if random.IntN(2) == 0 {
			shape += ",0" + randomHex(random, states-1)
		}
		shape += grid
	}
	mark := map[int]string{3: "3D"}[dimensions]
	spell := func(survival, birth string) string {
		return fmt.Sprintf("%sR%d,C%d,S%s,B%s,N%s", mark, r, states, survival, birth, shape)
	}
	sum, _ := rulebook.AsSum(testkit.Law(spell("", ""), dimensions))
	birth := randomTotals(random, pick(random, 0, 1, 1, 1, 1, 1), sum.Most())
	return testkit.Law(spell(randomTotals(random, 0, sum.Most()), birth), dimensions)
}

func randomHex(random *rand.Rand, digits int) string {
	text := make([]byte, digits)
	for i := range text {
		text[i] = "0123456789ABCDEF"[random.IntN(16)]
	}
	return string(text)
}

// randomTotals spells intervals that are about as long as the spread of a soup's totals.
func randomTotals(random *rand.Rand, least, most int) string {
	var intervals []string
	longest := 1 + int(math.Sqrt(float64(most)))
	for first := least * (1 + random.IntN(longest)); first <= most; first += 2 + random.IntN(longest) {
		last := min(first+random.IntN(longest), most)
		intervals, first = append(intervals, fmt.Sprintf("%d-%d", first, last)), last
	}
	return strings.Join(intervals, ",")
}

var twistedEdges = []string{
	"klein", "wrap,twist", "twist+1,wrap", "wrap,twist+1", "cross-surface", "sphere", "wrap+2,wrap", "wrap,wrap-3",
}

func twistedSpace(random *rand.Rand, edge string) life.Space {
	size := pick(random, randomSides(random, 2, 900), life.Size{W: 1 + random.Int64N(8), H: 1 + random.Int64N(8)})
	if edge == "sphere" {
		size.W = pick[int64](random, 1, 2, 3, 20, 66)
		size.H = size.W
	}
	return testkit.Must(life.NewSpace(size, edge))
}

// plainSpace is by turns unbounded, a tube where the rule allows, and bounded with an edge for each axis.
func plainSpace(random *rand.Rand, law life.Law, turn int) life.Space {
	size := randomSides(random, law.Dimensions(), affordableCells(law))
	var edges []string
	for range law.Dimensions() {
		edges = append(edges, pick(random, "wrap", "dead"))
	}
	switch {
	case !law.KeepsEmpty():
	case turn%3 == 0:
		return life.Space{}
	case turn%3 == 1 && law.Dimensions() == 2 && law.Range() == 1 && !law.Triangular():
		size = pick(random, life.Size{W: size.W}, life.Size{H: size.H})
	}
	return testkit.Must(life.NewSpace(size, strings.Join(edges, ",")))
}

// affordableCells keeps the reference engine quick.
func affordableCells(law life.Law) int64 { return min(60_000/int64(law.Neighbours()+1), 2500) }

// randomSides makes a world of about so many cells, which is often thinner than a neighbourhood and long.
func randomSides(random *rand.Rand, dimensions int, cells int64) life.Size {
	var sides [3]int64
	for i, axis := range random.Perm(dimensions) {
		fair := int64(math.Pow(float64(cells), 1/float64(dimensions-i)))
		sides[axis] = max(fair-random.Int64N(3), 1)
		if i < dimensions-1 && random.IntN(2) == 0 {
			sides[axis] = 1 + random.Int64N(min(fair, 6))
		}
		cells = max(cells/sides[axis], 1)
	}
	return life.Size{W: sides[0], H: sides[1], D: sides[2]}
}

// LeftToChance gives a bounded setup some synchrony and noise, and odds if its law has totals.
func LeftToChance(random *rand.Rand, start life.Setup) life.Setup {
	synchrony := pick(random, 1, 0, 0.5, 0.9, random.Float64())
	noise := pick(random, 0, 0, 1, 0.001, random.Float64())
	start.Chance, start.Seed = testkit.Must(life.NewChance(synchrony, noise)), random.Int64()
	sum, counts := rulebook.AsSum(start.Law)
	if !counts || random.IntN(3) == 0 {
		return start
	}
	var odds life.Odds
	for _, survival := range []bool{false, true} {
		stride := int64(sum.Most()/4 + 1)
		for first := random.Int64N(stride); first <= int64(sum.Most()); first += stride {
			last := min(first+random.Int64N(stride), int64(sum.Most()))
			probability := pick(random, 0, 1, 0.5, random.Float64())
			odds = append(odds, life.Odd{Survival: survival, First: first, Last: last, Probability: probability})
		}
	}
	start.Chance = testkit.Must(start.Chance.WithOdds(odds))
	return start
}

func newLawCase(random *rand.Rand, law life.Law, space life.Space) lawCase {
	start := life.Setup{Law: law, Space: space, Generation: random.Int64N(3)}
	if space.Admits(law) != nil { // as for triangles in a twisted world
		start.Space = life.Torus(space.Size())
	}
	var b life.Builder
	generations := 6
	if space.Bounded() && random.IntN(3) == 0 {
		start = LeftToChance(random, start)
	}
	if space.Bounded() {
		sprinkle(random, &b, space.Box(), law.States())
	} else {
		// A pattern may grow by its range each way in every generation.
		size := life.Size{W: 9, H: 9, D: int64(5 * (law.Dimensions() - 2))}
		generations = int(max(12/law.Range()/int64(law.Dimensions()*law.Dimensions()-3), 2))
		for _, reach := range []int64{9, pick[int64](random, 100, 1<<40)} {
			corner := life.Point{X: -random.Int64N(reach), Y: -random.Int64N(reach)}
			corner.Z = -random.Int64N(reach) * min(size.D, 1)
			sprinkle(random, &b, size.At(corner).Intersect(space.Box()), law.States())
		}
	}
	start.Cells = testkit.Must(b.Cells())
	return lawCase{start, sync.OnceValue(func() history { return record(start, generations) })}
}
