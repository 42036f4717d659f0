package life

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	seamWords = []string{WrapSeam: "wrap", DeadSeam: "dead", TwistSeam: "twist", FoldSeam: "sphere"}
	seamForm  = regexp.MustCompile(`^([a-z]+)([-+]\d{1,18})?$`)
	// edgeNames stand for lists of seams.
	edgeNames = map[string]string{
		"torus": "wrap",
		"klein": "twist,wrap", "klein-bottle": "twist,wrap",
		"cross": "twist", "cross-surface": "twist",
	}
)

var errCannotTwist = errors.New(
	"only a 2D world with two ends to each side can be twisted or shifted; use wrap or dead")

// NewSpace returns a world of some size, in which one side of a 2D world may be 0 for endless.
//
// Edge is wrap, dead, klein, cross-surface or sphere, or a list such as wrap,wrap,dead that gives
// each axis its own seam. In 2D a seam may also be a twist, or have a shift as in wrap,wrap+5.
func NewSpace(size Size, edge string) (Space, error) {
	s := Space{size: size}
	edge = strings.ToLower(strings.Join(strings.Fields(edge), ""))
	words := strings.Split(cmp.Or(edgeNames[edge], edge), ",")
	for axis := range max(s.axes(), len(words)) {
		seam, err := parseSeam(words[axis%len(words)])
		if err != nil {
			return Space{}, err
		}
		s.seams[min(axis, 2)] = seam
	}
	switch {
	case s.Unbounded():
		return Space{}, nil
	case s.Twisted() && (size.D != 0 || s.Tube()):
		return Space{}, errCannotTwist
	case len(words) != 1 && len(words) != s.axes():
		return Space{}, fmt.Errorf("the %s world has %d axes, not %d; give a seam for each", size, s.axes(), len(words))
	}
	if err := s.validate(); err != nil {
		return Space{}, err
	}
	return s.normalised()
}

func parseSeam(word string) (Seam, error) {
	m := seamForm.FindStringSubmatch(word)
	if m == nil || !slices.Contains(seamWords, m[1]) {
		return Seam{}, errors.New("it must be wrap or dead, one of those for each axis as in wrap,dead, " +
			"or in 2D klein, cross-surface, sphere, or a shifted torus such as wrap,wrap+5")
	}
	shift, _ := strconv.ParseInt(m[2], 10, 64)
	return Seam{Kind: SeamKind(slices.Index(seamWords, m[1])), Shift: shift}, nil
}

// normalised gives each shape one value, and refuses seams that make no shape.
func (s Space) normalised() (Space, error) {
	x, y := &s.seams[0], &s.seams[1]
	switch {
	case s.size.W == 0:
		*x = *y
	case s.size.H == 0:
		*y = *x
	case !s.Twisted():
	case (x.Kind == FoldSeam || y.Kind == FoldSeam) && (*x != Seam{Kind: FoldSeam} || *x != *y || s.size.W != s.size.H):
		return Space{}, errors.New("a sphere is square, and has no other kind of seam and no shift")
	case x.Kind == DeadSeam || y.Kind == DeadSeam:
		return Space{}, errors.New("a twisted or shifted world has no dead edge")
	default:
		x.Shift, y.Shift = x.reduce(s.size.H), y.reduce(s.size.W)
	}
	if x.Shift != 0 && *y != (Seam{}) || y.Shift != 0 && *x != (Seam{}) {
		return Space{}, errors.New("where one seam is shifted, the other must be a plain wrap")
	}
	return s, nil
}

// reduce returns the least shift that means the same along a side. As in Golly, any shift of a twisted seam
// is by one cell, and only along an even side.
func (s Seam) reduce(side int64) int64 {
	shift := modulo(s.Shift, side)
	switch {
	case s.Kind == TwistSeam && side%2 != 0:
		return 0
	case s.Kind == TwistSeam:
		return min(shift, 1)
	case shift > side/2:
		return shift - side
	}
	return shift
}

// String is the word for the kind, and then any shift, as in "wrap" or "twist+1".
func (s Seam) String() string { return seamWords[s.Kind] + s.shiftText() }

func (s Seam) shiftText() string {
	if s.Shift == 0 {
		return ""
	}
	return fmt.Sprintf("%+d", s.Shift)
}

// Edge spells the seams as [NewSpace] reads them. Runs are keyed by it, so it never changes.
func (s Space) Edge() string {
	var words []string
	for _, seam := range s.seams[:s.axes()] {
		words = append(words, seam.String())
	}
	if len(slices.Compact(slices.Clone(words))) == 1 {
		return words[0]
	}
	return strings.Join(words, ",")
}

// Sides spells the size, with inf for an endless side, or as none for an unbounded space.
func (s Space) Sides() string {
	switch {
	case s.Unbounded():
		return "none"
	case s.size.W == 0:
		return fmt.Sprintf("infx%d", s.size.H)
	case s.size.H == 0:
		return fmt.Sprintf("%dxinf", s.size.W)
	}
	return s.size.String()
}

// String describes the world to a reader, as in "unbounded" or "64x64 torus".
func (s Space) String() string {
	edge := s.Edge()
	shapes := map[string]string{"wrap": "torus", "dead": "dead edge", "twist": "cross-surface", "sphere": "sphere"}
	if s.Tube() {
		shapes = map[string]string{"wrap": "tube", "dead": "strip"}
	}
	switch {
	case s.Unbounded():
		return "unbounded"
	case shapes[edge] != "":
		return fmt.Sprintf("%s %s", s.Sides(), shapes[edge])
	case strings.Contains(edge, "twist"):
		return fmt.Sprintf("%s Klein bottle (%s)", s.size, edge)
	case s.Twisted():
		return fmt.Sprintf("%s shifted torus (%s)", s.size, edge)
	}
	return fmt.Sprintf("%s world (%s)", s.size, edge)
}

// Suffix spells the space as Golly does after a rule, as in :T100,50. That of an unbounded space is empty.
// Golly has none for a 3D world, nor for one that has both a wrapping and a dead edge.
func (s Space) Suffix() (_ string, ok bool) {
	x, y := s.seams[0], s.seams[1]
	switch {
	case s.Unbounded():
		return "", true
	case s.size.D != 0 || (x.Kind == DeadSeam) != (y.Kind == DeadSeam):
		return "", false
	case x.Kind == FoldSeam:
		return fmt.Sprintf(":S%d", s.size.W), true
	case x.Kind == y.Kind:
		letter := map[SeamKind]string{WrapSeam: "T", DeadSeam: "P", TwistSeam: "C"}[x.Kind]
		return fmt.Sprintf(":%s%d%s,%d%s", letter, s.size.W, y.shiftText(), s.size.H, x.shiftText()), true
	case y.Kind == TwistSeam:
		return fmt.Sprintf(":K%d*%s,%d", s.size.W, y.shiftText(), s.size.H), true
	}
	return fmt.Sprintf(":K%d,%d*%s", s.size.W, s.size.H, x.shiftText()), true
}
