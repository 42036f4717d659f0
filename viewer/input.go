//go:build viewer

package viewer

import (
	"github.com/g3n/engine/window"
	"github.com/go-gl/glfw/v3.3/glfw"

	"lifelab/internal/view/camera"
	"lifelab/internal/view/studio"
)

// namedKeys type no character. The rest arrive as what they type, whatever the keyboard's layout.
var namedKeys = map[window.Key]string{
	window.KeyLeft: "left", window.KeyRight: "right", window.KeyUp: "up", window.KeyDown: "down",
	window.KeyHome: "home", window.KeyEnd: "end", window.KeyF1: "f1", window.KeyEscape: "escape",
	window.KeyEnter: "enter", window.KeyKPEnter: "enter", window.KeyBackspace: "backspace",
}

var buttons = map[window.MouseButton]studio.Button{
	window.MouseButtonLeft: studio.Left, window.MouseButtonRight: studio.Right, window.MouseButtonMiddle: studio.Middle,
}

const commandKeys = window.ModControl | window.ModSuper

// listen passes the window's input to a studio.
func (s *screen) listen(st *studio.Studio) {
	key := func(e *window.KeyEvent) {
		switch name := namedKeys[e.Key]; {
		case e.Mods&commandKeys != 0 && e.Key >= window.KeyA && e.Key <= window.KeyZ:
			st.Press("ctrl+" + glfw.GetKeyName(glfw.Key(e.Key), 0))
		case e.Mods&window.ModShift != 0 && (e.Key == window.KeyLeft || e.Key == window.KeyRight):
			st.Press("shift+" + name)
		case name != "":
			st.Press(name)
		}
	}
	on(s, window.OnKeyDown, key)
	on(s, window.OnKeyRepeat, key)
	on(s, window.OnChar, func(e *window.CharEvent) {
		// Windows reports AltGr, which types brackets on many layouts, as Control with Alt.
		if e.Mods&commandKeys == 0 || e.Mods&window.ModAlt != 0 {
			st.Press(string(e.Char))
		}
	})
	on(s, window.OnCursor, func(e *window.CursorEvent) {
		pixels, _ := s.GetFramebufferSize()
		points, _ := s.GetSize()
		ratio := float64(pixels) / float64(max(points, 1))
		st.Point(camera.Pixel{X: float64(e.Xpos)*ratio + 0.5, Y: float64(e.Ypos)*ratio + 0.5})
	})
	on(s, window.OnMouseDown, func(e *window.MouseEvent) {
		if button, known := buttons[e.Button]; known {
			st.Grab(button, e.Mods&window.ModShift != 0)
		}
	})
	on(s, window.OnMouseUp, func(*window.MouseEvent) { st.Release() })
	on(s, window.OnScroll, func(e *window.ScrollEvent) { st.Scroll(float64(e.Yoffset)) })
	s.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if !entered {
			st.Leave()
		}
	})
	s.SetRefreshCallback(func(*glfw.Window) { st.Expose() })
	s.SetCloseCallback(func(*glfw.Window) { st.Quit() })
}

func on[Event any](s *screen, name string, handle func(*Event)) {
	s.Subscribe(name, func(_ string, event any) { handle(event.(*Event)) })
}
