package survey

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"lifelab/db"
	"lifelab/life"
	"lifelab/rulebook"
)

// A Map lays out some of a survey's rules that differ only in their conditions for birth and survival.
type Map struct {
	Title, XLabel, YLabel string
	// Columns run from the left, and Rows from the bottom.
	Columns, Rows []string
	Squares       []Square
	Rules         int64
}

// A Square of a map stands for one rule or several.
type Square struct {
	Column, Row int
	Rules       int64
	// Class is the commonest, and Rule the one with the most to show: Bays's criteria, and then ships.
	// The figures that follow are that rule's.
	Class, Rule       string
	Ships             int64
	Bays              bool
	Density, Activity float64
}

// mostRuns is the most runs of counts along a map's side. Rules with more go by density and activity.
const mostRuns = 128

// A place is a square's key along both axes: a run of counts, or a bin.
type place struct{ x, y [2]int }

type pile struct {
	Square
	classes map[string]int64
}

// A sheet is a map in the making.
type sheet map[place]*pile

// Maps lays a survey out, the largest map first. Rules of Bays's form go by their counts for survival and birth.
// Others have too many ways to differ for that, and go by how a torus ends.
func Maps(database *db.DB, name string) ([]Map, error) {
	type kind struct {
		title  string
		counts bool
	}
	sheets, spare := map[kind]sheet{}, map[string]sheet{}
	for row, err := range database.SurveyRows(name) {
		if err != nil {
			return nil, err
		}
		binned := place{[2]int{bin(row.Density)}, [2]int{bin(row.Activity)}}
		at, counts := placeByCounts(row.Law)
		title := titleOf(row.Law)
		if counts {
			spare[title] = spare[title].add(binned, row)
		} else {
			at = binned
		}
		sheets[kind{title, counts}] = sheets[kind{title, counts}].add(at, row)
	}
	var all []Map
	for k, s := range sheets {
		m := s.byCounts()
		switch {
		case !k.counts:
			m = s.byBins()
			if sheets[kind{k.title, true}] != nil {
				k.title += ", not of Bays's form"
			}
		case max(len(m.Columns), len(m.Rows)) > mostRuns:
			m = spare[k.title].byBins()
		}
		m.Title = k.title
		all = append(all, m)
	}
	slices.SortFunc(all, func(a, b Map) int {
		return cmp.Or(cmp.Compare(b.Rules, a.Rules), cmp.Compare(a.Title, b.Title))
	})
	return all, nil
}

func titleOf(law life.Law) string {
	title := fmt.Sprintf("%dD, %d neighbours", law.Dimensions(), law.Neighbours())
	if law.States() > 2 {
		title += fmt.Sprintf(", %d states", law.States())
	}
	return title
}

func placeByCounts(law life.Law) (place, bool) {
	sum, _ := rulebook.AsSum(law)
	if len(sum.Birth) != 1 || len(sum.Survival) != 1 {
		return place{}, false
	}
	survival, birth := sum.Survival[0], sum.Birth[0]
	return place{[2]int{survival.First, survival.Last}, [2]int{birth.First, birth.Last}}, true
}

// binFloors are the least value in each bin.
var binFloors = []float64{0, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9}

func bin(value float64) int {
	above, _ := slices.BinarySearch(binFloors, math.Nextafter(value, 2))
	return max(above-1, 0)
}

func (s sheet) add(at place, row db.SurveyRow) sheet {
	if s == nil {
		s = sheet{}
	}
	if s[at] == nil {
		s[at] = &pile{classes: map[string]int64{}}
	}
	p := s[at]
	p.Rules++
	p.classes[row.Class]++
	if p.classes[row.Class] > p.classes[p.Class] || p.Class == "" {
		p.Class = row.Class
	}
	if p.Rule == "" || row.Bays && !p.Bays || row.Bays == p.Bays && row.Ships > p.Ships {
		p.Rule, p.Ships, p.Bays = row.Law.String(), row.Ships, row.Bays
		p.Density, p.Activity = row.Density, row.Activity
	}
	return s
}

func (s sheet) byCounts() Map {
	var columns, rows [][2]int
	for at := range s {
		columns, rows = append(columns, at.x), append(rows, at.y)
	}
	label := func(run [2]int) string { return rulebook.Totals{{First: run[0], Last: run[1]}}.String() }
	m := s.lay(columns, rows, label)
	m.XLabel, m.YLabel = "survival", "birth"
	return m
}

func (s sheet) byBins() Map {
	bins := make([][2]int, len(binFloors))
	for i := range bins {
		bins[i][0] = i
	}
	m := s.lay(bins, bins, func(bin [2]int) string { return fmt.Sprintf("%.4g", binFloors[bin[0]]) })
	m.XLabel, m.YLabel = "density, at least", "activity, at least"
	return m
}

func compareKeys(a, b [2]int) int { return slices.Compare(a[:], b[:]) }

func (s sheet) lay(columns, rows [][2]int, label func([2]int) string) (m Map) {
	axis := func(keys [][2]int) (labels []string, places map[[2]int]int) {
		places = map[[2]int]int{}
		for i, key := range slices.Compact(slices.SortedFunc(slices.Values(keys), compareKeys)) {
			labels, places[key] = append(labels, label(key)), i
		}
		return labels, places
	}
	var across, up map[[2]int]int
	m.Columns, across = axis(columns)
	m.Rows, up = axis(rows)
	inOrder := func(a, b place) int { return cmp.Or(compareKeys(a.y, b.y), compareKeys(a.x, b.x)) }
	for _, at := range slices.SortedFunc(maps.Keys(s), inOrder) {
		square := s[at].Square
		square.Column, square.Row = across[at.x], up[at.y]
		m.Squares, m.Rules = append(m.Squares, square), m.Rules+square.Rules
	}
	return m
}
