package tiled

import (
	"errors"
	"slices"

	"lifelab/internal/engine/circuit"
	"lifelab/internal/engine/simd"
	"lifelab/life"
)

var menu = simd.Menu[kernelSet]{Engine: "tiled", Samples: samples}

func samples(set kernelSet) ([]life.Engine, error) {
	laws := slices.Concat(circuit.Samples(2), circuit.Samples(3), circuit.SampleBlocks())
	return simd.SampleSoups(laws, false, func(s life.Setup) (life.Engine, error) {
		if s.Law.Dimensions() == 2 {
			if err := set.checkAlarms(s.Law); err != nil {
				return nil, err
			}
		}
		return set.start(s, life.Options{})
	})
}

// checkAlarms tries the short cut that a 2D kernel takes when it is not counting, where a fault would seldom show
// in a soup. An empty tile is stepped over a lone cell, at either end of each row, with each set of neighbours awake.
func (set kernelSet) checkAlarms(law life.Law) error {
	started, err := set.start(life.Setup{Law: law}, life.Options{})
	if err != nil {
		return err
	}
	e := started.(*engine)
	tile, _ := e.obtain(life.Point{}) // a new grid has room
	e.wake(tile)
	e.prepare()
	for e.phase = range e.jobs {
		j := &e.jobs[e.phase]
		for awake := range uint32(1) << (e.corners - 1) {
			e.links(e.phase, tile)[0] = awake
			for end := range 2 * sheetHeight {
				var lone sheet
				addRow(&lone, end/2, 1<<(end%2*(sheetWidth-1)))
				*e.layer(1-e.phase, tile, 0, 0), j.alarms = lone, j.alarms[:0]
				e.run[e.phase](j)
				if read := changesIn(&lone, e.phase, 0)&j.guards[awake] != 0; read != (len(j.alarms) > 0) {
					return errors.New("they do not wake the tiles that they should")
				}
			}
		}
	}
	return nil
}
