package life_test

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

// A model is the plain form that Cells must behave like.
type model map[life.Point]uint8

func randomModel(random *rand.Rand) (model, life.Point) {
	reach := []int64{1, 200, 1 << 30, life.Limit - 1000}[random.IntN(4)]
	coordinate := func() int64 { return random.Int64N(2*reach) - reach }
	m := model{}
	var centre life.Point
	for range 1 + random.IntN(3) {
		centre = life.Point{X: coordinate(), Y: coordinate(), Z: coordinate()}
		for range random.IntN(300) {
			m[centre.Add(near(random))] = uint8(1 + random.IntN([]int{1, 3, 255}[reach%3]))
		}
	}
	return m, centre
}

func near(random *rand.Rand) life.Point {
	return life.Point{X: random.Int64N(200) - 100, Y: random.Int64N(200) - 100, Z: random.Int64N(3)}
}

func (m model) cells() *life.Cells {
	var b life.Builder
	for p, state := range m {
		b.Set(p, 255-state) // to be replaced
		b.Set(p, state)
	}
	return testkit.Must(b.Cells())
}

// digest follows the documented formula in arbitrary precision.
func (m model) digest() life.Digest {
	prime, sum := big.NewInt(1<<61-1), new(big.Int)
	for p, state := range m {
		term := big.NewInt(int64(state))
		powers := map[int64]int64{0x0243F6A8885A3091: p.X, 0x013198A2E037073C: p.Y, 0x0A4093822299F31E: p.Z}
		for base, exponent := range powers {
			term.Mul(term, new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), prime))
		}
		sum.Add(sum, term)
	}
	return life.Digest(sum.Mod(sum, prime).Uint64())
}

func (m model) check(t *testing.T, what string, cells *life.Cells) {
	t.Helper()
	var bounds life.Box
	var highest uint8
	for p, state := range m {
		bounds, highest = bounds.Union(life.Size{W: 1, H: 1}.At(p)), max(highest, state)
		if cells.At(p) != state {
			t.Fatalf("%s: %s is %d, want %d", what, p, cells.At(p), state)
		}
	}
	if !maps.Equal(maps.Collect(cells.All()), m) || cells.Population() != int64(len(m)) ||
		cells.Bounds() != bounds || cells.MaxState() != highest || !cells.Equal(m.cells()) {
		t.Fatalf("%s: %d cells in %s, want %d in %s", what, cells.Population(), cells.Bounds(), len(m), bounds)
	}
}

func encoded(cells *life.Cells) []byte {
	var out bytes.Buffer
	return testkit.Must(&out, cells.Encode(&out)).Bytes()
}

func TestCellsBehaveLikeAMap(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		m, centre := randomModel(random)
		cells := m.cells()
		m.check(t, "built", cells)
		m.check(t, "decoded", testkit.Must(life.DecodeCells(bytes.NewReader(encoded(cells)), 0)))
		if cells.Digest() != m.digest() {
			t.Fatalf("seed %d: digest %s, want %s", seed, cells.Digest(), m.digest())
		}

		var order []life.Point
		for p := range cells.All() {
			order = append(order, p)
		}
		if !slices.IsSortedFunc(order, func(a, b life.Point) int {
			return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
		}) {
			t.Fatalf("seed %d: the cells are not in reading order", seed)
		}

		region := life.Size{W: 1 + random.Int64N(200), H: 1 + random.Int64N(200), D: 2}.At(centre.Add(near(random)))
		by := near(random)
		if size := cells.Bounds().Size(); len(m) > 0 && max(size.W, size.H, size.D) < 1<<40 {
			by = by.Sub(centre)
		}
		inside, moved := model{}, model{}
		for p, state := range m {
			moved[p.Add(by)] = state
			if region.Contains(p) {
				inside[p] = state
			}
		}
		inside.check(t, "cropped", cells.Crop(region))
		moved.check(t, "moved", testkit.Must(cells.Translate(by)))
		var b life.Builder
		raster := cells.Raster(region)
		for p := range region.Points() {
			if state := raster.At(p); state != 0 {
				b.Set(p, state)
			}
		}
		inside.check(t, "through a raster", testkit.Must(b.Cells()))
	}
}

// tiling fills a centred square of 2^level with one cell in each block.
func tiling(level int) *life.Quad {
	q := life.NewLeaf([]life.Layer{{5: 1 << 9}})
	for q.Level() < level {
		q = life.Join([4]*life.Quad{q, q, q, q})
	}
	return q
}

func TestATreeTooLargeToListIsNeverExpanded(t *testing.T) {
	cells := testkit.Must(life.FromQuad(tiling(31)))
	moved := testkit.Must(cells.Translate(life.Point{X: 12345678901, Y: -77}))
	back := testkit.Must(moved.Translate(life.Point{X: -12345678901, Y: 77}))
	quarter := cells.Crop(life.Box{Min: life.Point{X: 7, Y: 3}, Max: life.Point{X: 1 << 40, Y: 1 << 40, Z: 1}})
	if cells.Population() != 1<<50 || moved.Population() != 1<<50 || quarter.Population() != 1<<48 {
		t.Errorf("populations %d, %d and %d", cells.Population(), moved.Population(), quarter.Population())
	}
	if !back.Equal(cells) || moved.Equal(cells) || back.Digest() != cells.Digest() {
		t.Error("moving there and back changed the cells")
	}
	if !bytes.Equal(encoded(back), encoded(cells)) || len(encoded(cells)) > 200 {
		t.Errorf("equal cells encode in %d and %d bytes", len(encoded(cells)), len(encoded(back)))
	}
}

func TestLimits(t *testing.T) {
	corners := model{
		{X: life.Limit, Y: life.Limit, Z: life.Limit}:   1,
		{X: -life.Limit, Y: -life.Limit, Z: life.Limit}: 1,
	}
	corners.check(t, "corners", corners.cells())
	far := testkit.Must(testkit.Cells(life.Point{X: -life.Limit}).Translate(life.Point{X: 1<<63 - 1}))
	model{{X: life.Limit - 1}: 1}.check(t, "moved across", far)

	var beyond life.Builder
	beyond.SetRun(life.Point{X: life.Limit}, 2, 1)
	_, tooMany := life.FromQuad(tiling(38))
	_, movedOut := corners.cells().Translate(life.Point{X: 1})
	for _, err := range []error{beyond.Err(), tooMany, movedOut} {
		if !errors.Is(err, life.ErrOverflow) {
			t.Errorf("got %v, want an overflow", err)
		}
	}
	tight := life.Builder{MaxMemory: 1 << 20}
	if tight.SetRun(life.Point{}, 1<<50, 1); !errors.Is(tight.Err(), life.ErrMemory) {
		t.Errorf("got %v, want a memory error", tight.Err())
	}
}

func FuzzDecodeCells(f *testing.F) {
	f.Add(encoded(testkit.Cells(life.Point{X: 3}, life.Point{Y: -900, Z: 2})))
	f.Add(encoded(testkit.Must(life.FromQuad(tiling(20)))))
	f.Fuzz(func(t *testing.T, data []byte) {
		cells, err := life.DecodeCells(bytes.NewReader(data), 0)
		if err == nil && !testkit.Must(life.DecodeCells(bytes.NewReader(encoded(cells)), 0)).Equal(cells) {
			t.Fatal("the cells changed on a round trip")
		}
	})
}
