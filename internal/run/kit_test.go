package run

import (
	"database/sql"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"lifelab/db"
	"lifelab/internal/engine/reference"
	"lifelab/internal/testkit"
	"lifelab/life"
)

// A bench is a lab whose clock moves only when a test says so.
type bench struct {
	*Lab
	t       *testing.T
	elapsed atomic.Int64
	notes   []string
}

func newBench(t *testing.T) *bench { return benchOn(t, filepath.Join(t.TempDir(), "lab.db")) }

func benchOn(t *testing.T, path string) *bench {
	database := testkit.Must(db.Open(t.Context(), path, db.Options{Mode: db.Create}))
	t.Cleanup(func() { testkit.Must(0, database.Close()) })
	b, began := &bench{t: t}, time.Now()
	b.Lab = &Lab{
		DB: database, Note: func(text string) { b.notes = append(b.notes, text) },
		Clock: Clock{Slice: 10, Now: func() time.Time { return began.Add(time.Duration(b.elapsed.Load())) }},
	}
	return b
}

// taking has each slice of ten generations take so long.
func (b *bench) taking(each time.Duration, request Request) Request {
	watch := request.Watch
	request.Watch = func(p Progress) {
		b.elapsed.Add(int64(each))
		if watch != nil {
			watch(p)
		}
	}
	return request
}

func (b *bench) record(request Request) Result { return testkit.Must(b.Record(b.t.Context(), request)) }

func (b *bench) stored(id int64) db.Run {
	for run := range b.DB.Runs() {
		if run.ID == id {
			return run
		}
	}
	return db.Run{}
}

func again(run db.Run) Request { return Again(run, run.Goal) }

func (b *bench) outdated(run db.Run) bool { return testkit.Must(b.Outdated(run)) != "" }

func (b *bench) reproduce(id int64) error {
	_, err := b.Reproduce(b.t.Context(), b.stored(id), 0, life.Limit, func(Progress) {})
	return err
}

func (b *bench) rows(id int64) (all []life.Tally) {
	for row, err := range b.DB.Rows(id, 0, life.Limit) {
		all = append(all, testkit.Must(row, err))
	}
	return all
}

// kept lists the generations whose cells are stored.
func (b *bench) kept(id int64) (generations []int64) {
	for _, c := range testkit.Must(b.DB.Checkpoints(id)) {
		if c.Bytes > 0 {
			generations = append(generations, c.Generation)
		}
	}
	return generations
}

// edit changes the file as a user would.
func (b *bench) edit(script string) {
	user := testkit.Must(sql.Open("sqlite", b.DB.Path()))
	defer user.Close()
	testkit.Must(user.Exec(script))
}

func (b *bench) noted(part string) bool {
	return slices.ContainsFunc(b.notes, func(note string) bool { return strings.Contains(note, part) })
}

func soupUpTo(generations int64) Request {
	size := life.Size{W: 24, H: 24}
	return Request{Goal: db.Goal{Generations: generations}, Plan: db.Plan{
		Law: testkit.Law("B3/S23", 2), Space: life.Torus(size), Every: 1,
		Soup: life.Soup{Size: size, Density: 0.4, Seed: 1},
	}}
}

// drawn is a request for a pattern, whose rows have a digit for each cell.
func drawn(rule string, goal db.Goal, rows ...string) Request {
	var cells life.Builder
	for y, row := range rows {
		for x, digit := range row {
			cells.Set(life.Point{X: int64(x), Y: int64(y)}, uint8(digit-'0'))
		}
	}
	plan := db.Plan{Law: testkit.Law(rule, 2), Pattern: "drawn", Every: 1}
	return Request{Plan: plan, Cells: testkit.Must(cells.Cells()), Goal: goal}
}

func rPentomino(goal db.Goal) Request { return drawn("B3/S23", goal, "011", "110", "010") }

func until(most int64) db.Goal { return db.Goal{Generations: most, UntilSettled: true} }

// truth returns the reference engine's rows for a request, up to a generation.
func truth(t *testing.T, request Request, end int64) (rows []life.Tally) {
	cells, plan, err := request.WithAdded(request.Added).Start(request.Cells, request.Added, 0)
	engine := testkit.Must(reference.New(plan.Setup(0, testkit.Must(cells, err)), life.Options{}))
	all := make([]life.Tally, end+1)
	all[0].Population = cells.Population()
	testkit.Must(engine.Advance(t.Context(), end, all[1:]))
	for _, row := range all {
		if row.Generation == end || plan.LastRow(row.Generation) == row.Generation {
			rows = append(rows, db.AsStored(plan, row))
		}
	}
	return rows
}
