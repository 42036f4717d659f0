package inventing

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/survey/protocol"
	"lifelab/internal/run"
	"lifelab/rulebook"
)

// claims has a part for each stretch of seeds.
func claims(_ context.Context, _ experiment.Driver, from *db.Snapshot, e experiment.Stored) (experiment.Claims, error) {
	c := experiment.Claims{Audited: "every object was held to the seeds that were tried, and to the order of keeping"}
	title := verb + " " + e.Name
	var works []experiment.Work
	for _, command := range e.Commands {
		w := command.Work.(*work)
		tried, err := from.InventedSeeds(w.Invent, versions)
		if err != nil {
			return c, err
		}
		if gaps := without(w.seeds, tried); command.Stored.Finished && len(gaps) > 0 {
			c.Fault(e.Lacks(fmt.Sprint("seed ", gaps[0].First)))
		}
		works = append(works, w)
	}
	asked := join(works)
	c.Asked, _ = total(context.Background(), nil, e.Name, works)
	searches, errSearches := from.Invents(e.Name)
	for _, in := range searches {
		tried, errTried := from.InventedSeeds(in, versions)
		kept, err := from.Inventions(in)
		if err := cmp.Or(errTried, err); err != nil {
			return c, err
		}
		w := asked[in]
		fault := cmp.Or(run.Differs(title, auditSeeds(tried, w.seeds, kept)), auditKept(title, kept))
		if c.Fault(fault); fault != nil {
			continue
		}
		longest := db.RangeLimit(experiment.CountSeeds(tried))
		for seeds := range experiment.Cut(tried, func() int64 { return longest }) {
			part := fmt.Sprintf("seeds %d to %d of %s", seeds.First, seeds.Last, title)
			redo := func(ctx context.Context, job experiment.Job, _ bool) error {
				difference, err := w.tryAgain(ctx, job, seeds, kept)
				return cmp.Or(err, run.Differs(part, difference))
			}
			c.Parts = append(c.Parts, experiment.Part{Key: part + " " + in.Definition, Size: seeds.Len(), Redo: redo})
		}
	}
	return c, errSearches
}

func auditSeeds(tried, asked []db.Seeds, kept []db.Invention) db.Difference {
	for n, seeds := range tried {
		if seeds.Len() == 0 || n > 0 && seeds.First <= tried[n-1].Last || len(seeds.Without(asked)) > 0 {
			stored := fmt.Sprint(seeds.First, " to ", seeds.Last)
			return db.Difference{What: "seeds", Stored: stored, Computed: "those of a command, each once"}
		}
	}
	for _, i := range kept {
		if !db.Among(tried, i.Seed) {
			return db.Difference{What: "seed of " + label(i), Stored: fmt.Sprint(i.Seed), Computed: "a tried one"}
		}
	}
	return db.Difference{}
}

// compare holds what is kept to what would be of some finds.
func compare(kept, found []db.Invention) db.Difference {
	var computed []db.Invention
	for _, finds := range byMotion(found) {
		computed = append(computed, keep(finds)...)
	}
	return db.CompareAll(kept, computed, label)
}

func auditKept(title string, kept []db.Invention) error {
	var cause string
	if slices.ContainsFunc(kept, func(i db.Invention) bool { return 0 < i.Protocol && i.Protocol < protocol.Version }) {
		cause = "an earlier protocol classed its rules"
	}
	return run.Outdates(title, compare(kept, kept), cause)
}

func label(i db.Invention) string {
	return fmt.Sprintf("%s (fingerprint %d)", i.Label(), i.Fingerprint)
}

// tryAgain takes what came from some seeds out of what is kept, and sees that those seeds put just that back.
// If that holds for all of a search's seeds, it keeps what they give together.
func (w work) tryAgain(
	ctx context.Context, job experiment.Job, seeds db.Seeds, kept []db.Invention,
) (db.Difference, error) {
	isTheirs := func(i db.Invention) bool { return seeds.First <= i.Seed && i.Seed <= seeds.Last }
	others := slices.DeleteFunc(slices.Clone(kept), isTheirs)
	found, err := newSieve(w.settings, others).try(ctx, seeds)
	if err != nil {
		return db.Difference{}, err
	}
	for n, find := range found {
		if !slices.ContainsFunc(kept, func(i db.Invention) bool { return i.Class != "" && isSame(i, find) }) {
			continue
		}
		parsed, err := rulebook.ParseLaw(find.Rule, 0)
		if err == nil {
			found[n].Class, err = classOf(ctx, job, parsed.Law)
		}
		if found[n].Protocol = protocol.Version; err != nil {
			return db.Difference{}, fmt.Errorf("rule %s was not checked: %w", find.Rule, err)
		}
	}
	return compare(kept, append(others, found...)), nil
}
