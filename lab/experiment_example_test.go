package lab_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"lifelab/db"
	"lifelab/lab"
)

// scratchLab opens a database in a folder of its own, which goes when it is done with.
func scratchLab() (l *lab.Lab, done func()) {
	folder := must(os.MkdirTemp("", "lab"))
	l = must(lab.Open(filepath.Join(folder, "lab.db"), db.Create, lab.Options{}))
	return l, func() { must(0, errors.Join(l.Close(), os.RemoveAll(folder))) }
}

func ExampleLab_Sweep() {
	l, done := scratchLab()
	defer done()
	settings := lab.Settings{"name": "d", "size": "16x16", "density": "0.2,0.4", "seed": "1..5", "generations": "50"}
	first := must(l.Sweep(context.Background(), settings, lab.Watcher{}))
	settings["seed"] = "1..8"
	second := must(l.Sweep(context.Background(), settings, lab.Watcher{}))
	fmt.Println(first.Recorded, "runs, then", second.Recorded, "more beside", second.Found)

	// A glider that is shifted too far does not fit, and the others go on.
	settings = lab.Settings{"pattern": "glider", "size": "8x8", "shift": "0..4,0", "generations": "1"}
	third, err := l.Sweep(context.Background(), settings, lab.Watcher{})
	fmt.Println(third.Recorded, errors.Is(err, lab.ErrFailed), err)
	// Output:
	// 10 runs, then 6 more beside 10
	// 3 true 2 of 5 runs failed
}

func ExampleLab_Search() {
	l, done := scratchLab()
	defer done()
	outcome := must(l.Search(context.Background(), lab.Settings{"soups": "200"}, lab.Watcher{}))
	findings := must(l.DB().Findings(outcome.Searches[0].ID))
	fmt.Println("the commonest in", outcome.Recorded, "soups is the", findings[len(findings)-1].Name)
	// Output: the commonest in 200 soups is the block
}

func ExampleLab_Survey() {
	l, done := scratchLab()
	defer done()
	outcome := must(l.Survey(context.Background(), lab.Settings{"rule": "B/S\nB2/S"}, lab.Watcher{}))
	for row, err := range l.DB().SurveyRows(outcome.Name) {
		fmt.Println(row.Law, must(row, err).Class)
	}
	// Output:
	// B/S dies
	// B2/S explodes
}

// Two machines each take a share of a search, and a third joins them.
func ExampleLab_Merge() {
	var files []string
	for _, shard := range []string{"1/2", "2/2"} {
		part, done := scratchLab()
		defer done()
		must(part.Search(context.Background(), lab.Settings{"soups": "50", "shard": shard}, lab.Watcher{}))
		files = append(files, part.DB().Path())
	}
	l, done := scratchLab()
	defer done()
	must(l.Merge(context.Background(), files, lab.Watcher{}))
	whole := must(l.Search(context.Background(), lab.Settings{"soups": "50"}, lab.Watcher{}))
	fmt.Println(whole.Found, "soups are counted, and", whole.Recorded, "were missing")
	// Output: 50 soups are counted, and 0 were missing
}
