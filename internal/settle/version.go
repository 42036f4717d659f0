package settle

import (
	"lifelab/internal/settle/apgcode"
	"lifelab/life"
	"lifelab/rulebook"
)

// Version is stored with whatever the prover finds, in runs and in searches. It goes up with any change
// to which runs or soups get a verdict, or to what that says. Tests hold each version to its totals.
const Version = 3

// Erratum says what an earlier version may have got wrong in a verdict with this outcome.
// It returns "" if such a verdict stands. For its census, see [CensusErratum].
func Erratum(version int64, outcome string) string {
	if version < 2 && outcome == Escaping {
		return "version 1 of the prover let ships that were run backwards share cells, " +
			"so its settled_at could be too early; the outcome, period and census were right"
	}
	return ""
}

// CensusErratum says how an earlier version's census under this law, in this space, may differ from this version's.
// Whole is true if that census is known to have left out no cell. It returns "" if such a census stands.
func CensusErratum(version int64, law life.Law, space life.Space, whole bool) string {
	const before = "before version 3 the census "
	if version >= 3 || !law.KeepsEmpty() {
		return ""
	}
	_, counts := rulebook.AsCounting(law)
	switch {
	case !latticeOf(sights(law)).fills(law.Dimensions()):
		return before + "joined cells that touch but lie on lattices that never meet"
	case !counts && packed(law, apgcode.NewCoder(law).Skewed()):
		return before + "took this rule's cells for squares or cubes, so one object could have several codes"
	case len(rulebook.Heeded(law)) < law.Neighbours():
		return before + "took neighbours that this rule ignores for parents"
	case space.Twisted():
		return before + "left out or split objects that cross a twisted seam"
	case !space.Unbounded() && !whole:
		return before + "left out long cycles, large states and ships that graze, in a world with edges or seams"
	}
	return ""
}
