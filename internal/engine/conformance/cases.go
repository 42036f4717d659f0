package conformance

import (
	"math/rand/v2"
	"sync"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// sides lie around every word and vector boundary.
var sides = []int64{1, 2, 3, 63, 64, 65, 100, 127, 128, 129, 255, 256, 257, 513}

var stateCounts = []int{2, 3, 2, 4, 2, 10, 2, 5, 2, 17, 2, 256, 2}

var recorded struct {
	sync.Mutex
	cases map[worldKind][]history
}

type worldKind struct {
	dimensions int
	bounded    bool
}

func randomCases(dimensions int, bounded bool) []history {
	recorded.Lock()
	defer recorded.Unlock()
	kind := worldKind{dimensions, bounded}
	if recorded.cases == nil {
		recorded.cases = map[worldKind][]history{}
	}
	if recorded.cases[kind] == nil {
		count := len(sides) * 12
		if testing.Short() {
			count = len(sides) * 3
		}
		for i := range count {
			recorded.cases[kind] = append(recorded.cases[kind], randomCase(kind, i))
		}
		if kind == (worldKind{dimensions: 2}) {
			recorded.cases[kind] = append(recorded.cases[kind], chases()...)
		}
	}
	return recorded.cases[kind]
}

func randomCase(kind worldKind, i int) history {
	random := rand.New(rand.NewPCG(uint64(i), uint64(kind.dimensions)))
	rule := randomRule(random, kind.dimensions, i)
	start := life.Setup{Generation: random.Int64N(3)}
	var b life.Builder
	generations := 8
	if kind.bounded {
		start.Space = testkit.PlainSpace(random, randomSize(random, kind.dimensions, i))
		sprinkle(random, &b, start.Space.Box(), rule.States)
	} else {
		rule.Birth &^= 1
		side, spread := int64(14), int64(100)
		generations = 24
		if kind.dimensions == 3 {
			side, spread, generations = 5, 40, 6
		}
		for patch := range 2 {
			// The first patch lies across the origin's tile boundaries; the second is near it or far off.
			reach := []int64{side, spread, 1 << 40}[patch+patch*random.IntN(2)]
			corner := life.Point{X: random.Int64N(reach) - reach/2 - side/2, Y: random.Int64N(reach) - reach/2 - side/2}
			size := life.Size{W: side, H: side}
			if kind.dimensions == 3 {
				corner.Z, size.D = random.Int64N(reach)-reach/2-side/2, side
			}
			sprinkle(random, &b, size.At(corner), rule.States)
		}
	}
	start.Law, start.Cells = rule.Law(), testkit.Must(b.Cells())
	if kind.bounded && rule.States == 2 && random.IntN(3) == 0 {
		start, generations = LeftToChance(random, start), 3
	}
	return record(start, generations)
}

// randomRule takes the neighbourhoods and state counts in turn, the full neighbourhood most often.
// Some rules keep to low counts, as kernels may treat those apart.
func randomRule(random *rand.Rand, dimensions, i int) rulebook.Counting {
	neighbourhoods := []rulebook.Neighbourhood{
		rulebook.Moore, rulebook.VonNeumann, rulebook.Moore, rulebook.Hexagonal, rulebook.Moore,
	}
	classics := []string{"B3/S23", "B36/S23", "B3678/S34678"}
	if dimensions == 3 {
		neighbourhoods = []rulebook.Neighbourhood{
			rulebook.Moore3D, rulebook.Faces, rulebook.Moore3D, rulebook.Edges, rulebook.Moore3D, rulebook.Corners,
			rulebook.Moore3D, rulebook.FacesEdges, rulebook.Moore3D, rulebook.Hexahedral, rulebook.Moore3D,
		}
		classics = []string{"B3/S23", "4555", "5766", "6855"}
	}
	states := stateCounts[i%len(stateCounts)]
	rule := rulebook.Counting{Neighbourhood: neighbourhoods[i%len(neighbourhoods)], States: states}
	if rule.Neighbourhood == neighbourhoods[0] && random.IntN(4) == 0 {
		classic := testkit.Rule(classics[random.IntN(len(classics))], dimensions)
		classic.States = rule.States
		return classic
	}
	highest := min(rule.Neighbourhood.Size(), []int{3, 6, 7, 14, 15, 26, 26, 26}[random.IntN(8)])
	rule.Birth, rule.Survival = random.Uint32N(2<<highest), random.Uint32N(2<<highest)
	return rule
}

// randomSize puts each of the sides on each axis in turn, and keeps the rest small enough for the reference engine.
func randomSize(random *rand.Rand, dimensions, i int) life.Size {
	var size [3]int64
	axis := i / len(sides) % dimensions
	size[axis] = sides[i%len(sides)]
	room := 2500 / size[axis]
	for turn := 1; turn < dimensions; turn++ {
		side := 1 + random.Int64N(min(room, 20))
		if boundary := sides[random.IntN(len(sides))]; boundary <= room && random.IntN(2) == 0 {
			side = boundary
		}
		size[(axis+turn)%dimensions], room = side, room/side
	}
	return life.Size{W: size[0], H: size[1], D: size[2]}
}

// sprinkle's density varies by case, so that high counts and low ones both occur.
func sprinkle(random *rand.Rand, b *life.Builder, box life.Box, states int) {
	density := 0.05 + 0.9*random.Float64()
	for p := range box.Points() {
		state := []int{1, 1, 1, 1, states - 1, 1 + random.IntN(states-1)}[random.IntN(6)]
		if random.Float64() < density {
			b.Set(p, uint8(state))
		}
	}
}
