package draws

import (
	"math"
	"math/rand/v2"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

// Every word has a cell that only the last digit decides, so no list shrinks as the picker expects.
func TestFractionsThatAlmostEqualTheProbability(t *testing.T) {
	const words, cell = 100, 17
	seed, digits := rand.New(rand.NewPCG(1, 1)).Uint64(), 0.0
	for d := range uint64(fractionDigits) {
		digits = 2*digits + float64(splitMix(seed+(d+1)*splitMixStep)>>cell&1)
	}
	p := NewPicker(Portable, words)
	for more := range uint64(2) {
		chance := testkit.Must(life.NewChance(1, math.Ldexp(digits+float64(more), -fractionDigits)))
		events := testkit.Must(Of(life.Setup{Chance: chance}))
		for i := range words {
			p.Seeds[i], p.Cells[i] = seed, 1<<cell
		}
		for i, picked := range p.Pick(&events.Flipping, words)[:words] {
			if picked != more<<cell {
				t.Fatalf("with a probability %d in 2^53 above the fraction, word %d is %x", more, i, picked)
			}
		}
	}
}
