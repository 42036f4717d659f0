package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/run"
	"lifelab/internal/terminal"
	"lifelab/life"
)

// claims has a part for each run.
func claims(
	ctx context.Context, d experiment.Driver, from *db.Snapshot, e experiment.Stored,
) (experiment.Claims, error) {
	c := experiment.Claims{Audited: "every run's end was held to its goal and its rows"}
	members, err := from.Members(e.Name)
	if err != nil {
		return c, err
	}
	asked, err := auditAsked(ctx, &c, e, members)
	if err != nil {
		return c, err
	}
	var further int64
	for _, member := range members.InOrder() {
		stored, errRun := from.RunWithID(member.RunID)
		if db.IsUnreadable(errRun) {
			c.Fault(errRun)
			continue
		}
		places, err := from.Memberships(member.RunID)
		if err := cmp.Or(errRun, err, ctx.Err()); err != nil {
			return c, err
		}
		m := places[slices.IndexFunc(places, func(m db.Membership) bool { return m.Name == e.Name })]
		differs, atRow, err := auditEnd(from, stored, m)
		if err != nil {
			return c, err
		}
		wanted := asked[stored.Key]
		switch {
		case wanted == nil || member.Awaited:
		case !m.Ended && e.Finished():
			differs = db.Difference{What: "generation", Stored: "NULL", Computed: "one"}
		case slices.Contains(wanted.ends, end{m.Goal, m.MaxPopulation}):
		case m.Goal.Generations > wanted.last().goal.Generations: // a merge keeps the further of two
			further++
		default:
			goals := db.Difference{What: "goal", Stored: end{m.Goal, m.MaxPopulation}.String()}
			goals.Computed = wanted.last().String()
			differs = cmp.Or(differs, goals)
		}
		if m.Kind != e.Kind {
			differs = db.Difference{What: "kind", Stored: m.Kind, Computed: e.Kind}
		}
		c.Fault(run.Differs(endOf(stored.ID), differs))
		p := part{id: stored.ID, end: m.End, atRow: atRow}
		if wanted != nil && e.Finished() && !member.Awaited {
			p.measures = wanted.measures
		}
		own := func(ctx context.Context, job experiment.Job) error {
			return cmp.Or(p.checkEnd(ctx, d.DB, job), wanted.checkEffect(ctx, job, stored, m, e.Finished()))
		}
		c.Parts = append(c.Parts, experiment.Part{Key: stored.Key, Size: 1, Redo: p.stepAgain, Own: own})
	}
	if further > 0 {
		c.Caveats = append(c.Caveats, "why "+terminal.Plural(further, "run")+" went further than its commands ask")
	}
	return c, nil
}

func endOf(runID int64) string { return fmt.Sprint("the end of run ", runID) }

func (e end) String() string {
	text := fmt.Sprint("--generations ", e.goal.Generations)
	if e.goal.UntilSettled {
		text += " --until settled"
	}
	if e.maxPopulation != 0 {
		text += fmt.Sprint(" --max-population ", e.maxPopulation)
	}
	return text
}

// A wish is all that a sweep's commands ask of one run.
type wish struct {
	ends     []end
	measures []db.Measure
	// source, unless nil, has the run as its start of that number.
	source Source
	number int64
}

func (w *wish) last() end { return w.ends[len(w.ends)-1] }

// auditAsked holds a sweep's members to its commands, and returns what those ask of each run, by its key.
func auditAsked(
	ctx context.Context, c *experiment.Claims, e experiment.Stored, members db.Members,
) (asked map[string]*wish, err error) {
	asked = map[string]*wish{}
	for _, command := range e.Commands {
		s := command.Work.(*Sweep)
		var combination int64
		err = cmp.Or(err, s.eachRun(ctx, func(key string, request run.Request) {
			w := cmp.Or(asked[key], new(wish))
			w.ends = append(w.ends, end{request.Goal, request.MaxPopulation})
			w.measures, asked[key] = append(w.measures, request.Measures...), w
			w.source, w.number = s.Source, combination
			if _, isMember := members[key]; !isMember && command.Stored.Finished {
				c.Fault(e.Lacks("the run of `" + s.entry(combination).String() + "`"))
			}
			combination++
		}))
	}
	c.Asked = int64(len(asked))
	for key := range members {
		if asked[key] == nil {
			c.Unasked++
		}
	}
	return asked, err
}

// auditEnd holds where a sweep ends a run to the run's rows and verdict. AtRow is false if it takes stepping.
func auditEnd(from *db.Snapshot, r db.Run, m db.Membership) (_ db.Difference, atRow bool, _ error) {
	type result struct {
		Generation, Population int64
		WithVerdict            bool
	}
	stored := result{m.End.Generation, m.End.Population, m.WithVerdict}
	if !m.Ended {
		return db.Compare(stored, result{}), true, nil
	}
	if r.Status != db.Done && r.LastGeneration < m.End.Generation && m.End.Generation <= r.Goal.Generations {
		return db.Difference{}, false, nil // it came as a recipe
	}
	capped, errCapped := from.Needed(r, db.Goal{Generations: m.Goal.Generations}, m.MaxPopulation)
	settled, errSettled := from.Needed(r, m.Goal, m.MaxPopulation)
	row, errRow := from.RowAt(r.ID, m.End.Generation)
	settles := r.Proved() && r.SettledAt <= m.End.Generation
	computed := result{capped.Generations, row.Population, m.WithVerdict && settles}
	// A verdict that came later, from another prover, has left the end at the cap.
	if m.WithVerdict && m.End.Generation != capped.Generations {
		computed.Generation = settled.Generations
	}
	if m.Goal.UntilSettled && r.Proved() && r.ProvedAt <= m.End.Generation {
		computed.WithVerdict = true
	}
	if atRow = row.Generation == m.End.Generation; !atRow {
		computed.Population = stored.Population
	}
	if m.End.Generation > r.LastGeneration {
		computed.Generation = r.LastGeneration
	}
	differs := db.Compare(stored, computed)
	return differs, atRow || differs.What != "", cmp.Or(errCapped, errSettled, errRow)
}

// A part is a run, and what a sweep has of it.
type part struct {
	id    int64
	end   life.Tally
	atRow bool
	// measures are those that it must have every value of, up to the end.
	measures []db.Measure
}

func (p part) stepAgain(ctx context.Context, job experiment.Job, _ bool) error {
	return job.Try(func(lab *run.Lab) error {
		stored, err := lab.DB.RunWithID(p.id)
		if err == nil {
			_, err = lab.Reproduce(ctx, stored, 0, life.Limit, nil)
		}
		if err != nil && !errors.As(err, new(*run.Mismatch)) && !errors.As(err, new(*run.Superseded)) {
			return fmt.Errorf("run %d was not checked: %w", p.id, err)
		}
		return err
	})
}

func (p part) checkEnd(ctx context.Context, database *db.DB, job experiment.Job) error {
	if len(p.measures) > 0 {
		for m, err := range database.Unmeasured(p.id) {
			if err != nil {
				return err
			}
			if m.Generation > p.end.Generation {
				break
			}
			if slices.ContainsFunc(p.measures, func(asked db.Measure) bool { return asked.Name == m.Name }) {
				return run.Unmeasured(p.id, m)
			}
		}
	}
	if p.atRow {
		return nil
	}
	return job.Try(func(lab *run.Lab) error {
		_, at, err := lab.Generation(ctx, fmt.Sprint(p.id), p.end.Generation)
		if err != nil {
			return err
		}
		computed := life.Tally{Generation: p.end.Generation, Population: at.Cells.Population()}
		return run.Differs(endOf(p.id), db.Compare(p.end, computed))
	})
}
