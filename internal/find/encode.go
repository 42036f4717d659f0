package find

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"

	"lifelab/life"
)

// A site is a position in a generation.
type site struct {
	life.Point
	t int64
}

// An encoding is a problem's formula under one symmetry.
type encoding struct {
	*problem
	*formula
	group group
	// sites are those that may be live, in the order of their variables.
	sites []site
	cells map[site]lit
	// populations count the phases that may be the least, once there is a cap.
	populations []*counter
}

// WriteDIMACS writes the problem as a file for any SAT solver. Its models may be of several objects.
func (q Question) WriteDIMACS(w io.Writer) error {
	p, err := q.pose()
	if err != nil {
		return err
	}
	e, err := p.encode(context.Background(), p.asked)
	if err != nil {
		return err
	}
	if q.MaxCells > 0 {
		e.limit(q.MaxCells)
	}
	legend := bytes.NewBufferString("c lab find: " + q.String() + "\n")
	for _, s := range e.sites {
		if s.t == 0 {
			fmt.Fprintf(legend, "c cell %d %d %d is variable %d\n", s.X, s.Y, s.Z, e.cells[s])
		}
	}
	if _, err := legend.WriteTo(w); err != nil {
		return err
	}
	return e.write(w)
}

func (p *problem) encode(ctx context.Context, g group) (*encoding, error) {
	e := &encoding{problem: p, formula: newFormula(), group: g, cells: map[site]lit{}}
	e.variables += lit(p.rule.laws.Choices())
	e.add(-p.rule.fate(condition{}))
	if !within(p.Move, p.Period*p.Rule.Range()) || !p.box(p.Period).Covers(p.ParentOf.Bounds()) {
		e.add() // nothing is faster than light
		return e, nil
	}
	for t := range p.Period {
		for at := range p.box(t).Points() {
			e.place(site{at, t})
		}
	}
	for t := range p.Period {
		for at := range p.grown(p.box(t), p.Rule.Range()).Points() {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if s := (site{at, t}); e.first(s) == s {
				e.step(s)
			}
		}
	}
	if p.ParentOf == nil {
		e.touch()
		e.recurNoSooner()
	}
	return e, nil
}

// inPeriod returns the site of the first period that has the same state as one a period either side of it.
func (p *problem) inPeriod(s site) site {
	switch {
	case s.t < 0:
		return site{s.Add(p.Move), s.t + p.Period}
	case s.t >= p.Period:
		return site{s.Sub(p.Move), s.t - p.Period}
	}
	return s
}

func (e *encoding) image(m motion, s site) site {
	return e.inPeriod(site{m.apply(s.Point), s.t + m.delay})
}

// first returns the earliest site of an orbit.
func (e *encoding) first(s site) site {
	first := s
	for _, m := range e.group {
		if image := e.image(m, s); cmp.Or(cmp.Compare(image.t, first.t), image.Compare(first.Point)) < 0 {
			first = image
		}
	}
	return first
}

// place gives a site its variable, unless the symmetry takes it out of the box.
func (e *encoding) place(s site) {
	for _, m := range e.group {
		if image := e.image(m, s); !e.box(image.t).Contains(image.Point) {
			return
		}
	}
	if first := e.first(s); first == s {
		e.cells[s] = e.variable()
	} else {
		e.cells[s] = e.cells[first]
	}
	e.sites = append(e.sites, s)
}

func (e *encoding) cell(s site) lit {
	if e.ParentOf != nil && s.t == e.Period {
		return [...]lit{never, always}[e.ParentOf.At(s.Point)]
	}
	return cmp.Or(e.cells[e.inPeriod(s)], never)
}

// step ties a site's next state to what it sees.
func (e *encoding) step(s site) {
	seen := make([]term, len(e.rule.taps))
	for i, each := range e.rule.taps {
		at := e.sees(s.Point, each)
		seen[i] = term{at, leaf{e.cell(site{at, s.t}), each.weight}}
	}
	if next := e.cell(site{s.Point, s.t + 1}); e.rule.implicants != nil {
		e.stepTable(seen, next)
	} else {
		e.stepSum(seen, e.cell(s), next)
	}
}

func (e *encoding) stepTable(seen []term, next lit) {
	var differs []lit
	for _, each := range e.rule.implicants {
		differs = differs[:0]
		for _, cell := range seen {
			if each.pattern&cell.weight != 0 {
				differs = append(differs, -cell.lit)
			} else if each.minded&cell.weight != 0 {
				differs = append(differs, cell.lit)
			}
		}
		e.equate(next, each.fate, differs...)
	}
}

func (e *encoding) stepSum(seen []term, now, next lit) {
	terms, most := seen[:0], 0
	for _, each := range seen {
		if each.weight < 0 { // count up from the lowest total
			each.leaf = leaf{-each.lit, -each.weight}
		}
		if each.lit != never && each.weight > 0 {
			terms, most = append(terms, each), most+each.weight
		}
	}
	birth := func(total int) lit { return e.rule.fate(condition{0, e.rule.lowest + total}) }
	survival := func(total int) lit { return e.rule.fate(condition{1, e.rule.lowest + total}) }
	// A site outside the box needs no counter if it cannot see enough cells to be born.
	barren := now == never && next == never
	for total := 0; barren && total <= min(most, e.rule.span); total++ {
		barren = birth(total) == never
	}
	if barren {
		return
	}
	sum := e.count(terms, max(e.rule.span, 1))
	e.decide(sum, next, now, birth)
	e.decide(sum, next, -now, survival)
	// This follows from those two, but lets the solver go on without knowing the cell.
	e.decide(sum, next, never, func(total int) lit {
		if fate := birth(total); now != never && fate == survival(total) {
			return fate
		}
		return 0
	})
}

// decide ties next to the fate at the sum's total, unless a literal holds. Totals in a row that have one fate share
// their clauses, and a fate of 0 says nothing.
func (e *encoding) decide(sum *counter, next, unless lit, fateAt func(total int) lit) {
	for from, to := 0, 0; from < len(sum.totals); from = to {
		fate := fateAt(sum.totals[from])
		for to < len(sum.totals) && fateAt(sum.totals[to]) == fate {
			to++
		}
		if fate != 0 {
			e.equate(next, fate, unless, -sum.reaches[from], sum.reaches[to])
		}
	}
}
