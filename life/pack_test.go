package life_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

// Planes that come in order are packed, so those that come backwards say what they should be.
func TestPackedCellsAreTheSameCells(t *testing.T) {
	const planes = 3000
	for _, size := range []life.Size{{W: 3, H: 3}, {W: 21, H: 9}, {W: 2, H: 150}, {W: 150, H: 90}} {
		draw := func(b *life.Builder, z int64) {
			random := rand.New(rand.NewPCG(1, uint64(z)))
			for range 12 {
				p := life.Point{X: random.Int64N(size.W) - size.W/2, Y: random.Int64N(size.H) - size.H/2, Z: z - 9}
				b.Set(p, uint8(random.Int64N(2+z%5*60)))
			}
		}
		var forwards, backwards, reopened life.Builder
		for z := range int64(planes) {
			draw(&forwards, z)
			draw(&backwards, planes-1-z)
			draw(&reopened, (z+1)%planes)
		}
		want, packed := testkit.Must(backwards.Cells()), testkit.Must(forwards.Cells())
		move, part := life.Point{X: 5, Y: -3, Z: 1}, life.Size{W: 2, H: 7, D: planes}.At(life.Point{})
		moved := testkit.Must(packed.Translate(move))
		for name, same := range map[string]bool{
			"packed":   packed.Equal(want) && packed.Digest() == want.Digest(),
			"reopened": testkit.Must(reopened.Cells()).Equal(want),
			"encoded":  bytes.Equal(encoded(packed), encoded(want)),
			"decoded":  testkit.Must(life.DecodeCells(bytes.NewReader(encoded(want)), 0)).Equal(want),
			"moved":    moved.Equal(testkit.Must(want.Translate(move))),
			"cropped":  packed.Crop(part).Equal(want.Crop(part)),
		} {
			if !same {
				t.Errorf("%s: the %s cells differ", size, name)
			}
		}
		listed := model{}
		for p, state := range packed.All() {
			listed[p] = state
			if want.At(p) != state {
				t.Fatalf("%s: the cell at %s is listed as %d, want %d", size, p, state, want.At(p))
			}
		}
		if int64(len(listed)) != want.Population() {
			t.Errorf("%s: %d cells are listed, want %d", size, len(listed), want.Population())
		}
	}
}

func TestAThinSoupIsScatteredAsAnyOther(t *testing.T) {
	// The cells' indices depend on the volume alone, and the flat soup is not worth a bitmap.
	thin := life.Soup{Size: life.Size{W: 3, H: 3, D: 40_000}, Count: 50_000, Seed: 7}
	flat := life.Soup{Size: life.Size{W: 600, H: 600}, Count: thin.Count, Seed: thin.Seed}
	got, want := testkit.Must(thin.Cells(life.Space{}, 12<<20)), testkit.Must(flat.Cells(life.Space{}, 0))
	for p := range got.All() {
		if i := p.X + 3*p.Y + 9*p.Z; want.At(life.Point{X: i % 600, Y: i / 600}) == 0 {
			t.Fatalf("cell %d should be empty", i)
		}
	}
	if got.Population() != thin.Count {
		t.Errorf("there are %d cells, want %d", got.Population(), thin.Count)
	}
}
