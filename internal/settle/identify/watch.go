package identify

import (
	"context"

	"lifelab/internal/engine"
	"lifelab/internal/settle"
	"lifelab/internal/settle/growth"
	"lifelab/life"
)

const (
	// A watch ends at so many generations, cells, or cells summed over its generations.
	longestWatch = 1 << 16
	mostCells    = 1 << 18
	mostWork     = 1 << 27
	stride       = 4
)

// A watch steps a pattern and keeps its population at every generation.
type watch struct {
	start  life.Setup
	engine life.Engine
	prover settle.Prover
	curve  growth.Curve
	work   int64
}

func newWatch(start life.Setup, choice engine.Choice) (*watch, error) {
	stepper, err := choice.New(start)
	curve := growth.Curve{{Population: start.Cells.Population()}}
	prover := settle.Prover{Engine: choice, Echo: &settle.Echo{}}
	prover.Echo.Hear(curve...)
	return &watch{start: start, engine: stepper, prover: prover, curve: curve}, err
}

func (w *watch) generation() int64 { return int64(len(w.curve) - 1) }

func (w *watch) now() life.Setup { return w.start.At(w.generation(), w.engine.Snapshot()) }

func (w *watch) trend() growth.Trend {
	return w.curve.Trend(growth.Highest(w.start.Law, w.start.Space))
}

// growsSteadily reports whether growth is so plain that the watch may end. A small gain may be only
// a large pattern on its way to its cycle, and a late one the tooth of a saw.
func (w *watch) growsSteadily() bool {
	doubled := w.curve.Last().Population >= 2*w.curve[w.generation()/4].Population
	return w.generation() >= growth.TrustSteadyAt && doubled &&
		w.curve.Hint(growth.Linear) == growth.Linear && w.trend().Period > 0
}

func (w *watch) spent() bool {
	population := w.curve.Last().Population
	return w.generation() >= longestWatch || w.work > mostWork || population > max(mostCells, 2*w.curve[0].Population)
}

// untilKnown steps until there is a verdict, the growth is steady, or the work is spent.
func (w *watch) untilKnown(ctx context.Context) (*settle.Verdict, error) {
	past := func(context.Context, int64) (life.Setup, error) { return w.start, nil }
	for {
		if err := w.advance(ctx, settle.NextLook(w.start.Law, w.start.Space, w.generation())); err != nil {
			return nil, err
		}
		verdict, err := w.prover.Look(ctx, w.now(), past)
		if err != nil || verdict != nil || w.spent() {
			return verdict, err
		}
		if w.growsSteadily() {
			return nil, nil
		}
	}
}

func (w *watch) advance(ctx context.Context, to int64) error {
	// A bounded world costs for its empty cells too, though far less.
	idle := w.start.Space.Size().Volume() / 256
	var tallies [stride]life.Tally
	for w.generation() < to && !w.spent() {
		if _, err := w.engine.Advance(ctx, stride, tallies[:]); err != nil {
			return err
		}
		w.prover.Echo.Hear(tallies[:]...)
		for _, tally := range tallies {
			w.curve = append(w.curve, tally)
			w.work += min(max(tally.Population, idle), mostWork) * w.start.Law.Range()
		}
	}
	return nil
}
