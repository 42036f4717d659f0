package settle

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lifelab/internal/pattern/format"
	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// A knownShip is a file of testdata/truth/ships, with what its comment says of it.
type knownShip struct {
	name   string
	law    life.Law
	cells  []cell
	period int64
	move   life.Point
}

func knownShips(t *testing.T) (ships []knownShip) {
	comment := regexp.MustCompile(`Period (\d+), (?:in place|moving \((\S+), (\S+), (\S+)\))(?s:.*)rule=(\S+)`)
	for _, path := range testkit.Must(filepath.Glob(testkit.Path(t, "testdata/truth/ships/*.rle3"))) {
		text := string(testkit.Must(os.ReadFile(path)))
		said := comment.FindStringSubmatch(text)
		ship := knownShip{name: filepath.Base(path), law: testkit.Law(said[5], 3), period: testkit.Whole(said[1])}
		ship.cells = list(testkit.Must(format.Read(strings.NewReader(text), 0)).Cells)
		if said[2] != "" {
			ship.move = life.Point{X: testkit.Whole(said[2]), Y: testkit.Whole(said[3]), Z: testkit.Whole(said[4])}
		}
		ships = append(ships, ship)
	}
	if len(ships) != 4 {
		t.Fatalf("found %d ships", len(ships))
	}
	return ships
}

func turned(cells []cell, turn func(life.Point) life.Point) []cell {
	cells = slices.Clone(cells)
	for i, c := range cells {
		cells[i].Point = turn(c.Point)
	}
	return sorted(cells)
}

func TestWideShipsAreProved(t *testing.T) {
	for _, ship := range knownShips(t) {
		outcome, speed := "escaping at 0, period 1: 1 xq", abs(ship.move.X+ship.move.Y+ship.move.Z)
		if speed == 0 {
			outcome = "oscillating at 0, period 2: 1 xp"
		}
		v := expect(t, start(ship.law, life.Space{}, ship.cells), 3, fmt.Sprint(outcome, ship.period, "_..."))
		if o := v.Census[0]; len(v.Census) != 1 || o.Period != ship.period || o.DX != speed || o.DY != 0 {
			t.Errorf("%s: got %+v", ship.name, v.Census)
		}
		a := new(Prover).attempt(t.Context(), ship.law, life.Space{}, lookAllowance, 0)
		m, _ := a.decompose(fixed{v.Cells})
		if len(m) != 1 || m[0].shift != ship.move {
			t.Errorf("%s is not one body that moves by %s", ship.name, ship.move)
		}
		expect(t, start(ship.law, life.Space{}, coded(v.Census[0].Code)), 0, summary(v))
	}
}

func TestWideShipsAimedAtEachOtherGetNoVerdict(t *testing.T) {
	for _, ship := range knownShips(t) {
		if ship.move == (life.Point{}) {
			continue
		}
		// The second is the first's mirror image, far ahead of it and so far to one side.
		pair := func(aside int64) life.Setup {
			oncoming := turned(ship.cells, func(p life.Point) life.Point {
				if ship.move.X != 0 {
					p.X = -p.X
				} else {
					p.Z = -p.Z
				}
				return p.Add(times(ship.move, 1e9)).Add(life.Point{Y: aside})
			})
			return start(ship.law, life.Space{}, ship.cells, oncoming)
		}
		expect(t, pair(0), 20, "none")

		var swept life.Box
		for phase := range ship.period {
			swept = swept.Union(after(start(ship.law, life.Space{}, ship.cells), phase).Cells.Bounds())
		}
		clearance := swept.Size().H + 2*ship.law.Range()
		expect(t, pair(clearance-1), 0, "none")
		expect(t, pair(clearance), 0, "escaping at 0, period 1: 2 xq...")
	}
}

// Bosco, after which the rule is named, has a period of 166.
func TestALongPeriodAtRange5(t *testing.T) {
	const bosco = "xp166_gsuvvvuuoz7ffvggpc7"
	first := start(testkit.Law("R5,C0,S33-57,B34-45", 2), life.Space{}, coded(bosco))
	expect(t, first, 256, "oscillating at 0, period 166: 1 "+bosco)
}

// A rule in which empty cells fill between two live ones, and no others change, shows each axis's gap.
func TestTheGapIsThatOfEachAxis(t *testing.T) {
	for _, c := range []struct {
		rule string
		gap  life.Point
	}{
		{"R3,C0,S0-48,B2", life.Point{X: 7}},
		{"R3,C0,S0-48,B2", life.Point{Y: 7}},
		{"R2,C0,S0-36,B2,NL", life.Point{X: 9}},
		{"R2,C0,S0-36,B2,NL", life.Point{Y: 5}},
		{"R40,C0,S0-9,B2", life.Point{X: 81}},
		{"3DR2,C0,S0-124,B2", life.Point{Z: 5}},
	} {
		pair := func(apart life.Point) life.Setup {
			return start(testkit.Law(c.rule, 0), life.Space{}, []cell{{State: 1}, {Point: apart, State: 1}})
		}
		expect(t, pair(c.gap), 0, "still at 0, period 1: 2 xs1_1")
		expect(t, pair(c.gap.Sub(life.Point{X: min(c.gap.X, 1), Y: min(c.gap.Y, 1), Z: min(c.gap.Z, 1)})), 0, "none")
	}
}

// Under this table, which has one mirror and no other symmetry, cells in state 1 fall and those in state 2 stay.
// One that lands on a 2 then swaps between 3 and 4 for ever.
const sparks = `@RULE Sparks
@TABLE
n_states:5
neighborhood:vonNeumann
symmetries:none
var a={0,1,2,3,4}
var b={0,1,2,3,4}
var c={0,1,2,3,4}
var d={0,1,2,3,4}
0,1,a,b,c,1
1,a,b,2,c,3
1,a,b,c,d,0
3,a,b,2,c,4
4,a,b,c,d,3
`

func TestARuleFileWithManyStates(t *testing.T) {
	law := testkit.Must(rulebook.ParseRuleFile("Sparks", sparks))
	falling := cell{State: 1}
	fixedAt := func(y int64) cell { return cell{Point: life.Point{Y: y}, State: 2} }
	expect(t, start(law, life.Space{}, []cell{falling, {Point: life.Point{X: 5}, State: 1}, fixedAt(3)}), 10,
		"escaping at 3, period 2: 1 xp2_1+3 1 xq1_1")
	expect(t, start(law, life.Space{}, []cell{falling, fixedAt(1e9)}), 300, "none")
	expect(t, start(law, life.Space{}, []cell{falling, fixedAt(-3)}), 300, "escaping at 0, period 1: 1 xq1_1 ...")

	wireWorld := testkit.Law("WireWorld", 2)
	expect(t, start(wireWorld, life.Space{}, drawn("x=6,y=3\n.BA2C$C4.C$.4C!", 0, 0)), 64,
		"oscillating at 0, period 10: 1 xp10_...")
	expect(t, start(wireWorld, life.Space{}, drawn("x=10,y=1\nBA8C!", 0, 0)), 64, "still at 10, period 1: 1 xs10_...")
}

// checkObject steps an object's code on the reference engine, and holds it to all that is said of it.
func checkObject(t *testing.T, law life.Law, o Object) {
	t.Helper()
	first := start(law, life.Space{}, coded(o.Code))
	cells, stepper, least := list(first.Cells), testkit.Must(plainEngine.New(first)), first.Cells.Population()
	for generation := int64(1); generation <= o.Period; generation++ {
		least = min(least, testkit.Must(stepper.Advance(background, 1, nil)).Population)
		now := list(stepper.Snapshot())
		if len(now) == 0 {
			break
		}
		move := now[0].Sub(cells[0].Point)
		if !isMoved(cells, now, move) || law.Triangular() && (move.X+move.Y)%2 != 0 {
			continue
		}
		farthest := max(abs(move.X), abs(move.Y), abs(move.Z))
		if generation == o.Period && least == o.Population && farthest == o.DX {
			return
		}
		break
	}
	t.Errorf("%s: %+v is not what its code does", law, o)
}

// Each verdict is held to stepping, each object to the reference engine, and each census to that of the soup turned.
func TestSoupsOfEveryFamily(t *testing.T) {
	for _, row := range testkit.Table(t, "internal/settle/testdata/families.tsv") {
		t.Run(row["rule"]+" "+row["size"]+" "+row["edge"], func(t *testing.T) {
			first, soup := testkit.SoupRow(row)
			const soups, limit = 12, 300
			var p Prover
			objects := map[Object]bool{}
			for soup.Seed = range int64(soups) {
				first.Cells = testkit.Must(soup.Cells(first.Space, 0))
				v := audit(t, fmt.Sprint("seed ", soup.Seed), &p, first, limit, 200)
				if v == nil {
					continue
				}
				for _, c := range v.Census {
					objects[c.Object] = true
				}
				if first.Space.Unbounded() {
					turns := first.Law.Symmetries()
					turn := turns[int(soup.Seed+1)%len(turns)]
					other := start(first.Law, first.Space, turned(list(first.Cells), turn.Apply))
					if w := settled(&p, other, limit); w != nil && summary(w) != summary(v) {
						t.Errorf("seed %d: %s, but turned it is %s", soup.Seed, summary(v), summary(w))
					}
				}
			}
			if len(objects) == 0 {
				t.Error("no soup left an object")
			}
			for o := range objects {
				checkObject(t, first.Law, o)
			}
		})
	}
}
