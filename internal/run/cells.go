package run

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"lifelab/db"
	"lifelab/internal/engine/stepping"
	"lifelab/internal/input/refusal"
	"lifelab/internal/terminal"
	"lifelab/life"
)

// A Store is a database, a snapshot of one or a transaction.
type Store interface {
	Rows(runID, from, to int64) iter.Seq2[life.Tally, error]
	Checkpoints(runID int64) ([]db.Checkpoint, error)
	Chunks(runID, generation int64) ([][]byte, error)
	SharedChunks(key string) ([][]byte, error)
	Census(runID int64) ([]db.Count, error)
	Avalanches(runID, from, to int64) iter.Seq2[life.Avalanche, error]
	AvalancheAt(runID, generation int64) (life.Avalanche, error)
}

// Checkpoint returns the latest sound state of the run that is at hand at or before a generation.
func (l *Lab) Checkpoint(run db.Run, generation int64) (life.Setup, error) {
	state, _, err := l.soundCheckpoint(l.DB, run, generation)
	return state, err
}

// soundCheckpoint also returns the generations of the damaged ones that it passed over.
func (l *Lab) soundCheckpoint(from Store, run db.Run, generation int64) (state life.Setup, damaged []int64, err error) {
	checkpoints, err := from.Checkpoints(run.ID)
	if err != nil {
		return state, nil, err
	}
	for _, c := range slices.Backward(checkpoints) {
		if c.Generation > generation {
			continue
		}
		cells, found, err := l.soundCells(from, run, c)
		state = run.Setup(c.Generation, cells)
		if found && err == nil && run.Avalanches > 0 && c.Generation > 0 {
			state.Chain.Current, err = from.AvalancheAt(run.ID, c.Generation)
			found = state.Validate() == nil // cells are of no use without their avalanche
		}
		if isMismatch(err) && c.Generation > 0 {
			const passed = "run %d has a damaged checkpoint at generation %d, so it is stepped from an earlier one"
			text := fmt.Sprintf(passed, run.ID, c.Generation)
			l.noteOnce(text, text)
		}
		if isMismatch(err) {
			damaged = append(damaged, c.Generation)
		} else if found || err != nil {
			return state, damaged, err
		}
	}
	// With its checkpoints deleted or their digests wrong, the run's key and first row still vouch for its start.
	if err := l.verifyKey(from, run); err != nil {
		return state, damaged, err
	}
	cells, err := l.start(from, run)
	if err == nil {
		err = compareCount(run, 0, "population", run.InitialPopulation, cells.Population())
	}
	return run.Setup(0, cells), damaged, err
}

func errNoStart(run db.Run) error { return newMismatch(run.ID, 0, "checkpoint", "none", "the start") }

// soundCells is cellsOf for cells that have to match their digest.
func (l *Lab) soundCells(from Store, run db.Run, c db.Checkpoint) (*life.Cells, bool, error) {
	cells, found, err := l.cellsOf(from, run, c)
	if found {
		err = compareDigest(run, c, cells)
	}
	return cells, found, err
}

// cellsOf reads a checkpoint's cells if they are stored. Those of generation 0 may be made from the plan.
func (l *Lab) cellsOf(from Store, run db.Run, c db.Checkpoint) (cells *life.Cells, found bool, err error) {
	if c.Generation == 0 {
		cells, err = l.start(from, run)
		return cells, err == nil, err
	}
	if limit := l.Engine.MaxMemory; limit > 0 && c.Bytes > limit {
		return nil, false, l.tooLarge(run, c.Generation)
	}
	chunks, err := from.Chunks(run.ID, c.Generation)
	if err != nil || len(chunks) == 0 {
		return nil, false, err
	}
	cells, err = l.decodeOf(run, c.Generation, chunks)
	return cells, err == nil, err
}

func (l *Lab) decodeOf(run db.Run, generation int64, chunks [][]byte) (*life.Cells, error) {
	cells, err := decode(chunks, l.Engine.MaxMemory)
	switch {
	case errors.Is(err, life.ErrMemory):
		return nil, l.tooLarge(run, generation)
	case err != nil:
		return nil, newMismatch(run.ID, generation, "checkpoint", fmt.Sprintf("unreadable (%v)", err), "cells")
	}
	return cells, nil
}

func (l *Lab) tooLarge(run db.Run, generation int64) error {
	const form = "%w: the cells of run %d at generation %d take more than %s; raise --max-memory"
	return refusal.Errorf(form, life.ErrMemory, run.ID, generation, l.memoryLimit())
}

// StartOf returns the cells that a stored run's plan starts from. With [db.Plan.Unflipped] in the place of
// that plan, they are those that it would have had without its flip.
func (l *Lab) StartOf(run db.Run) (*life.Cells, error) { return l.start(l.DB, run) }

func (l *Lab) start(from Store, run db.Run) (*life.Cells, error) {
	pattern, added, err := l.PatternsOf(from, run)
	if err != nil {
		return nil, err
	}
	cells, made, err := l.makeStart(run.Plan, pattern, added)
	if stored, computed := run.Edits.Flip.At, made.Edits.Flip.At; err == nil && stored != computed {
		err = newMismatch(run.ID, 0, "flip", stored.String(), computed.String())
	}
	return cells, err
}

func (l *Lab) makeStart(plan db.Plan, pattern, added *life.Cells) (*life.Cells, db.Plan, error) {
	cells, made, err := plan.Start(pattern, added, l.Engine.MaxMemory)
	return cells, made, refusal.Of(l.advise(err, plan.Space))
}

// PatternsOf reads those that the run's plan makes its start from.
func (l *Lab) PatternsOf(from Store, run db.Run) (pattern, added *life.Cells, err error) {
	read := func(chunks [][]byte, err error) (*life.Cells, error) {
		switch {
		case err != nil:
			return nil, err
		case len(chunks) == 0:
			return nil, errNoStart(run)
		}
		return l.decodeOf(run, 0, chunks)
	}
	if run.BaseCells != "" {
		pattern, err = read(from.SharedChunks(run.BaseCells))
	} else if !run.IsSoup() {
		pattern, err = read(from.Chunks(run.ID, 0))
	}
	if key := run.Edits.Add.Cells; key != "" && err == nil {
		added, err = read(from.SharedChunks(key))
	}
	return pattern, added, err
}

// Seek returns an engine that stands at any generation of the run, recorded or not. Stride is
// about how far the caller will advance it at a time, or 0 if it will not.
func (l *Lab) Seek(ctx context.Context, run db.Run, generation, stride int64) (life.Engine, error) {
	state, err := l.Checkpoint(run, generation)
	if err != nil {
		return nil, err
	}
	return l.AdvanceFrom(ctx, state, generation, stride)
}

// CellsAt returns the cells at any generation of the run, recorded or not.
func (l *Lab) CellsAt(ctx context.Context, run db.Run, generation int64) (*life.Cells, error) {
	state, err := l.Checkpoint(run, generation)
	if err == nil {
		state, err = l.stateFrom(ctx, state, generation)
	}
	return state.Cells, err
}

// Generation returns the run that a reference is to, at a generation or, if that is negative, at its last.
func (l *Lab) Generation(ctx context.Context, reference string, generation int64) (db.Run, life.Setup, error) {
	run, err := l.DB.Run(reference)
	if err != nil {
		return run, life.Setup{}, err
	}
	if generation < 0 {
		generation = run.LastGeneration
	}
	cells, err := l.CellsAt(ctx, run, generation)
	return run, run.Setup(generation, cells), err
}

func (l *Lab) stateFrom(ctx context.Context, state life.Setup, generation int64) (life.Setup, error) {
	if state.Generation == generation {
		return state, nil
	}
	engine, err := l.AdvanceFrom(ctx, state, generation, 0)
	if err != nil {
		return life.Setup{}, err
	}
	return stepping.Reached(state, engine, generation), nil
}

// AdvanceFrom returns an engine that has been stepped from a state to a generation. It needs no database.
// If that is going to take long, it says so.
func (l *Lab) AdvanceFrom(ctx context.Context, state life.Setup, generation, stride int64) (life.Engine, error) {
	engine, err := l.newEngine(state, max(stride, generation-state.Generation))
	if err != nil || generation <= state.Generation {
		return engine, err
	}
	const trial, long = 2 * time.Second, 10.0
	timed, cancel := context.WithTimeout(ctx, trial)
	defer cancel()
	at, err := engine.Advance(timed, generation-state.Generation, nil)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		done, left := at.Generation-state.Generation, generation-at.Generation
		if seconds := trial.Seconds() * float64(left) / float64(done); done > 0 && seconds > long {
			const slow = "at this pace, reaching generation %s takes %s"
			l.Notef(slow, terminal.Count(generation), terminal.About(seconds))
		}
		_, err = engine.Advance(ctx, left, nil)
	}
	return engine, l.advise(err, state.Space)
}
