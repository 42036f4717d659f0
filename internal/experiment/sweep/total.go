package sweep

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/run"
)

// An end is where a command asks a run to stop.
type end struct {
	goal          db.Goal
	maxPopulation int64
}

// eachRun visits a sweep's combinations. One that is refused has its flags for a key.
func (s *Sweep) eachRun(ctx context.Context, visit func(key string, request run.Request)) error {
	for i := range s.Len() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if request, refused := s.ownRequest(i); refused != nil {
			visit(s.spell(i), request)
		} else {
			visit(request.Key(request.Cells), request)
		}
	}
	return nil
}

// total counts the distinct runs of a sweep's commands and those that it has besides,
// and marks the stored ones that are to go further or to be measured.
func total(ctx context.Context, tx *db.Tx, name string, works []experiment.Work) (int64, error) {
	tx.StoreSweep(works[len(works)-1].(*Sweep).Sweep)
	members, err := tx.Members(name)
	if sum, tooMany := experiment.TooMany(works, len(members)); err != nil || tooMany {
		return sum, err
	}
	runs, awaited, err := compare(ctx, members, works)
	for key, m := range members {
		if awaited[key] != m.Awaited {
			err = cmp.Or(err, tx.Await(name, m.RunID, awaited[key]))
		}
	}
	return runs, err
}

// compare counts a sweep's members together with the runs of its commands, and says of each of those whether
// it is to go further or to be measured. A run ends where the last command that has it says.
func compare(
	ctx context.Context, members db.Members, works []experiment.Work,
) (runs int64, awaited map[string]bool, err error) {
	awaited = map[string]bool{}
	unmeasured := map[string]bool{}
	for _, work := range works {
		err = cmp.Or(err, work.(*Sweep).eachRun(ctx, func(key string, request run.Request) {
			m, isMember := members[key]
			lacks := func(wanted db.Measure) bool { return !strings.Contains(m.Measures, ","+wanted.Name+",") }
			if isMember && slices.ContainsFunc(request.Measures, lacks) {
				unmeasured[key] = true
			}
			differs := end{m.Goal, m.MaxPopulation} != end{request.Goal, request.MaxPopulation}
			awaited[key] = unmeasured[key] || differs && m.Goal.Generations <= request.Goal.Generations
		}))
	}
	runs = int64(len(awaited))
	for key := range members {
		if _, asked := awaited[key]; !asked {
			runs++
		}
	}
	return runs, awaited, err
}

// Follow has the runs that later commands share end where the last of those says.
func (s *Sweep) Follow(later []experiment.Work) {
	if len(later) == 0 {
		return
	}
	s.laterEnds = sync.OnceValue(func() map[string]end {
		if _, tooMany := experiment.TooMany(later, int(min(s.Len(), 1<<20))); tooMany {
			return nil // each then moves the ends in its turn
		}
		ends := map[string]end{}
		for _, work := range later {
			_ = work.(*Sweep).eachRun(context.Background(), func(key string, request run.Request) {
				ends[key] = end{request.Goal, request.MaxPopulation}
			})
		}
		return ends
	})
	s.Definition = later[len(later)-1].(*Sweep).Definition
}

// formerFlags are those of a sweep's last command, with the measures that all of its runs have.
func formerFlags(database *db.DB, name string) ([]string, error) {
	flags, measures, err := database.SweepDefinition(name)
	if len(measures) > 0 {
		flags += " --measure " + strings.Join(measures, ",")
	}
	return []string{flags}, err
}

func measureFormer(ctx context.Context, database *db.DB, e *db.Experiment, works []experiment.Work) (int64, error) {
	s := works[0].(*Sweep)
	if whole, err := s.isPlainlyWhole(database, *e); err != nil || whole {
		return e.Done, err
	}
	members, err := database.Members(e.Name)
	if _, tooMany := experiment.TooMany(works, len(members)); err != nil || tooMany {
		return s.Len(), err
	}
	runs, awaited, err := compare(ctx, members, works)
	if err != nil || runs == int64(len(awaited)+len(members)) {
		return 0, cmp.Or(err, experiment.ErrUnrelated)
	}
	for key, m := range members {
		if m.Ended && awaited[key] {
			e.Done--
		}
	}
	return runs, nil
}

// isPlainlyWhole spares going through a sweep that has as many runs done as its flags give, the last among them.
func (s *Sweep) isPlainlyWhole(database *db.DB, e db.Experiment) (bool, error) {
	last, refused := s.request(s.Len() - 1)
	if e.Status != db.Done || e.Done != s.Len() || refused != nil {
		return false, nil //nolint:nilerr // a run that is refused is missing
	}
	stored, _, errRun := database.RunWithKey(last.Key(last.Cells))
	places, err := database.Memberships(stored.ID)
	return slices.ContainsFunc(places, func(m db.Membership) bool {
		return m.Name == e.Name && m.Goal == last.Goal && m.MaxPopulation == last.MaxPopulation
	}), cmp.Or(errRun, err)
}
