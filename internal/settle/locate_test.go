package settle

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

func TestLocateWhileMuchStillChanges(t *testing.T) {
	// In its ninth generation the pentadecathlon is two pieces. The glider lies across both seams of the torus.
	halves := list(after(onPlane(drawn(pentadecathlon, 10, 20)), 9).Cells)
	for _, world := range []life.Space{{}, torus(100, 100, 0), worldOf(0, 100, "wrap")} {
		glider := wrap(drawn(gliderNW, 49, 48), world)
		now := start(conway, world, drawn(rPentomino, -30, -30), glider, halves, drawn(blinker, 30, -8))
		layout, got := testkit.Must(new(Prover).Locate(t.Context(), now)), ""
		for _, o := range layout.Objects {
			got += fmt.Sprint(o.Name, " ", o.Move, " ")
		}
		const want = "blinker (0,0,0) pentadecathlon (0,0,0) glider (-1,-1,0) "
		if got != want || layout.Settled || !layout.Rest.Equal(onPlane(drawn(rPentomino, -30, -30)).Cells) {
			t.Fatalf("in %s: %s, and %d other cells", world, got, layout.Rest.Population())
		}
		if corner := layout.Objects[2].Corner; corner != (life.Point{X: 49, Y: 48}) {
			t.Errorf("in %s the glider is at %s", world, corner)
		}
	}
}

// Objects and the rest make up the cells, each object makes its move, and those of a settled state are its census.
func TestLocateRandomSoups(t *testing.T) {
	t.Parallel()
	random, prover, settledOnes := rand.New(rand.NewPCG(26, 3)), new(Prover), 0
	for i := range 200 {
		first := randomSoup(random)
		if i%4 == 0 {
			first = soupOf(conway, life.Space{}, life.Soup{Size: life.Size{W: 8, H: 8}, Seed: int64(i), Density: 0.4})
		}
		now, verdict := after(first, random.Int64N(40)), settled(prover, first, 256)
		if verdict != nil && i%3 > 0 {
			now = first.At(verdict.SettledAt, verdict.Cells)
		}
		layout, counts := testkit.Must(prover.Locate(t.Context(), now)), map[string]int64{}
		parts := [][]cell{list(layout.Rest)}
		for _, o := range layout.Objects {
			counts[o.Code]++
			later := after(start(now.Law, life.Space{}, o.Cells), o.Period)
			if !isMoved(o.Cells, list(later.Cells), o.Move) {
				t.Fatalf("soup %d: %s does not move by %s", i, o.Code, o.Move)
			}
			parts = append(parts, wrap(slices.Clone(o.Cells), now.Space))
		}
		if !slices.Equal(sorted(slices.Concat(parts...)), list(now.Cells)) {
			t.Fatalf("soup %d in %s: the parts do not make up the cells", i, now.Space)
		}
		if verdict != nil && now.Generation == verdict.SettledAt && layout.Settled {
			settledOnes++
			census := totalsOf(verdict, map[string]int64{})
			if !maps.Equal(counts, census) || layout.Rest.Population() != verdict.Uncounted {
				t.Errorf("soup %d in %s: found %v, but the verdict is %s", i, now.Space, counts, summary(verdict))
			}
		}
	}
	if settledOnes < 60 {
		t.Errorf("only %d were settled", settledOnes)
	}
}

// What is followed, backwards or forwards, is really there, and of a settled state it is all that there is.
func TestFollowRandomSoups(t *testing.T) {
	t.Parallel()
	random, prover, followed := rand.New(rand.NewPCG(26, 4)), new(Prover), 0
	for i := range 100 {
		first := randomSoup(random)
		layout := testkit.Must(prover.Locate(t.Context(), after(first, 20+random.Int64N(60))))
		now := after(first, 10+random.Int64N(120))
		next := testkit.Must(layout.Follow(now))
		parts, moving := [][]cell{list(next.Rest)}, next.Rest.Population()
		for _, o := range next.Objects {
			later := after(start(now.Law, life.Space{}, o.Cells), o.Period)
			if !isMoved(o.Cells, list(later.Cells), o.Move) {
				t.Fatalf("soup %d: %s does not move by %s", i, o.Code, o.Move)
			}
			if parts, followed = append(parts, wrap(slices.Clone(o.Cells), now.Space)), followed+1; o.Kind != Still {
				moving += int64(len(o.Cells))
			}
		}
		if !slices.Equal(sorted(slices.Concat(parts...)), list(now.Cells)) {
			t.Fatalf("soup %d in %s: the parts do not make up the cells", i, now.Space)
		}
		if got := testkit.Must(next.WithoutStills()).Population(); got != moving {
			t.Errorf("soup %d: %d cells are not still, and %d are left", i, moving, got)
		}
		if layout.Settled && now.Generation >= layout.Generation && !now.Space.Twisted() && !next.Settled {
			t.Errorf("soup %d in %s: %d of %d objects were kept", i, now.Space, len(next.Objects), len(layout.Objects))
		}
	}
	if followed < 50 {
		t.Errorf("only %d objects were followed", followed)
	}
}

// A block is no object while a crowd beyond the seam reaches it.
func TestLocateLooksAcrossSeamsAtALargePiece(t *testing.T) {
	world := torus(200, 200, 0)
	var crowd []cell
	for p := range (life.Box{Min: life.Point{X: -100, Y: -30}, Max: life.Point{X: -40, Y: 30, Z: 1}}).Points() {
		crowd = append(crowd, cell{Point: p, State: 1})
	}
	now := start(conway, world, crowd, drawn(block, 98, 0), drawn(block, 98, 50))
	layout := testkit.Must(new(Prover).Locate(t.Context(), now))
	if len(layout.Objects) != 1 || layout.Objects[0].Corner != (life.Point{X: 98, Y: 50}) {
		t.Errorf("it found %v", layout.Objects)
	}
}
