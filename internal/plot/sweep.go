package plot

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"lifelab/db"
	"lifelab/internal/input/refusal"
)

// SweepErrors are what may be drawn either side of a sweep's mean: the standard deviation,
// the standard error of the mean, or nothing.
var SweepErrors = []string{"sd", "sem", "none"}

// A sweepPlot adds a sweep's runs to a figure.
type sweepPlot struct {
	*Figure
	store    *db.DB
	sweep    string
	layout   Layout
	by       []string
	measures []string
	// fewest and most are the runs behind any one value.
	fewest, most int64
}

// AddSweep adds each measure's mean and spread over a sweep's seeds, by a parameter.
// Runs that differ in anything else are never averaged together: they make separate series.
// The parameter defaults to the first that varies, else generation; the measure to population.
func (f *Figure) AddSweep(ctx context.Context, store *db.DB, sweep string, layout Layout) error {
	varied, err := store.SweepSettings(sweep)
	if err != nil {
		return err
	}
	p := sweepPlot{Figure: f, store: store, sweep: sweep, layout: layout}
	if err := p.chooseAxes(varied); err != nil {
		return err
	}
	f.Title, f.grouped = "Sweep "+sweep, true
	f.YLabel = strings.ReplaceAll(strings.Join(p.measures, ", "), "_", " ")
	switch {
	case f.Histogram:
		return p.addValues(ctx)
	case layout.HeatMap:
		return p.addHeatMap(ctx)
	}
	return p.addMeans(ctx)
}

func (p *sweepPlot) chooseAxes(varied []string) error {
	axes := 1
	if p.Histogram {
		axes = 0
	} else if p.layout.HeatMap {
		axes = 2
	}
	p.by, p.measures = listed(p.layout.By), p.layout.measureNames()
	if axes == 1 && p.layout.By != "" {
		p.by = []string{fold(p.layout.By)}
	}
	for _, name := range append(varied, generation) {
		if len(p.by) < axes && !slices.Contains(p.by, name) {
			p.by = append(p.by, name)
		}
	}
	if len(p.by) != axes || p.layout.HeatMap && len(p.measures) > 1 {
		return refusal.Errorf("a heat map is of one measure over two parameters; name them with --by X,Y and --measure")
	}
	switch {
	case len(p.measures) > 0:
	case slices.Contains(p.by, generation):
		p.measures = []string{"population"}
	default:
		p.measures = []string{"final_population"}
	}
	return nil
}

func (p *sweepPlot) newSeries(group, measure string) (*Series, error) {
	if len(p.series) == maxSeries {
		const tooMany = "sweep %s splits into over %d series; plot it --by another parameter, or plot a --query"
		return nil, refusal.Errorf(tooMany, p.sweep, maxSeries)
	}
	return p.groupSeries(group, measure, len(p.measures)), nil
}

func (p *sweepPlot) noteMissing(measure string, runs int64) {
	if runs > 0 && !slices.Contains(p.by, generation) {
		p.note("runs left out because they have no %s: %s", measure, humanize.Comma(runs))
	}
}

// addValues adds each run's own value, for a histogram to count.
func (p *sweepPlot) addValues(ctx context.Context) error {
	for _, measure := range p.measures {
		groups, missing := map[string]*Series{}, int64(0)
		err := p.store.SweepSamples(ctx, p.sweep, nil, measure, func(s db.Sample) (err error) {
			value, measured := number(s.Value)
			if !measured {
				missing++
				return nil
			}
			if groups[s.Group] == nil {
				groups[s.Group], err = p.newSeries(s.Group, measure)
			}
			if err == nil {
				groups[s.Group].Add(0, value)
			}
			return err
		})
		if err != nil {
			return err
		}
		if len(groups) == 0 {
			return refusal.Errorf("no run of sweep %s has %s; choose another --measure", p.sweep, measure)
		}
		p.noteMissing(measure, missing)
	}
	return nil
}

func (p *sweepPlot) addHeatMap(ctx context.Context) error {
	p.XLabel, p.YLabel, p.ZLabel = p.by[0], p.by[1], p.YLabel
	p.startHeatMap()
	var missing int64
	groups := map[[2]db.Value]string{}
	err := p.store.SweepSamples(ctx, p.sweep, p.by, p.measures[0], func(s db.Sample) error {
		at := [2]db.Value{asKey(s.At[0]), asKey(s.At[1])}
		if other, known := groups[at]; known && other != s.Group {
			const mixed = "sweep %s has runs with %s and with %s in one cell; choose among them in a --query"
			return refusal.Errorf(mixed, p.sweep, other, s.Group)
		}
		if s.Group != "" {
			groups[at] = s.Group
		}
		if s.Value == nil {
			missing++
		}
		return p.addCell(s.At[0], s.At[1], s.Value)
	})
	for _, cell := range p.heat.cells {
		p.count(cell.count)
	}
	p.noteMissing(p.measures[0], missing)
	if p.fewest < p.most && slices.Contains(p.by, generation) {
		p.note("some cells are means of only the runs that lasted; to have all, sweep to a number of --generations")
	}
	p.Subtitle = p.sampleText("none")
	return err
}

func (p *sweepPlot) count(runs int64) {
	p.fewest, p.most = min(cmp.Or(p.fewest, runs), runs), max(p.most, runs)
}

func (p *sweepPlot) addMeans(ctx context.Context) error {
	p.XLabel = p.by[0]
	spread := append(p.layout.Errors, SweepErrors[0])[0]
	p.whiskers = spread == "sem"
	for _, measure := range p.measures {
		if err := p.addMeansOf(ctx, measure, spread); err != nil {
			return err
		}
	}
	p.Subtitle = p.sampleText(spread)
	return nil
}

func (p *sweepPlot) addMeansOf(ctx context.Context, measure, spread string) (err error) {
	var ends runEnds
	if p.XLabel == generation {
		ends, err = p.findEnds(ctx, measure)
	}
	if err != nil {
		return err
	}
	var series *Series
	var missing int64
	err = p.store.SweepSpreads(ctx, p.sweep, p.XLabel, measure, func(s db.Spread) (err error) {
		missing += s.Runs - s.Measured
		if s.At == nil {
			p.unplaced += s.Runs
		}
		if s.At == nil || s.Measured == 0 {
			return nil
		}
		// A mean over only the runs that lasted would be a mean of something else.
		if ends != nil && !p.complete(&s, ends[s.Group]) {
			return nil
		}
		if series == nil || s.Group != series.group {
			series, err = p.newSeries(s.Group, measure)
		}
		if err != nil {
			return err
		}
		p.count(s.Measured)
		return series.addMean(s, spread)
	})
	if err == nil && series == nil {
		const none = "no run of sweep %s has both %s and %s; choose another --by or --measure"
		return refusal.Errorf(none, p.sweep, p.XLabel, measure)
	}
	p.noteMissing(measure, missing)
	return err
}

func (s *Series) addMean(at db.Spread, spread string) error {
	size := at.Deviation
	switch spread {
	case "sem":
		size /= math.Sqrt(float64(at.Measured))
	case "none":
		size = 0
	}
	// No measure is below 0.
	low, high := max(at.Mean-size, 0), at.Mean+size
	x, numeric := number(at.At)
	switch {
	case !numeric:
		return s.AddBar(fmt.Sprint(at.At), at.Mean, low, high)
	case spread == "none":
		s.Add(x, at.Mean)
	default:
		s.AddSpread(x, at.Mean, low, high)
	}
	return nil
}

func (p *sweepPlot) sampleText(spread string) string {
	runs := humanize.Comma(p.most)
	if p.fewest < p.most {
		runs = humanize.Comma(p.fewest) + " to " + runs
	}
	if p.most == 1 {
		return "one run at each value"
	}
	names := map[string]string{"sd": " ± standard deviation", "sem": " ± standard error"}
	return "mean" + names[spread] + " of " + runs + " runs at each value"
}
