package studio

import (
	"slices"
	"strings"

	"lifelab/internal/view/camera"
	"lifelab/internal/view/scene"
	"lifelab/life"
)

// A binding is one line of the help, and what its keys do. The action is told which key it was.
type binding struct {
	label, about string
	keys         []string
	action       func(s *Studio, key int)
}

type bindingGroup struct {
	name     string
	bindings []binding
}

var keyGroups = []bindingGroup{
	{"Playback", []binding{
		{"Space", "play or pause", []string{" "}, func(s *Studio, _ int) { s.togglePlay() }},
		{"← →", "step; with Shift, by 10", []string{"left", "right", "shift+left", "shift+right"},
			func(s *Studio, key int) { s.step([...]int64{-1, 1, -10, 10}[key]) }},
		{"↓ ↑", "slower, faster", []string{"down", "up"}, func(s *Studio, key int) { s.clock.Shift(2*key - 1) }},
		{"Home", "first generation", []string{"home"}, func(s *Studio, _ int) { s.seek(0) }},
		{"End", "last; keep up with a live run", []string{"end"}, func(s *Studio, _ int) { s.seekEnd() }},
		{"G", "go to a generation", []string{"g"}, func(s *Studio, _ int) { s.askGeneration() }},
		{"C", "colouring", []string{"c"}, func(s *Studio, _ int) { s.nextColouring() }},
		{"H", "hide the panels", []string{"h"}, func(s *Studio, _ int) { s.Bare = !s.Bare; s.layOut() }},
		{"?", "these keys", []string{"?", "f1"}, func(s *Studio, _ int) { s.help = !s.help }},
		{"Q", "quit", []string{"q", "ctrl+q"}, func(s *Studio, _ int) { s.Quit() }},
	}},
	{"View", []binding{
		{label: "Drag", about: "orbit; with Shift, pan"},
		{"– +", "zoom, as the wheel does", []string{"-", "+", "_", "="},
			func(s *Studio, key int) { s.zoom([...]float64{0.5, 2}[key%2], s.flat.Project(s.flat.Middle())) }},
		{"F", "fit the world, then the cells", []string{"f"}, func(s *Studio, _ int) { s.fit() }},
		{"L", "follow the cells", []string{"l"}, func(s *Studio, _ int) { s.Follow, s.Zoom = !s.Follow, 1 }},
		{"O", "spin during play", []string{"o"}, func(s *Studio, _ int) { s.Spin = !s.Spin }},
		{"K S", "cutaway, slice", []string{"k", "s"}, func(s *Studio, key int) { s.toggleCut(Cutaway + Cut(key)) }},
		{"X Y Z", "axis of the cut", []string{"x", "y", "z"}, (*Studio).chooseAxis},
		{"[ ]", "move the cut; depth of time", []string{"[", "]", "{", "}"},
			func(s *Studio, key int) { s.shiftPlane([...]int64{-1, 1, -10, 10}[key]) }},
		{"V", "face the cut, or turn back", []string{"v"}, func(s *Studio, _ int) { s.toggleFacing() }},
		{"T", "space-time, in 2D", []string{"t"}, func(s *Studio, _ int) { s.toggleSpaceTime() }},
	}},
	{"Drawing", []binding{
		{"N", "preview the next generation", []string{"n"}, func(s *Studio, _ int) { s.Preview = !s.Preview }},
		{"D E", "draw, erase", []string{"d", "e"}, func(s *Studio, key int) { s.toggleTool(pencil + tool(key)) }},
		{"P", "stamp a library pattern", []string{"p"}, func(s *Studio, _ int) { s.askStamp() }},
		{"R M", "turn, mirror the stamp", []string{"r", "m"}, func(s *Studio, key int) { s.turnStamp(key == 1) }},
		{"Esc", "put the tool down", []string{"escape"}, func(s *Studio, _ int) { s.tool, s.help = hand, false }},
		{label: "Drag", about: "right button moves the view"},
		{"U", "undo; also Ctrl+Z", []string{"u", "ctrl+z"}, func(s *Studio, _ int) { s.revisit(&s.undo, &s.redo, "undo") }},
		{"I", "redo; also Ctrl+Y", []string{"i", "ctrl+y"}, func(s *Studio, _ int) { s.revisit(&s.redo, &s.undo, "redo") }},
		{"W", "save as a new run", []string{"w", "ctrl+s"}, func(s *Studio, _ int) { s.save() }},
	}},
}

// Press takes a typed character, or the name of a key such as "left", "enter" or "ctrl+z".
func (s *Studio) Press(key string) {
	s.changed = true
	if s.prompt != nil {
		s.typeIn(key)
		return
	}
	for _, group := range keyGroups {
		for _, b := range group.bindings {
			if i := slices.Index(b.keys, strings.ToLower(key)); i >= 0 {
				b.action(s, i)
			}
		}
	}
}

func (s *Studio) togglePlay() {
	if s.Playing, s.tail = !s.Playing, false; !s.Playing {
		s.target = s.status.Frame.Generation
	}
}

func (s *Studio) step(by int64) {
	s.Playing = false
	s.seek(s.target + by)
}

func (s *Studio) seekEnd() {
	if s.seek(s.status.End); s.status.Last >= 0 {
		s.seek(s.status.Last)
	}
	s.Playing, s.tail = s.status.Live, s.status.Live
}

func (s *Studio) nextColouring() {
	s.Colouring = (s.Colouring + 1) % scene.Colouring(len(scene.Colourings))
	if !s.solid() {
		s.Colouring = max(s.Colouring, scene.ByState)
	}
}

func (s *Studio) zoom(factor float64, at camera.Pixel) {
	switch {
	case !s.solid():
		s.Follow = false
		s.flat.Zoom(factor, at)
	case s.Follow:
		s.Zoom = min(max(s.Zoom*factor, 0.01), 100)
	default:
		lens, before := s.orbit.Lens(), s.orbit.Distance
		s.orbit.Zoom(factor)
		if pivot, ok := lens.Pierce(at, s.Axis, s.face(&lens)); ok && s.Cut == Slice && lens.Depth(pivot) < 2*before {
			s.orbit.Target = pivot.Towards(s.orbit.Target, s.orbit.Distance/before)
		}
	}
	s.unfitted = false
}

func (s *Studio) toggleCut(cut Cut) {
	switch {
	case !s.solid():
		s.say("A board has no depth to cut. Press T for space-time.")
	case s.Cut == cut:
		s.Cut, s.tool = Whole, hand
	default:
		if s.Cut == Whole {
			s.chooseAxis(s.Axis)
		}
		if s.Cut = cut; cut != Slice {
			s.tool = hand
		}
	}
}

// chooseAxis puts the plane through the middle of the cells.
func (s *Studio) chooseAxis(axis int) {
	if !s.solid() {
		return
	}
	facing, centre := s.facing(), middle(s.shown().cells.Bounds())
	s.Cut, s.Axis, s.Position = max(s.Cut, Cutaway), axis, *camera.Coordinate(&centre, axis)
	if facing {
		s.orbit.Face(axis)
		s.frame(s.subject(), 1)
	}
}

func (s *Studio) shiftPlane(by int64) {
	switch {
	case s.Cut != Whole:
		s.movePlane(by)
	case s.SpaceTime && by < 0:
		s.Depth, s.unfitted = max(s.Depth/2, 2), true
	case s.SpaceTime:
		s.Depth, s.unfitted = min(s.Depth*2, MaxDepth), true
	}
}

func (s *Studio) facing() bool {
	faced := s.orbit
	faced.Face(s.Axis)
	return faced == s.orbit
}

func (s *Studio) toggleFacing() {
	if !s.solid() {
		return
	}
	if s.facing() {
		s.orbit.Yaw, s.orbit.Pitch = camera.DefaultYaw, camera.DefaultPitch
	} else {
		s.orbit.Face(s.Axis)
	}
	s.frame(s.subject(), 1)
}

func (s *Studio) toggleSpaceTime() {
	if s.rule().Dimensions() == 3 {
		s.say("Space-time is for 2D rules.")
		return
	}
	s.SpaceTime, s.Cut, s.tool = !s.SpaceTime, Whole, hand
	s.Colouring, s.Zoom = DefaultColouring(s.rule(), s.SpaceTime), 1
	s.Follow, s.unfitted = s.SpaceTime && !s.world().Bounded(), s.SpaceTime || s.flat.Scale() < 1
	if s.region = stackedRegion(s.flat.Middle()); stackedRegion(life.Point{}).Covers(s.world().Box()) {
		s.region = s.world().Box()
	}
}
