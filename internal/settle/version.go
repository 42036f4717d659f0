package settle

import "lifelab/life"

// Version is stored with whatever the prover finds, in runs and in searches. It goes up with any change
// to which runs or soups get a verdict, or to what that says. Tests hold each version to its totals.
const Version = 2

// Erratum says what an earlier version may have got wrong in a verdict with this outcome.
// It returns "" if such a verdict stands. No version so far has made a mistake in a search.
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
	return ""
}
