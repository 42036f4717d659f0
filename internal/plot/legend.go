package plot

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// groupSeries adds a series that is named for some values, and for its measure if there are several.
func (f *Figure) groupSeries(group, measure string, measures int) *Series {
	s := f.Series(seriesName(group, measure, measures))
	s.group = group
	return s
}

var numberInName = regexp.MustCompile(`(?:\B-)?\d+(?:\.\d+)?(?:e[-+]?\d+)?`)

func numbersIn(name string) (numbers []float64) {
	for _, text := range numberInName.FindAllString(name, -1) {
		n, _ := strconv.ParseFloat(text, 64) // one that is too great is as good as infinite
		numbers = append(numbers, n)
	}
	return numbers
}

// byNumbers returns an order for some names. Those that differ only in their numbers go by these,
// so 64 comes before 128, and any others stay as they came.
func byNumbers(names []string) (compare func(a, b string) int, forms int) {
	type key struct {
		form    int
		numbers []float64
	}
	keys, rank := map[string]key{}, map[string]int{}
	for _, name := range names {
		form := numberInName.ReplaceAllString(name, "0")
		if _, known := rank[form]; !known {
			rank[form] = len(rank)
		}
		keys[name] = key{rank[form], numbersIn(name)}
	}
	return func(a, b string) int {
		return cmp.Or(cmp.Compare(keys[a].form, keys[b].form), slices.Compare(keys[a].numbers, keys[b].numbers))
	}, len(rank)
}

func (f *Figure) orderSeries() {
	var groups []string
	for _, s := range f.series {
		groups = append(groups, s.group)
	}
	compare, forms := byNumbers(groups)
	slices.SortStableFunc(f.series, func(a, b *Series) int { return compare(a.group, b.group) })
	f.graded = forms == 1 && len(f.bars) == 0
	for i, s := range f.series {
		s.index = i
		f.graded = f.graded && (i == 0 || s.group != f.series[i-1].group)
	}
}

// A legendKey is a line of a legend.
type legendKey struct {
	name  string
	style draw.LineStyle
}

func (f *Figure) legendKeys() (keys []legendKey) {
	named := f.legend()
	if f.shaded() {
		const shown = 6
		for i := range shown {
			named = append(named, f.series[i*(len(f.series)-1)/(shown-1)])
		}
	}
	for _, s := range f.series {
		isNamed := slices.Contains(named, s)
		if isNamed {
			keys = append(keys, legendKey{s.name, draw.LineStyle{Color: s.ink(255), Width: 2.5}})
		}
		if result, made := s.fit.result(f.Fit); made && (isNamed || len(f.series) == 1) {
			keys = append(keys, legendKey{result.String(), s.fitStyle()})
		}
	}
	if len(named) > 0 && len(f.marks()) > 0 {
		keys = append(keys, legendKey{"settled", draw.LineStyle{Color: mutedInk, Width: 0.8, Dashes: dashes}})
	}
	return keys
}

const keyGap = 5

func (k legendKey) draw(c draw.Canvas, at vg.Point, room vg.Length) {
	style := lettering(9, ink)
	style.YAlign = text.YCenter
	c.StrokeLine2(k.style, at.X, at.Y, at.X+keyLength, at.Y)
	c.FillText(style, at.Add(vg.Point{X: keyLength + keyGap, Y: 1}), fitted(style, k.name, room-keyLength-keyGap))
}

// drawLegend puts the keys beside the chart, or above it if they are one or the page is narrow.
// It returns the room that is left.
func drawLegend(c draw.Canvas, keys []legendKey) draw.Canvas {
	if len(keys) == 0 {
		return c
	}
	var width vg.Length
	for _, key := range keys {
		width = max(width, keyLength+keyGap+lettering(9, ink).Width(key.name)+0.1)
	}
	if isNarrow(c) || len(keys) == 1 {
		return drawLegendAbove(c, keys, min(width, c.Size().X))
	}
	width = min(width, c.Size().X*0.3)
	pitch := min(legendPitch, c.Size().Y/vg.Length(len(keys)))
	for i, key := range keys {
		key.draw(c, vg.Point{X: c.Max.X - width, Y: c.Max.Y - 6 - pitch*vg.Length(i)}, width)
	}
	c.Max.X -= width + 12
	return c
}

func drawLegendAbove(c draw.Canvas, keys []legendKey, width vg.Length) draw.Canvas {
	const pitch, gap = 11, 8
	mostRows := max(int(c.Size().Y/3/pitch), 1)
	columns := max(int((c.Size().X+gap)/(width+gap)), (len(keys)+mostRows-1)/mostRows)
	columns = min(columns, len(keys))
	width = min(width, (c.Size().X+gap)/vg.Length(columns)-gap)
	left := c.Max.X + gap - (width+gap)*vg.Length(columns)
	for i, key := range keys {
		at := vg.Point{X: left + (width+gap)*vg.Length(i%columns), Y: c.Max.Y - 4 - pitch*vg.Length(i/columns)}
		key.draw(c, at, width)
	}
	c.Max.Y -= pitch*vg.Length((len(keys)+columns-1)/columns) + 4
	return c
}
