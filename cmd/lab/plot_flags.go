package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/internal/config"
	"lifelab/internal/plot"
)

var (
	logAxes      = []string{"x", "y", "xy", "z"}
	plottedKinds = []string{"sweep", "survey", "collide"}
)

const maxBins = 10_000

func addPlotFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringP("output", "o", "", "save a .png, .svg or .pdf `FILE`; a PNG has at least 1600 pixels "+
		"on its longer side, unless --size is in px (default: draw in the terminal)")
	flags.StringArray("measure", nil, "put `NAME` on the y axis: population, births, deaths, density or one taken; "+
		"for a sweep or avalanches, see above; for a query, a column; repeat it, or use commas, for several")
	addKindFlags(cmd, plottedKinds...)
	flags.String("by", "", "put `NAME` on the x axis: a sweep's parameter or generation, or a query's column")
	flags.String("query", "", "draw the result of this read-only `SQL`")
	flags.String("file", "", "draw the result of the SQL in this `FILE`, or - for standard input")
	flags.StringArray("split", nil,
		"make a series of each value of the query's `COLUMN` (default: its columns of text)")
	addParamFlag(cmd)
	flags.StringArray("error", nil, "draw this `ERROR` either side: a query's column, or for a sweep "+
		"sd (the default: the sample standard deviation, as a band), "+
		"sem (the standard error of the mean, as bars at up to 40 points and otherwise as a band) or none")
	flags.Bool("histogram", false, "count the measure's values, in log bins with --log x")
	flags.String("bins", "", "give the histogram `N` bins")
	flags.Bool("heat-map", false, "colour the measure over two parameters or columns, which --by X,Y may name")
	flags.String("fit", "", "fit this `LAW` to each series: power or exponential; "+
		"to a histogram's values by maximum likelihood, and otherwise by least squares")
	flags.String("fit-range", "", "fit only the points or values with x in `A..B`")
	flags.String("log", "", "use log axes for `x|y|xy`, or with z a log scale of colours; "+
		"values of 0 and below are left out")
	flags.String("title", "", "put this `TEXT` above the plot; an empty one leaves the top bare, for a caption")
	for _, axis := range [][2]string{{"x", "the x axis"}, {"y", "the y axis"}, {"z", "a heat map's colours"}} {
		flags.String(axis[0]+"-label", "", "put this `TEXT` by "+axis[1])
		flags.String(axis[0]+"-range", "", "limit "+axis[1]+" to `A..B`; either end may be left out, as in 10..")
	}
	flags.String("size", "", "make the file `WxH` in, cm, mm, pt or px, such as 8.6x6cm; "+
		"the lettering stays at 8 to 10 points (default 8x5in)")
	groupFlags(cmd, "Queries", "query", "file", "split", "param")
	groupFlags(cmd, "Other kinds of plot", "histogram", "bins", "heat-map", "fit", "fit-range")
	groupFlags(cmd, "Axes and labels",
		"log", "title", "x-label", "x-range", "y-label", "y-range", "z-label", "z-range", "size")
	completeFlag(cmd, "log", logAxes...)
	completeFlag(cmd, "error", plot.SweepErrors...)
	completeFlag(cmd, "fit", plot.Fits...)
}

func readRange(value config.Value, log bool) (plot.Range, error) {
	if !value.Set() {
		return plot.Range{}, nil
	}
	r, err := plot.ParseRange(value.Text(), log)
	return r, value.Refuse(err)
}

// emptyFigure reads the settings that a figure needs before anything is added to it.
func (a *app) emptyFigure(source string) (*plot.Figure, error) {
	s, f := a.settings, new(plot.Figure)
	var errs [8]error
	log, errLog := s["log"].OneOf(logAxes...)
	f.LogX, f.LogY, f.LogZ = strings.Contains(log, "x"), strings.Contains(log, "y"), log == "z"
	f.XRange, errs[0] = readRange(s["x-range"], f.LogX)
	f.YRange, errs[1] = readRange(s["y-range"], f.LogY)
	f.ZRange, errs[2] = readRange(s["z-range"], f.LogZ)
	f.FitRange, errs[3] = readRange(s["fit-range"], false)
	f.Fit, errs[4] = s["fit"].OneOf(plot.Fits...)
	bins, errBins := s["bins"].Whole(0, 1, maxBins)
	f.Histogram, f.Bins = s["histogram"].On(), int(bins)
	if size := s["size"]; size.Set() {
		page, err := plot.ParsePage(size.Text())
		f.Page, errs[5] = page, size.Refuse(err)
	}
	errs[6], errs[7] = cmp.Or(errLog, errBins), a.checkPlotFlags(f, source)
	return f, cmp.Or(errs[:]...)
}

// checkPlotFlags refuses a flag that would have no effect.
func (a *app) checkPlotFlags(f *plot.Figure, source string) error {
	const ofTables = "it goes with --sweep or --query, as "
	s := a.settings
	heat := s["heat-map"].On() || source == "survey"
	for _, rule := range []struct {
		flags   string
		applies bool
		why     string
	}{
		{"bins", f.Histogram, "it goes with --histogram"},
		{"fit-range", f.Fit != "", "it goes with --fit"},
		{"z-label z-range", heat, "it goes with --heat-map"},
		{"size", s["output"].Set(), "it is the size of a file; give -o FILE"},
		{"by error heat-map", !f.Histogram, "a histogram has only a --measure; leave out one or the other"},
		{"error fit split", !heat, "a heat map has no series; leave out one or the other"},
		{"log", !heat || f.LogZ, "a heat map's values stand evenly spaced; --log z is for its colours"},
		{"log", heat || !f.LogZ, "z is the colour of a --heat-map; use x, y or xy"},
		{"split param", source == "query", "it goes with --query or --file; leave it out"},
		{"by error heat-map", source != "", ofTables + "runs are drawn by generation; leave it out"},
		{"by error", source != "survey", ofTables + "a survey has its own map; leave it out"},
		{"by error heat-map", source != "collide", ofTables + "a collide has its own bars; leave it out"},
		{"measure", source != "collide" || f.Histogram, "for a collide, it goes with --histogram"},
	} {
		if err := s.RefuseFlags(strings.Fields(rule.flags), "%s", rule.why); err != nil && !rule.applies {
			return err
		}
	}
	return nil
}

func (a *app) plotLayout(source string) (plot.Layout, error) {
	s := a.settings
	layout := plot.Layout{
		By: s["by"].Text(), Measures: s["measure"].Texts, Split: s["split"].Texts,
		Errors: s["error"].Texts, HeatMap: s["heat-map"].On() && !s["histogram"].On(),
	}
	if source != "sweep" || !s["error"].Set() {
		return layout, nil
	}
	if len(layout.Errors) > 1 {
		return layout, s["error"].Refuse(fmt.Errorf("a sweep has one, not %d", len(layout.Errors)))
	}
	spread, err := s["error"].OneOf(plot.SweepErrors...)
	layout.Errors = []string{spread}
	return layout, err
}

// label replaces the figure's own words with the user's.
func (a *app) label(f *plot.Figure) {
	texts := map[string]*string{"title": &f.Title, "x-label": &f.XLabel, "y-label": &f.YLabel, "z-label": &f.ZLabel}
	for name, text := range texts {
		if a.settings[name].Set() {
			*text = a.settings[name].Text()
		}
	}
	if a.settings["title"].Set() && f.Title == "" {
		f.Subtitle = ""
	}
}
