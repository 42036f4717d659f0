package finding

// This file is for counting, merging, removing and checking what is stored.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/find"
	"lifelab/internal/input/refusal"
	"lifelab/internal/run"
	"lifelab/internal/terminal"
)

const unit = "question"

var Kind = experiment.Kind{
	Name: "find", Unit: unit, Keys: keys, New: New, Total: total,
	Claims: claims, Merge: merge, Remove: experiment.RemoveAll((*db.Tx).DeleteAnswers), Summarise: summarise,
}

// total counts the distinct questions of the commands, and any others that the name has.
func total(_ context.Context, tx *db.Tx, name string, works []experiment.Work) (int64, error) {
	answers, err := tx.Answers(name)
	asked := askedBy(works...)
	for _, a := range answers {
		asked[a.Key] = question{}
	}
	return int64(len(asked)), err
}

func askedBy(works ...experiment.Work) map[string]question {
	asked := map[string]question{}
	for _, work := range works {
		for _, q := range work.(*Find).questions {
			asked[q.row.Key] = q
		}
	}
	return asked
}

func merge(ctx context.Context, t *experiment.Transfer, name string) ([]experiment.Merged, error) {
	return t.Named("find", name, func(name string) (added int64, _ error) {
		answers, err := t.From.Answers(name)
		for _, a := range answers {
			isNew, err := keep(t.To, name, a)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return 0, fmt.Errorf("%s: %w", t.Path, err)
			}
			if isNew {
				added++
			}
		}
		return added, err
	})
}

// keep stores an answer, unless the name has as good a one. It refuses one that another of its versions contradicts.
func keep(tx *db.Tx, name string, a db.Answer) (isNew bool, _ error) {
	others, err := tx.AnswersTo(a.Key)
	for _, other := range others {
		if a.Versions == other.Versions && (contradicts(a, other) || contradicts(other, a)) {
			const form = "find %s and find %s disagree on %s: %s, and %s; " +
				"`lab reproduce` says which is wrong, and `lab rm` removes it"
			return false, refusal.Errorf(form, name, other.Name, describe(a.Question), claim(a), claim(other))
		}
	}
	own := slices.IndexFunc(others, func(other db.Answer) bool { return other.Name == name })
	if err != nil || own >= 0 && !better(a, others[own]) {
		return false, err
	}
	a.Name = name
	return own < 0, tx.StoreAnswer(a)
}

// claim is all of an answer that no solver may give otherwise.
func claim(a db.Answer) string {
	text := a.Result
	if strings.HasPrefix(a.Seeks, "all") {
		var codes []string
		for _, o := range a.Objects {
			codes = append(codes, o.Code)
		}
		slices.Sort(codes)
		text += fmt.Sprint(" ", len(codes), " ", codes)
	}
	if strings.HasSuffix(a.Seeks, "smallest") && len(a.Objects) > 0 {
		text += " of " + terminal.Plural(a.Objects[0].Population, "cell")
	}
	return text
}

func contradicts(a, b db.Answer) bool {
	return a.Result == find.None && len(b.Objects) > 0 ||
		a.Result != find.Unknown && b.Result != find.Unknown && claim(a) != claim(b)
}

// better prefers later versions, then what is decided, and of two that are not, the smaller object, more objects
// and the longer try.
func better(a, b db.Answer) bool {
	if a.Versions != b.Versions {
		return a.Version >= b.Version && a.Prover >= b.Prover
	}
	if a.Result != find.Unknown || b.Result != find.Unknown {
		return b.Result == find.Unknown
	}
	var smaller int
	if len(a.Objects) > 0 && len(b.Objects) > 0 {
		smaller = cmp.Compare(b.Objects[0].Population, a.Objects[0].Population)
	}
	return cmp.Or(smaller, cmp.Compare(len(a.Objects), len(b.Objects)), cmp.Compare(a.Seconds, b.Seconds)) > 0
}

// claims has a part for each answer to a question that a stored command asks.
func claims(_ context.Context, d experiment.Driver, from *db.Snapshot, e experiment.Stored) (experiment.Claims, error) {
	c := experiment.Claims{Audited: "every question was held to the command that asks it"}
	answers, err := from.Answers(e.Name)
	var works []experiment.Work
	for _, command := range e.Commands {
		works = append(works, command.Work)
	}
	asked, answered, unknown := askedBy(works...), map[string]bool{}, int64(0)
	for _, a := range answers {
		q, isAsked := asked[a.Key]
		if answered[a.Key] = true; !isAsked {
			c.Unasked++
			continue
		}
		if a.Result == find.Unknown {
			unknown++
		}
		q.row.ParentOf = a.ParentOf // the same cells may have had another name
		c.Fault(run.Differs(describe(q.row), db.Compare(a.Question, q.row)))
		redo := func(ctx context.Context, _ experiment.Job, _ bool) error { return q.check(ctx, a, d.Solver) }
		key := fmt.Sprint("question ", a.Key, a.Result, a.Objects)
		c.Parts = append(c.Parts, experiment.Part{Key: key, Size: 1, Redo: redo})
	}
	for _, command := range e.Commands {
		for _, q := range command.Work.(*Find).questions {
			if command.Stored.Finished && !answered[q.row.Key] {
				c.Fault(e.Lacks(describe(q.row)))
			}
		}
	}
	if c.Asked = int64(len(asked)); unknown > 0 {
		c.Caveats = append(c.Caveats, "the result of "+terminal.Plural(unknown, unit)+" that ran out of time")
	}
	return c, err
}

// check proves each object again, and solves again whatever says that there is no other.
func (q question) check(ctx context.Context, stored db.Answer, solver string) error {
	part := describe(q.row)
	for i, o := range stored.Objects {
		what := fmt.Sprint("object ", i+1)
		e, err := exhibitOf(stored, o)
		var proved find.Object
		if err == nil {
			proved, err = q.Prove(ctx, e.Law, e.Cells)
		}
		if err != nil {
			unproved := db.Difference{What: what, Stored: "an answer", Computed: "none: " + err.Error()}
			return cmp.Or(ctx.Err(), run.Differs(part, unproved))
		}
		if err := run.Differs(part+", "+what, db.Compare(o, foundOf(i+1, proved))); err != nil {
			return err
		}
	}
	computed := db.Answer{Question: q.row, Result: find.Found}
	if stored.Result == find.Unknown {
		return nil
	}
	if len(stored.Objects) == 0 || q.All || q.Smallest {
		var err error
		if computed, err = q.solve(ctx, find.Options{Solver: solver}); err != nil {
			return fmt.Errorf("%s was not checked: %w", part, err)
		}
	}
	if claim(stored) != claim(computed) {
		return run.Differs(part, db.Difference{What: "result", Stored: claim(stored), Computed: claim(computed)})
	}
	if stored.Result == find.Found && len(stored.Objects) == 0 {
		return run.Differs(part, db.Difference{What: "object 1", Stored: "nothing", Computed: "an answer"})
	}
	return nil
}
