package format

import (
	"bufio"
	"strconv"

	"lifelab/internal/pattern/rulefile"
	"lifelab/life"
)

// rle ends with the rule's file, if it has one.
func (w *writer) rle() error {
	w.noteGollysLimits()
	err := w.each(func(f Frame) error {
		box := f.Cells.Bounds()
		w.printf("#CXRLE Pos=%d,%d", box.Min.X, box.Min.Y)
		if w.tellsGeneration(f) {
			w.printf(" Gen=%d", f.Generation)
		}
		w.printf("\n")
		w.credits()
		w.noteIfTooWideForGolly(box)
		w.printf("x = %d, y = %d, rule = %s\n", box.Size().W, box.Size().H, w.ruleAndWorld())
		return w.runs(f.Cells)
	})
	w.printf("%s", rulefile.Text(w.Law))
	return err
}

// tellsGeneration is false under B0, where Golly would take an odd generation's cells as inverted.
func (w *writer) tellsGeneration(f Frame) bool { return f.Generation > 0 && w.Law.KeepsEmpty() }

func (w *writer) rle3() error {
	return w.each(func(f Frame) error {
		box, size := f.Cells.Bounds(), w.Space.Size()
		side := max(size.W, size.H, size.D)
		if !w.Space.Bounded() {
			reach := max(-box.Min.X, -box.Min.Y, -box.Min.Z, box.Max.X, box.Max.Y, box.Max.Z)
			if reach >= life.Limit/2 {
				return w.unfit("its world is a cube of up to 2^62 a side, and the cells lie at %s; use csv", box)
			}
			side = max(2*reach+2, gollyMaxCube)
		}
		cube := life.Torus(life.Size{W: side, H: side, D: side})
		w.noteGollysLimitsIn3D(cube)
		w.printf("3D version=1 size=%d", side)
		if pos := box.Min.Sub(cube.Box().Min); !box.Empty() {
			w.printf(" pos=%d,%d,%d", pos.X, pos.Y, pos.Z)
		}
		if w.tellsGeneration(f) {
			w.printf(" gen=%d", f.Generation)
		}
		if w.Space != cube {
			w.printf(" world=%s", worldText(w.Space))
		}
		w.printf("\n")
		w.credits()
		w.printf("x=%d y=%d z=%d rule=%s\n", box.Size().W, box.Size().H, box.Size().D, w.Law.FileSpelling())
		return w.runs(f.Cells)
	})
}

// runs writes the cells from the lowest corner of their bounds.
func (w *writer) runs(cells *life.Cells) error {
	e := runEncoder{out: w.out, dead: "b"}
	states := [life.MaxStates]string{1: "o"}
	if w.Law.States() > 2 {
		e.dead = "."
		for s := range w.Law.States() - 1 {
			states[s+1] = string(rune('A' + s%lettersPerPrefix))
			if s >= lettersPerPrefix {
				states[s+1] = string(rune('p'+s/lettersPerPrefix-1)) + states[s+1]
			}
		}
	}
	corner := cells.Bounds().Min
	at := corner
	for p, state := range cells.All() {
		if p.Z != at.Z {
			e.add("/", uint64(p.Z-at.Z))
			at.X, at.Y = corner.X, corner.Y
		}
		if p.Y != at.Y {
			e.add("$", uint64(p.Y-at.Y))
			at.X = corner.X
		}
		e.add(e.dead, uint64(p.X-at.X))
		e.add(states[state], 1)
		if e.err != nil {
			return e.err
		}
		at = p.Add(life.Point{X: 1})
	}
	e.add("!", 1)
	e.endRun()
	e.endLine()
	return e.err
}

const maxLineLength = 70

// A runEncoder joins repeats into runs and runs into lines.
type runEncoder struct {
	out    *bufio.Writer
	dead   string
	symbol string
	count  uint64 // unsigned, as a gap may be 2⁶³
	line   []byte
	err    error
}

func (e *runEncoder) add(symbol string, n uint64) {
	if n == 0 {
		return
	}
	if symbol != e.symbol {
		e.endRun()
		e.symbol = symbol
	}
	e.count += n
}

func (e *runEncoder) endRun() {
	for e.count > 0 {
		n := min(e.count, life.Limit)
		run := make([]byte, 0, 24)
		if n > 1 {
			run = strconv.AppendUint(run, n, 10)
		}
		run = append(run, e.symbol...)
		if len(e.line)+len(run) > maxLineLength {
			e.endLine()
		}
		e.line, e.count = append(e.line, run...), e.count-n
	}
}

func (e *runEncoder) endLine() {
	e.line = append(e.line, '\n')
	_, e.err = e.out.Write(e.line)
	e.line = e.line[:0]
}
