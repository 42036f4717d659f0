//go:build viewer && linux

package viewer

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/internal/view/camera"
	"lifelab/life"
)

func (d *desk) file(name string) *bytes.Reader {
	return bytes.NewReader(testkit.Must(os.ReadFile(filepath.Join(d.dir, name))))
}

func (d *desk) picture(name string) *image.NRGBA {
	read := testkit.Must(png.Decode(d.file(name)))
	picture := image.NewNRGBA(read.Bounds())
	draw.Draw(picture, picture.Rect, read, image.Point{}, draw.Src)
	return picture
}

func TestPicturesOfABoard(t *testing.T) {
	d := newServer(t)
	start, flags := soup("B2/S", boardSize, 0.3)
	view := "view --window 640x480 " + flags
	d.run("lab", view+" --at 12 --screenshot one.png")
	if one := d.picture("one.png"); one.Rect != image.Rect(0, 0, 640, 480) || !board.has(one, after(start, 12)) {
		t.Error("the screenshot is not of generation 12")
	}

	d.run("lab", view+" --at 3 --to 8 --record all.gif")
	frames := testkit.Must(gif.DecodeAll(d.file("all.gif"))).Image
	if len(frames) != 6 {
		t.Fatalf("the GIF has %d frames", len(frames))
	}
	for i, frame := range frames {
		if !board.has(frame, after(start, int64(3+i))) {
			t.Errorf("frame %d is not of generation %d", i, 3+i)
		}
	}

	if out := d.run("lab", view+" --to 25 --step 10 --record f.png"); out != "f-0000.png to f-0003.png: 4 frames" {
		t.Errorf("it printed %q", out)
	}
	for name, generation := range map[string]int64{"f-0000.png": 0, "f-0002.png": 20, "f-0003.png": 25} {
		if !board.has(d.picture(name), after(start, generation)) {
			t.Errorf("%s is not of generation %d", name, generation)
		}
	}
	if _, err := os.Stat(filepath.Join(d.dir, "lab.db")); err == nil {
		t.Error("viewing made a database")
	}
}

func TestPicturesOfAVolume(t *testing.T) {
	d := newServer(t)
	start, flags := soup("3D0..5/4/3", life.Size{W: 70, H: 9, D: 30}, 0.02)
	d.run("lab", "view --window 640x480 --bare --colour state --zoom 1.5 --screenshot a.png "+flags)
	orbit := fitted(start.Space.Box())
	orbit.Zoom(1.5)
	if !silhouette(t, orbit, start.Cells)(d.picture("a.png")) {
		t.Error("the cubes are not where they should be")
	}
}

// Cells far smaller than a pixel must still be seen.
func TestPicturesOfFarFlungCells(t *testing.T) {
	d := newServer(t)
	const far = 1_000_000_000
	cells := []life.Point{{X: -far, Y: -far, Z: -far}, {X: far / 3, Y: -far / 2, Z: far / 5}, {X: far, Y: far, Z: far}}
	csv := "x,y,z,state\n"
	for _, p := range cells {
		csv += strings.Trim(p.String(), "()") + ",1\n"
	}
	d.write("far.csv", csv)
	d.run("lab", "view far.csv --rule 3D0/9 --window 640x480 --bare --colour state --yaw 32 --screenshot a.png")
	var boxes []life.Box
	for _, p := range cells {
		boxes = append(boxes, testkit.Cells(p).Bounds())
	}
	picture, orbit := d.picture("a.png"), fitted(boxes...)
	orbit.Zoom(0.9)
	lens := orbit.Lens()
	for _, p := range cells {
		at, _ := lens.Project(camera.Corner(p))
		if c := picture.NRGBAAt(int(at.X), int(at.Y)); c.G < c.R+18 {
			t.Errorf("%s is not seen at %v", p, at)
		}
	}
}

func TestWhatCannotBeShownIsExplained(t *testing.T) {
	d := newDesk(t)
	d.run("lab", "run glider --generations 5000 --name long")
	for _, c := range []struct {
		env, line string
		status    int
		message   string
	}{
		{"DISPLAY=", "glider", 1, "there is no display to open a window on; watch with --browser"},
		{"DISPLAY=nonsense", "glider", 1, `cannot open display "nonsense"`},
		{"MESA_GL_VERSION_OVERRIDE=2.1", "glider", 1, "the viewer needs OpenGL 3.3"},
		{"", "glider --screenshot missing/a.png", 1, "there is no folder missing"},
		{"", "--rule B12/S0123 --soup 9x9 --seed 1 --at 1e6 --engine tiled --max-memory 1MB --screenshot a.png", 1,
			"raise --max-memory"},
		{"", "7", 2, `has no run "7"`},
		{"", "glidre", 2, "did you mean glider?"},
		{"", "long --rule B36/S23", 2, "keeps the settings that it was recorded with"},
		{"", "long --record a.gif", 2, "the whole run would be 5001 frames"},
		{"", "long --at 9 --to 8 --record a.gif", 2, "--to 8: it is before --at 9"},
		{"", "long --to 8", 2, "it goes with --record"},
		{"", "long --screenshot a.jpg", 2, "must end in .png"},
		{"", "long --record a.mp4", 2, "must end in .gif"},
		{"", "long --window 10x10", 2, "it must be a size from 480x320"},
		{"", "long --slice z", 2, "add --space-time"},
		{"", "long --colour height", 2, "coloured by state or born"},
		{"", "long --zoom NaN", 2, "it must be a number from"},
		{"", "glider --at last", 2, "only a stored run has a last generation"},
		{"", "445 --seed 1 --slice w", 2, "it must be x, y or z"},
		{"", "crystal --cutaway x=50", 2, "49"},
		{"", "glider --background clear --record a.gif", 2, "only a PNG file can be clear"},
		{"", "glider --orthographic", 2, "add --space-time"},
		{"", "glider --strip a.png --screenshot a.png", 2, "give either this or --screenshot"},
		{"", "diehard --strip a.png", 2, "repeat only from generation 130; give --at 130"},
		{"", "glider --to 64 --strip a.png", 2, "it would have 65 frames"},
		{"", "--search none", 2, `has no search "none"`},
		{"", "glider --search none", 2, "view takes one run or pattern"},
		{"", "--find 2", 2, "it goes with the name of a search"},
		{"", "crystal --space-time", 2, "it is for 2D rules"},
	} {
		cmd := d.command("lab", "view "+c.line)
		cmd.Env = append(cmd.Env, strings.Fields(c.env)...)
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != c.status || !bytes.Contains(out, []byte(c.message)) ||
			bytes.Count(out, []byte("\n")) != 1 {
			t.Errorf("%s lab view %s: status %d\n%s", c.env, c.line, cmd.ProcessState.ExitCode(), out)
		}
	}
	if pictures, _ := filepath.Glob(filepath.Join(d.dir, "a.*")); len(pictures) > 0 {
		t.Errorf("failures left %v", pictures)
	}
}
