package playback

import (
	"slices"
	"time"
)

// speeds are in generations a second.
var speeds = [...]int64{1, 2, 5, 10, 20, 60, 200, 1e3, 1e4, 1e5, 1e6, 1e9, 1e12, 1e15}

// A Clock says how many generations are due as time passes.
type Clock struct {
	// Speed is in generations a second.
	Speed int64
	owed  float64
}

// Shift moves to a faster or slower speed.
func (c *Clock) Shift(by int) {
	at, exact := slices.BinarySearch(speeds[:], c.Speed)
	if !exact && by > 0 {
		by--
	}
	c.Speed = speeds[min(max(at+by, 0), len(speeds)-1)]
}

// Pass notes that time has gone by. What cannot be shown soon is forgotten, so slow drawing
// slows playback down; up to 60 a second, it skips no generation.
func (c *Clock) Pass(elapsed time.Duration) {
	c.owed = min(c.owed+elapsed.Seconds()*float64(c.Speed), float64(c.longestStep())+0.99)
}

func (c *Clock) longestStep() int64 {
	if c.Speed <= 60 {
		return 1
	}
	return c.Speed / 10
}

// Take returns the generations due, which are then no longer owed.
func (c *Clock) Take() int64 {
	due := int64(c.owed)
	c.owed -= float64(due)
	return due
}

// Until returns the time left before a generation is due.
func (c *Clock) Until() time.Duration {
	return time.Duration(max(1-c.owed, 0) / float64(c.Speed) * float64(time.Second))
}
