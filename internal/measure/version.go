package measure

import "lifelab/life"

// Version is stored with a run's measure. It goes up with any change to a value.
func Version(name string) int64 { return 1 }

// Erratum says how an earlier version's values under this law, in this space, may differ from this version's.
// It returns "" if they stand.
func Erratum(name string, version int64, law life.Law, space life.Space) string {
	return ""
}
