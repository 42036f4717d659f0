package studio

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/dustin/go-humanize"

	"lifelab/internal/terminal"
	"lifelab/internal/view/canvas"
	"lifelab/internal/view/scene"
)

var (
	panel   = scene.RGB(0x141925)
	raised  = scene.RGB(0x1d2434)
	border  = scene.RGB(0x2b3449)
	rigging = scene.RGB(0x7787ad)
	ink     = scene.RGB(0xe9edf6)
	muted   = scene.RGB(0x8d98b2)
	accent  = scene.Alive
	warm    = scene.RGB(0xffd166)
	alarm   = scene.RGB(0xff5c73)
	cross   = scene.RGB(0x7a0f2b)

	axisColours = [...]color.NRGBA{scene.RGB(0xff6b7d), scene.RGB(0x7be08c), scene.RGB(0x63a9ff)}

	heading = canvas.Style{Size: 18, Bold: true, Colour: ink}
	body    = canvas.Style{Size: 13, Colour: muted}
	strong  = canvas.Style{Size: 13, Bold: true, Colour: ink}
	small   = canvas.Style{Size: 11, Colour: muted}
)

const margin = 16

// brief spells a count in at most six characters, as 950, 12.5k or 3M.
func brief(n int64) string {
	if n < 10_000 {
		return terminal.Count(n)
	}
	value, prefix := humanize.ComputeSI(float64(n))
	return strings.TrimSuffix(fmt.Sprintf("%.1f", value), ".0") + prefix
}
