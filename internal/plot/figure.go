// Package plot draws curves, spreads, scatters, bars, histograms and heat maps, in a terminal or as PNG, SVG or PDF.
//
// A [Figure] takes its points one at a time and thins them as they come, so its memory does not
// grow with their number.
package plot

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/mattn/go-runewidth"

	"lifelab/internal/input/refusal"
)

// A Figure is a plot being gathered. Set its scales, ranges, bins and fit before adding to it, and Finish it after.
type Figure struct {
	Title, Subtitle string
	// Z is the colour of a heat map.
	XLabel, YLabel, ZLabel string
	LogX, LogY, LogZ       bool
	XRange, YRange, ZRange Range
	// Histogram counts the values that would go up the y axis, in about so many Bins, or 0 to suit them.
	Histogram bool
	Bins      int
	// Fit is one of Fits, or empty. It is made over FitRange.
	Fit      string
	FitRange Range
	Page     Page

	series   []*Series
	bars     []bar
	heat     *heatMap
	grouped  bool  // the series are named for values, and so have an order of their own
	graded   bool  // and those differ only in their numbers
	whiskers bool  // a spread at a few points is drawn as error bars, and not as a band
	dropped  int64 // values that the axes cannot show
	outside  int64 // values beyond the range of x
	unplaced int64 // rows whose x is NULL
	notes    []string
}

// A Series is one colour's points. They are joined if x only rises or only falls, and scattered otherwise.
type Series struct {
	figure *Figure
	name   string
	// group has the values that the series is named for, if it is.
	group string
	index int

	values    trace
	low, high trace
	whiskers  []whisker // the first of the same spreads, each whole
	settledAt float64
	settled   bool

	counts    counts
	bins      []bin
	wholeBins bool
	fit       regression
}

type whisker struct{ x, low, high float64 }

const maxWhiskers = 10_000

// A bar stands for a value whose x is a name. Its value is on the figure's y axis, though it lies flat.
type bar struct {
	label            string
	series           *Series
	value, low, high float64
}

const maxBars = 200

// Series adds an empty series.
func (f *Figure) Series(name string) *Series {
	s := &Series{figure: f, name: printable(name, 48), index: len(f.series)}
	for _, t := range s.traces() {
		t.logX, t.logY = f.LogX, f.LogY
	}
	f.series = append(f.series, s)
	return s
}

func (s *Series) traces() []*trace { return []*trace{&s.values, &s.low, &s.high} }

// drawable leaves room for differences between values, which must not overflow.
func drawable(v float64, log bool) bool { return math.Abs(v) < 1e300 && (v > 1e-300 || !log) }

// Add adds a point, unless the axes cannot show it.
func (s *Series) Add(x, y float64) bool {
	f := s.figure
	if !f.Histogram {
		return s.addPoint(x, y)
	}
	switch {
	case !drawable(y, f.LogX):
		f.dropped++
	case !f.XRange.has(y):
		f.outside++
	default:
		s.counts.add(y)
	}
	return false
}

func (s *Series) addPoint(x, y float64) bool {
	f := s.figure
	if !f.XRange.has(x) {
		f.outside++
		return false
	}
	if !drawable(x, f.LogX) || !drawable(y, f.LogY) {
		// Every run has a generation 0, so its absence from a log axis is no news.
		if x != 0 || !drawable(y, f.LogY) || f.XLabel != generation {
			f.dropped++
		}
		return false
	}
	s.values.add(point{x, y})
	if f.Fit != "" && f.FitRange.has(x) {
		s.fit.add(point{x, y}, f.Fit)
	}
	return true
}

// AddSpread adds a point with a band around it.
func (s *Series) AddSpread(x, y, low, high float64) {
	if !s.Add(x, y) || !drawable(high, false) {
		return
	}
	low = s.figure.floor(low, y)
	s.low.add(point{x, low})
	s.high.add(point{x, high})
	if len(s.whiskers) < maxWhiskers {
		s.whiskers = append(s.whiskers, whisker{x, low, high})
	}
}

// floor ends a spread that reaches 0, which a log axis does not have, a decade below its value.
func (f *Figure) floor(low, value float64) float64 {
	if !drawable(low, f.LogY) {
		return value / 10
	}
	return low
}

// AddBar adds a named value, with a spread if low and high differ.
func (s *Series) AddBar(label string, value, low, high float64) error {
	f := s.figure
	switch {
	case len(f.bars) == maxBars:
		const tooMany = "%s has over %d values, too many for a bar each; plot a --query with ORDER BY and LIMIT"
		return refusal.Errorf(tooMany, f.XLabel, maxBars)
	case !drawable(value, f.LogY):
		f.dropped++
	default:
		f.bars = append(f.bars, bar{printable(label, 32), s, value, f.floor(low, value), high})
	}
	return nil
}

// MarkSettled draws a dashed line at x.
func (s *Series) MarkSettled(x float64) {
	f := s.figure
	s.settledAt, s.settled = x, drawable(x, f.LogX) && f.XRange.has(x) && !f.Histogram
}

// Finish works out what needs all the values: the order of the series, the bins and the fits.
func (f *Figure) Finish() error {
	if f.grouped {
		f.orderSeries()
	}
	if f.Histogram {
		f.makeBins()
	}
	if f.heat != nil {
		f.finishHeatMap()
	}
	if len(f.bars) > 0 && f.XRange != (Range{}) {
		return refusal.Errorf("%s has names, and so no range; the bars' lengths take --y-range", f.XLabel)
	}
	return f.checkFits()
}

// Notes tell the user what the figure leaves out.
func (f *Figure) Notes() []string {
	notes := slices.Clone(f.notes)
	if f.unplaced > 0 {
		notes = append(notes, fmt.Sprintf("rows left out because %s is NULL: %s", f.XLabel, humanize.Comma(f.unplaced)))
	}
	if f.dropped > 0 {
		why := "they are not finite"
		if f.LogX || f.LogY || f.LogZ {
			why = "a log axis cannot show them"
		}
		notes = append(notes, fmt.Sprintf("values left out because %s: %s", why, humanize.Comma(f.dropped)))
	}
	return notes
}

var (
	errEmpty   = errors.New("there is nothing to plot")
	errOutside = refusal.Errorf("%w: no value is within the range; widen it, or leave it out", errEmpty)
)

// axes spans all that is drawn.
func (f *Figure) axes() (x, y axis, err error) {
	x, y = newAxis(f.LogX), newAxis(f.LogY)
	for _, s := range f.series {
		for _, t := range s.traces() {
			for _, p := range t.points() {
				x.include(p.x)
				y.include(p.y)
			}
		}
		if s.settled {
			x.include(s.settledAt)
		}
	}
	for _, s := range f.series {
		if len(s.bins) > 0 && !f.LogX {
			x.include(s.bins[0].from - s.binOffset())
			x.include(s.bins[len(s.bins)-1].to - s.binOffset())
			x.whole = s.wholeBins
		}
	}
	for _, b := range f.bars {
		y.include(b.low)
		y.include(b.high)
	}
	switch {
	case y.min > y.max && f.outside > 0:
		return x, y, errOutside
	case y.min > y.max && f.dropped > 0 && (f.LogX || f.LogY):
		return x, y, refusal.Errorf("%w: a log axis needs values above 0; leave out --log", errEmpty)
	case y.min > y.max:
		return x, y, refusal.Errorf("%w: no row has numbers for both axes", errEmpty)
	case f.LogY && (len(f.bars) > 0 || f.Histogram):
		y.include(y.min / 2)
	case !f.LogY && (len(f.bars) > 0 || f.Histogram || y.min < y.max/3):
		y.include(0)
	}
	if !x.limit(f.XRange) || !y.limit(f.YRange) {
		return x, y, errOutside
	}
	return x, y, nil
}

// maxLegend is the number of colours: past it, a legend would not tell the series apart.
const maxLegend = 10

func (f *Figure) legend() []*Series {
	if len(f.series) < 2 || len(f.series) > maxLegend {
		return nil
	}
	return f.series
}

// shaded is true of series that are too many for a colour each, and are in the order of a number.
func (f *Figure) shaded() bool { return f.graded && len(f.series) > maxLegend }

// marks returns the series whose settling is drawn, which past a few would hide the curves.
func (f *Figure) marks() (marked []*Series) {
	for _, s := range f.series {
		if s.settled && len(f.series) <= maxLegend {
			marked = append(marked, s)
		}
	}
	return marked
}

func markLabel(marked []*Series) string {
	if len(marked) == 1 {
		return "settled at " + humanize.Commaf(marked[0].settledAt)
	}
	return "settled"
}

// printable makes a user's text safe for one line of a terminal or of XML.
func printable(text string, width int) string {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text)
	return runewidth.Truncate(text, width, "…")
}
