package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/plan"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
	"lifelab/life"
)

func (a *app) identifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "identify [PATTERN...]",
		Short: "Say what a pattern is, and in which rules it works",
		Long: `Say whether a pattern is a still life, an oscillator, a spaceship, a gun or a puffer, or when it settles
and into what. Nothing is stored. Without PATTERN it takes the soup of a --seed.
Several patterns, or a 5S or GliderDB list, get a line each, or with --json an array.`,
		Example: `  lab identify xq4_66-996 --rule 4555
  lab identify gosper-gun
  lab identify ships/*.rle
  lab identify --rule 3D8/4/4 --soup 8x8x8 --density 0.3 --mirror x --seed 15`,
		ValidArgsFunction: completePatterns,
	}
	addFlags(cmd, plan.StartKeys()...)
	addFlags(cmd, "engine", "source-db")
	hideFlags(cmd, plan.StartKeys(plan.OfChance)...)
	return a.verb(cmd, a.identify)
}

func (a *app) identify(ctx context.Context, args []string) error {
	if err := a.needStart(args, "identify glider"); err != nil {
		return err
	}
	if len(args) == 0 {
		from, err := a.pattern(ctx, nil)
		if err != nil {
			return err
		}
		return a.identifyOne(ctx, from)
	}
	specimens, err := lab.Specimens(ctx, args, a.settings, a.options)
	switch {
	case err != nil:
		return err
	case len(specimens) == 1 && specimens[0].Subject != nil:
		return a.identifyOne(ctx, *specimens[0].Subject)
	}
	return a.identifyMany(ctx, specimens)
}

func (a *app) identifyOne(ctx context.Context, from lab.Subject) error {
	setup, err := from.At(ctx, 0)
	if err != nil {
		return err
	}
	id, err := lab.Identify(ctx, setup, a.options)
	if err != nil {
		return err
	}
	var l *lab.Lab
	if id.Code != "" {
		l, err = a.openIfThere()
	}
	r, errRecords := shape.ReadRecords(l, setup.Law, id)
	if err := cmp.Or(err, errRecords); err != nil {
		return err
	}
	if a.json() {
		return a.console.JSON(r.Identity(setup.Law, id))
	}
	facts := append(identityFacts(setup.Law, id), [2]string{"known", standing(id, r.Known)})
	facts = append(facts, shape.SourceFacts(r.Known)...)
	a.print().Facts(describe(from.Plan), append(facts, [][2]string{
		{"seen here", describeSightings(r.Seen)},
		{"made by", shape.DescribeMakers(r.Makers)},
	}...))
	if id.Verdict == nil || len(id.Verdict.Census) == 1 && id.Verdict.Census[0].Code == id.Code {
		return nil
	}
	return a.printCensus(id.Verdict.Census)
}

func (a *app) identifyMany(ctx context.Context, specimens []lab.Specimen) error {
	l, err := a.openIfThere()
	if err != nil {
		return err
	}
	favourSpeed()
	results, rows := make([]shape.Identified, len(specimens)), make([][]db.Value, len(specimens))
	keep := func(i int, law life.Law, id lab.Identity, unfit error) error {
		place := specimens[i].Place
		if results[i].Pattern = place; unfit != nil {
			results[i].Failure = new(unfit.Error())
			rows[i] = []db.Value{place, law.String(), "not identified", "", "", "", ""}
			return nil
		}
		r, err := shape.ReadRecords(l, law, id)
		results[i].Identity = new(r.Identity(law, id))
		rows[i] = []db.Value{
			place, law.String(), shape.DescribeIdentity(id), id.Population, cmp.Or(id.Name, r.Known.Name()),
			standing(id, r.Known), shape.ShortCode(id.Code, 80),
		}
		return err
	}
	err = lab.IdentifyEach(ctx, specimens, a.options, a.watcher(), keep)
	if err == nil && a.json() {
		err = a.console.JSON(results)
	} else if err == nil {
		err = a.print().Table(true, []string{"pattern", "rule", "kind", "cells", "name", "known", "code"}, rows)
	}
	for _, result := range results {
		if err == nil && result.Failure != nil {
			err = refusal.Errorf("not all were identified: %s: %s", result.Pattern, *result.Failure)
		}
	}
	return err
}

// standing says nothing of a still life that has no entry, as the lab carries hardly any.
func standing(id lab.Identity, known lab.Known) string {
	if id.Code == "" || len(known) == 0 && id.Kind == lab.Still {
		return ""
	}
	return known.Standing()
}

func identityFacts(law life.Law, id lab.Identity) [][2]string {
	var rules, heat string
	if id.MinRule != (life.Law{}) {
		rules = fmt.Sprintf("%s to %s", id.MinRule, id.MaxRule)
	}
	if id.Heat > 0 {
		heat = shape.Rounded(id.Heat) + " births and deaths a generation"
	}
	cells := terminal.Count(id.Population)
	if id.Population > 0 {
		cells += ", within " + id.Box.String()
	}
	var course, uncounted string
	if id.Verdict != nil {
		uncounted = shape.DescribeUncounted(id.Verdict.Uncounted)
	}
	if id.Verdict == nil && id.Kind != lab.Unknown {
		course = shape.DescribeCourse(id.Course)
	}
	return [][2]string{
		{"kind", shape.DescribeIdentity(id)},
		{"population", course},
		{"name", id.Name},
		{"code", id.Code},
		{"speed", id.Speed(law)},
		{"cells", cells},
		{"uncounted", uncounted},
		{"heat", heat},
		{"symmetry", strings.Replace(id.Symmetry, "C1", "C1 (none)", 1)},
		{"rules", rules},
	}
}

func describeSightings(seen []db.Sighting) string {
	const most = 4
	var parts []string
	for _, s := range seen[:min(len(seen), most)] {
		where := fmt.Sprint(s.Where, " ", s.First)
		if s.Places > 1 {
			where += " and " + terminal.Count(s.Places-1) + " more"
		}
		parts = append(parts, fmt.Sprintf("%s in %s (%s)", terminal.Count(s.Count), where, s.Rule))
	}
	if len(seen) > most {
		parts = append(parts, "--json has the rest")
	}
	return strings.Join(parts, "; ")
}
