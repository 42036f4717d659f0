package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/experiment/search"
	"lifelab/internal/experiment/slurm"
	"lifelab/internal/plan"
	"lifelab/internal/run"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
)

func (a *app) searchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "search",
		Short: "Settle many soups and tally the objects left",
		Long: `Settle soups on all cores, with seeds counting up from --seed (default 1), and store the totals
of what they leave. Soups that were counted before are skipped. Each combination of values is a search.

` + listsHelp,
		Example: `  lab search --soups 10000
  lab search --rule 4555 --soup 8x8x8 --density 0.3 --mirror x --soups 10000
  lab search --min-rule 3D5/5 --max-rule 3D4..8/5 --soup 8x8x8 --density 0.3 --mirror x --name hunt`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	cmd.Flags().String("soups", "", fmt.Sprintf("settle `N` soups for each search (default %d)", search.DefaultSoups))
	cmd.Flags().StringArray("generations", nil,
		"cut a soup off at generation `N` (default: 50,000 in Life, 2,000 in 3D)")
	cmd.Flags().StringArray("max-population", nil, "cut a soup off above `N` cells (default: by the soup's size)")
	addExperimentFlags(cmd,
		plan.StartKeys(plan.OfPattern, plan.OfRule, plan.OfWorld, plan.OfSoup, plan.OfSeed))
	cmd.Flag("seed").Usage = "count the seeds up from `N`, or take just those of A..B (default 1)"
	cmd.Flag("pattern").Usage = "take the rule, world and recipe of a soup that \"lab patterns\" lists, by its `NAME`"
	hideFlags(cmd, "until") // a search always does; scripts may still say so
	return a.verb(cmd, a.search)
}

func (a *app) search(ctx context.Context, _ []string) error {
	name, errName := a.name()
	part, errShare := a.share()
	if err := cmp.Or(errName, errShare); err != nil {
		return err
	}
	plan, err := search.New(a.settings, name, a.experimentStarts())
	if err != nil {
		return err
	}
	soups := plan.Soups(part.shard)
	if a.settings["dry-run"].On() {
		return a.printSearchSize(name, plan.Grid.Len, soups)
	}
	lab, err := a.openForJobs(ctx, &part, soups)
	if err != nil {
		return err
	}
	if a.settings["slurm"].On() {
		return a.submit(ctx, lab.DB, slurm.Search{Plan: plan, DB: lab.DB}, "search")
	}
	failed, err := a.settleSoups(ctx, lab, part.jobs, name, plan.Tasks(part.shard), soups)
	if err != nil {
		return err
	}
	searches, err := storedSearches(lab.DB, plan)
	if err == nil && failed == 0 {
		_, err = a.recount(ctx, lab, part.jobs, searches)
	}
	if err == nil {
		searches, err = storedSearches(lab.DB, plan)
		err = cmp.Or(err, a.printSearches(lab.DB, searches))
	}
	if err == nil && failed > 0 {
		err = fmt.Errorf("%s of %s failed", terminal.Count(failed), terminal.Plural(plan.Grid.Len, "search"))
	}
	return err
}

// recount settles the soups that some searches have pending, and returns how many those were.
func (a *app) recount(ctx context.Context, lab *run.Lab, jobs int, searches []db.StoredSearch) (int64, error) {
	tasks, soups, err := search.Recounts(ctx, lab.DB, searches, a.note)
	if err != nil || soups == 0 {
		return 0, err
	}
	a.console.Notef("settling %s again, so that each counts once and by this prover", terminal.Plural(soups, "soup"))
	failed, err := a.settleSoups(ctx, lab, jobs, "", withoutErrors(tasks), soups)
	if err == nil && failed > 0 {
		err = fmt.Errorf("some soups are not counted yet; `%s` tries again", a.hint("resume", "--outdated"))
	}
	return soups, err
}

func withoutErrors[T any](items []T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}

// settleSoups covers the tasks' seeds under a progress bar, and returns how many searches failed.
func (a *app) settleSoups(
	ctx context.Context, lab *run.Lab, jobs int, name string, tasks iter.Seq2[search.Task, error], soups int64,
) (failed int64, err error) {
	began, bar := time.Now(), a.console.Bar()
	var settled int64
	err = search.Runner{
		DB: lab.DB, Engine: lab.Engine, Jobs: jobs, Name: name, Note: a.note,
		Progress: func(done, skipped int64) {
			settled = done
			bar.Show(done, soups-skipped, func() string {
				return terminal.Count(done+skipped) + " of " + terminal.Plural(soups, "soup")
			})
		},
		Failure: func(err error) {
			failed++
			a.console.Notef("%v", err)
		},
	}.Run(ctx, tasks)
	bar.Close()
	counted := terminal.Plural(settled, "new soup")
	switch {
	case errors.Is(err, context.Canceled):
		a.console.Notef("interrupted with %s counted; the same command carries on", counted)
	case err == nil && soups == 0:
		a.console.Notef("this shard has no soups")
	case err == nil && settled == 0 && failed == 0:
		a.console.Notef("these soups are already counted")
	case err == nil:
		a.console.Notef("counted %s in %s", counted, terminal.Seconds(time.Since(began).Seconds()))
	}
	return failed, err
}

func (a *app) printSearchSize(name string, searches, soups int64) error {
	if a.json() {
		return a.console.JSON(shape.SearchSize{Name: shape.IfNotZero(name), Searches: searches, Soups: soups})
	}
	if name != "" {
		a.console.Printf("search %s: ", terminal.Printable(name))
	}
	a.console.Printf("%s, %s in all\n", terminal.Plural(searches, "search"), terminal.Plural(soups, "soup"))
	return nil
}
