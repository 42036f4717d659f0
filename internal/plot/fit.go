package plot

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"lifelab/internal/input/refusal"
)

const (
	powerLaw    = "power"
	exponential = "exponential"
)

// Fits are the laws that can be fitted: y = A·x^b and y = A·e^(b·x).
var Fits = []string{powerLaw, exponential}

// A regression is the least squares of ln y on x or ln x, gathered a point at a time by Welford's method.
type regression struct {
	n          int64
	mean       point
	xx, xy, yy float64 // sums of products about the mean
	from, to   float64
	// unfit counts the points that have no logarithm.
	unfit int64
}

func (r *regression) add(p point, law string) {
	if p.y <= 0 || law == powerLaw && p.x <= 0 {
		r.unfit++
		return
	}
	if r.n == 0 {
		r.from, r.to = p.x, p.x
	}
	r.n++
	r.from, r.to = min(r.from, p.x), max(r.to, p.x)
	p.y = math.Log(p.y)
	if law == powerLaw {
		p.x = math.Log(p.x)
	}
	dx, dy := p.x-r.mean.x, p.y-r.mean.y
	r.mean.x += dx / float64(r.n)
	r.mean.y += dy / float64(r.n)
	r.xx += dx * (p.x - r.mean.x)
	r.xy += dx * (p.y - r.mean.y)
	r.yy += dy * (p.y - r.mean.y)
}

type fit struct {
	Law      string  `json:"law"`
	Exponent float64 `json:"exponent"`
	// Error is the exponent's standard error, were the points' scatter independent.
	Error float64 `json:"error"`
	// LogAmplitude is ln A, which is a number even where A is too great to be one.
	LogAmplitude float64 `json:"log_amplitude"`
	From         float64 `json:"from"`
	To           float64 `json:"to"`
	Points       int64   `json:"points"`
}

// leastFitted points leave one over from which to tell the error.
const leastFitted = 3

func (r *regression) result(law string) (_ fit, made bool) {
	slope := r.xy / r.xx
	slopeError := math.Sqrt(max(r.yy-slope*r.xy, 0) / float64(r.n-2) / r.xx)
	if r.n < leastFitted || !drawable(slope, false) || !drawable(slopeError, false) {
		return fit{}, false
	}
	return fit{law, slope, slopeError, r.mean.y - slope*r.mean.x, r.from, r.to, r.n}, true
}

func (r fit) at(x float64) float64 {
	if r.Law == powerLaw {
		x = math.Log(x)
	}
	return math.Exp(r.LogAmplitude + r.Exponent*x)
}

// String gives the exponent to the two digits of its error, and to at most six of its own.
func (r fit) String() string {
	name := "exponent"
	if r.Law == exponential {
		name = "rate"
	}
	size := max(math.Abs(r.Exponent), r.Error, 1e-300)
	last := int(math.Floor(math.Log10(max(r.Error, size*1e-4)))) - 1
	text := fmt.Sprintf("%.*f ± %.*f", max(-last, 0), r.Exponent, max(-last, 0), r.Error)
	if power := int(math.Floor(math.Log10(size))); power < -3 || power > 5 {
		unit := math.Pow10(power)
		text = fmt.Sprintf("(%.*f ± %.*f)e%d", power-last, r.Exponent/unit, power-last, r.Error/unit, power)
	}
	return name + " " + strings.Replace(text, "-", "−", strings.Count(text[:2], "-"))
}

func (s *Series) fitName(result fit) string {
	if len(s.figure.series) == 1 {
		return result.String()
	}
	return s.name + ": " + result.String()
}

// fitted returns points along the fitted law, if there is one.
func (s *Series) fitted() (curve []point) {
	const steps = 100
	f := s.figure
	result, made := s.fit.result(f.Fit)
	for i := 0; made && i <= steps; i++ {
		part := float64(i) / steps
		x := result.From + (result.To-result.From)*part
		if f.LogX {
			x = math.Pow(result.From, 1-part) * math.Pow(result.To, part)
		}
		if y := result.at(x); drawable(y, f.LogY) {
			curve = append(curve, point{x, y})
		}
	}
	return curve
}

func (f *Figure) checkFits() error {
	if f.Fit == "" {
		return nil
	}
	var fits int
	var unfit int64
	for _, s := range f.series {
		unfit += s.fit.unfit
		result, made := s.fit.result(f.Fit)
		if made {
			fits++
			const form = "fit: %s, from %s points at %s to %s"
			f.note(form, s.fitName(result), humanize.Comma(result.Points), valueLabel(result.From),
				valueLabel(result.To))
		}
	}
	const needs = "a fit needs %d points at different numbers along x, with values above 0"
	switch {
	case fits == 0:
		return refusal.Errorf(needs+"; widen --fit-range, or leave out --fit", leastFitted)
	case fits < len(f.series):
		f.note("%d series are not fitted, as "+needs, len(f.series)-fits, leastFitted)
	}
	if unfit > 0 {
		f.note("points left out of the fit because they have no logarithm: %s", humanize.Comma(unfit))
	}
	return nil
}

func (f *Figure) note(format string, args ...any) {
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}
