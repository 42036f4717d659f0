package measure

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/life"
)

var plainName = lazy.Regexp(`^[a-z][a-z0-9_]{0,39}$`)

// reserved are the columns that a measure stands beside, and what else a figure may be of.
var reserved = strings.Fields(`run_id generation generations population density births deaths settled_at period
	initial_population peak_population last_generation uncounted_cells survival duration size`)

// BuiltIn reports whether every lab of this version has a measure.
func BuiltIn(name string) bool { return Known(name, 1) && !lookUp(name).own }

// Register defines a measure of a user's own. Values of its earlier versions are all outdated.
func Register(name string, version int64, take func(life.Setup) (float64, error)) error {
	const lastVersion = 1000
	switch {
	case !plainName.MatchString(name):
		return fmt.Errorf("%q cannot name a measure; begin with a to z, and use up to 40 of those, digits and _", name)
	case version < 1 || version > lastVersion || take == nil:
		return fmt.Errorf("measure %s needs a function, and a version from 1 to %d", name, lastVersion)
	}
	changed := func(string, life.Law, life.Space) string { return "the definition of " + name + " has changed" }
	d := &definition{names: []string{name}, own: true}
	d.corrections = slices.Repeat([]correction{changed}, int(version-1))
	d.take = func(_ context.Context, s Scene) ([]float64, error) {
		value, err := take(life.Setup{Law: s.Law, Space: s.Space, Cells: s.Cells})
		if err == nil && (math.IsNaN(value) || math.IsInf(value, 0)) {
			err = fmt.Errorf("it gave %v, and only finite numbers can be stored", value)
		}
		return []float64{value}, err
	}
	taken := slices.Contains(reserved, name) || strings.HasPrefix(name, "final_")
	if !taken {
		_, taken = definitions.LoadOrStore(name, d)
	}
	if taken {
		return fmt.Errorf("the name %s is taken; give the measure another", name)
	}
	return nil
}
