package format

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

const rPentomino = "1,0 2,0 0,1 1,1 1,2"

func packed(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	testkit.Must(w.Write([]byte(text)))
	_ = w.Close()
	return out.String()
}

func TestWaysOfTypingAPattern(t *testing.T) {
	for _, text := range []string{
		"X = 3, Y = 3, RULE = B3/S23\nB2O$2O$BO!",
		"x = 3, y = 3, rule = B3/S23 b2o$2o$bo!",
		"x = 3, y = 3 b2o$2o$bo!",
		"x = 3, y = 3, rule = \"23/3\", fps = 10\nb 2o $ 2o $\n#C aside\nbo!",
		"x\u00a0=\u00a03,\u00a0y = 3, rule = Life\n\u00a0b2o$\u00a02o$bo!\x1a",
		"Code: Select all\n\nx = 3, y = 3\nb2x$2y$bo!",
		"#N R\n#C x, y and more\n#O 0 1 0\n.2A$2A$.A!",
		"!Name: R\n\n..oo\n.oo.\n\t..o\n\n",
		"The R-pentomino\n. * *\n* * .\n. * .\n",
		"#P\n.**\n\n**\n#P 1 2\n*",
		"#Life 1.06\n1\t0\n2,0\n\n 0  1\n+1 1\n1 2\n1 2",
		"#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D text\n#L .AA$A\n#L A$.A",
		".XX\nXX.\n.X.\n",
		"011\n110\n010\n",
		"```text\n011\n110\n010\n```\n",
		"Generation 0\n-----\n0\t1\t1\n1\t1\t0\n0\t1\t0\n\n-----\n",
		"sep=;\n\"0,0\";\"1,0\";\"1,0\";\n1;1;0;\n0;1;0;\n;;;\n",
		",0,1,2\n0,0,1,1\n1,1,1,0\n2,0,1,0\n",
		"0,1,2\n0,1,1\n1,1,0\n0,1,0\n",
		"[[0 1 1]\n [1 1 0]\n [0 1 0]]",
		"[\n  [0., 1., 1.],\n  [1., 1., 0.],\n  [0., 1., 0.],\n]",
		"FALSE,TRUE,TRUE\nTrue,True,False\nfalse,true,false",
		"\"Y\";\"X\"\n0;1\n0;2\n1;0\n1;1\n2;1\n;\n",
		"# x y\n1.0e+00 0\n2 0\n0 1\n1 1\n1 2",
		"\tx\ty\tz\tstate\n0\t1\t0\t0\t1\n1\t2\t0\t0\t1\n2\t0\t1\t0\t1\n3\t1\t1\t0\t1\n4\t1\t2\t0\t1\n5\t9\t9\t0\t0",
	} {
		if got, err := load(text, ""); err != nil || !got.Cells.Equal(cellsAt(rPentomino)) ||
			got.Law.String() != conway {
			t.Errorf("%q is not read as the R-pentomino (%v)", text, err)
		}
	}
}

func TestEncodingAndLineEndsChangeNothing(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) func(string) string {
		return func(s string) string { return testkit.Must(unicode.UTF16(order, mark).NewEncoder().String(s)) }
	}
	ending := func(end string) func(string) string { return strings.NewReplacer("\n", end).Replace }
	changes := map[string]func(string) string{
		"CR": ending("\r"), "CRLF": ending("\r\n"), "CRCRLF": ending("\r\r\n"), "spaces": ending(" \n  "),
		"gzip":          packed,
		"mark":          func(s string) string { return "\ufeff" + s },
		"blank lines":   func(s string) string { return "\n\n" + s + "\n\n" },
		"UTF-16LE":      utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":      utf16(unicode.BigEndian, unicode.UseBOM),
		"bare UTF-16LE": utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		"bare UTF-16BE": utf16(unicode.BigEndian, unicode.IgnoreBOM),
	}
	for _, name := range []string{"count-split.rle", "blank-row.cells", "life105.lif", "life106.lif", "macrocell.mc",
		"glider.rle3", "ten-with-title.txt", "coordinates.csv"} {
		text := readInput(t, name)
		want := testkit.Must(load(text, ""))
		for change, apply := range changes {
			p, err := Read(iotest.OneByteReader(strings.NewReader(apply(text))), 0)
			if err != nil {
				t.Errorf("%s with %s: %v", name, change, err)
			} else if got := testkit.Must(start(p, nil)); !got.Cells.Equal(want.Cells) || got.Law != want.Law ||
				got.Space != want.Space {
				t.Errorf("%s with %s is read differently", name, change)
			}
		}
	}
}

func TestPlacing(t *testing.T) {
	for _, c := range []struct{ text, flags, want string }{
		{"x = 6, y = 5\n$bo!", "", "1,1"},
		{"x = 6, y = 5\n$bo!", "--size 6x5", "-2,-1"},
		{"x = 6, y = 5\n$bo!", "--size 5x5", "0,0"},
		{"x = 1, y = 1\n$b2o!", "--size 9x9", "-1,0 0,0"},
		{"x = 2, y = 1\n2o!", "--size 4x4x4", "-1,0,0 0,0,0"},
		{"2$3bo!", "", "0,0"},
		{"#CXRLE Pos=2,-3 Gen=7\nx = 2, y = 1\nbo!", "--size 9x9", "3,-3"},
		{"#R -4 2\nx = 1, y = 1\no!", "", "-4,2"},
		{"0 0 0 0 0\n0 0 1 0 0\n", "--size 2x2", "0,0"},
		{"1 0\n\n0 0\n\n0 1\n", "--size 5x5x5", "-1,0,-1 0,0,1"},
		{"3D version=1 size=4\nx=1 y=1 z=2 rule=3D4,5/5\n/o!", "", "-2,-2,-1"},
		{"x=1 y=1 z=2 rule=3D4,5/5\no/o!", "--size 4x4x4", "0,0,-1 0,0,0"},
		{"#MCell 2.0\n#GAME Generations\n#RULE /2/30\n#BOARD 6x5\n#WRAP 1\n#L AB.aA$A$A$A", "",
			"-2,-1 -1,-1=2 1,-1=25 -2,0 -2,1 -2,2"},
		{"[M2]\n#R /2/4\n1 1 0 2 3\n2 1 0 0 1\n", "", "-2,-1 -2,0=2 -1,0=3 0,1 0,2=2 1,2=3"},
		{"[M2]\n#R LifeHistory\n1 3 2 4 5\n", "", "-1,0 0,1"},
	} {
		if got, err := load(c.text, c.flags); err != nil || !got.Cells.Equal(cellsAt(c.want)) {
			t.Errorf("%q %s: cells at %s (%v), want %s", c.text, c.flags, got.Cells.Bounds(), err, c.want)
		}
	}
}

func TestRefusalsNameCauseAndLine(t *testing.T) {
	gzipped := packed(strings.Repeat("2o$", 999) + "!\n")
	for text, want := range map[string]string{
		"HELLO WORLD!":                            "line 1: no pattern found",
		"name,age\nBob,12\n":                      "line 1: no pattern found",
		"#C nothing\n":                            "only comments",
		"PK\x03\x04 more":                         "this is a .zip file",
		gzipped[:len(gzipped)-6]:                  "gzip data is damaged",
		"x = 3, y = 3\n":                          "line 1: no cells follow",
		"x = 3, y = 3\no$2":                       "line 2: the file ends in a count",
		"x = 3, y = 3\no$\nb?o!":                  "line 3: '?' is not part of RLE",
		"x = 3, y = 3, rul B36/S23\no!":           "line 1: the header has",
		"x = 1, y = 1, rule = B3/S23:Q4,4\no":     `line 1: world ":Q4,4": its world is in no known spelling`,
		"x = 1, y = 1\nyP!":                       "line 2: state 256",
		"#CXRLE Pos=1\no!":                        "line 1: \"#CXRLE Pos=1\" gives no position",
		"#P 4611686018427387904 0\n2o!":           "line 2: number out of range",
		"#P 9 9\nx=1,y=1,rule=B3/S23:T4\no!":      "the cells lie at x 9..9, y 9..9, outside the 4x4 world",
		"x=1,y=1,rule=LifeHistory\n\nF!":          "line 3: the boundary cells (state 6)",
		"x=1,y=1,rule=/2/3\nB$\nD$\nC!":           "line 3: a cell has state 4",
		"3D version=2\nx=1 y=1 z=1\no!":           "line 1: RLE3 version 2",
		".0.\n..O\n":                              "line 1: '0' is not a cell",
		"b2o$2c$\nbo$o!":                          "line 1: 'c' is not part of RLE",
		"x 3, y 3, rule = B36/S23\no$o!":          "line 1: the header has",
		"!Rule: Banks I\nOO":                      "no known spelling",
		".O.\nO?O\n":                              "line 2: '?' is not a cell",
		"#Life 1.06\n1 2 3\n":                     "line 2: \"1 2 3\" is neither",
		"0 1 0\n1 1\n":                            "line 2: the row has 2 values, but the first has 3",
		"0 l 0\n1 1 1\n":                          `line 1: "l" is not 0, 1`,
		"0O10\n1111\n":                            `line 1: "0O10" is not 0, 1`,
		"0 1\n0.5 1\n":                            `line 2: "0.5" is not 0, 1`,
		"3 -4\n5 6\n":                             "coordinates need the header x,y",
		"1,,1\n1,0,1\n":                           "line 1: a value is missing",
		"0 1\n1 1\n\n1 1\n":                       "this plane has 1 rows, but the first has 2",
		"x,y\n#N/A,2\n":                           `line 2: column x: "#N/A"`,
		"#DIV/0!;1;0\n1;1;1\n":                    `line 1: "#DIV/0!"`,
		"x,y\n1,2\n3\n":                           "line 3: the row has no y",
		"x,y\n1.5,2\n":                            `line 2: column x: "1.5" is not a whole number`,
		"x,y\n1,2,3\n":                            "line 2: the row has 3 values",
		"x,y,state\n1,2,1\n1,2,0\n":               "line 3: the cell at (1,2,0) has state 0 here and 1 above",
		"[M2]\n*$\n4 2 0 0 0\n":                   "line 3: node 2 is not defined",
		"[M2]\n*$\n5 1 0 0 0\n":                   "line 3: node 1 has level 3",
		"[M2]\n*********$\n":                      "line 2: \"*********$\" is not a macrocell leaf",
		"[M2]\n*$\n4 1 0 0 0\n.*$\n":              "cut short",
		"[M2]\n65 0 0 0 0\n":                      "line 2: number out of range",
		"#MCell\n#GAME Margolus\n#RULE 2/3\n#L A": "MCell's Margolus rules are not supported",
	} {
		if _, err := load(text, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %q", text, err, want)
		}
	}
}

func TestPartsLeftOutAreNoted(t *testing.T) {
	for text, want := range map[string]string{
		"1 0\n---\n1 1\n":                  "only the first of",
		"x,y,generation\n0,0,4\n1,0,5\n":   "only 4 is read",
		"x,y,colour\n0,0,\"red, maybe\"\n": `not "colour"`,
		"Day 1\n1 0\n":                     `line 1, "Day 1", is taken as a title`,
	} {
		if p := testkit.Must(Read(strings.NewReader(text), 0)); !strings.Contains(p.Note, want) ||
			!p.Cells.Equal(cellsAt("0,0")) {
			t.Errorf("%q has %d cells and the note %q, want 1 and %q", text, p.Cells.Population(), p.Note, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, text := range []string{
		"x = 1, y = 1\n4000000000000o!",
		strings.Repeat("o99$\n", 9999),
		strings.Repeat("ob", 1<<20),
		"[M2]\n" + strings.Repeat("*$\n", 99999),
		strings.Repeat("0 ", 1<<18),
	} {
		if _, err := Read(strings.NewReader(text), 1<<20); !errors.Is(err, life.ErrMemory) {
			t.Errorf("%.30q in a megabyte gives %v", text, err)
		}
	}
	if _, err := read(strings.NewReader(packed("o!"+strings.Repeat(" ", 1<<20))), 1<<20, 0); !errors.Is(err,
		errTooLong) {
		t.Errorf("a file that unpacks past the limit gives %v", err)
	}
	for _, idle := range []string{"\n", "#\n"} {
		endless := io.MultiReader(strings.NewReader("o!\n"+strings.Repeat(idle, 2*maxIdleLines)),
			iotest.ErrReader(io.ErrNoProgress))
		if _, err := Read(endless, 0); err == nil || !strings.Contains(err.Error(), "blank lines and comments") {
			t.Errorf("millions of %q give %v", idle, err)
		}
	}
	bomb := fstest.MapFS{"bomb": {Data: []byte(packed(strings.Repeat("0\n", 1<<20)))}}
	if _, err := openSource(testkit.Must(bomb.Open("bomb")), 1<<20); !errors.Is(err, errTooLong) {
		t.Errorf("a file that unpacks past the limit is not refused before its lines are read: %v", err)
	}
	sparse := testkit.Must(os.CreateTemp(t.TempDir(), ""))
	defer sparse.Close()
	if err := sparse.Truncate(maxFileBytes + 1); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(sparse, 1<<20); !errors.Is(err, errTooLong) {
		t.Errorf("a file past the limit gives %v", err)
	}
}

// The lab writes neither Life 1.05 nor MCell, so the test spells them.
func TestLife105AndMCellReadBack(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 2))
		flat, decaying := randomState(random, testkit.Must(Named("life106"))), randomState(random,
			Format{dimensions: 2})
		blocks := "#Life 1.05\n#R " + flat.Law.String() + "\n"
		for p := range flat.Cells.All() {
			dx, dy := random.IntN(4), random.IntN(4)
			blocks += fmt.Sprintf("#P %d %d\n%s%s*\n", p.X-int64(dx), p.Y-int64(dy), strings.Repeat(".\n", dy),
				strings.Repeat(".", dx))
		}
		if got, err := load(blocks, ""); err != nil || !got.Cells.Equal(flat.Cells) || got.Law != flat.Law {
			t.Fatalf("seed %d: Life 1.05 reads differently (%v)", seed, err)
		}
		rule, _ := rulebook.AsCounting(decaying.Law)
		rule.States = life.MaxStates
		decaying.Law = rule.Law()
		runs := strings.SplitN(mustWrite(t, "rle", only(decaying)), "\n", 3)[2]
		runs = strings.NewReplacer("\n", "\n#L ", "!", "", "p", "a", "q", "b", "r", "c", "s", "d", "t", "e", "u", "f",
			"v", "g", "w", "h", "x", "i", "y", "j").Replace(runs)
		got, err := load("#MCell 4.20\n#GAME Generations\n#RULE "+decaying.Law.String()+"\n#L "+runs, "")
		if err != nil || !got.Cells.Equal(atOrigin(decaying.Cells)) || got.Law != decaying.Law {
			t.Fatalf("seed %d: MCell reads differently (%v)", seed, err)
		}
	}
}

func TestCatagolueSoup(t *testing.T) {
	rule := testkit.Law(conway, 2)
	if cells := testkit.Must(Catagolue("l_xsQF3KKe8cgm3386587").Place(life.Space{}, rule)); cells.Population() != 128 {
		t.Errorf("the soup has %d cells, and Catagolue's has 128", cells.Population())
	}
	// SHA-256("abc") starts 0xBA78.
	top := testkit.Must(Catagolue("abc").Place(life.Torus(life.Size{W: 16, H: 16}), rule)).Crop(boxOf(-8,
		7, -8, -8, 0, 0))
	if !top.Equal(cellsAt("-5,-8 -4,-8 -3,-8 -2,-8 1,-8 3,-8 4,-8 5,-8 7,-8")) {
		t.Error("the first row is not the digest's first word, low bit first")
	}
}

// BenchmarkReadRLE reads and places 100 MB of random soup.
func BenchmarkReadRLE(b *testing.B) {
	soup := life.Soup{Size: life.Size{W: 11500, H: 11500}, Seed: 1, Density: 0.5}
	text := strings.SplitN(mustWrite(b, "rle", seriesOf(conway, testkit.Must(soup.Cells(life.Space{}, 0)))), "\n", 2)[1]
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		testkit.Must(testkit.Must(Read(strings.NewReader(text), 0)).Place(life.Space{}, testkit.Law(conway, 2)))
	}
}
