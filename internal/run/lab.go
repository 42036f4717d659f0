// Package run records runs, finds any generation of them again, and reproduces them.
// It joins the engines to the database, and sees engines only through life.Engine.
package run

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"lifelab/db"
	"lifelab/internal/engine"
	"lifelab/internal/input/refusal"
	"lifelab/internal/settle"
	"lifelab/life"
)

// A Lab works on the runs of one database. It is safe for concurrent use.
type Lab struct {
	DB     *db.DB
	Engine engine.Choice
	// Note, unless nil, tells the user of something that is no error.
	Note  func(string)
	Clock Clock

	commits committer
	noted   sync.Map
}

// A Clock decides when a recorder writes, checkpoints and warns. The zero Clock is the machine's.
type Clock struct {
	// Now, unless nil, tells the time.
	Now func() time.Time
	// Slice, unless 0, is the most generations that are stepped before the time is read again.
	Slice int64
}

func (c Clock) now() time.Time {
	if c.Now == nil {
		return time.Now()
	}
	return c.Now()
}

// Progress says how far a run has been stepped.
type Progress struct {
	At life.Tally
	// From and To are where the stepping began and where it will end at the latest.
	From, To int64
}

// With returns a lab on the same database that steps with another choice of engine.
func (l *Lab) With(choice engine.Choice) *Lab {
	return &Lab{DB: l.DB, Engine: choice, Note: l.Note, Clock: l.Clock}
}

// Notef gives a note, if the lab has anyone to give it to.
func (l *Lab) Notef(format string, args ...any) {
	if l.Note != nil {
		l.Note(fmt.Sprintf(format, args...))
	}
}

// noteOnce gives only the first note on a subject.
func (l *Lab) noteOnce(subject, text string) {
	_, again := l.noted.LoadOrStore(subject, true)
	if !again {
		l.Notef("%s", text)
	}
}

func (l *Lab) newEngine(state life.Setup, stride int64) (life.Engine, error) {
	return l.newEngineBeside(nil, state, stride)
}

// newEngineBeside leaves a gauge, unless that is nil, its share of the memory.
func (l *Lab) newEngineBeside(g *gauge, state life.Setup, stride int64) (life.Engine, error) {
	choice := l.Engine
	choice.Stride = stride
	if g != nil {
		choice.MaxMemory = g.engineMemory
	}
	engine, err := choice.New(state)
	if errors.Is(err, life.ErrMemory) && choice.MaxMemory < l.Engine.MaxMemory {
		err = fmt.Errorf("%w once the measures have their share", err)
	}
	return engine, refusal.Of(l.advise(err, state.Space))
}

// CheckEngine says why the lab's engine cannot step a plan's world, even when that is empty.
func (l *Lab) CheckEngine(plan db.Plan) error {
	_, err := l.newEngine(plan.Setup(0, nil), plan.Every)
	return err
}

func (l *Lab) newProver(run db.Run) settle.Prover {
	prover := settle.Prover{Engine: l.Engine, Every: run.Every}
	prover.Engine.Stride = run.Every
	return prover
}

// advise adds the remedy to an error about memory, unless it is a refusal, which has its own.
func (l *Lab) advise(err error, world life.Space) error {
	if !errors.Is(err, life.ErrMemory) || refusal.Is(err) {
		return err
	}
	remedy := "bound the world with --size"
	if world.Bounded() {
		remedy = "use a smaller --size"
	}
	return fmt.Errorf("%w; %s, or raise --max-memory from %s", err, remedy, l.memoryLimit())
}

func (l *Lab) memoryLimit() string { return humanize.IBytes(uint64(l.Engine.MaxMemory)) }
