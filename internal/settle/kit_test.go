package settle

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"lifelab/internal/engine"
	"lifelab/internal/pattern/format"
	"lifelab/internal/settle/apgcode"
	"lifelab/internal/testkit"
	"lifelab/life"
)

const (
	block          = "2o$2o!"
	blinker        = "3o!"
	gliderSE       = "bo$2bo$3o!"
	gliderSW       = "bo$o$3o!"
	gliderNW       = "3o$o$bo!"
	lwssWest       = "bo2bo$o$o3bo$4o!"
	rPentomino     = "b2o$2o$bo!"
	pentadecathlon = "2bo4bo$2ob4ob2o$2bo4bo!"
	queenBee       = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"
	gosperGun      = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$" +
		"2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
	eater      = "2o$obo$2bo$2b2o!"
	copperhead = "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"
)

var conway = testkit.Law("B3/S23", 2)

// drawn returns an RLE's cells from (x, y).
func drawn(rle string, x, y int64) []cell {
	cells := testkit.Must(format.Read(strings.NewReader(rle), 0)).Cells
	return appendMoved(nil, list(cells), life.Point{X: x, Y: y})
}

func coded(code string) []cell {
	cells, _, err := apgcode.Decode(code)
	return list(testkit.Must(cells, err))
}

func start(rule life.Law, world life.Space, parts ...[]cell) life.Setup {
	var cells []cell
	for _, part := range parts {
		cells = append(cells, part...)
	}
	return life.Setup{Law: rule, Space: world, Cells: testkit.Must(gather(cells, life.Point{}))}
}

func onPlane(parts ...[]cell) life.Setup { return start(conway, life.Space{}, parts...) }

func soupOf(rule life.Law, world life.Space, soup life.Soup) life.Setup {
	return life.Setup{Law: rule, Space: world, Cells: testkit.Must(soup.Cells(world, 0))}
}

func torus(w, h, d int64) life.Space { return life.Torus(life.Size{W: w, H: h, D: d}) }

func walled(w, h, d int64) life.Space {
	return life.Walled(life.Size{W: w, H: h, D: d})
}

func after(s life.Setup, n int64) life.Setup {
	return testkit.Must(advance(context.Background(), engine.Choice{}, s, n))
}

// pastOf knows only the given states, which are in order.
func pastOf(states ...life.Setup) Past { return history{}.knowing(states).past }

// settled looks as a recorder does: on the schedule, and at the cap.
func settled(p *Prover, first life.Setup, limit int64) *Verdict {
	for now, last := first, first; ; last = now {
		now = after(now, min(NextLook(now.Law, now.Space, now.Generation), limit)-now.Generation)
		v := testkit.Must(p.Look(context.Background(), now, pastOf(first, last)))
		if v != nil || now.Generation == limit {
			return v
		}
	}
}

// summary spells a verdict, with objects by name where they have one.
func summary(v *Verdict) string {
	if v == nil {
		return "none"
	}
	text := fmt.Sprintf("%s at %d, period %d:", v.Outcome, v.SettledAt, v.Period)
	for _, c := range v.Census {
		name := c.Name
		if name == "" {
			name = c.Code
		}
		text += fmt.Sprintf(" %d %s", c.Count, name)
	}
	return text
}

// expect checks that a run's summary starts with what is wanted, and that Check accepts its verdict.
func expect(t *testing.T, first life.Setup, limit int64, want string) *Verdict {
	t.Helper()
	v := settled(&Prover{}, first, limit)
	prefix, open := strings.CutSuffix(want, "...")
	if got := summary(v); got != want && (!open || !strings.HasPrefix(got, prefix)) {
		t.Fatalf("got  %.300s\nwant %s", got, want)
	}
	if v != nil {
		if err := check(t, pastOf(first), *v); err != nil {
			t.Errorf("Check refuses the verdict: %v", err)
		}
	}
	return v
}

func check(t *testing.T, past Past, claimed Verdict) error {
	proved, err := new(Prover).Reprove(t.Context(), past, claimed)
	if err == nil && proved.Difference(claimed) != "" {
		return &Contradiction{Reason: proved.Difference(claimed)}
	}
	return err
}
