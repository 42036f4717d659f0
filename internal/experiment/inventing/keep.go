package inventing

import (
	"cmp"
	"slices"

	"lifelab/db"
	"lifelab/internal/experiment/survey/protocol"
)

// places is how many of the smallest objects, and how many of the calmest, are kept of each motion.
const places = 8

// A motion is a period and a move.
type motion [4]int64

func motionOf(i db.Invention) motion { return motion{i.Period, i.DX, i.DY, i.DZ} }

func byMotion(all []db.Invention) map[motion][]db.Invention {
	groups := map[motion][]db.Invention{}
	for _, i := range all {
		groups[motionOf(i)] = append(groups[motionOf(i)], i)
	}
	return groups
}

// bySize and byCalm are total orders. Both rank the sightings of one object alike.
func bySize(a, b db.Invention) int {
	return cmp.Or(cmp.Compare(a.Population, b.Population), cmp.Compare(a.RuleGrowth, b.RuleGrowth),
		cmp.Compare(a.Seed, b.Seed), cmp.Compare(a.Fingerprint, b.Fingerprint))
}

func byCalm(a, b db.Invention) int {
	return cmp.Or(cmp.Compare(a.RuleGrowth, b.RuleGrowth), bySize(a, b))
}

// hasPlace reports whether a find would be kept beside others of its motion, which are of distinct objects.
func hasPlace(find db.Invention, others []db.Invention) bool {
	smaller, calmer := 0, 0
	for _, other := range others {
		if bySize(other, find) < 0 {
			if other.Fingerprint == find.Fingerprint {
				return false
			}
			smaller++
		}
		if byCalm(other, find) < 0 {
			calmer++
		}
	}
	return min(smaller, calmer) < places
}

// keep returns those of one motion's finds that are kept, smallest first. Keeping some of the finds beforehand
// makes no difference, so neither does the order in which they come.
//
// Rules have their classes from the smallest object up to the first in a rule that settles. Larger ones lose theirs,
// which they would have had only if they had come sooner.
func keep(finds []db.Invention) (kept []db.Invention) {
	classes := map[string]string{}
	for _, find := range finds {
		if find.Protocol == protocol.Version {
			classes[find.Rule] = find.Class
		}
	}
	for _, find := range slices.CompactFunc(slices.SortedFunc(slices.Values(finds), bySize), isSame) {
		if hasPlace(find, kept) {
			kept = append(kept, find)
		}
	}
	contenders := slices.Clone(kept)
	kept = slices.DeleteFunc(kept, func(find db.Invention) bool { return !hasPlace(find, contenders) })
	settled, waiting := false, false
	for n := range kept {
		i := &kept[n]
		i.Class, i.Protocol, i.Due = "", 0, false
		switch class := classes[i.Rule]; {
		case settled:
		case class == "":
			i.Due, waiting = !waiting, true
		default:
			i.Class, i.Protocol, settled = class, protocol.Version, class == protocol.Settles
		}
	}
	return kept
}

func isSame(a, b db.Invention) bool { return bySize(a, b) == 0 }

// store adds seeds to a search, with what was found from them or from its other seeds.
func store(tx *db.Tx, in db.Invent, tried []db.Seeds, found []db.Invention) error {
	for _, finds := range byMotion(found) {
		before, err := tx.InventionsLike(in, finds[0].Object)
		if kept := keep(append(finds, before...)); err == nil && !slices.Equal(kept, before) {
			err = tx.ReplaceInventions(in, kept)
		}
		if err != nil {
			return err
		}
	}
	for _, seeds := range tried {
		if err := tx.AddInventedSeeds(in, versions, seeds); err != nil {
			return err
		}
	}
	return nil
}
