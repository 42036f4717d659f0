package format

import (
	"strconv"
	"strings"

	"lifelab/life"
)

func (w *writer) plaintext() error {
	return w.each(func(f Frame) error {
		w.credits()
		w.printf("!Generation %d\n", f.Generation)
		if rule := w.ruleAndWorld(); rule != conway {
			w.printf("!Rule: %s\n", rule)
			w.note("plaintext has the rule and world only as a comment, which Golly ignores; it reads both from rle")
		}
		if !w.Space.Unbounded() || w.Law.Triangular() {
			w.printf("!Position: %d,%d\n", w.box.Min.X, w.box.Min.Y)
		}
		return w.eachRow(f.Cells, func(_, _ int64, states []byte) error {
			for _, state := range states {
				_ = w.out.WriteByte(".O"[state])
			}
			return w.out.WriteByte('\n')
		})
	})
}

func (w *writer) life106() error {
	w.noteGollysLimits()
	return w.each(func(f Frame) error {
		w.printf("#Life 1.06\n")
		// Some readers of this format take no comments, so there is none unless it is needed.
		if rule := w.ruleAndWorld(); rule != conway {
			w.printf("#R %s\n", rule)
		}
		w.credits()
		w.noteIfTooWideForGolly(f.Cells.Bounds())
		for p := range f.Cells.All() {
			if err := w.numbers(' ', p.X, p.Y); err != nil {
				return err
			}
		}
		return nil
	})
}

func (w *writer) csv() error {
	columns := knownColumns
	if w.Count == 1 {
		columns = columns[:len(columns)-1]
	}
	w.printf("%s\n", strings.Join(columns, ","))
	return w.each(func(f Frame) error {
		for p, state := range f.Cells.All() {
			row := [...]int64{p.X, p.Y, p.Z, int64(state), f.Generation}
			if err := w.numbers(',', row[:len(columns)]...); err != nil {
				return err
			}
		}
		return nil
	})
}

// numbers writes one line.
func (w *writer) numbers(separator byte, values ...int64) error {
	line := w.out.AvailableBuffer()
	for _, v := range values {
		line = append(strconv.AppendInt(line, v, 10), separator)
	}
	line[len(line)-1] = '\n'
	_, err := w.out.Write(line)
	return err
}

func (w *writer) matrix() error {
	var words [life.MaxStates]string
	for state := range words {
		words[state] = strconv.Itoa(state)
		if state > 9 && w.box.Size().W == 1 {
			words[state] += ".0" // alone on a line, 12 would read as the cells 1 and 2
		}
	}
	between := ""
	return w.each(func(f Frame) error {
		w.printf("%s", between)
		if between == "" && looksLikeNoMatrix(w.box.Size(), f.Cells) {
			w.printf("%s\n", matrixComment)
		}
		between = strings.Repeat("-", int(max(2*w.box.Size().W-1, 3))) + "\n"
		return w.eachRow(f.Cells, func(y, z int64, states []byte) error {
			if y == w.box.Min.Y && z != w.box.Min.Z {
				_ = w.out.WriteByte('\n')
			}
			for x, state := range states {
				if x > 0 {
					_ = w.out.WriteByte(' ')
				}
				_, _ = w.out.WriteString(words[state])
			}
			return w.out.WriteByte('\n')
		})
	})
}

// looksLikeNoMatrix is true of states that might be read as positions, or as a picture drawn in ones.
func looksLikeNoMatrix(size life.Size, cells *life.Cells) bool {
	narrow := size.W <= 3 && size.H > size.W
	return narrow && cells.MaxState() > 1 || cells.MaxState() >= 11 && cells.Population() == size.Volume()
}
