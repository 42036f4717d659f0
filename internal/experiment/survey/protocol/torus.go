package protocol

import (
	"context"

	"lifelab/life"
)

const (
	// nextToNothing is the density below which a torus counts as having died.
	nextToNothing = 1e-4
	// window is the generations that a figure is averaged over.
	window = 16
)

var startingDensities = []float64{0.1, 0.2, 0.3, 0.5, 0.75}

// A torus is how a small world that was full of soup fared. Each figure is for one cell of it.
type torus struct {
	// stir is the births and deaths a generation just after the start.
	stir float64
	// density and activity, its births and deaths a generation, are at the end.
	density, activity float64
}

// spreadingClass tells what freezes as it spreads from what stays active.
func (t torus) spreadingClass() string {
	if t.density > 0.01 && t.activity < t.density/10 {
		return Grows
	}
	return Explodes
}

// fillTori returns the torus that ends with the most cells. It also picks the density for soups,
// which is the usual one unless another is more than twice as lively.
func (t *trial) fillTori(ctx context.Context) (fullest torus, _ error) {
	usual, liveliest := inDimensions(t.law, 0.5, 0.3), -1.0
	for _, density := range startingDensities {
		filled, err := t.fillTorus(ctx, density)
		if err != nil {
			return torus{}, err
		}
		if filled.density > fullest.density {
			fullest = filled
		}
		if density == usual {
			filled.stir = 2*filled.stir + 1e-9
		}
		if filled.stir > liveliest {
			t.density, liveliest = density, filled.stir
		}
	}
	return fullest, nil
}

func (t *trial) fillTorus(ctx context.Context, density float64) (torus, error) {
	size := t.cube(inDimensions(t.law, int64(16), 8) * t.unit())
	space, err := life.NewSpace(size, "wrap")
	if err != nil {
		return torus{}, err
	}
	soup := life.Soup{Size: size, Density: density, Seed: 1}
	cells, err := soup.Cells(space, t.choice.MaxMemory)
	if err != nil {
		return torus{}, err
	}
	stepper, err := t.choice.New(life.Setup{Law: t.law, Space: space, Cells: cells})
	if err != nil {
		return torus{}, err
	}
	// average looks at the window that follows so many generations.
	average := func(after int64) (density, activity float64) {
		var tallies [window]life.Tally
		if err == nil {
			_, err = stepper.Advance(ctx, after, nil)
		}
		if err == nil {
			_, err = stepper.Advance(ctx, window, tallies[:])
		}
		var population, changes int64
		for _, tally := range tallies {
			population, changes = population+tally.Population, changes+tally.Births+tally.Deaths
		}
		room := float64(window * size.Volume())
		return float64(population) / room, float64(changes) / room
	}
	var filled torus
	_, filled.stir = average(window / 2)
	if filled.stir == 0 && t.law.States() == 2 {
		filled.density, filled.activity = average(0) // nothing will ever change
	} else {
		filled.density, filled.activity = average(inDimensions(t.law, int64(4096), 512) / t.law.Range())
	}
	return filled, err
}
