package plot

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"lifelab/internal/input/lazy"
)

// groupSeries adds a series that is named for some values, and for its measure if there are several.
func (f *Figure) groupSeries(group, measure string, measures int) *Series {
	s := f.Series(seriesName(group, measure, measures))
	s.group = group
	return s
}

var numberInName = lazy.Regexp(`(?:\B-)?\d+(?:\.\d+)?(?:e[-+]?\d+)?`)

// sortByNumbers puts together the items whose names differ only in their numbers, and in the order of these,
// so 64 comes before 128. It reports whether all have one form, in which no number then falls.
func sortByNumbers[T any](items []T, name func(T) string) (graded bool) {
	keys, ranks := map[string][]float64{}, map[string]float64{}
	for _, item := range items {
		text := name(item)
		if keys[text] != nil {
			continue
		}
		form := numberInName.ReplaceAllString(text, "0")
		ranks[form] = cmp.Or(ranks[form], float64(len(ranks)+1))
		keys[text] = []float64{ranks[form]}
		for _, digits := range numberInName.FindAllString(text, -1) {
			n, _ := strconv.ParseFloat(digits, 64) // one that is too great is as good as infinite
			keys[text] = append(keys[text], n)
		}
	}
	slices.SortStableFunc(items, func(a, b T) int { return slices.Compare(keys[name(a)], keys[name(b)]) })
	graded = len(ranks) == 1
	atMost := func(a, b float64) bool { return a <= b }
	for i := 1; i < len(items) && graded; i++ {
		graded = slices.EqualFunc(keys[name(items[i-1])], keys[name(items[i])], atMost)
	}
	return graded
}

func (f *Figure) orderSeries() {
	f.graded = sortByNumbers(f.series, func(s *Series) string { return s.group }) && len(f.bars) == 0
	for i, s := range f.series {
		s.index = i
		f.graded = f.graded && (i == 0 || s.group != f.series[i-1].group)
	}
}

// A series has one of the colours and, once they run out, one of the manners too.
const colours, maxLegend = 10, colours * len(manners)

var manners = [...]struct {
	dashes []vg.Length
	dot    draw.GlyphDrawer
}{
	{nil, draw.CircleGlyph{}}, {[]vg.Length{6, 2}, draw.BoxGlyph{}},
	{[]vg.Length{1.5, 1.5}, draw.PyramidGlyph{}}, {[]vg.Length{5, 1.5, 1.5, 1.5}, draw.CrossGlyph{}},
}

// shaded is true of series that are too many for a colour each, and are in the order of a number.
func (f *Figure) shaded() bool { return f.graded && len(f.series) > colours }

func (s *Series) ink(opacity uint8) color.Color {
	c := seriesInk[s.index%colours]
	if f := s.figure; f.shaded() {
		c = shade(0.85 * float64(s.index) / float64(len(f.series)-1)) // the palest would be lost on white
	}
	c.A = opacity
	return c
}

func (s *Series) styles() (draw.LineStyle, draw.GlyphStyle) {
	manner := manners[0]
	if f := s.figure; !f.shaded() && len(f.series) <= maxLegend {
		manner = manners[s.index/colours]
	}
	return draw.LineStyle{Color: s.ink(255), Width: 1.4, Dashes: manner.dashes},
		draw.GlyphStyle{Color: s.ink(255), Radius: 2.2, Shape: manner.dot}
}

// legend has the series, if a key can tell them apart. Bars that are too many for that have it in their names.
func (f *Figure) legend() []*Series {
	if len(f.series) < 2 || len(f.series) > maxLegend || len(f.bars) > 0 && len(f.series) > colours {
		return nil
	}
	return f.series
}

// A legendKey is a sample of a line, perhaps with its dot, and what that stands for.
type legendKey struct {
	texts []string
	line  draw.LineStyle
	dot   draw.GlyphStyle
}

func (f *Figure) legendKeys() (keys []legendKey) {
	named := f.legend()
	if named == nil && f.shaded() {
		const shown = 6
		for i := range shown {
			named = append(named, f.series[i*(len(f.series)-1)/(shown-1)])
		}
	}
	for _, s := range named {
		key := legendKey{texts: []string{s.name}}
		if key.line, key.dot = s.styles(); len(named) <= colours || f.shaded() {
			key.line.Width, key.dot.Shape = 2.5, nil
		}
		if s.fit != nil {
			key.texts = append(key.texts, s.fit.String())
		}
		keys = append(keys, key)
	}
	if len(f.series) == 1 && f.series[0].fit != nil {
		keys = append(keys, legendKey{texts: f.Fitted(), line: f.series[0].fitStyle()})
	}
	if len(named) > 0 && len(f.marks()) > 0 {
		dashed := draw.LineStyle{Color: mutedInk, Width: 0.8, Dashes: dashes}
		keys = append(keys, legendKey{texts: []string{"settled"}, line: dashed})
	}
	for i := 0; f.heat != nil && i < len(f.heat.classes); i++ {
		class := f.heat.classes[i]
		block := draw.LineStyle{Color: f.heat.classInk(class), Width: 8}
		keys = append(keys, legendKey{texts: []string{class}, line: block})
	}
	return keys
}

// A legendBox has keys in rows, beside the chart or else above it.
type legendBox struct {
	keys   []legendKey
	texts  []paragraph
	places []vg.Point // of each key, from the box's top left
	size   vg.Point
	beside bool
}

const keyRoom, keyGap, rowGap = 23, 9, 2

// layLegend puts the keys beside a chart of some size if they are several, and there is room.
func layLegend(keys []legendKey, chart vg.Point) legendBox {
	if box := layKeys(keys, chart.X*0.3, 0); len(keys) > 1 && !isNarrow(chart.X) && box.size.Y <= chart.Y {
		box.beside = true
		return box
	}
	return layKeys(keys, chart.X, chart.X)
}

// layKeys has as many keys in a row as fit across, and at least one.
func layKeys(keys []legendKey, widest, across vg.Length) legendBox {
	box, pitch := legendBox{keys: keys}, vg.Length(0)
	for _, key := range keys {
		p := newParagraph(lettering(9, ink), widest-keyRoom, key.texts...)
		box.texts, pitch = append(box.texts, p), max(pitch, keyRoom+p.width()+keyGap)
	}
	var at vg.Point
	for _, p := range box.texts {
		if at.X > 0 && at.X+pitch-keyGap > across {
			at = vg.Point{Y: box.size.Y}
		}
		box.places = append(box.places, at)
		at.X += pitch
		box.size = vg.Point{X: max(box.size.X, at.X-keyGap), Y: max(box.size.Y, at.Y+p.height()+rowGap)}
	}
	return box
}

// draw returns the room that is left.
func (b legendBox) draw(c draw.Canvas) draw.Canvas {
	for i, key := range b.keys {
		at := vg.Point{X: c.Max.X - b.size.X + b.places[i].X, Y: c.Max.Y - b.places[i].Y}
		b.texts[i].draw(c, at.Add(vg.Point{X: keyRoom}))
		c.StrokeLine2(key.line, at.X, at.Y-5, at.X+keyRoom-5, at.Y-5)
		if key.dot.Shape != nil {
			c.DrawGlyphNoClip(key.dot, at.Add(vg.Point{X: (keyRoom - 5) / 2, Y: -5}))
		}
	}
	if b.beside {
		return draw.Crop(c, 0, -b.size.X-12, 0, 0)
	}
	return draw.Crop(c, 0, 0, 0, -b.size.Y-min(b.size.Y, rowGap))
}
