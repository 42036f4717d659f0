package settle

import (
	"errors"
	"reflect"
	"runtime"
	"testing"

	"lifelab/internal/engine"
	"lifelab/internal/testkit"
	"lifelab/life"
)

func proverWithin(bytes int64) *Prover {
	return &Prover{Engine: engine.Choice{MaxMemory: bytes}}
}

func TestTooLittleMemoryIsAnErrorAndNeverAnotherAnswer(t *testing.T) {
	filled := func(rule string, world life.Space, side int64, density float64) life.Setup {
		size := life.Size{W: side, H: side}
		return soupOf(testkit.Law(rule, 2), world, life.Soup{Size: size, Seed: 1, Density: density})
	}
	for name, first := range map[string]life.Setup{
		"ash":                filled("B3/S23", life.Space{}, 48, 0.5),
		"one large object":   filled("B5678/S45678", life.Space{}, 128, 0.55),
		"ash on a torus":     filled("B3/S23", torus(64, 64, 0), 64, 0.5),
		"a maze":             filled("maze", torus(64, 64, 0), 64, 0.5),
		"a ship in a tube":   start(conway, worldOf(500, 0, "wrap"), drawn(gliderSE, 0, 0)),
		"a watched sequence": onPlane(drawn(gosperGun, 0, 0), drawn(eater, 127, 113)),
	} {
		want := settled(&Prover{}, first, 20_000)
		if want == nil {
			t.Fatalf("%s has no verdict", name)
		}
		now := after(first, want.ProvedAt)
		refusals := 0
		for bytes := int64(16 << 10); ; bytes *= 2 {
			got, err := proverWithin(bytes).Look(t.Context(), now, pastOf(first))
			if errors.Is(err, life.ErrMemory) && bytes < 64<<20 {
				refusals++
				continue
			}
			if err != nil || summary(got) != summary(want) || !reflect.DeepEqual(got.Census, want.Census) {
				t.Errorf("%s in %d bytes: got %.80s, %v", name, bytes, summary(got), err)
			}
			break
		}
		if refusals == 0 {
			t.Errorf("%s was never short of memory", name)
		}
	}
}

// A maze fills its torus with one piece, too large for the census, which must not be listed to find that out.
func TestALargeMazeIsNeverListed(t *testing.T) {
	world := torus(1400, 1400, 0)
	first := soupOf(testkit.Law("maze", 2), world, life.Soup{Size: world.Size(), Seed: 1, Density: 0.5})
	now := after(first, 512)
	var before, afterwards runtime.MemStats
	runtime.ReadMemStats(&before)
	contents, err := proverWithin(8<<20).Count(t.Context(), MomentOf(now), 1)
	runtime.ReadMemStats(&afterwards)
	if err != nil || contents == nil || len(contents.Census) != 0 {
		t.Fatalf("got %v, %v", contents, err)
	}
	const listedBytes = 32
	if allocated := int64(afterwards.TotalAlloc - before.TotalAlloc); allocated > listedBytes*now.Cells.Population()/2 {
		t.Errorf("%d bytes were allocated for %d cells", allocated, now.Cells.Population())
	}
}
