package life

import (
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"weak"
)

// A Law is a rule of any family. [ParseLaw] and [Rule.Law] make one, and laws with the same
// canonical spelling are equal. The zero Law is no rule: it can be compared, printed and refused.
type Law struct{ def *lawDefinition }

// A definition is what a family of rules says of one of its members.
type definition interface {
	// String is the canonical spelling. Runs are keyed by it, unless the family has a key of its own.
	String() string
	traits() traits
	// next returns what a cell becomes, given the states at each of the traits' offsets.
	next(state uint8, around []uint8) uint8
	symmetries() []Transform
}

// traits are the facts that every rule has.
type traits struct {
	family, neighbourhood string
	dimensions, states    int
	offsets               []Point
	triangular            bool
}

// A lawDefinition is a definition with what has been worked out from it.
type lawDefinition struct {
	definition
	traits
	spelling   string
	reach      int64
	keepsEmpty bool
	group      func() []Transform
}

// laws maps each spelling in use to a weak pointer to its one lawDefinition.
var laws sync.Map

func lawOf(d definition) Law {
	spelling := d.String()
	for {
		known, found := laws.Load(spelling)
		if found {
			if def := known.(weak.Pointer[lawDefinition]).Value(); def != nil {
				return Law{def}
			}
			laws.CompareAndDelete(spelling, known)
		}
		def := newLawDefinition(d, spelling)
		entry := weak.Make(def)
		_, beaten := laws.LoadOrStore(spelling, entry)
		if !beaten {
			runtime.AddCleanup(def, func(key string) { laws.CompareAndDelete(key, entry) }, spelling)
			return Law{def}
		}
	}
}

// lawInUse returns the law that has a spelling, if the program holds it.
func lawInUse(spelling string) (Law, bool) {
	known, found := laws.Load(spelling)
	if !found {
		return Law{}, false
	}
	def := known.(weak.Pointer[lawDefinition]).Value()
	return Law{def}, def != nil
}

func newLawDefinition(d definition, spelling string) *lawDefinition {
	def := &lawDefinition{definition: d, traits: d.traits(), spelling: spelling}
	def.group = sync.OnceValue(def.orientations)
	for _, p := range def.offsets {
		def.reach = max(def.reach, p.X, -p.X, p.Y, -p.Y, p.Z, -p.Z)
	}
	def.reach = max(def.reach, 1)
	def.keepsEmpty = d.next(0, make([]uint8, len(def.offsets))) == 0
	return def
}

// String returns the canonical spelling.
func (l Law) String() string {
	if l.def == nil {
		return ""
	}
	return l.def.spelling
}

// Key identifies what the law does, and never changes. It is the spelling, but without the name of a rule file
// or the /2 of a MAP.
func (l Law) Key() string {
	if l.def == nil {
		return ""
	}
	if family, differs := l.def.definition.(interface{ key() string }); differs {
		return family.key()
	}
	return l.String()
}

// FileSpelling returns the spelling for a pattern file, which is the canonical one unless Golly needs another.
// For a rule file's law it is the name without the digest.
func (l Law) FileSpelling() string {
	if family, differs := l.def.definition.(interface{ fileSpelling() string }); differs {
		return family.fileSpelling()
	}
	return l.String()
}

// Family names the kind of rule: "totalistic", "range", "hensel", "map", "wolfram", or "table" for a rule file.
func (l Law) Family() string { return l.def.family }

// Neighbourhood names the shape that the offsets make, such as "moore".
func (l Law) Neighbourhood() string { return l.def.neighbourhood }

// Dimensions is 2 or 3.
func (l Law) Dimensions() int { return l.def.dimensions }

// States is the number of states, from 2 to [MaxStates]. State 0 is empty.
func (l Law) States() int { return l.def.states }

// Layers is the number of bits that a cell's state needs.
func (l Law) Layers() int { return bits.Len(uint(l.def.states - 1)) }

// Offsets returns the move from a cell to each of its neighbours, of which it is not one.
func (l Law) Offsets() []Point { return slices.Clone(l.def.offsets) }

// Neighbours is the number of offsets.
func (l Law) Neighbours() int { return len(l.def.offsets) }

// Range is the farthest that a neighbour lies along any axis, and at least 1.
func (l Law) Range() int64 { return l.def.reach }

// Triangular reports whether some cells see the offsets upside down: those that [Space.Odd] picks.
func (l Law) Triangular() bool { return l.def.triangular }

// Next returns what a cell in the given state becomes. Around has the state at each of the offsets.
func (l Law) Next(state uint8, around []uint8) uint8 { return l.def.next(state, around) }

// KeepsEmpty reports whether empty space stays empty, as an unbounded world needs.
func (l Law) KeepsEmpty() bool { return l.def.keepsEmpty }

// Symmetries returns the turns and reflections under which a pattern evolves the same,
// in a fixed order that starts with the identity.
func (l Law) Symmetries() []Transform { return slices.Clone(l.def.group()) }

// Counts returns the law as a [Rule], if it is one.
func (l Law) Counts() (Rule, bool) {
	if l.def == nil {
		return Rule{}, false
	}
	counting, ok := l.def.definition.(totalistic)
	return counting.Rule, ok
}
