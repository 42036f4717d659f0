package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/search/soups"
	"lifelab/internal/run"
	"lifelab/internal/settle"
	"lifelab/internal/sys/shell"
	"lifelab/life"
)

const roughSlice = "the exact totals of seeds that an earlier lab stored as one range; " +
	"the sample was only held to its bounds and rates"

// A search that shares its settings shares its oddest soups, and takes them along when it is exported.
const oddOutsiders = "why some of its oddest soups have seeds that it did not count"

// claims has a part for each range of seeds. The one that stands out most from its search is suspect,
// which finds a count that was swollen in just a few.
func claims(
	ctx context.Context, d experiment.Driver, from *db.Snapshot, e experiment.Stored,
) (experiment.Claims, error) {
	c := experiment.Claims{Audited: "the totals were held to the sums over all the ranges of seeds"}
	searches, err := called(from, e.Name)
	unread := db.IsUnreadable(err)
	if unread {
		c.Fault(err)
		searches = slices.DeleteFunc(searches, func(s db.StoredSearch) bool { return s.Law == life.Law{} })
	} else if err != nil {
		return c, err
	}
	s, suspect, greatest := &settler{Driver: d}, -1, 0.0
	for _, stored := range searches {
		differs, errAudit := from.AuditSearch(stored)
		ranges, errRanges := from.Ranges(stored.ID, e.Name)
		notables, errNotables := from.Notables(stored.ID)
		oddest, excess, errOddest := from.OddestRange(stored)
		if err := cmp.Or(errAudit, errRanges, errNotables, errOddest); err != nil {
			return c, err
		}
		if differs.What != "" {
			c.Fault(run.Differs(fmt.Sprint("search ", stored.ID), differs))
			continue
		}
		outside := func(n db.Notable) bool { return !db.Among(ranges, n.Seed) }
		if slices.ContainsFunc(notables, outside) && !slices.Contains(c.Caveats, oddOutsiders) {
			c.Caveats = append(c.Caveats, oddOutsiders)
		}
		of := &audit{settler: s, StoredSearch: stored, notables: notables}
		for _, seeds := range ranges {
			parts := of.parts(seeds)
			if seeds.First == oddest && excess > greatest && len(parts) == 1 {
				suspect, greatest = len(c.Parts), excess
			}
			c.Parts = append(c.Parts, parts...)
		}
	}
	if suspect >= 0 {
		c.Parts[suspect].Suspect = true
	}
	if unread {
		c.Asked = e.Total // which of them it asks for cannot be told
		return c, nil
	}
	err = auditAsked(ctx, &c, from, e, searches)
	return c, err
}

// auditAsked holds the seeds that are counted under a name to its commands.
func auditAsked(
	ctx context.Context, c *experiment.Claims, from *db.Snapshot, e experiment.Stored, searches []db.StoredSearch,
) error {
	ids, asked := map[string]int64{}, map[string][]db.Seeds{}
	for _, stored := range searches {
		ids[stored.Key()] = stored.ID
	}
	for _, command := range e.Commands {
		for t, refused := range command.Work.(*Series).tasks(experiment.Whole) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if refused != nil {
				continue
			}
			key := t.plan.Key()
			asked[key] = experiment.Union(slices.Concat(asked[key], t.seeds))
			if !command.Stored.Finished {
				continue
			}
			if err := auditCovered(c, from, e, ids[key], t); err != nil {
				return err
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(asked)) {
		listed, err := from.AskedSeeds(e.Name, key)
		if err != nil {
			return err
		}
		if !slices.Equal(listed, asked[key]) && e.Finished() {
			d := db.Difference{What: "asked_seeds", Stored: fmt.Sprint(listed), Computed: fmt.Sprint(asked[key])}
			c.Fault(run.Differs("search "+e.Name, d))
		}
		c.Asked += experiment.CountSeeds(asked[key])
		delete(ids, key)
	}
	if len(ids) > 0 { // other names may have extended those since they were counted
		c.Unasked = max(e.Total-c.Asked, 1)
	}
	return nil
}

// auditCovered sees that a task's seeds are counted, or are waiting to be counted again.
func auditCovered(c *experiment.Claims, from *db.Snapshot, e experiment.Stored, id int64, t task) error {
	pending, err := from.Pending(id)
	for _, seeds := range t.seeds {
		gaps, errGaps := from.Uncovered(id, seeds)
		err = cmp.Or(err, errGaps)
		if len(gaps) > 0 && len(pending) == 0 {
			c.Fault(e.Lacks("`lab " + shell.Join(Command(t.plan, gaps[:1])...) + "`"))
		}
	}
	return err
}

// An audit is of one search.
type audit struct {
	*settler
	db.StoredSearch
	notables      []db.Notable
	notablesAgain sync.Once
}

// A recounting adds up the slices of a range as they come.
type recounting struct {
	sync.Mutex
	db.SoupTotals
	left int64
}

// parts cuts a range into slices, if it is from before they had a limit.
func (a *audit) parts(seeds db.Seeds) (parts []experiment.Part) {
	size, rough := seeds.Len(), ""
	if limit := db.RangeLimit(a.Soups); size > 2*limit {
		size, rough = limit, roughSlice
	}
	key, sum := a.Key(), &recounting{left: seeds.Len()}
	for slice := range experiment.Cut([]db.Seeds{seeds}, func() int64 { return size }) {
		redo := func(ctx context.Context, job experiment.Job, whole bool) error {
			var ofNotables error
			a.notablesAgain.Do(func() { ofNotables = a.checkNotables(ctx, job) })
			return errors.Join(ofNotables, a.redo(ctx, job, slice, sum, whole || rough == ""))
		}
		parts = append(parts, experiment.Part{
			Key: fmt.Sprint(key, " ", slice), Size: slice.Len(), Rough: rough, Redo: redo,
		})
	}
	return parts
}

// redo settles a slice. It compares the range when that is complete, or completes it if a lone slice casts doubt on it.
func (a *audit) redo(ctx context.Context, job experiment.Job, slice db.Seeds, sum *recounting, complete bool) error {
	var stored db.SoupTotals
	err := a.DB.Snapshot(ctx, func(now *db.Snapshot) (err error) {
		stored, err = now.RangeTotals(a.ID, slice.First)
		return err
	})
	if err != nil {
		return err
	}
	again, err := a.settleAgain(ctx, job, slice)
	if err != nil {
		return err
	}
	var unlisted error
	if stored.Method > 1 { // format 1 kept no odd soups
		unlisted = a.offer(ctx, job, again.Candidates)
	}
	sum.Lock()
	defer sum.Unlock()
	switch {
	case complete:
		sum.Add(again.SoupTotals)
		sum.left -= slice.Len()
	case sum.left == 0 || fits(again.SoupTotals, stored):
		return unlisted
	default:
		const doubt = "a sample of search %d is unlike its totals, so all of seeds %d to %d are being settled again"
		a.Notef(doubt, a.ID, stored.First, stored.Last)
		sum.left = 0
	}
	if sum.left > 0 || stored.Len() == 0 {
		return unlisted
	}
	computed := sum.SoupTotals
	if computed.Seeds != stored.Seeds { // it is in doubt, or has grown meanwhile
		if again, err = a.settleAgain(ctx, job, stored.Seeds); err != nil {
			return err
		}
		computed = again.SoupTotals
	}
	return errors.Join(a.compare(stored, computed), unlisted)
}

func (a *audit) settleAgain(ctx context.Context, job experiment.Job, seeds db.Seeds) (soups.Totals, error) {
	b := newBatch(a.SearchPlan, seeds, nil)
	if err := a.settle(ctx, job, b); err != nil {
		return b.totals, fmt.Errorf("search %d was not checked: %w", a.ID, err)
	}
	return b.totals, nil
}

// fits reports whether a slice's totals are such as the stored ones of its range lead one to expect.
func fits(slice, stored db.SoupTotals) bool {
	const fewestToJudge, greatestShortfall = 20, 10
	share := float64(slice.Len()) / float64(stored.Len())
	fitting := func(seen, all int64) bool {
		due := share * float64(all)
		return seen <= all && (due < fewestToJudge || float64(seen) > due/greatestShortfall)
	}
	left := map[string]db.Finding{}
	for _, f := range slice.Findings {
		left[f.Code] = f
	}
	for _, all := range stored.Findings {
		seen, found := left[all.Code]
		delete(left, all.Code)
		isFirst := slice.First <= all.SampleSeed && (all.SampleSeed <= slice.Last || found)
		if !fitting(seen.Count, all.Count) || !fitting(seen.Escaped, all.Escaped) ||
			found && db.Compare(all.Object, seen.Object).What != "" ||
			isFirst && (!found || seen.SampleSeed != all.SampleSeed) {
			return false
		}
	}
	return len(left) == 0 && fitting(slice.Unsettled, stored.Unsettled)
}

func (a *audit) compare(stored, computed db.SoupTotals) error {
	cause := settle.CensusErratum(stored.Method, a.Law, a.Space, stored.Uncounted == 0)
	if stored.Method < settle.Version {
		if computed.Unsettled < stored.Unsettled {
			cause = cmp.Or(cause, "an earlier prover settled fewer soups")
		}
		if stored.Uncounted == db.NotCounted {
			computed.Uncounted = db.NotCounted
		}
	}
	computed.Method = stored.Method
	d := cmp.Or(db.Compare(stored, computed), db.CompareAll(stored.Findings, computed.Findings, db.Finding.Label))
	return run.Outdates(fmt.Sprintf("search %d (seeds %d to %d)", a.ID, stored.First, stored.Last), d, cause)
}

// checkNotables sees that each of the odd soups is odd in the way that it is said to be.
func (a *audit) checkNotables(ctx context.Context, job experiment.Job) error {
	var shown []db.Notable
	for _, n := range a.notables {
		again, err := a.settleAgain(ctx, job, db.Seeds{First: max(n.Seed, 0), Last: max(n.Seed, 0)})
		if err == nil {
			others := func(candidate db.Notable) bool { return candidate.Reason != n.Reason }
			shown, err = a.keep(ctx, job, shown, slices.DeleteFunc(again.Candidates, others))
		}
		if err != nil {
			return err
		}
	}
	return a.compareNotables(a.notables, shown)
}

// offer sees that none of some soups is odder than those that are kept.
func (a *audit) offer(ctx context.Context, job experiment.Job, candidates []db.Notable) error {
	stored, err := a.DB.Notables(a.ID)
	if err != nil {
		return err
	}
	candidates = slices.DeleteFunc(candidates, func(candidate db.Notable) bool {
		same := func(n db.Notable) bool { return n.Seed == candidate.Seed && n.Reason == candidate.Reason }
		return slices.ContainsFunc(stored, same)
	})
	kept, err := a.keep(ctx, job, stored, candidates)
	if err != nil {
		return err
	}
	displaced := func(n db.Notable) bool { return !slices.Contains(kept, n) }
	return a.compareNotables(slices.DeleteFunc(stored, displaced), kept)
}

func (a *audit) keep(ctx context.Context, job experiment.Job, kept, offered []db.Notable) ([]db.Notable, error) {
	list := soups.NewShortlist(a.SearchPlan, kept, offered)
	err := sift(ctx, job, list)
	return list.Kept(), err
}

func (a *audit) compareNotables(stored, computed []db.Notable) error {
	var cause string
	if a.Unsettled > 0 {
		cause = Erratum(a.StoredSearch)
	}
	label := func(n db.Notable) string { return fmt.Sprintf("%s soup with seed %d", n.Reason, n.Seed) }
	return run.Outdates(fmt.Sprint("search ", a.ID), db.CompareAll(stored, computed, label), cause)
}
