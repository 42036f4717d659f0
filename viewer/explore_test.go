//go:build viewer && linux

package viewer

import (
	"fmt"
	"image"
	"image/color"
	"strconv"
	"strings"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

// cell returns the one value that a query gives.
func (d *desk) cell(query string) string {
	d.write("query.sql", query)
	_, value, _ := strings.Cut(d.run("lab", "query --format csv --file query.sql"), "\n")
	return value
}

func TestANewSeedAndRuleAreSavedAsARun(t *testing.T) {
	d := newDesk(t)
	start, flags := soup("B3/S23", boardSize, 0.3)
	d.run("lab", "run --generations 5 "+flags)
	d.view("1")
	d.do("key a b")
	d.do("type B2/S")
	d.do("key Return")
	d.do("key w")
	d.reads(middle, bold, "Saved as run 2.")
	d.do("key n")
	seed := testkit.Must(strconv.ParseInt(d.cell("SELECT seed FROM runs WHERE rule = 'B2/S' AND density = 0.3"), 10,
		64))
	if seed == 1 {
		t.Error("the seed is the same")
	}
	recipe := life.Soup{Size: boardSize, Seed: seed, Density: 0.3}
	start.Law, start.Cells = testkit.Law("B2/S", 2), testkit.Must(recipe.Cells(start.Space, 0))
	d.do("key Right Right")
	top := grid{board.x, board.y, board.side, life.Size{W: 16, H: 9}.At(board.cells.Min)} // clear of the notice
	d.shows(top, "the saved run's generation 2", after(start, 2))
	d.quit()
	d.run("lab", "reproduce 2 --engine reference")
}

func TestSteppingThroughASearch(t *testing.T) {
	d := newDesk(t)
	d.run("lab", "search --soups 20 --name hunt")
	kinds := d.cell("SELECT count(*) FROM findings")
	seed := d.cell("SELECT sample_seed FROM findings JOIN objects ON id = object_id WHERE name = 'glider'")
	gliders := d.cell("SELECT count + escaped FROM findings JOIN objects ON id = object_id WHERE name = 'glider'")
	d.view("--search hunt")
	d.reads(header, plain, "spaceship, c/4 diagonal, period 4")
	d.reads(header, plain, fmt.Sprintf("find 1 of %s: seen %s times", kinds, gliders))
	d.do("key Return")
	d.reads(header, plain, "16x16 soup at 0.5, seed "+seed)
	d.do("key comma")
	d.reads(header, headline, "block")
	d.do("key slash b l i n Return")
	d.reads(header, plain, "oscillator, period 2")
	d.do("key p t u b Return")
	d.reads(middle, plain, "stamping tub")
}

// Keys are pressed by their places, which X numbers: 24, 39, 47 and 53 are a US keyboard's Q, S, ; and X,
// 37 is Control and 50 Shift.
func TestShortcutsFollowTheLayout(t *testing.T) {
	for layout, keys := range map[string]struct{ save, quit int }{"dvorak": {47, 53}, "ru": {39, 24}} {
		t.Run(layout, func(t *testing.T) {
			d := newDesk(t)
			// The server gives the pretend keyboard its own layout when that is first used.
			d.do("key 50")
			d.run(testkit.Need(t, "setxkbmap"), layout)
			d.view("glider")
			d.do("keydown 37 key %d keyup 37", keys.save)
			d.reads(middle, bold, "Saved as run 1.")
			d.quitBy(strconv.Itoa(keys.quit))
		})
	}
}

func TestThePointerMarksAWideNeighbourhood(t *testing.T) {
	d := newDesk(t)
	d.view("--rule R3,C0,S5-9,B6-7,NN --size 16x12")
	d.do("key Escape")
	d.point(board, -7, 0, "")
	d.reads(middle, bold, "0 of 24 neighbours alive")
	// The diamond goes on round the torus. The card covers what lies between.
	for _, side := range []life.Box{
		{Min: life.Point{X: -8, Y: -4}, Max: life.Point{X: -3, Y: 6}},
		{Min: life.Point{X: 6, Y: -6}, Max: life.Point{X: 8, Y: 1}},
	} {
		d.until("a diamond", func(screen *image.NRGBA) bool {
			grey := func(c color.NRGBA) bool { return brightness(c) > 60 && brightness(c) < 100 }
			return grid{board.x, board.y, board.side, side}.matches(screen, 12, grey, func(p life.Point) bool {
				dx := (p.X+7+24)%16 - 8
				steps := max(dx, -dx) + max(p.Y, -p.Y)
				return steps > 0 && steps <= 3
			})
		})
	}
}
