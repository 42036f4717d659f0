package format

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lifelab/internal/engine/conformance"
	"lifelab/internal/engine/reference"
	"lifelab/internal/pattern/rulefile"
	"lifelab/internal/testkit"
	"lifelab/internal/testkit/golly"
	"lifelab/life"
	"lifelab/rulebook"
)

var trips = flag.Uint64("trips", 150, "how many random setups to send through each format")

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func randomLaw(random *rand.Rand) life.Law {
	states, dimensions := pick(random, 2, 2, 2, 3, 26, 256), pick(random, 2, 2, 3)
	switch random.IntN(9) {
	case 0:
		return testkit.Law(strings.Replace(testkit.RandomHensel(random, states), "B", pick(random, "B", "B0"), 1), 2)
	case 1:
		return testkit.Law(testkit.RandomMap(random, states), 2)
	case 2:
		return testkit.Law(fmt.Sprint("W", 2*random.IntN(128)), 2)
	case 3:
		table := testkit.RandomTable(random, min(states, 3), random.IntN(testkit.TableKinds))
		return testkit.Must(rulebook.ParseRuleFile("Random", pick(random, table, testkit.RandomTree(random, states))))
	case 4, 5, 6:
		shape := pick(random, conformance.Shapes(dimensions)...)
		return conformance.RandomRange(random, dimensions, shape, 1+random.IntN(5-dimensions))
	}
	neighbourhood := rulebook.Neighbourhood(random.IntN(3))
	if dimensions == 3 {
		neighbourhood = rulebook.Moore3D + rulebook.Neighbourhood(random.IntN(6))
	}
	counts := uint32(2) << neighbourhood.Size()
	birth := random.Uint32N(counts) &^ pick[uint32](random, 0, 1, 1)
	survival := random.Uint32N(counts)
	return rulebook.Counting{Birth: birth, Survival: survival, States: states, Neighbourhood: neighbourhood}.Law()
}

func randomWorld(random *rand.Rand, law life.Law) life.Space {
	side := func() int64 { return 1 + random.Int64N(pick[int64](random, 4, 20, 20)) }
	for {
		w, h := side(), side()
		size := pick(random, life.Size{W: w, H: h}, life.Size{W: w, H: h}, life.Size{W: w, H: w},
			pick(random, life.Size{W: w}, life.Size{H: h}), life.Size{})
		edge := pick(random, "wrap", "dead", "wrap", "dead", "wrap,dead", "dead,wrap", "klein", "wrap,twist",
			"twist+1,wrap", "wrap,twist+1", "cross-surface", "sphere", "wrap+2,wrap", "wrap,wrap-3")
		if law.Dimensions() == 3 {
			size = pick(random, life.Size{W: w/2 + 1, H: h/2 + 1, D: side()/2 + 1}, life.Size{W: 5, H: 5, D: 5}, size)
			edge = pick(random, "wrap", "dead", "wrap,wrap,dead", "dead,wrap,dead")
		}
		if world, err := life.NewSpace(size, edge); err == nil && world.Admits(law) == nil {
			return world
		}
	}
}

// randomSetup is of any family, world and parity, with cells that seldom fill a bounded world.
func randomSetup(seed uint64) life.Setup {
	random := rand.New(rand.NewPCG(seed, 5))
	setup := life.Setup{Law: randomLaw(random), Generation: random.Int64N(4)}
	setup.Space = randomWorld(random, setup.Law)
	corner := life.Point{X: -random.Int64N(12), Y: -random.Int64N(12), Z: -random.Int64N(3)}
	size := life.Size{W: 12, H: 12, D: 3}
	if setup.Law.Dimensions() == 2 {
		corner.Z, size.D = 0, 1
	}
	if setup.Space.Unbounded() {
		corner.X += random.Int64N(1000) - 500
	}
	box := size.At(corner).Intersect(setup.Space.Box())
	states := pick(random, 2, setup.Law.States())
	var cells life.Builder
	for range box.Size().Volume()/2 + 1 {
		size := box.Size()
		at := life.Point{X: random.Int64N(size.W), Y: random.Int64N(size.H), Z: random.Int64N(size.D)}
		cells.Set(box.Min.Add(at), uint8(pick(random, 1, 1+random.IntN(states-1))))
	}
	setup.Cells = testkit.Must(cells.Cells())
	return setup
}

// A trip is a setup that has been saved.
type trip struct {
	life.Setup
	format Format
	path   string
	notes  string
}

// eachTrip saves random setups in each format, and logs how many met each of the fates that check returns.
func eachTrip(t *testing.T, names string, check func(trip) (fate string, err error)) {
	for name := range strings.FieldsSeq(names) {
		f, fates := testkit.Must(Named(name)), map[string]int{}
		for seed := range *trips {
			sent := trip{Setup: randomSetup(seed), format: f, path: filepath.Join(t.TempDir(), "pattern")}
			if f.dimensions != 0 && f.dimensions != sent.Law.Dimensions() || f.twoStates && sent.Cells.MaxState() > 1 {
				continue
			}
			saved, err := f.Save(t.Context(), sent.path, only(sent.Setup), 0)
			fate := "refused"
			if err == nil {
				sent.notes = strings.Join(saved.Notes, "\n")
				fate, err = check(sent)
			} else if errors.Is(err, ErrUnfit) && name == "macrocell" && strings.Contains(err.Error(), "use rle") {
				err = nil
			}
			if err != nil {
				t.Errorf("%s, seed %d, %.90s in %s: %v", name, seed, sent.Law, sent.Space, err)
			}
			fates[fate]++
		}
		t.Logf("%s: %v", name, fates)
		if fates["same"] <= fates["refused"] {
			t.Errorf("%s: too few were compared", name)
		}
	}
}

func stepped(setup life.Setup, generations int64) *life.Cells {
	engine := testkit.Must(reference.New(setup, life.Options{}))
	testkit.Must(engine.Advance(context.Background(), generations, nil))
	return engine.Snapshot()
}

// readBack takes from the trip only what its format has no place for.
func (sent trip) readBack() (got life.Setup, err error) {
	p, err := Read(bytes.NewReader(testkit.Must(os.ReadFile(sent.path))), 0)
	if err != nil {
		return got, err
	}
	got = life.Setup{Law: sent.Law, Space: sent.Space}
	if sent.format.dimensions != 0 {
		search := rulefile.Search{Attached: p.RuleFile, Folders: []string{filepath.Dir(sent.path)}}
		parsed, err := rulebook.RuleFinder(search.Find).ParseLaw(cmp.Or(p.Rule, conway), p.Dimensions)
		if err != nil {
			return got, err
		}
		got.Law, got.Space = parsed.Law, p.Space
	}
	got.Cells, err = p.Place(got.Space, got.Law)
	return got, err
}

func TestWhatIsWrittenComesBackAsTheSameRun(t *testing.T) {
	eachTrip(t, "rle rle3 macrocell life106 plaintext csv matrix npy", func(sent trip) (string, error) {
		got, err := sent.readBack()
		if err != nil {
			return "", err
		}
		if got.Law != sent.Law || got.Space != sent.Space {
			return "", fmt.Errorf("it came back as %.90s in %s", got.Law, got.Space)
		}
		same := got.Cells.Equal(sent.Cells)
		// A grid has no position, which only an endless axis can miss.
		placed := sent.format.shape != grid || sent.Space.Bounded() || sent.format.twoStates && sent.Space.Tube()
		if !placed {
			same = atOrigin(got.Cells).Equal(atOrigin(sent.Cells)) &&
				atOrigin(stepped(got, 2)).Equal(atOrigin(stepped(sent.Setup, 2)))
		}
		if !same {
			return "", errors.New("the cells differ")
		}
		return "same", nil
	})
}

// algorithm is the one in Golly that has the rule.
func (sent trip) algorithm() string {
	switch {
	case sent.Law.Family() == "range":
		return "Larger than Life"
	case sent.Law.Family() == "table":
		return "RuleLoader"
	case sent.Law.States() > 2:
		return "Generations"
	case sent.format.Name == "macrocell":
		return "HashLife"
	}
	return "QuickLife"
}

// inGolly returns what bgolly makes of the file in some more generations, at the origin.
func (sent trip) inGolly(t *testing.T, generations int64) (*life.Cells, error) {
	if sent.format.Name != "life106" && sent.Law.KeepsEmpty() {
		generations += sent.Generation
	}
	run := golly.Run{Algorithm: sent.algorithm(), RuleDir: filepath.Dir(sent.path), Generations: generations}
	return run.ResultOf(t, sent.path)
}

func TestGollyRunsWhatIsWrittenUnlessANoteSaysOtherwise(t *testing.T) {
	const generations = 4
	old := golly.Version(t) < 5
	eachTrip(t, "rle macrocell life106", func(sent trip) (string, error) {
		// Golly 3 lacks most range rules, and its HashLife steps a MAP unlike its QuickLife.
		family := sent.Law.Family()
		if old && (family == "range" || family == "map" && sent.algorithm() == "HashLife") {
			return "untried", nil
		}
		if old && sent.Law.Source() != "" {
			testkit.Must(rulefile.SaveIn(filepath.Dir(sent.path), sent.Law))
		}
		got, err := sent.inGolly(t, generations)
		// Golly's stand-in for B0 shows the true cells at even generations, if they flash in a world without edges.
		flashes := family != "range" && strobes(sent.Law) && sent.Space.Seam(0).Kind != life.DeadSeam
		switch onlyLab := strings.Contains(sent.notes, "only lab reads"); {
		case onlyLab && err != nil:
			return "only for the lab", nil
		case onlyLab:
			return "", errors.New("Golly opens it, but the note is: " + sent.notes)
		case err != nil:
			return "", err
		case strings.Contains(sent.notes, "will differ") && !flashes:
			return "said to differ", nil
		case !got.Equal(atOrigin(stepped(sent.Setup, generations))):
			return "", errors.New("Golly's cells differ")
		}
		return "same", nil
	})
}
