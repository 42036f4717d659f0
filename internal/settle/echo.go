package settle

import "lifelab/life"

// EchoRows is how many of a run's latest rows an [Echo] goes by.
const EchoRows = 1 << 20

// An Echo hears a run's evenly spaced rows, and so knows when the run cannot have come back to an earlier state.
// That costs next to nothing, where stepping on to find out would cost as much as the run.
type Echo struct {
	heard []beat
	// last is the generation of the latest row, and spacing how far that was from the one before.
	last, spacing int64
}

// A beat is enough of a row to tell it from most others.
type beat struct{ population, births uint32 }

// Hear takes the run's next rows.
func (e *Echo) Hear(rows ...life.Tally) {
	if len(e.heard) >= 2*EchoRows {
		e.heard = append(e.heard[:0], e.heard[len(e.heard)-EchoRows:]...)
	}
	for _, row := range rows {
		e.heard = append(e.heard, beat{uint32(row.Population), uint32(row.Births)})
		e.last, e.spacing = row.Generation, row.Generation-e.last
	}
}

// lag returns the most generations ago that the run had its latest few rows before, or 0.
func (e *Echo) lag() int64 {
	const phrase = 16
	heard := e.heard[max(len(e.heard)-EchoRows, 0):]
	latest := len(heard) - 1
	for earlier := range latest {
		repeats := true
		for back := 0; repeats && back <= min(earlier, phrase-1); back++ {
			then, now := heard[earlier-back], heard[latest-back]
			// A start has no births.
			repeats = then == now || back == earlier && then.population == now.population
		}
		if repeats {
			return int64(latest-earlier) * e.spacing
		}
	}
	return 0
}
