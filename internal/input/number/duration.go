package number

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"time"

	"lifelab/internal/input/lazy"
)

const day = 24 * time.Hour

var (
	durationPart  = lazy.Regexp(`^(\d{1,9}(?:\.\d+)?) ?([a-z]+) ?`)
	durationUnits = map[string]time.Duration{
		"ns": time.Nanosecond, "ms": time.Millisecond, "s": time.Second, "sec": time.Second, "second": time.Second,
		"m": time.Minute, "min": time.Minute, "minute": time.Minute, "h": time.Hour, "hour": time.Hour,
		"d": day, "day": day, "w": 7 * day, "week": 7 * day, "y": 8766 * time.Hour, "year": 8766 * time.Hour,
	}
	errDuration = errors.New("it must be a time such as 30s, 5min, 2h or 7d")
)

// Duration reads a length of time such as 90min, 1h30m or 2 weeks.
func Duration(text string) (time.Duration, error) {
	var total float64
	for {
		m := durationPart.FindStringSubmatch(text)
		if m == nil {
			return 0, errDuration
		}
		unit := cmp.Or(durationUnits[m[2]], durationUnits[strings.TrimSuffix(m[2], "s")])
		if unit == 0 {
			return 0, errDuration
		}
		count, _ := strconv.ParseFloat(m[1], 64)
		total += count * float64(unit)
		if text = text[len(m[0]):]; text == "" {
			return time.Duration(min(total, 1<<62)), nil
		}
	}
}
