package find

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"strconv"

	"lifelab/life"
)

// A lit is a variable, or its opposite if negative, as in DIMACS.
type lit int32

const (
	always lit = 1
	never      = -always
)

// A formula is clauses that must all hold. A clause holds if one of its literals does.
type formula struct {
	variables lit
	clauses   int
	// lits has each clause, followed by 0.
	lits   []lit
	leaves map[leaf]*counter
	merges map[merger]*counter
}

func newFormula() *formula {
	return &formula{always, 1, []lit{always, 0}, map[leaf]*counter{}, map[merger]*counter{}}
}

func (f *formula) variable() lit {
	f.variables++
	return f.variables
}

func (f *formula) add(clause ...lit) {
	if slices.Contains(clause, always) {
		return
	}
	start := len(f.lits)
	for _, l := range clause {
		if l != never {
			f.lits = append(f.lits, l)
		}
	}
	if len(f.lits) == start {
		f.lits = append(f.lits, never)
	}
	f.lits = append(f.lits, 0)
	f.clauses++
}

// equate makes two literals equal, unless one of some others holds.
func (f *formula) equate(a, b lit, unless ...lit) {
	f.add(append(unless, a, -b)...)
	f.add(append(unless, -a, b)...)
}

func (f *formula) write(to io.Writer) error {
	w := bufio.NewWriter(to)
	fmt.Fprintf(w, "p cnf %d %d\n", f.variables, f.clauses)
	for _, l := range f.lits {
		end := byte(' ')
		if l == 0 {
			end = '\n'
		}
		if _, err := w.Write(append(strconv.AppendInt(w.AvailableBuffer(), int64(l), 10), end)); err != nil {
			return err
		}
	}
	return w.Flush()
}

// A model has the value of each variable.
type model []bool

func (m model) holds(l lit) bool { return m[max(l, -l)] == (l > 0) }

func (m model) satisfies(f *formula) bool {
	held := false
	for _, l := range f.lits {
		if l == 0 && !held {
			return false
		}
		held = l != 0 && (held || m.holds(l))
	}
	return true
}

// A counter is a number in unary. Its totals are those that it may have, rising from 0.
type counter struct {
	totals []int
	// reaches says of each total that the number is at least that, and ends with never.
	reaches []lit
}

func (c *counter) atLeast(total int) lit {
	i, _ := slices.BinarySearch(c.totals, total)
	return c.reaches[i]
}

// A leaf counts for its weight if its literal holds.
type leaf struct {
	lit    lit
	weight int
}

type term struct {
	at life.Point
	leaf
}

// A merger adds two counters, as far as a ceiling.
type merger struct {
	a, b    *counter
	ceiling int
}

// count returns the sum of some terms, or the ceiling if that is less. It sorts them.
func (f *formula) count(terms []term, ceiling int) *counter {
	if len(terms) == 0 {
		return &counter{[]int{0}, []lit{always, never}}
	}
	slices.SortFunc(terms, func(a, b term) int { return a.at.Compare(b.at) })
	return f.countSorted(terms, ceiling)
}

func (f *formula) countSorted(terms []term, ceiling int) *counter {
	if only := terms[0].leaf; len(terms) == 1 {
		if f.leaves[only] == nil {
			f.leaves[only] = &counter{[]int{0, only.weight}, []lit{always, only.lit, never}}
		}
		return f.leaves[only]
	}
	first, last := terms[0].at, terms[len(terms)-1].at
	along := func(p life.Point) int64 { return p.X }
	if first.Z != last.Z {
		along = func(p life.Point) int64 { return p.Z }
	} else if first.Y != last.Y {
		along = func(p life.Point) int64 { return p.Y }
	}
	bit := bits.Len64(uint64(along(first)^along(last))) - 1
	cut := slices.IndexFunc(terms, func(t term) bool { return along(t.at)>>bit != along(first)>>bit })
	return f.merge(f.countSorted(terms[:cut], ceiling), f.countSorted(terms[cut:], ceiling), ceiling)
}

func (f *formula) merge(a, b *counter, ceiling int) *counter {
	if known := cmp.Or(f.merges[merger{a, b, ceiling}], f.merges[merger{b, a, ceiling}]); known != nil {
		return known
	}
	sum := &counter{reaches: []lit{always}}
	f.merges[merger{a, b, ceiling}] = sum
	if a == b { // as beside a mirror
		for _, total := range a.totals {
			sum.totals = append(sum.totals, min(2*total, ceiling))
		}
		sum.totals = slices.Compact(sum.totals)
		sum.reaches = append(slices.Clone(a.reaches[:len(sum.totals)]), never)
		return sum
	}
	for _, x := range a.totals {
		for _, y := range b.totals {
			sum.totals = append(sum.totals, min(x+y, ceiling))
		}
	}
	slices.Sort(sum.totals)
	sum.totals = slices.Clone(slices.Compact(sum.totals))
	for i := range sum.totals[1:] {
		sum.reaches = append(sum.reaches, f.variable())
		f.add(sum.reaches[i], -sum.reaches[i+1])
	}
	sum.reaches = append(sum.reaches, never)
	for i, x := range a.totals {
		for j, y := range b.totals {
			f.add(-a.reaches[i], -b.reaches[j], sum.atLeast(min(x+y, ceiling)))
			f.add(a.reaches[i+1], b.reaches[j+1], -sum.atLeast(x+y+1))
			if x+y >= ceiling {
				break
			}
		}
	}
	return sum
}
