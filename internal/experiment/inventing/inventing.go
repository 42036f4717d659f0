// Package inventing is the experiment of `lab invent`: it tries seeds under a range of rules on several cores, keeps
// the best of what they give, and has the rules of those classed.
//
// What is kept is a function of the set of seeds that were tried (see keep), and trying one twice changes nothing.
// So batches, shards, rival processes and merges all come to the same rows, by the one operation, store.
package inventing

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/grid"
	"lifelab/internal/experiment/survey/protocol"
	"lifelab/internal/input/refusal"
	"lifelab/internal/invent"
	"lifelab/internal/settle"
	"lifelab/internal/sys/shell"
	"lifelab/life"
)

const (
	verb = "invent"
	// DefaultSeeds is how many are tried if nothing else is said.
	DefaultSeeds = 1000
)

var Kind = experiment.Kind{
	Name: verb, Unit: "seed",
	Keys: []string{
		"min-rule", "max-rule", "max-population", "generations", "max-branches", "max-growth", "seed", "seeds",
	},
	New: newWork, Total: total, Claims: claims, Merge: merge, Remove: experiment.RemoveAll((*db.Tx).DeleteInvent),
	Summarise: summarise, Complete: classMerged, Correct: correct,
}

var versions = db.Versions{Version: invent.Version, Prover: settle.Version}

// A work is some seeds of one search.
type work struct {
	db.Invent
	settings invent.Settings
	seeds    []db.Seeds
}

func newWork(settings config.Settings, name string, starts *start.Resolver) (experiment.Work, error) {
	if !settings["min-rule"].Set() && !settings["max-rule"].Set() {
		return nil, refusal.Errorf("say which rules to search, as in --min-rule 3D/ --max-rule 3D0..26/5..26")
	}
	least, most, errRules := grid.Ends(settings, starts.Rules(settings))
	seeds, err := experiment.ReadSeeds(settings, "seeds", DefaultSeeds)
	limit := func(key string) int64 {
		n, errLimit := settings[key].Whole(0, 1, life.Limit)
		err = cmp.Or(err, errLimit)
		return n
	}
	s := invent.Settings{
		MinRule: least, MaxRule: most, MaxPopulation: limit("max-population"), MaxGenerations: limit("generations"),
		MaxBranches: limit("max-branches"), MaxGrowth: limit("max-growth"),
	}
	if err := cmp.Or(errRules, err); err != nil {
		return nil, err
	}
	if s, err = s.Resolve(); err != nil {
		return nil, err
	}
	starts.NoteBirthOnNothing(most)
	search := shell.Join("--min-rule", least.String(), "--max-rule", most.String()) +
		fmt.Sprintf(" --max-population %d --generations %d --max-branches %d --max-growth %d",
			s.MaxPopulation, s.MaxGenerations, s.MaxBranches, s.MaxGrowth)
	in := db.Invent{Name: experiment.Name(name, verb, search), Definition: search}
	return &work{in, s, seeds}, settings["max-rule"].Refuse(protocol.Check(most))
}

func (w *work) Size(shard experiment.Shard) experiment.Size {
	return experiment.Size{Name: w.Name, Part: "search", Parts: 1, Total: experiment.CountSeeds(shard.Seeds(w.seeds))}
}

// Missing gives a shard's file all of the search so far. Rules that are still to be classed fall to the last shard.
func (w *work) Missing(_ context.Context, d experiment.Driver, shard experiment.Shard) (experiment.Copier, error) {
	tried, err := d.DB.InventedSeeds(w.Invent, versions)
	missing := len(without(shard.Seeds(w.seeds), tried)) > 0
	if err == nil && !missing && shard.Index == shard.Count {
		var unclassed [][]db.Invention
		unclassed, err = due(d.DB, w.Invent)
		missing = len(unclassed) > 0
	}
	if err != nil || !missing {
		return nil, err
	}
	return func(from *db.Snapshot, to *db.Tx) error {
		_, err := transfer(from, to, w.Invent)
		return err
	}, nil
}

func without(ranges, covered []db.Seeds) (gaps []db.Seeds) {
	for _, seeds := range ranges {
		gaps = append(gaps, seeds.Without(covered)...)
	}
	return gaps
}

// join makes one work of those that share a search.
func join(works []experiment.Work) map[db.Invent]work {
	joined := map[db.Invent]work{}
	for _, given := range works {
		w := *given.(*work)
		w.seeds = experiment.Union(slices.Concat(joined[w.Invent].seeds, w.seeds))
		joined[w.Invent] = w
	}
	return joined
}

func total(_ context.Context, _ *db.Tx, _ string, works []experiment.Work) (seeds int64, _ error) {
	for _, w := range join(works) {
		seeds += min(experiment.CountSeeds(w.seeds), life.Limit-seeds)
	}
	return seeds, nil
}

func merge(_ context.Context, t *experiment.Transfer, name string) ([]experiment.Merged, error) {
	return t.Named(verb, name, func(name string) (seeds int64, _ error) {
		searches, err := t.From.Invents(name)
		for _, in := range searches {
			added, errTransfer := transfer(t.From, t.To, in)
			seeds, err = seeds+added, cmp.Or(err, errTransfer)
		}
		return seeds, err
	})
}

// transfer brings a search, and returns how many of its seeds were new.
func transfer(from *db.Snapshot, to *db.Tx, in db.Invent) (int64, error) {
	theirs, errTheirs := from.InventedSeeds(in, versions)
	ours, errOurs := to.InventedSeeds(in, versions)
	found, err := from.Inventions(in)
	if err := cmp.Or(errTheirs, errOurs, err); err != nil {
		return 0, err
	}
	return experiment.CountSeeds(without(theirs, ours)), store(to, in, theirs, found)
}
