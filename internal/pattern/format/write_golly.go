package format

import (
	"bytes"
	"fmt"
	"math"

	"lifelab/life"
	"lifelab/rulebook"
)

// What Golly 5 can take. It shrinks a larger world without a word, and refuses the rest.
const (
	gollyMaxSide       = 2_000_000_000
	gollyMaxRangeCells = 1_000_000_000
	gollyMaxRuleBytes  = 1999
	gollyMinCube       = 3
	gollyMaxCube       = 100
)

// gollySuffix returns Golly's spelling of a 2D world, if Golly would run the rule in just that world.
func (w *writer) gollySuffix() (_ string, ok bool) {
	size := w.Space.Size()
	if max(size.W, size.H) > gollyMaxSide {
		return "", false
	}
	if w.Law.Family() == "range" && !w.Space.Unbounded() {
		// Golly widens a world to twice the range that is spelt, however little of that the neighbours use.
		var spelt int64
		_, _ = fmt.Sscanf(w.Law.String(), "R%d", &spelt)
		if w.Space.Twisted() || min(size.W, size.H) < 2*max(spelt, w.Law.Range()) {
			return "", false
		}
	}
	return w.Space.Suffix()
}

// checkGollyOpensMacrocell refuses the rules whose algorithms in Golly read RLE and no macrocell.
func (w *writer) checkGollyOpensMacrocell() error {
	const useRLE = "Golly opens no macrocell file of %s; use rle (-o FILE.rle)"
	switch {
	case w.Law.Family() == "range":
		return w.unfit(useRLE, "a range rule")
	case w.hasPictureLeaves() && strobes(w.Law):
		return w.unfit(useRLE, "a rule under which empty space flashes on and off")
	}
	return nil
}

// hasPictureLeaves is true of HashLife's rules. Golly's other algorithms read only nodes of numbers.
func (w *writer) hasPictureLeaves() bool { return w.Law.States() == 2 && w.Law.Family() != "table" }

func strobes(law life.Law) bool {
	return !law.KeepsEmpty() && law.Next(1, bytes.Repeat([]byte{1}, law.Neighbours())) == 0
}

// noteGollysLimits says where Golly would not open a 2D file, or would run it otherwise.
func (w *writer) noteGollysLimits() {
	const onlyLab = "only lab reads this file, since Golly has no %s"
	_, hasWorld := w.gollySuffix()
	size := w.Space.Size()
	switch {
	case !hasWorld:
		w.note(onlyLab, w.Space.String()+" for this rule")
	case w.Law.Family() == "range" && size.W*size.H > gollyMaxRangeCells:
		w.note(onlyLab, "world of over a billion cells for a range rule")
	case len(w.ruleAndWorld()) > gollyMaxRuleBytes:
		w.note(onlyLab, "rule of 2,000 characters or more")
	case w.Law.KeepsEmpty():
	case w.Law.States() > 2 && w.Law.Family() != "table":
		w.note(onlyLab, "B0 with decaying states")
	default:
		w.note("Golly does not step a rule with B0 as it is written, so its cells will differ from lab's")
	}
}

func (w *writer) noteIfTooWideForGolly(cells life.Box) {
	size := cells.Size()
	if min(cells.Min.X, cells.Min.Y) < math.MinInt32 ||
		max(cells.Max.X-1, cells.Max.Y-1, size.W, size.H) > math.MaxInt32 {
		w.note("the cells reach beyond the 32-bit coordinates in which Golly reads %s, so it will misplace them; "+
			"lab reads this file, and both read macrocell (-o FILE.mc)", w.format.Name)
	}
}

// noteGollysLimitsIn3D is noteGollysLimits for 3D.lua, which would take the cube for the world.
func (w *writer) noteGollysLimitsIn3D(cube life.Space) {
	const onlyLab = "only lab reads this file, since Golly's 3D.lua has no %s"
	switch side := cube.Size().W; {
	case w.Law.Family() != "totalistic":
		w.note(onlyLab, "range rules")
	case w.Law.States() > 2:
		w.note(onlyLab, "decaying states")
	case w.Law.Neighbourhood() == rulebook.FacesEdges.String():
		w.note(onlyLab, "FE neighbourhood")
	case !w.Law.KeepsEmpty():
		w.note(onlyLab, "B0")
	case side < gollyMinCube || side > gollyMaxCube:
		w.note("only lab reads this file's world, since Golly's 3D.lua has no side under %d or over %d",
			gollyMinCube, gollyMaxCube)
	case w.Space != cube:
		w.note("lab reads this file's world (%s), but Golly's 3D.lua will run it in a %s", w.Space, cube)
	}
}
