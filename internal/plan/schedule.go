package plan

import (
	"fmt"
	"math/big"
	"slices"
	"sort"
	"sync"

	"lifelab/life"
)

// MaxPerDecade is the most that [Plan.PerDecade] may be.
const MaxPerDecade = 100

// noRow is beyond every generation.
const noRow = life.Limit + 1

// CountsChanges reports whether the run has a row for every generation, and so its births and deaths.
func (p Plan) CountsChanges() bool { return p.Every == 1 && p.PerDecade == 0 }

// EveryText spells which rows are kept, as the flag --every does.
func (p Plan) EveryText() string {
	if p.PerDecade > 0 {
		return fmt.Sprint("log:", p.PerDecade)
	}
	return fmt.Sprint(p.Every)
}

// NextRow returns the first generation after this one that has a row, or one beyond [life.Limit].
// A run's last generation has a row besides.
func (p Plan) NextRow(generation int64) int64 {
	if p.CountsChanges() {
		return generation + 1
	}
	if p.PerDecade == 0 {
		last := generation - generation%p.Every
		return last + min(p.Every, noRow-last)
	}
	return logRows(p.PerDecade)[p.RowsUpTo(generation)]
}

// LastRow returns the last generation up to this one that has a row.
func (p Plan) LastRow(generation int64) int64 {
	if p.PerDecade == 0 {
		return generation - generation%p.Every
	}
	return logRows(p.PerDecade)[p.RowsUpTo(generation)-1]
}

// RowsUpTo counts the generations from 0 up to this one that have a row.
func (p Plan) RowsUpTo(generation int64) int64 {
	if p.PerDecade == 0 {
		return generation/p.Every + 1
	}
	n, _ := slices.BinarySearch(logRows(p.PerDecade), min(generation, life.Limit)+1)
	return int64(n)
}

func (p Plan) validateSchedule() error {
	switch {
	case p.Every < 1:
		return fmt.Errorf("its Every is %d, and must be at least 1", p.Every)
	case p.PerDecade < 0 || p.PerDecade > MaxPerDecade || p.PerDecade > 0 && p.Every > 1:
		return fmt.Errorf("it has %d rows a decade; that may be up to %d, with every at 1", p.PerDecade, MaxPerDecade)
	}
	return nil
}

var knownLogRows [MaxPerDecade + 1]struct {
	sync.Once
	rows []int64
}

// logRows lists 0, each ⌊10^(i/n)⌋ and noRow. It works in whole numbers, so that all machines agree.
func logRows(n int64) []int64 {
	known := &knownLogRows[n]
	known.Do(func() {
		rows := []int64{0, noRow}
		for step := range n {
			for g := topRoot(step, n); g > 0; g /= 10 {
				rows = append(rows, int64(min(g, noRow)))
			}
		}
		slices.Sort(rows)
		known.rows = slices.Compact(rows)
	})
	return known.rows
}

// topRoot is ⌊10^(18 + step/n)⌋, in the last decade that generations reach.
func topRoot(step, n int64) uint64 {
	const least, choices = 1e18, 9e18
	exponent := big.NewInt(n)
	power := new(big.Int).Exp(big.NewInt(10), big.NewInt(18*n+step), nil)
	above := sort.Search(choices, func(i int) bool {
		root := new(big.Int).SetUint64(least + uint64(i))
		return root.Exp(root, exponent, nil).Cmp(power) > 0
	})
	return least + uint64(above) - 1
}
