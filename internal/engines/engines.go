// Package engines picks the engine for a run. No result depends on its choice.
package engines

import (
	"fmt"
	"strings"

	"lifelab/engine2d"
	"lifelab/internal/reference"
	"lifelab/life"
)

// Names lists the engines that a Choice may ask for.
var Names = []string{"auto", "reference", "dense", "tiled", "hashlife"}

// A Choice says which engine is wanted and what it may use. The zero Choice is automatic.
type Choice struct {
	// Name is one of Names, or empty for "auto".
	Name string
	// Stride is about how many generations will pass between the ones that are looked at.
	Stride int64
	life.Options
}

// New returns the chosen engine at the given state, or says why that one cannot run it.
func (c Choice) New(state life.State) (life.Engine, error) {
	switch c.Name {
	case "", "auto":
		if state.World.Bounded() {
			return newDense(state, c.Options)
		}
		if state.Rule.Dimensions() == 2 {
			return engine2d.NewHashLife(state, c.Options)
		}
		return reference.New(state, c.Options)
	case "hashlife":
		return engine2d.NewHashLife(state, c.Options)
	case "dense":
		return newDense(state, c.Options)
	case "reference":
		return reference.New(state, c.Options)
	}
	return nil, fmt.Errorf("there is no engine %q; use one of %s", c.Name, strings.Join(Names, ", "))
}
