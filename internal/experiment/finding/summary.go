package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/find"
	"lifelab/internal/settle/apgcode"
	"lifelab/internal/terminal"
	"lifelab/life"
	"lifelab/rulebook"
)

// results is the JSON. Its Result is found if any question's is, and none only if all are.
type results struct {
	Result  string   `json:"result"`
	Answers []answer `json:"answers"`
	// Skipped, unless nil, counts the combinations that a command could not ask. Result says nothing of them.
	Skipped *int `json:"skipped"`
}

// An answer is a row of the view answers.
type answer struct {
	Question    string  `json:"question"`
	Dimensions  int     `json:"dimensions"`
	Rule        string  `json:"rule"`
	MaxRule     *string `json:"max_rule"`
	ParentOf    *string `json:"parent_of"`
	Generations *int64  `json:"generations"`
	Period      *int64  `json:"period"`
	DX          int64   `json:"dx"`
	DY          int64   `json:"dy"`
	DZ          int64   `json:"dz"`
	BoxWidth    int64   `json:"box_width"`
	BoxHeight   int64   `json:"box_height"`
	BoxDepth    int64   `json:"box_depth"`
	Mirror      *string `json:"mirror"`
	Symmetry    *string `json:"symmetry"`
	MaxCells    *int64  `json:"max_cells"`
	Seeks       string  `json:"seeks"`
	Result      string  `json:"result"`
	// Objects are patterns, as the summary's objects have them.
	Objects []string `json:"objects"`
}

func newAnswer(a db.Answer, objects []string) answer {
	text, number := experiment.OrNull[string], experiment.OrNull[int64]
	return answer{
		a.Key, a.Dimensions, a.Rule, text(a.MaxRule), text(a.ParentOf), number(a.Generations), number(a.Period),
		a.DX, a.DY, a.DZ, a.BoxWidth, a.BoxHeight, a.BoxDepth, text(a.Mirror), text(a.Symmetry), number(a.MaxCells),
		a.Seeks, a.Result, objects,
	}
}

func summarise(database *db.DB, name string) (experiment.Summary, error) {
	answers, errAnswers := database.Answers(name)
	e, errExperiment := database.Experiment("find", name)
	s, err := summaryOf(answers, e.Total, nil)
	return s, cmp.Or(errAnswers, errExperiment, err)
}

// Summarise has just the command's own questions.
func (f *Find) Summarise(database *db.DB) (experiment.Summary, error) {
	answers, errAnswers := database.Answers(f.name)
	asked := askedBy(f)
	answers = slices.DeleteFunc(answers, func(a db.Answer) bool { return asked[a.Key].row.Key == "" })
	s, err := summaryOf(answers, int64(len(asked)), f.skipped)
	return s, cmp.Or(errAnswers, err)
}

func summaryOf(answers []db.Answer, total int64, skipped []error) (experiment.Summary, error) {
	s := experiment.Summary{
		Title: "Answers", View: "answers", Columns: []string{"rule", "sought", "box", "symmetry", "result", "cells"},
	}
	all, counts, shown := results{Result: find.Unknown, Answers: []answer{}}, map[string]int64{}, map[string]bool{}
	all.Skipped = experiment.OrNull(len(skipped))
	for _, a := range answers {
		patterns := []string{}
		for _, o := range a.Objects {
			e, err := exhibitOf(a, o)
			if err != nil {
				return s, fmt.Errorf("an object of %s is damaged: %w", describe(a.Question), err)
			}
			if patterns = append(patterns, e.Code); !shown[e.Code+" "+o.Rule] {
				s.Exhibits, shown[e.Code+" "+o.Rule] = append(s.Exhibits, e), true
			}
		}
		var cells db.Value
		if len(a.Objects) > 0 {
			cells = a.Objects[0].Population
		}
		q := a.Question
		s.Rows = append(s.Rows, []db.Value{rules(q), sought(q), box(q), symmetry(q), a.Result, cells})
		all.Answers = append(all.Answers, newAnswer(a, patterns))
		counts[a.Result]++
	}
	slices.SortStableFunc(s.Exhibits, func(a, b experiment.Exhibit) int { return int(a.Population - b.Population) })
	if counts[find.Found] > 0 {
		all.Result = find.Found
	} else if counts[find.None] == total {
		all.Result = find.None
	}
	const tally = "%d found, %d none and %d unknown, of %s"
	s.JSON, s.Facts = all, [][2]string{{"results", fmt.Sprintf(tally,
		counts[find.Found], counts[find.None], counts[find.Unknown], terminal.Plural(total, unit))}}
	if total == 1 && len(answers) == 1 {
		a := answers[0]
		s.Rows, s.Facts = nil, [][2]string{
			{"rule", rules(a.Question)}, {"sought", sought(a.Question)}, {"result", a.Result + " " + where(a.Question)},
		}
	}
	if counts[find.Unknown] > 0 {
		s.Facts = append(s.Facts, [2]string{"unknown", "it was cut short; try more time, a symmetry or a --solver"})
	}
	if n := int64(len(skipped)); n > 0 {
		why := fmt.Sprintf("%s that cannot be asked; the first: %v", terminal.Plural(n, "combination"), skipped[0])
		s.Facts = append(s.Facts, [2]string{"skipped", why})
	}
	return s, nil
}

func exhibitOf(a db.Answer, o db.Found) (experiment.Exhibit, error) {
	parsed, errRule := rulebook.ParseLaw(o.Rule, 0)
	cells, err := cellsOf(o)
	if err := cmp.Or(errRule, err); err != nil {
		return experiment.Exhibit{}, err
	}
	e := experiment.Exhibit{Object: o.Object, Law: parsed.Law, Cells: cells, Found: "in " + box(a.Question)}
	if e.Name = apgcode.Name(e.Law, e.Code); o.Code == "" {
		e.Code, e.Name, e.Period = apgcode.Verbatim(cells, e.Law), "parent of "+a.ParentOf, a.Generations+1
	}
	return e, nil
}

func rules(q db.Question) string { return strings.TrimSuffix(q.Rule+" to "+q.MaxRule, " to ") }

func box(q db.Question) string {
	size := life.Size{W: q.BoxWidth, H: q.BoxHeight}
	if q.Dimensions == 3 {
		size.D = q.BoxDepth
	}
	return size.String()
}

func symmetry(q db.Question) string {
	if q.Mirror != "" {
		return "mirror " + q.Mirror
	}
	return cmp.Or(q.Symmetry, find.AnySymmetry)
}

func sought(q db.Question) (text string) {
	switch move := fmt.Sprintf("%d,%d", q.DX, q.DY); {
	case q.Generations > 0:
		text = fmt.Sprintf("parent of %s, %s back", q.ParentOf, terminal.Plural(q.Generations, "generation"))
	case q.DX != 0 || q.DY != 0 || q.DZ != 0:
		if q.Dimensions == 3 {
			move += fmt.Sprint(",", q.DZ)
		}
		text = fmt.Sprintf("spaceship (%s)/%d", move, q.Period)
	case q.Period > 1:
		text = fmt.Sprint("oscillator p", q.Period)
	default:
		text = "still life"
	}
	if q.MaxCells > 0 {
		text += ", at most " + terminal.Plural(q.MaxCells, "cell")
	}
	if q.Seeks != "one" {
		text += " (" + q.Seeks + ")"
	}
	return text
}

func where(q db.Question) string {
	if symmetry(q) == find.AnySymmetry {
		return "in the box " + box(q) + ", with any symmetry or none"
	}
	return "in the box " + box(q) + ", with the symmetry " + symmetry(q)
}

func describe(q db.Question) string { return sought(q) + " of " + rules(q) + " " + where(q) }
