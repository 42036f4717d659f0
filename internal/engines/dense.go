package engines

import (
	"lifelab/internal/reference"
	"lifelab/life"
)

func newDense(state life.State, options life.Options) (life.Engine, error) {
	return reference.New(state, options)
}
