package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"lifelab/db"
	"lifelab/internal/engine/stepping"
	"lifelab/internal/input/number"
	"lifelab/internal/input/refusal"
	"lifelab/internal/pattern/format"
	"lifelab/internal/pattern/library"
	"lifelab/internal/plan"
	"lifelab/internal/settle/apgcode"
	"lifelab/internal/settle/identify"
	"lifelab/life"
	"lifelab/rulebook"
)

// A Subject is what can be stepped, exported and viewed: a stored run, or a pattern or soup that is not recorded.
type Subject struct {
	// Run has an ID of 0, and only its Plan, unless it is stored.
	db.Run
	// Rules finds the rule files that came with it.
	Rules rulebook.RuleFinder

	lab     *Lab
	first   life.Setup
	credits []format.Credit
}

// Subject returns a stored run as one.
func (l *Lab) Subject(stored db.Run) Subject {
	return Subject{Run: stored, lab: l, Rules: l.options.resolver(context.Background(), nil, nil).Rules(nil)}
}

// Subject returns the start as one.
func (s Start) Subject(options Options) (Subject, error) {
	first, err := s.Setup(options)
	return Subject{Run: db.Run{Plan: s.Plan}, lab: newLab(nil, options), first: first}, err
}

// NewSubject is [Resolve] for what is not to be recorded. Its edits are made at once, which leaves a plain pattern.
func NewSubject(ctx context.Context, flags Flags, options Options) (Subject, error) {
	return newSubject(ctx, flags, os.Stdin, options, false)
}

// NewBlank is [NewSubject] for just the rule, the world and its chance, with no cells.
func NewBlank(ctx context.Context, flags Flags, options Options) (Subject, error) {
	return newSubject(ctx, flags, os.Stdin, options, true)
}

func newSubject(ctx context.Context, flags Flags, input io.Reader, options Options, blank bool) (Subject, error) {
	settings, err := flags.Layered(startFlags())
	if err != nil {
		return Subject{}, err
	}
	resolver := options.resolver(ctx, settings, input)
	from, err := resolver.Recipe(settings)
	if err != nil {
		return Subject{}, err
	}
	if from.Avalanches > 0 {
		return Subject{}, settings["avalanches"].Refuse(errors.New("record them with `lab run`, and name that run"))
	}
	if blank {
		from.Soup, from.Pattern = life.Soup{Seed: from.Soup.Seed}, "empty" // the seed is for its chance
	}
	if from.NeedsSeed() {
		from.Soup.Seed = plan.NewSeed()
		options.notef("the start has seed %d", from.Soup.Seed)
	}
	cells, made, err := from.Start(from.Cells, from.Added, options.choice().MaxMemory)
	if errors.Is(err, life.ErrMemory) {
		err = fmt.Errorf("%w; use a smaller --soup, or raise --max-memory", err)
	}
	if err != nil {
		return Subject{}, refusal.Of(err)
	}
	if made.IsEdited() {
		made = made.Flattened()
	}
	return Subject{
		Run: db.Run{Plan: made}, Rules: resolver.Rules(settings),
		lab: newLab(nil, options), first: made.Setup(0, cells), credits: resolver.Credits(settings),
	}, nil
}

// IsPattern reports whether a word names a file, an entry of the library or an object.
func IsPattern(word string) bool {
	_, listed := library.Lookup(word)
	_, missing := os.Stat(word)
	return listed || missing == nil || apgcode.Is(word)
}

// Stored reports whether it is a stored run.
func (s Subject) Stored() bool { return s.ID != 0 }

// Lab returns the lab that steps it, which has a database only if it is stored.
func (s Subject) Lab() *Lab { return s.lab }

// Seek returns an engine that stands at any generation. Stride is about how far it will be advanced at a time.
func (s Subject) Seek(ctx context.Context, generation, stride int64) (life.Engine, error) {
	if s.Stored() {
		return s.lab.runs.Seek(ctx, s.Run, generation, stride)
	}
	return s.lab.runs.AdvanceFrom(ctx, s.first, generation, stride)
}

// At returns any generation, recorded or not.
func (s Subject) At(ctx context.Context, generation int64) (at life.Setup, err error) {
	switch {
	case generation < 0 || generation > life.Limit:
		return at, refusal.Errorf("there is no generation %d; use one from 0 to 2^62", generation)
	case s.Stored():
		at, err = s.lab.runs.Checkpoint(s.Run, generation)
	default:
		at = s.first
	}
	if err != nil || at.Generation == generation {
		return at, err
	}
	engine, err := s.lab.runs.AdvanceFrom(ctx, at, generation, 0)
	if err != nil {
		return life.Setup{}, err
	}
	return stepping.Reached(at, engine, generation), nil
}

// Series returns some generations as a file's writer takes them. Watch, unless nil, hears of each but the last.
func (s Subject) Series(ctx context.Context, span number.Span, watch func(generation int64)) format.Series {
	series := format.Series{Law: s.Law, Space: s.Space, Chance: s.Chance, Credits: s.credits, Count: span.Count()}
	if s.Stored() {
		series.Labels = []format.Label{{Name: "run_id", Texts: []string{fmt.Sprint(s.ID)}, Numeric: true}}
	}
	series.Frames = func(visit func(format.Frame) error) error {
		if span.Count() == 1 {
			at, err := s.At(ctx, span.First)
			if err != nil {
				return err
			}
			return visit(format.Frame{Generation: span.First, Cells: at.Cells})
		}
		engine, err := s.Seek(ctx, span.First, span.Step)
		for g := span.First; err == nil; g += span.Step {
			err = visit(format.Frame{Generation: g, Cells: engine.Snapshot()})
			if err != nil || g == span.Last {
				break
			}
			if watch != nil {
				watch(g)
			}
			_, err = engine.Advance(ctx, span.Step, nil)
		}
		return err
	}
	return series
}

// CutFree returns the engine of the gun or puffer that the subject becomes, without what it came from or has left.
// Alone, the engine is checked to give the same period, move and output.
func (s Subject) CutFree(ctx context.Context) (Subject, error) {
	start, err := s.At(ctx, 0)
	if err == nil {
		err = checkCertain(start)
	}
	if err != nil {
		return Subject{}, err
	}
	choice := s.lab.options.choice()
	id, err := identify.Identify(ctx, start, choice)
	if err != nil {
		return Subject{}, err
	}
	if id.Kind != Gun && id.Kind != Puffer {
		const other = "only a gun or a puffer has an engine to cut free, and `lab identify` gives this the kind %q"
		return Subject{}, refusal.Errorf(other, id.Kind)
	}
	cells, err := identify.CutFree(ctx, start, id, choice)
	if err != nil {
		return Subject{}, err
	}
	about := fmt.Sprintf("A %s of period %d", id.Kind, id.Period)
	return Subject{
		Run: db.Run{Plan: plan.Plan{Law: s.Law, Pattern: "the " + id.Kind + "'s engine"}}, Rules: s.Rules,
		lab: newLab(nil, s.lab.options), first: start.At(0, cells), credits: []format.Credit{format.Remark(about)},
	}, nil
}
