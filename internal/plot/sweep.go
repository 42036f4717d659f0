package plot

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lifelab/db"
	"lifelab/internal/input/lazy"
	"lifelab/internal/input/refusal"
	"lifelab/internal/plan"
)

// SweepErrors are what may be drawn either side of a sweep's mean: the standard deviation,
// the standard error of the mean, or nothing.
var SweepErrors = []string{"sd", "sem", "none"}

var endMeasures = []string{
	"final_population", "final_density", "initial_population", "peak_population", "last_generation", "settled_at",
	"period", survival,
}

// survival is 1 for a run that has not settled, so that its mean is the share of such runs.
const survival = "survival"

// A sweepPlot adds a sweep's runs to a figure.
type sweepPlot struct {
	*Figure
	*Sweep
	by, measures []string
	// axes are those of by but for the generation, whose place in it is time, or -1.
	axes   []plan.Axis
	time   int
	places []place
	// sizes spans the runs behind any one value.
	sizes axis
	// room is the number of steps by which settled runs may still be carried on.
	room int64
}

// AddSweep adds each measure's mean and spread over a sweep's seeds, by a parameter.
// Runs that differ in anything else are never averaged together: they make separate series.
// The parameter defaults to the first that varies, else generation; the measure to population.
func (f *Figure) AddSweep(ctx context.Context, sweep *Sweep, layout Layout) error {
	p := sweepPlot{Figure: f, Sweep: sweep, sizes: newAxis(false), room: maxLater}
	if err := cmp.Or(p.chooseAxes(layout), p.chooseMeasures(layout)); err != nil {
		return err
	}
	p.places = sweep.placeRuns(p.axes)
	f.Title, f.source = "Sweep "+sweep.name, ofSweep
	failed, begun := p.countRuns(withStatus("failed"))
	f.noteProgress(sweep.progress, "run", begun, failed)
	f.count("runs left out because they cannot be read", sweep.unreadable)
	f.YLabel = strings.ReplaceAll(strings.Join(p.measures, ", "), "_", " ")
	spread, add := append(layout.Errors, SweepErrors[0])[0], p.addValues
	if len(layout.Errors) == 0 && slices.Contains(p.measures, survival) {
		spread = "sem"
	}
	switch {
	case layout.HeatMap:
		spread, add = "none", p.addCells
		f.XLabel, f.YLabel, f.ZLabel = axisLabel(p.by[0]), axisLabel(p.by[1]), f.YLabel
		f.startHeatMap()
	case !f.Histogram:
		f.XLabel, f.whiskers = axisLabel(p.by[0]), spread == "sem"
		add = func(ctx context.Context, measure string) error { return p.addMeans(ctx, measure, spread) }
	}
	for _, measure := range p.measures {
		if err := add(ctx, measure); err != nil {
			return err
		}
	}
	if !f.Histogram {
		f.Subtitle = p.sampleText(spread)
	}
	return nil
}

var totalsName = lazy.Regexp(`^[bs]\d`)

func isOfChances(name string) bool { return totalsName.MatchString(fold(name)) }

func axisLabel(name string) string {
	if isOfChances(name) {
		return "chance of " + strings.ToUpper(name)
	}
	return name
}

func (p *sweepPlot) chooseAxes(layout Layout) error {
	wanted := 1
	if p.Histogram {
		wanted = 0
	} else if layout.HeatMap {
		wanted = 2
	}
	p.by = listed(layout.By)
	if wanted == 1 && layout.By != "" {
		p.by = []string{fold(layout.By)}
	}
	if i, j := slices.Index(p.by, "chances"), slices.IndexFunc(p.varied, isOfChances); i >= 0 && j >= 0 {
		p.by[i] = fold(p.varied[j])
	}
	usual := append(slices.Clone(p.varied), generation)
	if wanted == 1 && slices.Contains(layout.measureNames(), survival) {
		usual = []string{generation}
	}
	for _, name := range usual {
		if len(p.by) < wanted && !slices.Contains(p.by, fold(name)) {
			p.by = append(p.by, fold(name))
		}
	}
	if len(p.by) != wanted || layout.HeatMap && (len(layout.measureNames()) > 1 || p.by[0] == p.by[1]) {
		const two = "a heat map is of one measure over two parameters; name them with --by X,Y and --measure"
		return refusal.Errorf(two)
	}
	p.time = slices.Index(p.by, generation)
	known, axes := []string{generation}, plan.AxesOf(p.cases)
	for _, axis := range axes {
		known = append(known, fold(axis.Name))
	}
	for _, name := range p.by {
		if err := checkName(name, "a parameter of a sweep", known); err != nil {
			return err
		}
		if name != generation {
			p.axes = append(p.axes, axes[slices.Index(known, name)-1])
		}
	}
	return nil
}

func (p *sweepPlot) chooseMeasures(layout Layout) (err error) {
	known, kind := slices.Concat(endMeasures, p.taken), "a measure of a sweep's runs"
	if p.time >= 0 {
		known, kind = slices.Concat(rowMeasures, p.taken, []string{survival}), "a measure of a generation"
	}
	if p.Histogram {
		known = append(known, avalancheMeasures...)
	}
	if p.measures = layout.measureNames(); len(p.measures) == 0 {
		p.measures = known[:1]
	}
	for _, name := range p.measures {
		if !p.Histogram && slices.Contains(avalancheMeasures, name) {
			return refusal.Errorf("a run has a %s for each of its avalanches; add --histogram, or plot a --query", name)
		}
		if p.time >= 0 || !slices.Contains(p.taken, strings.TrimPrefix(name, "final_")) {
			err = cmp.Or(err, checkName(name, kind, known))
		}
	}
	return err
}

func checkName(name, kind string, known []string) error {
	if slices.Contains(known, name) {
		return nil
	}
	return refusal.Errorf("%q is not %s; use one of %s, or plot a --query", name, kind, strings.Join(known, ", "))
}

func (p *sweepPlot) newSample(at place) (s sample) {
	if p.Fit != "" {
		s.blocks = make([]block, min(at.seeds, maxBlocks))
	}
	return s
}

// A visitor is given the values of the axes, and the sample there.
type visitor func(group string, at []db.Value, s *sample) error

// eachSample visits those of a measure, a group at a time and in the order of the axes.
func (p *sweepPlot) eachSample(ctx context.Context, measure string, visit visitor) error {
	values, err := p.endValues(ctx, measure)
	found := false
	counting := func(group string, at []db.Value, s *sample) error {
		if s.Runs > 0 {
			found = true
			p.sizes.include(float64(s.Runs))
		}
		return visit(group, at, s)
	}
	for _, at := range p.places {
		switch {
		case err != nil:
			return err
		case slices.Contains(at.values, nil):
			p.count("runs left out because they have no "+p.axes[slices.Index(at.values, nil)].Name, len(at.runs))
		case p.time >= 0:
			err = p.eachGeneration(ctx, at, measure, values, counting)
		default:
			s := p.newSample(at)
			for _, run := range at.runs {
				if value, has := values[run.ID]; has {
					s.add(value, run)
				}
			}
			s.Of = int64(len(at.runs))
			err = counting(at.group, at.values, &s)
		}
	}
	if err == nil && !found {
		return p.refuseMeasure("both " + strings.Join(p.by, " and ") + " and " + measure)
	}
	return err
}

func (p *sweepPlot) refuseMeasure(lacked string) error {
	why := strings.Join(p.Notes(), "; ")
	return refusal.Errorf("no run of sweep %s has %s (%s); choose another --by or --measure", p.name, lacked, why)
}

// seriesOf adds a series, unless the last one is the group's.
func (p *sweepPlot) seriesOf(last *Series, group, measure string) (*Series, error) {
	switch {
	case last != nil && last.group == group:
		return last, nil
	case len(p.series) == maxSeries:
		const tooMany = "sweep %s splits into over %d series; plot it --by another parameter, or plot a --query"
		return nil, refusal.Errorf(tooMany, p.name, maxSeries)
	}
	return p.groupSeries(group, measure, len(p.measures)), nil
}

// addValues adds each run's own value, or those of its avalanches, for a histogram to count.
func (p *sweepPlot) addValues(ctx context.Context, measure string) error {
	values, err := p.endValues(ctx, measure)
	if err == nil && len(values) == 0 {
		return p.refuseMeasure(measure)
	}
	ofAvalanches := slices.Contains(avalancheMeasures, measure)
	var series *Series
	for _, at := range p.places {
		for _, run := range at.runs {
			if value, has := values[run.ID]; has {
				if series, err = p.seriesOf(series, at.group, measure); err != nil {
					return err
				}
				if !ofAvalanches {
					series.Add(0, value)
				} else if err := series.addAvalanches(ctx, p.lab.DB, run.ID, at.plan, run.End, measure); err != nil {
					return err
				}
			}
		}
	}
	return err
}

func (p *sweepPlot) addCells(ctx context.Context, measure string) error {
	groups := map[[2]db.Value]string{}
	return p.eachSample(ctx, measure, func(group string, at []db.Value, s *sample) error {
		if other, known := groups[[2]db.Value(at)]; known && other != group {
			const mixed = "sweep %s has runs with %s and with %s in one cell; choose among them in a --query"
			return refusal.Errorf(mixed, p.name, group, other)
		}
		if groups[[2]db.Value(at)] = group; s.Runs == 0 {
			return p.addCell(at[0], at[1], nil, s.share)
		}
		return p.addCell(at[0], at[1], s.mean(), s.share)
	})
}

func (p *sweepPlot) addMeans(ctx context.Context, measure, spread string) error {
	var series *Series
	return p.eachSample(ctx, measure, func(group string, at []db.Value, s *sample) (err error) {
		if s.Runs == 0 {
			p.count("points with no run left", 1)
			return nil
		}
		if series, err = p.seriesOf(series, group, measure); err != nil {
			return err
		}
		y := s.mean()
		low, high := y-s.spread(spread), y+s.spread(spread)
		if !s.negative {
			low = max(low, 0)
		}
		x, numeric := number(at[0])
		if !numeric {
			return series.addBar(bar{Label: fmt.Sprint(at[0]), Value: y, Low: low, High: high, share: s.share})
		}
		if !series.addPoint(x, y, s.blocks) {
			return nil
		}
		if spread != "none" {
			series.addSpread(x, y, low, high)
		}
		if s.partial() {
			series.partial = append(series.partial, partialMean{x, y, s.share})
		}
		return nil
	})
}

func (p *sweepPlot) sampleText(spread string) string {
	if p.sizes.max <= 1 {
		return "one run at each value"
	}
	names := map[string]string{"sd": " ± standard deviation", "sem": " ± standard error"}
	return "mean" + names[spread] + " of " + p.sizes.span() + " runs at each value"
}
