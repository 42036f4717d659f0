package engines

import (
	"errors"

	"lifelab/engine2d"
	"lifelab/life"
)

func newAuto(state life.State, c Choice) (life.Engine, error) {
	if c.Stride < 256 {
		if engine, err := engine2d.NewTiled(state, c.Options); !errors.Is(err, life.ErrMemory) {
			return engine, err
		}
	}
	return engine2d.NewHashLife(state, c.Options)
}
