package life_test

import (
	"math/rand/v2"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

// splitMix64 is the published generator, drawn in order.
type splitMix64 uint64

func (s *splitMix64) next() uint64 {
	*s += 0x9E3779B97F4A7C15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

func TestSoupsFollowTheRecipeToTheLetter(t *testing.T) {
	if first := new(splitMix64).next(); first != 0xE220A8397B1DCDAF {
		t.Fatalf("seed 0 first draws %#x", first)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 40 {
		size := life.Size{W: 1 + random.Int64N(150), H: 1 + random.Int64N(70), D: 1 + random.Int64N(3)}
		seed, densities := random.Int64(), []float64{random.Float64(), 0.5, 0, 1, 0.1}
		soup := life.Soup{Size: size, Seed: seed, Density: densities[i%5], Mirror: i % 4}
		draws, drawn, want := splitMix64(soup.Seed), make([]bool, size.Volume()), model{}
		for i := range drawn {
			drawn[i] = float64(draws.next()>>11)/(1<<53) < soup.Density
		}
		sides := [3]int64{size.W, size.H, size.D}
		for i := range size.Volume() {
			at := [3]int64{i % size.W, i / size.W % size.H, i / size.W / size.H}
			from := at
			for axis := range soup.Mirror {
				from[axis] = min(at[axis], sides[axis]-1-at[axis])
			}
			if drawn[from[0]+size.W*(from[1]+size.H*from[2])] {
				want[life.Point{X: at[0] - size.W/2, Y: at[1] - size.H/2, Z: at[2] - size.D/2}] = 1
			}
		}
		want.check(t, "soup", testkit.Must(soup.Cells(life.Torus(size), 0)))
	}
}

// The draws are the first outputs of SplitMix64 from 0, as its author's code gives them.
func TestADensityIsHeldToEveryDigitOfADraw(t *testing.T) {
	for x, draw := range []uint64{0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F} {
		for above := range uint64(2) {
			soup := life.Soup{Size: life.Size{W: 3, H: 1}, Density: float64(draw>>11+above) / (1 << 53)}
			got := testkit.Must(soup.Cells(life.Space{}, 0)).At(life.Point{X: int64(x)})
			if uint64(got) != above {
				t.Errorf("at density %v cell %d is %d, want %d", soup.Density, x, got, above)
			}
		}
	}
}
