package identify

import (
	"fmt"
	"os"
	"testing"

	"lifelab/internal/pattern/format"
	"lifelab/internal/testkit"
	"lifelab/internal/testkit/golly"
	"lifelab/life"
)

// The periods and moves are those in the files' comments. Where the watch is too short to tell, the kind is unknown.
func TestGollysPatternsGetNoFalseLabel(t *testing.T) {
	for file, want := range map[string]string{
		"Life/Oscillators/p138.rle":                      "settles  (0,0)/0",
		"Life/Oscillators/queen-bee-turn.rle":            "oscillator  (0,0)/88",
		"Life/Spaceships/adjustable-Corder-lineship.rle": "spaceship  (512,512)/6144",
		"Life/Puffers/c4-diagonal-puffer.rle":            "puffer linear (1071,1071)/4284",
		"Life/Guns/2c5-spaceship-gun-p416.rle":           "unknown  (0,0)/0",
		// The ships that these send out are too large to set aside, and must not pass for their engines.
		"Life/Rakes/c2-Cordership-rake.rle":           "puffer linear (120,0)/240",
		"Life-Like/Day-and-Night-gun-and-antigun.rle": "grows linear (0,0)/400",
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			opened := testkit.Must(os.Open(golly.File(t, "Patterns/"+file)))
			defer opened.Close()
			pattern := testkit.Must(format.Read(opened, 0))
			id := identityOf(t, life.Setup{Law: testkit.Law(pattern.Rule, 2), Cells: pattern.Cells})
			if got := fmt.Sprintf("%s %s (%d,%d)/%d", id.Kind, id.Order, id.DX, id.DY, id.Period); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
