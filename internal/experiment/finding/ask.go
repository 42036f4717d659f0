package finding

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"sync/atomic"
	"time"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/find"
	"lifelab/internal/input/refusal"
	"lifelab/internal/settle"
	"lifelab/internal/terminal"
	"lifelab/life"
)

var versions = db.Versions{Version: find.Version, Prover: settle.Version}

// Admit refuses a solver that is not there.
func (*Find) Admit(d experiment.Driver, _ experiment.Shard) error {
	if _, err := exec.LookPath(d.Solver); d.Solver != "" && err != nil {
		const missing = "--solver %s: there is no such program; give its path, or leave it out for the lab's own"
		return refusal.Errorf(missing, d.Solver)
	}
	return nil
}

// A piece is a question, and in time its answer.
type piece struct {
	question
	answer db.Answer
	stored bool
	// progress is nil unless it is being solved.
	progress atomic.Pointer[find.Progress]
}

func (f *Find) pieces(shard experiment.Shard) (pieces []*piece) {
	for i := range shard.Dealt(int64(len(f.questions))) {
		pieces = append(pieces, &piece{question: f.questions[i]})
	}
	return pieces
}

// recall takes the answer that any name has from these versions, unless that is unknown.
func (p *piece) recall(database *db.DB) error {
	answers, err := database.AnswersTo(p.row.Key)
	for _, a := range answers {
		if a.Result != find.Unknown && a.Versions == versions {
			p.answer, p.stored = a, true
			p.answer.Question = p.row
			break
		}
	}
	return err
}

// Do answers those of a shard's questions that have not been decided.
func (f *Find) Do(ctx context.Context, d experiment.Driver, shard experiment.Shard) (experiment.Tally, error) {
	pieces := f.pieces(shard)
	return experiment.Pass[*piece]{
		Total: f.Size(shard).Total, Unit: unit, Pieces: experiment.Each(pieces),
		Doing: func() string { return describeProgress(pieces) },
		Do: func(ctx context.Context, _ experiment.Job, p *piece) (err error) {
			if err := p.recall(d.DB); p.stored || err != nil {
				return err
			}
			defer p.progress.Store(nil)
			report := func(at find.Progress) { p.progress.Store(&at) }
			p.answer, err = p.solve(ctx, find.Options{Solver: d.Solver, Timeout: f.timeout, Progress: report})
			// What took long, or was cut short with objects, must not wait for the next piece to end.
			if err == nil && p.answer.Seconds > 1 || p.answer.Result == find.Unknown && len(p.answer.Objects) > 0 {
				return cmp.Or(f.store(context.WithoutCancel(ctx), d.DB, []*piece{p}), err)
			}
			return err
		},
		Explain: func(p *piece, err error) error { return fmt.Errorf("%s: %w", describe(p.row), err) },
		Count: func(p *piece, tally *experiment.Tally) error {
			if p.stored {
				tally.Found++
			} else {
				tally.Recorded++
			}
			return nil
		},
		Store: func(ctx context.Context, done []*piece) error { return f.store(ctx, d.DB, done) },
	}.RunAloud(ctx, d, "tried", "that has all been answered before")
}

// describeProgress is of the first question that is being solved. The best comes first, as a long line is cut.
func describeProgress(pieces []*piece) (text string) {
	for _, p := range pieces {
		at := p.progress.Load()
		if at == nil {
			continue
		}
		if at.Objects > 0 {
			text = "; best so far " + terminal.Plural(at.Fewest, "cell")
		}
		if at.Objects > 1 {
			text += fmt.Sprintf(", of %d found", at.Objects)
		}
		if at.Stages > 1 {
			text += fmt.Sprintf("; symmetry %d of %d, %s", at.Stage, at.Stages, at.Symmetry)
		}
		if len(pieces) > 1 {
			text += "; " + sought(p.row) + " of " + rules(p.row) + " in " + box(p.row)
		}
		break
	}
	return text
}

func (q question) solve(ctx context.Context, options find.Options) (db.Answer, error) {
	began := time.Now()
	solved, err := find.Solve(ctx, q.Question, options)
	a := db.Answer{Question: q.row, Versions: versions, Result: solved.Result, Solver: options.Solver}
	a.Seconds = time.Since(began).Round(time.Millisecond).Seconds()
	for i, o := range solved.Objects {
		a.Objects = append(a.Objects, foundOf(i+1, o))
	}
	return a, err
}

func foundOf(number int, o find.Object) db.Found {
	o.Name = "" // which is looked up when it is shown
	points := [][3]int64{}
	for p := range o.Cells.All() {
		points = append(points, p.Axes())
	}
	cells, _ := json.Marshal(points) // numbers cannot fail
	return db.Found{Number: int64(number), Object: db.Object(o.Object), Rule: o.Rule.String(), Cells: string(cells)}
}

func cellsOf(o db.Found) (*life.Cells, error) {
	var points [][3]int64
	var cells life.Builder
	err := json.Unmarshal([]byte(o.Cells), &points)
	for _, p := range points {
		cells.Set(life.Point{X: p[0], Y: p[1], Z: p[2]}, 1)
	}
	if err != nil {
		return nil, err
	}
	return cells.Cells()
}

func (f *Find) store(ctx context.Context, database *db.DB, pieces []*piece) error {
	return database.Write(ctx, func(tx *db.Tx) error { return f.add(tx, pieces) })
}

func (f *Find) add(tx *db.Tx, pieces []*piece) error {
	for _, p := range pieces {
		if _, err := keep(tx, f.name, p.answer); err != nil {
			return err
		}
	}
	return nil
}

// Missing takes in the answers that another name has.
func (f *Find) Missing(ctx context.Context, d experiment.Driver, shard experiment.Shard) (experiment.Copier, error) {
	var decided []*piece
	for _, p := range f.pieces(shard) {
		if err := cmp.Or(p.recall(d.DB), ctx.Err()); err != nil {
			return nil, err
		}
		if p.stored {
			decided = append(decided, p)
		}
	}
	if int64(len(decided)) < f.Size(shard).Total {
		return func(_ *db.Snapshot, to *db.Tx) error { return f.add(to, decided) }, nil
	}
	return nil, f.store(ctx, d.DB, decided)
}
