package measure

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"lifelab/internal/engine"
	"lifelab/internal/engine/stepping"
	"lifelab/internal/pattern/tiling"
	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// randomSpace has sides about the width of a word, and seams of every kind.
func randomSpace(random *rand.Rand) life.Space {
	sides := []int64{1, 2, 3, 7, 8, 9, 63, 64, 65, 127, 128, 130}
	w, h := sides[random.IntN(len(sides))], sides[random.IntN(len(sides))]
	switch random.IntN(4) {
	case 0:
		return life.Space{}
	case 1:
		size := life.Size{W: w, H: min(h, 1+600/w), D: 1 + random.Int64N(6)}
		return testkit.PlainSpace(random, size)
	}
	forms := []string{
		"T%d,%d", "P%d,%d", "T%d+1,%d", "T%d,%d-2", "K%d*,%d", "K%d,%d*", "C%d,%d", "S%[1]d", "T%[1]d,0", "T0,%[2]d",
	}
	parsed, err := rulebook.ParseLaw("B3/S23:"+fmt.Sprintf(forms[random.IntN(len(forms))], w, h), 2)
	if err != nil {
		return randomSpace(random)
	}
	return parsed.Space
}

func randomCells(random *rand.Rand, law life.Law, box life.Box) *life.Cells {
	density := []float64{0, 0.01, 0.08, 0.15, 0.35, 0.45, 0.9, 1}[random.IntN(8)]
	states := min(law.States()-1, []int{1, 2, 255}[random.IntN(3)])
	var b life.Builder
	for _, p := range points(box) {
		if random.Float64() < density {
			b.Set(p, uint8(1+random.IntN(states)))
		}
	}
	return testkit.Must(b.Cells())
}

func lawOf(text string) life.Law { return testkit.Must(rulebook.ParseLaw(text, 0)).Law }

// randomLaw is of any lattice that the space can have.
func randomLaw(random *rand.Rand, space life.Space) life.Law {
	rules := []string{
		"B3/S23", "23/3/256", "B2/S34H", "R1,C3,S2,B3,NL", "R1,C0,S2,B3,NW010102010L", "4555", "4-7/6-8/10/M", "4633H",
	}
	for {
		if law := lawOf(rules[random.IntN(len(rules))]); space.Admits(law) == nil {
			return law
		}
	}
}

// withGaps empties some stretches of each axis. They are often as wide as each other.
func withGaps(random *rand.Rand, cells *life.Cells) *life.Cells {
	var kept [3]uint64
	for axis := range kept {
		kept[axis] = random.Uint64() | random.Uint64()
	}
	scale, thinned := random.IntN(5), life.Builder{}
	for p, state := range cells.All() {
		if kept[0]>>(p.X>>scale&63)&(kept[1]>>(p.Y>>scale&63))&(kept[2]>>(p.Z&63))&1 != 0 {
			thinned.Set(p, state)
		}
	}
	return testkit.Must(thinned.Cells())
}

func randomScene(random *rand.Rand) Scene {
	s := Scene{Space: randomSpace(random)}
	s.Law = randomLaw(random, s.Space)
	region := func() life.Box { return s.Space.Box().Intersect(life.Size{W: 140, H: 140, D: 8}.Centred()) }
	if s.Space.Unbounded() {
		far := int64(1)<<(61*random.IntN(2)) - 1
		region = func() life.Box {
			corner, size := life.Point{X: far - random.Int64N(99), Y: -far - random.Int64N(80)}, life.Size{W: 70, H: 40}
			if s.Law.Dimensions() == 3 {
				corner.Z, size.D = -random.Int64N(3), random.Int64N(5)
			}
			return size.At(corner)
		}
	}
	s.Cells, s.Twin = randomCells(random, s.Law, region()), randomCells(random, s.Law, region())
	if random.IntN(2) == 0 {
		s.Cells = withGaps(random, s.Cells)
	}
	return s
}

func TestEachMeasureEqualsAPlainOne(t *testing.T) {
	worlds := uint64(600)
	if testing.Short() {
		worlds = 150
	}
	for seed := range worlds {
		s := randomScene(rand.New(rand.NewPCG(seed, 15)))
		names := slices.DeleteFunc(Names(), func(name string) bool { return Check(name, s.Space, true) != nil })
		names = slices.DeleteFunc(names, NeedsStep)
		if s.Space.Bounded() {
			s.MaxMemory = Room(s.Law, s.Space, math.MaxInt64, names...)
		}
		want, values := plainly(s), testkit.Must(Take(t.Context(), s, names...))
		for i, got := range values {
			if name := names[i]; !(math.Abs(got-want[name]) < 1e-9) {
				t.Errorf("seed %d, %s: %s is %v, and plainly %v", seed, s.Space, name, got, want[name])
			}
		}
		if !s.Space.Bounded() {
			continue
		}
		cells, twin := enginesOf(s, []string{"dense", "bytewise"}[seed%2])
		s.Cells, s.Twin, s.rows, s.twinRows = nil, nil, cells.(stepping.Reader).Read, twin.(stepping.Reader).Read
		if got := testkit.Must(Take(t.Context(), s, names...)); !slices.Equal(got, values) {
			t.Errorf("seed %d, %s: %v are %v in rows, and %v in squares", seed, s.Space, names, got, values)
		}
	}
}

func enginesOf(s Scene, name string) (cells, twin life.Engine) {
	choice, setup := engine.Choice{Name: name}, life.Setup{Law: s.Law, Space: s.Space}
	return testkit.Must(choice.New(setup.At(0, s.Cells))), testkit.Must(choice.New(setup.At(0, s.Twin)))
}

// These worlds have several strips, and tiles, along each axis.
func TestRowsOnManyThreadsGiveWhatSquaresDoOnOne(t *testing.T) {
	for seed, c := range []struct {
		rule, edge string
		size       life.Size
	}{
		{"B3/S23", "wrap", life.Size{W: 1024, H: 1100}},
		{"345/2/4", "klein", life.Size{W: 2200, H: 530}},
		{"R1,C3,S2..4,B3..4,NL", "wrap", life.Size{W: 1001, H: 1027}},
		{"4-7/6-8/10/M", "wrap", life.Size{W: 131, H: 70, D: 81}},
		{"4633H", "wrap,dead,wrap", life.Size{W: 70, H: 130, D: 66}},
	} {
		world := Scene{Law: lawOf(c.rule), Space: testkit.Must(life.NewSpace(c.size, c.edge))}
		start, soup := world, life.Soup{Size: c.size, Density: 0.2, Seed: int64(seed)}
		start.Twin = testkit.Must(soup.Cells(world.Space, 0))
		// A gap is left across each axis.
		for _, corner := range points(life.Size{W: 2, H: 2, D: int64(c.size.Dimensions() - 1)}.At(life.Point{})) {
			part := life.Size{W: 9999, H: 9999, D: 9999}.At(life.Point{
				X: 10008*corner.X - 9990, Y: 10007*corner.Y - 10010, Z: 10006*corner.Z - 9990,
			})
			start.Cells = testkit.Must(start.Cells.Overlay(start.Twin.Crop(part)))
		}
		cells, twin := enginesOf(start, "auto")
		threaded := world
		threaded.Threads = 4
		counter := &StepCounter{Engine: cells, World: threaded}
		testkit.Must(cells.Advance(t.Context(), 2, nil))
		before := cells.Snapshot()
		testkit.Must(counter.Advance(t.Context(), 1, nil))
		squares, rows := world.Lasting(cells, twin), threaded.Of(counter, twin, Names()...)
		squares.Changed = int64(differentSquares(before, squares.Cells))
		want := testkit.Must(Take(t.Context(), squares, Names()...))
		got := testkit.Must(Take(t.Context(), rows, Names()...))
		if rows.Cells != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %v are %v, not %v, or needed a snapshot", c.rule, Names(), got, want)
		}
	}
}

func TestAMostlyEmptyWorldIsNotRead(t *testing.T) {
	s := Scene{Law: lawOf("B2a/S"), Space: life.Torus(life.Size{W: 1 << 30, H: 1 << 30})}
	s.Cells = testkit.Cells(life.Point{})
	if cells, _ := enginesOf(s, "auto"); rowsOf(cells) != nil {
		t.Error("one cell makes the world crowded")
	}
	s.Law, s.Space = lawOf("B3/S23"), life.Torus(life.Size{W: 1024, H: 1024})
	if cells, _ := enginesOf(s, "dense"); s.Of(cells, nil, "radius", "clusters").rows != nil {
		t.Error("each measure is to seek the one cell")
	}
}

// Stored runs are reproduced to the last bit, on any processor.
func TestValuesWorkedOutOnPaper(t *testing.T) {
	s := Scene{
		Law:   lawOf("B3/S23"),
		Space: life.Torus(life.Size{W: 4, H: 4}),
		Cells: testkit.Cells(life.Point{X: -2}, life.Point{X: 1}),
	}
	// Two cells that touch across the seam are in six windows, all different, and ten are empty.
	const entropy = 6.0/16*4 + 10.0/16*(4-math.Ln10/math.Ln2)
	got := testkit.Must(Take(t.Context(), s, "entropy", "radius", "box_width", "box_depth", "clusters", "damage"))
	if want := []float64{entropy, 0.5, 2, 1, 1, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// carpet fills a square with cells of one state, of which it stores 64 by 64.
func carpet(level int, state uint8) *life.Cells {
	var b life.Builder
	for y := range int64(life.BlockSide) {
		b.SetRun(life.Point{Y: y}, life.BlockSide, state)
	}
	square := testkit.Must(b.Cells()).Quad(0).Quarters()[3]
	for square.Level() < level {
		square = life.Join([4]*life.Quad{square, square, square, square})
	}
	return testkit.Must(life.FromQuad(square))
}

func TestRepeatedSquaresAreMeasuredOnce(t *testing.T) {
	s := Scene{Law: lawOf("B3/S23"), Cells: carpet(30, 2), Twin: carpet(25, 2), MaxMemory: 1 << 20}
	got := testkit.Must(Take(t.Context(), s, "live", "damage", "radius"))
	if got[0] != 0 || got[1] != 1<<60-1<<50 || math.Abs(got[2]-(1<<30)/math.Sqrt(6)) > 1e-6 {
		t.Errorf("got %v", got)
	}
}

func TestAHugeTorusIsCutAtItsGap(t *testing.T) {
	const side, part = 1 << 40, 1 << 29
	left := testkit.Must(carpet(29, 1).Translate(life.Point{X: (part - side) / 2}))
	right := testkit.Must(carpet(29, 1).Translate(life.Point{X: (side-part)/2 - 3}))
	s := Scene{Law: lawOf("B3/S23"), Space: life.Torus(life.Size{W: side, H: side})}
	s.Cells = testkit.Must(left.Overlay(right))
	got := testkit.Must(Take(t.Context(), s, "box_width", "box_height", "radius"))
	if got[0] != 2*part+3 || got[1] != part || math.Abs(got[2]-part*math.Sqrt(5.0/12)) > 2 {
		t.Errorf("got %v", got)
	}
}

func TestCellsThatShareASideAreOneApart(t *testing.T) {
	for _, rule := range []string{"B3/S23", "B2/S34H", "R1,C0,S2,B3,NL", "4633H"} {
		law := lawOf(rule)
		for _, face := range tiling.Of(law).Faces(false) {
			if face.Beyond.Z != 0 && law.Dimensions() == 2 {
				continue
			}
			s := Scene{Law: law, Cells: testkit.Cells(life.Point{}, face.Beyond)}
			if got := testkit.Must(Take(t.Context(), s, "radius", "clusters")); got[0] != 0.5 || got[1] != 1 {
				t.Errorf("%s, %v: the radius and clusters are %v", rule, face.Beyond, got)
			}
		}
	}
}

// The first version took every scene as one of cubes, with no seam for its box and radius.
func TestErrataAreWhereTheFirstVersionDiffers(t *testing.T) {
	for _, c := range []struct{ rule, edge, changed string }{
		{"B3/S23", "dead", ""},
		{"B3/S23", "sphere", ""},
		{"B3/S23", "wrap", "box_height box_width radius"},
		{"B3/S23", "klein", "box_height radius"},
		{"B3/S23", "wrap,wrap+2", "box_width radius"},
		{"4555", "dead,dead,wrap", "box_depth radius"},
		{"B2/S34H", "dead", "clusters largest_cluster radius"},
		{"R2,C0,S2,B3,NA", "dead", "clusters largest_cluster radius"},
		{"R1,C0,S2,B3,NL", "wrap,dead", "box_width clusters largest_cluster radius"},
		{"4633H", "dead", "clusters largest_cluster radius"},
	} {
		law := lawOf(c.rule)
		space := testkit.Must(life.NewSpace(life.Size{W: 8, H: 8, D: 8 * int64(law.Dimensions()-2)}, c.edge))
		changed := slices.DeleteFunc(Names(), func(name string) bool { return Erratum(name, 1, law, space) == "" })
		if !slices.Equal(changed, strings.Fields(c.changed)) {
			t.Errorf("%s in a %s has errata for %v", law, space, changed)
		}
		for _, name := range changed {
			if Version(name) != 2 || Erratum(name, 2, law, space) != "" {
				t.Errorf("%s is at version %d, or has an erratum for it", name, Version(name))
			}
		}
	}
}

func TestMeasuresKeepToTheirMemoryAndCanBeCancelled(t *testing.T) {
	s := Scene{Space: life.Torus(life.Size{W: 1 << 30, H: 1 << 30}), Cells: carpet(30, 1)}
	s.Law = lawOf("B3/S23")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Take(ended, s, "clusters"); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
	s.MaxMemory = 1 << 20
	for _, name := range []string{"clusters", "entropy"} {
		if _, err := Take(t.Context(), s, name); !errors.Is(err, life.ErrMemory) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func BenchmarkMeasures(b *testing.B) {
	cube, square := life.Size{W: 256, H: 256, D: 256}, life.Size{W: 64, H: 64}
	for _, c := range []struct {
		rule string
		size life.Size
	}{{"3D2,3/3", cube}, {"4633H", cube}, {"B3/S23", square}, {"R2,C0,S5..9,B7..8,NM", life.Size{W: 512, H: 512}}} {
		s := Scene{Law: lawOf(c.rule), Space: life.Torus(c.size)}
		s.Cells = testkit.Must(life.Soup{Size: c.size, Density: 0.16}.Cells(s.Space, 0))
		s.Twin = s.Cells
		cells, twin := enginesOf(s, "auto")
		for _, name := range []string{"live", "box_width", "radius", "damage", "entropy", "clusters"} {
			b.Run(strings.ReplaceAll(c.rule, "/", "")+"/"+name, func(b *testing.B) {
				for b.Loop() {
					testkit.Must(Take(b.Context(), s.Of(cells, twin, name), name))
				}
			})
		}
	}
}

// Go follows a container's limit on cores, which may be raised at any moment.
func TestCoresMayBeAddedDuringAMeasure(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	s := Scene{Law: lawOf("B3/S23"), Space: life.Torus(life.Size{W: 2048, H: 2048}), Threads: 4}
	s.rows = func(_ life.Point, _ int, rows []uint64) {
		runtime.GOMAXPROCS(4)
		time.Sleep(time.Microsecond) // so that other threads get a turn
		for y := range rows {
			rows[y] = math.MaxUint64
		}
	}
	got := testkit.Must(Take(t.Context(), s, "radius"))[0]
	if want := math.Sqrt((2048*2048 - 1) / 6.0); math.Abs(got-want) > 1e-9 {
		t.Errorf("the radius is %v, want %v", got, want)
	}
}
