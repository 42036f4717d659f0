package launch

import (
	"strings"

	"github.com/spf13/pflag"

	"lifelab/internal/config"
	"lifelab/internal/view/camera"
	"lifelab/internal/view/scene"
	"lifelab/lab"
)

// Choices has the words that some of the flags take.
var Choices = map[string][]string{"background": scene.Backdrops, "colour": scene.Colourings, "up": camera.Ups}

// FindsFlags each name an experiment, whose finds are to be stepped through.
var FindsFlags = []string{"search", "survey", "experiment"}

// Typed returns settings that a program gives by the names of the flags.
func Typed(typed lab.Settings) (config.Settings, error) {
	var flags pflag.FlagSet
	AddFlags(&flags)
	flags.String("experiment", "", "a find or an invent")
	return typed.Layered(&flags)
}

func AddFlags(flags *pflag.FlagSet) {
	flags.String("search", "", "step through what the search with this `NAME` or id found")
	flags.String("survey", "", "step through what the survey with this `NAME` found")
	flags.String("find", "", "take the find with this `NAME`; or, after a name, open at the Nth object (default 1), "+
		"or for a plate take some such as 1..4,9 (default all)")
	flags.Bool("browser", false, "play in a browser (default: if no window can open)")
	flags.String("port", "", "listen for the browser on port `N` of 127.0.0.1, as ssh -L needs (default: a free one)")
	flags.Bool("terminal", false, "play in this terminal")
	flags.String("at", "", "open at generation `G`, or last (default 0)")
	flags.String("screenshot", "", "draw one picture to `FILE.png` and exit")
	flags.String("record", "", "draw a frame a generation to `FILE.gif`, or to numbered files for FILE.png, and exit")
	flags.String("strip", "", "draw each phase of one period side by side to `FILE.png`, and exit")
	flags.String("plate", "", "draw each object that is named, or each find, with its label and heading "+
		"to `FILE.png`, and exit")
	flags.String("labels", "", "call the objects of a plate `A,B,...` (default: their names)")
	flags.String("columns", "", "set a strip or a plate in rows of `N` (default: to suit their number)")
	flags.String("to", "", "record up to generation `G`, or last (default: the last row, if within 1,000 frames; "+
		"with no later row, 100 on; for a strip, one period)")
	flags.String("step", "", "record every `K`th generation, and the last (default 1)")
	flags.String("window", "", "the size `WxH`, from 480x320, or for a picture without panels 64x64, to 8192x8192 "+
		"(default 1280x720; 320x320 for each part of a strip or plate)")
	flags.String("scale", "", "magnify the panels by this `FACTOR` (default: as the screen does; 1 in pictures)")
	flags.String("colour", "", "colour cells by `WHAT`: "+strings.Join(scene.Colourings, ", ")+
		" (default: position in 3D, state in 2D, height in space-time)")
	flags.String("cutaway", "", "hide what lies in front of a `PLANE`: x, through the middle of the cells, "+
		"or one such as z=5; space-time has t for z")
	flags.String("slice", "", "show only one `PLANE`, written as for --cutaway")
	flags.Bool("space-time", false, "stack the generations of a 2D run into a volume")
	flags.String("depth", "", "stack `N` generations (default 128)")
	flags.String("yaw", "", "turn the camera by so many `DEGREES` (default 32, or to suit long thin cells)")
	flags.String("up", "", "the `AXIS` that points up: x, y, z, or one reversed, such as -z (default z)")
	flags.String("pitch", "", "look down by so many `DEGREES` (default 24, or to suit the cells, as --yaw)")
	flags.String("zoom", "", "magnify the view that fits by this `FACTOR` (default 1)")
	flags.String("speed", "", "play `N` generations a second; a GIF's frames a second, at most 50 (default 20)")
	flags.Bool("play", false, "start playing at once")
	flags.Bool("follow", false, "keep the cells in view; without it a film frames its whole course "+
		"(default: when playing an unbounded volume, or any unbounded world in the terminal)")
	flags.Bool("spin", false, "turn the camera during play")
	flags.Bool("preview", false, "mark the next generation while paused (default: in a window, and not in pictures)")
	flags.Bool("hide-still", false, "leave out still lifes, so that what moves is seen")
	flags.Bool("bare", false, "hide the panels, or the captions (default: in a picture on white or clear)")
	flags.String("background", "",
		"draw on this `GROUND`: "+strings.Join(scene.Backdrops, ", ")+"; clear is for a PNG (default dark)")
	flags.Bool("orthographic", false, "draw a volume without perspective")
	flags.Bool("no-floor", false, "leave out a volume's floor and the shadow on it, or a board's ground and grid")
}
