package find

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"math/big"
	"os/exec"
	"slices"
	"time"

	"lifelab/internal/input/refusal"
	"lifelab/life"
)

// The results of a search.
const (
	Found   = "found"
	None    = "none"
	Unknown = "unknown"
)

// An Answer is what a search came to. One that is Unknown has what was found before the time ran out.
type Answer struct {
	Result string
	// Objects have the fewest cells first.
	Objects []Object
}

// Options say how to search.
type Options struct {
	// Solver is a program that reads DIMACS, or "" for the built-in solver.
	Solver string
	// Timeout, unless 0, is when to answer Unknown.
	Timeout time.Duration
	// Progress, unless nil, is called whenever the solver is set to work.
	Progress func(Progress)
}

// Progress says where a search stands.
type Progress struct {
	// Stage counts from 1 to Stages, each of which has one Symmetry.
	Stage, Stages int
	Symmetry      string
	// Objects were found so far, and the least has Fewest cells.
	Objects int
	Fewest  int64
}

// A search holds what all the stages have found.
type search struct {
	*problem
	options  Options
	progress Progress
	objects  map[string]Object
	// most is the largest population that is still of use.
	most int64
}

// Solve answers a question. If the context is cancelled, its error comes with an answer that is Unknown.
func Solve(ctx context.Context, q Question, options Options) (Answer, error) {
	p, err := q.pose()
	if err != nil {
		return Answer{}, err
	}
	if _, err := exec.LookPath(options.Solver); options.Solver != "" && err != nil {
		return Answer{}, refusal.Errorf("--solver must name a program: %w", err)
	}
	timed, stop := context.WithTimeout(ctx, cmp.Or(options.Timeout, math.MaxInt64))
	defer stop()
	s := search{problem: p, options: options, objects: map[string]Object{}, most: cmp.Or(q.MaxCells, math.MaxInt64)}
	stages := p.stages()
	for i := 0; i < len(stages) && err == nil && !s.content(); i++ {
		s.progress.Stage, s.progress.Stages, s.progress.Symmetry = i+1, len(stages), stages[i].String()
		err = s.run(timed, stages[i])
	}
	answer := Answer{Result: Found}
	switch {
	case err != nil && timed.Err() == nil && !errors.Is(err, errGaveUp):
		return Answer{}, err
	case err != nil && !s.content():
		answer.Result, err = Unknown, ctx.Err()
	case len(s.objects) == 0:
		answer.Result = None
	default:
		err = nil
	}
	for _, key := range slices.Sorted(maps.Keys(s.objects)) {
		answer.Objects = append(answer.Objects, s.objects[key])
	}
	slices.SortStableFunc(answer.Objects, func(a, b Object) int { return cmp.Compare(a.Population, b.Population) })
	return answer, err
}

// content reports whether the question wants no more than has been found.
func (s *search) content() bool { return len(s.objects) > 0 && !s.All && !s.Smallest }

// run takes models under one symmetry, until it is content or there are no more.
func (s *search) run(ctx context.Context, g group) error {
	e, err := s.encode(ctx, g)
	if err != nil {
		return err
	}
	solve := outsideSolver(s.options.Solver, e.formula)
	if s.options.Solver == "" {
		solve = builtInSolver(e.formula)
	}
	for limited := int64(math.MaxInt64); !s.content(); {
		if s.most < limited {
			e.limit(s.most)
			limited = s.most
		}
		if s.options.Progress != nil {
			s.options.Progress(s.progress)
		}
		m, err := solve(ctx)
		if m == nil {
			return err
		}
		if err := s.examine(ctx, e, m); err != nil {
			return err
		}
	}
	return nil
}

// examine keeps the answers that a model has, and forbids it.
func (s *search) examine(ctx context.Context, e *encoding, m model) error {
	index := new(big.Int)
	for n := range s.rule.laws.Choices() {
		if m.holds(choice(n)) {
			index.SetBit(index, n, 1)
		}
	}
	law := s.rule.laws.At(index)
	for _, clump := range e.forbid(m) {
		if err := s.consider(ctx, law, clump); err != nil {
			return err
		}
	}
	return nil
}

// consider keeps some cells if they are an answer, or else those of their parts that are.
func (s *search) consider(ctx context.Context, law life.Law, points []life.Point) error {
	var builder life.Builder
	for _, at := range points {
		builder.Set(at, 1)
	}
	cells, err := builder.Cells()
	if err != nil {
		return err
	}
	phases, err := s.phases(ctx, law, cells)
	if err != nil {
		return err
	}
	for _, extreme := range s.extremes(phases) {
		if found, err := s.prove(ctx, extreme, phases); err == nil {
			s.keep(found)
			return nil
		} else if !errors.Is(err, ErrNoAnswer) {
			return err
		}
	}
	parts, err := s.prover.Parts(ctx, life.Setup{Law: law, Cells: cells}, s.Period)
	for _, part := range parts {
		if err == nil && len(parts) > 1 && part.Period == s.Period {
			points = points[:0]
			for _, cell := range part.Cells {
				points = append(points, cell.Point)
			}
			err = s.consider(ctx, law, points)
		}
	}
	return err
}

// keep adds an object, drops those that it betters, and lowers the population that is still of use.
func (s *search) keep(found Object) {
	key := found.Code + " " + found.Rule.String()
	if s.ParentOf != nil {
		key = found.Cells.Digest().String()
	}
	if _, known := s.objects[key]; known || found.Population > s.most {
		return
	}
	if s.progress.Fewest == 0 || found.Population < s.progress.Fewest {
		s.progress.Fewest = found.Population
		if s.Smallest || !s.All {
			clear(s.objects)
		}
	}
	if !s.All {
		s.most = found.Population - 1
	} else if s.Smallest {
		s.most = found.Population
	}
	s.objects[key] = found
	s.progress.Objects = len(s.objects)
}
