package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/input/refusal"
	"lifelab/internal/pattern/format"
	"lifelab/internal/plan"
	"lifelab/life"
)

// An Ensemble says what [Lab.ExportEnsemble] wrote.
type Ensemble struct {
	// Runs and Generations are the lengths of the first two axes.
	Runs        int64 `json:"runs"`
	Generations int64 `json:"generations"`
	// LeftOut counts the runs that are unfinished, failed or unreadable.
	LeftOut int64    `json:"runs_left_out"`
	Arrays  []string `json:"arrays"`
}

// A member is a run of an ensemble, with the generations to write of it.
type member struct {
	db.SweepRun
	cohort int
	span   format.Span
}

// ExportEnsemble writes the cells of the finished runs of a sweep or a collide to a NumPy archive, by the settings
// at and region of `lab export`.
func (l *Lab) ExportEnsemble(ctx context.Context, name, path string, flags Flags, watch Watcher) (Ensemble, error) {
	settings, errSettings := flags.Layered(config.TextFlags("at", "region"))
	sweep, errSweep := l.DB().Sweep(name)
	progress, errProgress := l.DB().Experiment(sweep.Kind, name)
	cohorts, _, err := l.DB().SweepCohorts(ctx, name)
	if err := cmp.Or(errSettings, errSweep, errProgress, err); err != nil {
		return Ensemble{}, err
	}
	driver := l.driver(watch, 0)
	resume := driver.Hint("resume", name)
	cohorts = finished(cohorts)
	if len(cohorts) == 0 {
		return Ensemble{}, refusal.Errorf("%s %s has no finished run; `%s` goes on with it", sweep.Kind, name, resume)
	}
	series, errWorld := sharedWorld(cohorts, settings["region"])
	members, errAt := membersOf(cohorts, settings["at"])
	if err := cmp.Or(errWorld, errAt); err != nil {
		return Ensemble{}, err
	}
	e := Ensemble{Runs: int64(len(members)), Generations: members[0].span.Count()}
	e.LeftOut = max(progress.Total, sweep.Runs, e.Runs) - e.Runs
	series.Labels = sortAndLabel(members, cohorts)
	series.Runs, series.Count = e.Runs, e.Runs*e.Generations
	e.Arrays = []string{"cells", "generation"}
	for _, label := range series.Labels {
		e.Arrays = append(e.Arrays, label.Name)
	}
	bar := driver.NewBar()
	series.Frames = func(visit func(format.Frame) error) error { return l.eachBoard(ctx, members, bar, visit) }
	saved, err := format.Archive.Save(ctx, path, series, 0)
	bar.Close()
	if errors.Is(err, format.ErrUnfit) {
		return e, refusal.Of(err)
	} else if err != nil {
		return e, err
	}
	for _, note := range saved.Notes {
		l.options.notef("%s", note)
	}
	if slices.ContainsFunc(members, func(m member) bool { return m.End.Generation < m.span.Last }) {
		l.options.notef("runs that ended before generation %d are stepped on to it", members[0].span.Last)
	}
	if e.LeftOut > 0 {
		const short = "it leaves out what is unfinished, failed or unreadable: %d of %d runs; `%s` goes on with them"
		l.options.notef(short, e.LeftOut, e.Runs+e.LeftOut, resume)
	}
	return e, nil
}

func finished(cohorts []db.Cohort) (kept []db.Cohort) {
	for _, c := range cohorts {
		c.Runs = slices.DeleteFunc(c.Runs, func(run db.SweepRun) bool { return !run.Ended() })
		if len(c.Runs) > 0 {
			kept = append(kept, c)
		}
	}
	return kept
}

// sharedWorld begins a series, if every run has the same cells to show in the region, or else in its whole world.
func sharedWorld(cohorts []db.Cohort, region config.Value) (series format.Series, err error) {
	series.Law, series.Space = cohorts[0].Law, cohorts[0].Space
	window := life.Everywhere()
	if region.Set() {
		window, err = format.ParseRegion(region.Text())
		series.Region = window
	}
	if series.Law.Dimensions() == 2 {
		window.Min.Z, window.Max.Z = 0, 1
	}
	common, all := life.Everywhere(), life.Box{}
	for _, c := range cohorts {
		if c.Law.Dimensions() != series.Law.Dimensions() {
			return series, refusal.Errorf("one array cannot hold both 2D and 3D runs; sweep each under its own --name")
		}
		common, all = common.Intersect(c.Space.Box()), all.Union(c.Space.Box().Intersect(window))
	}
	if err == nil && all != common.Intersect(window) {
		return series, refusal.Errorf("one array cannot hold worlds of different sizes; "+
			"give a --region within %s, or sweep each size under its own --name", common)
	}
	return series, region.Refuse(err)
}

// membersOf takes last as each run's own. Only a run that has settled may go beyond its goal.
func membersOf(cohorts []db.Cohort, at config.Value) (members []member, _ error) {
	for i, c := range cohorts {
		for _, run := range c.Runs {
			span, err := format.ParseSpan(at.Text(), run.End.Generation)
			switch {
			case err != nil:
			case span.Last > c.Goal.Generations && !run.Settled:
				const beyond = "run %d goes only to generation %d; repeat its command with --generations %d"
				err = fmt.Errorf(beyond, run.ID, c.Goal.Generations, span.Last)
			case len(members) > 0 && span.Count() != members[0].span.Count():
				err = errors.New("the runs end at different generations; give numbers, or last alone")
			}
			if err != nil {
				return nil, at.Refuse(err)
			}
			members = append(members, member{run, i, span})
		}
	}
	return members, nil
}

// sortAndLabel orders the runs by the settings that vary, with the seed changing fastest.
func sortAndLabel(members []member, cohorts []db.Cohort) []format.Label {
	var cases []plan.Case
	for _, c := range cohorts {
		cases = append(cases, c.Case)
	}
	var varied []format.Label // with a text for each cohort
	for _, axis := range plan.AxesOf(cases) {
		if texts := axis.Texts(cases); axis.Part != plan.OfSeed && varies(texts) {
			name := strings.NewReplacer("-", "_", "cells", "soup_cells").Replace(axis.Name)
			varied = append(varied, format.Label{Name: name, Texts: texts, Numeric: axis.Numeric})
		}
	}
	slices.SortFunc(members, func(a, b member) int {
		for _, label := range varied {
			if first, second := label.Texts[a.cohort], label.Texts[b.cohort]; first != second {
				x, _ := strconv.ParseFloat(first, 64) // words are all 0, and go by their letters
				y, _ := strconv.ParseFloat(second, 64)
				return cmp.Or(cmp.Compare(x, y), cmp.Compare(first, second))
			}
		}
		return cmp.Compare(a.Seed, b.Seed)
	})
	column := func(text func(member) string) (texts []string) {
		for _, m := range members {
			texts = append(texts, text(m))
		}
		return texts
	}
	labels := []format.Label{{Name: "run_id", Numeric: true, Texts: column(func(m member) string {
		return fmt.Sprint(m.ID)
	})}}
	for _, label := range varied {
		label.Texts = column(func(m member) string { return label.Texts[m.cohort] })
		labels = append(labels, label)
	}
	seeds := column(func(m member) string {
		if !cohorts[m.cohort].UsesSeed() {
			return "-1" // NaN would round the others
		}
		return fmt.Sprint(m.Seed)
	})
	if varies(seeds) {
		labels = append(labels, format.Label{Name: "seed", Texts: seeds, Numeric: true})
	}
	return labels
}

func varies(texts []string) bool { return slices.Min(texts) != slices.Max(texts) }

func (l *Lab) eachBoard(ctx context.Context, members []member, bar Bar, visit func(format.Frame) error) error {
	var done int64
	for i, m := range members {
		stored, err := l.DB().Run(fmt.Sprint(m.ID))
		if err != nil {
			return err
		}
		describe := func() string { return fmt.Sprintf("run %d of %d", i+1, len(members)) }
		err = l.Subject(stored).Series(ctx, m.span, nil).Frames(func(frame format.Frame) error {
			done++
			bar.Show(done, int64(len(members))*m.span.Count(), describe)
			return cmp.Or(ctx.Err(), visit(frame))
		})
		if err != nil {
			return err
		}
	}
	return nil
}
