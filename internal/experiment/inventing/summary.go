package inventing

import (
	"cmp"
	"fmt"
	"slices"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/survey/protocol"
	"lifelab/internal/pattern/atlas"
	"lifelab/internal/settle"
	"lifelab/internal/settle/apgcode"
	"lifelab/internal/terminal"
	"lifelab/life"
	"lifelab/rulebook"
)

// A best is the smallest object of its motion, or the smallest in a class of rule.
type best struct {
	Code       string  `json:"code"`
	Name       *string `json:"name"`
	Kind       string  `json:"kind"`
	Population int64   `json:"population"`
	Period     int64   `json:"period"`
	DX         int64   `json:"dx"`
	DY         int64   `json:"dy"`
	DZ         int64   `json:"dz"`
	Rule       string  `json:"rule"`
	MinRule    string  `json:"min_rule"`
	MaxRule    string  `json:"max_rule"`
	Class      *string `json:"class"`
	Seed       int64   `json:"seed"`
	Known      bool    `json:"known"`
}

type overview struct {
	Kept        int64  `json:"kept"`
	Ships       []best `json:"ships"`
	Oscillators []best `json:"oscillators"`
}

const unclassed = "none yet"

// bests picks those of each motion from what a search keeps, which is in order.
func bests(kept []db.Invention) (motions [][]db.Invention) {
	for n, i := range kept {
		last := len(motions) - 1
		sameClass := func(other db.Invention) bool { return other.Class == i.Class }
		if n == 0 || motionOf(kept[n-1]) != motionOf(i) {
			motions = append(motions, []db.Invention{i})
		} else if i.Class != "" && !slices.ContainsFunc(motions[last], sameClass) {
			motions[last] = append(motions[last], i)
		}
	}
	return motions
}

func summarise(database *db.DB, name string) (experiment.Summary, error) {
	s := experiment.Summary{
		Title: "The smallest of each velocity or period", View: "invented_objects",
		Columns: []string{"velocity", "period", "cells", "known", "rule", "class", "cells in a rule that settles"},
	}
	o := overview{Ships: []best{}, Oscillators: []best{}}
	var motions [][]db.Invention
	searches, err := database.Invents(name)
	for _, in := range searches {
		kept, errKept := database.Inventions(in)
		o.Kept, motions, err = o.Kept+int64(len(kept)), append(motions, bests(kept)...), cmp.Or(err, errKept)
	}
	slices.SortStableFunc(motions, func(a, b []db.Invention) int { return cmp.Compare(b[0].Kind, a[0].Kind) })
	for _, picked := range motions {
		for n, i := range picked {
			parsed, err := rulebook.ParseLaw(i.Rule, 0)
			if err != nil {
				return s, err
			}
			known, err := atlas.Look(database, parsed.Law, i.Object)
			if err != nil {
				return s, err
			}
			i.Name = cmp.Or(apgcode.Name(parsed.Law, i.Code), known.Name())
			o.add(i, len(known) > 0)
			if n == 0 {
				s.Rows = append(s.Rows, row(picked, parsed.Law, len(known) > 0))
			}
			found := fmt.Sprintf("from seed %d; rule's class: %s", i.Seed, cmp.Or(i.Class, unclassed))
			s.Exhibits = append(s.Exhibits, experiment.Exhibit{Object: i.Object, Law: parsed.Law, Found: found})
		}
	}
	s.JSON, s.Facts = o, [][2]string{
		{"kept", terminal.Plural(o.Kept, "object")},
		{"ships", describe(motions, settle.Spaceship, "motion", o.Ships)},
		{"oscillators", describe(motions, settle.Oscillator, "period", o.Oscillators)},
	}
	return s, err
}

func (o *overview) add(i db.Invention, known bool) {
	b := best{
		i.Code, experiment.OrNull(i.Name), i.Kind, i.Population, i.Period, i.DX, i.DY, i.DZ,
		i.Rule, i.MinRule, i.MaxRule, experiment.OrNull(i.Class), i.Seed, known,
	}
	if i.Kind == settle.Spaceship {
		o.Ships = append(o.Ships, b)
	} else {
		o.Oscillators = append(o.Oscillators, b)
	}
}

// row takes the bests of a motion, and the law and the standing of the smallest.
func row(picked []db.Invention, law life.Law, known bool) []db.Value {
	smallest, largest := picked[0], picked[len(picked)-1]
	var inCalm db.Value
	if largest.Class == protocol.Settles {
		inCalm = largest.Population
	}
	return []db.Value{
		cmp.Or(settle.Object(smallest.Object).Speed(law), smallest.Kind), smallest.Period, smallest.Population,
		map[bool]string{true: "yes", false: "no"}[known], smallest.Rule, cmp.Or(smallest.Class, unclassed), inCalm,
	}
}

// describe sums up those of a kind. A motion counts once for each search that has it.
func describe(motions [][]db.Invention, kind, noun string, all []best) string {
	var every, calm, unknown int
	for _, picked := range motions {
		if largest := picked[len(picked)-1]; largest.Kind == kind {
			if every++; largest.Class == protocol.Settles {
				calm++
			}
		}
	}
	for _, b := range all {
		if !b.Known {
			unknown++
		}
	}
	if every == 0 {
		return "none"
	}
	const form = "%s, %d of them in a rule that was seen to settle; the catalogue lacks %d of the %d best"
	return fmt.Sprintf(form, terminal.Plural(int64(every), noun), calm, unknown, len(all))
}
