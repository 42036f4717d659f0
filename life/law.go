package life

import (
	"cmp"
	"image/color"
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"weak"
)

// MaxStates is the most states that a rule may have.
const MaxStates = 256

// A Law is a rule of any family. Package rulebook reads one from its text, and laws with the same
// canonical spelling are equal. The zero Law is no rule: it can be compared, printed and refused.
type Law struct{ def *lawDefinition }

// A Definition is what a family of rules says of one of its members.
type Definition interface {
	// String is the canonical spelling, which no other rule has.
	String() string
	Traits() Traits
	// Next returns what a cell becomes, given the states at each of the traits' offsets.
	Next(state uint8, around []uint8) uint8
	// Symmetries is asked once at most, for [Law.Symmetries].
	Symmetries() []Transform
}

// Traits are the facts about a rule, each as the method of [Law] with its name gives it.
type Traits struct {
	Family, Neighbourhood string
	Dimensions, States    int
	Offsets               []Point
	Triangular            bool
	// Key and FileSpelling are empty where they are the canonical spelling.
	Key, FileSpelling string
	Source            string
	// Colours are by state, and transparent where there is none.
	Colours []color.RGBA
}

// A lawDefinition is a definition with what has been worked out from it.
type lawDefinition struct {
	Traits
	definition Definition
	spelling   string
	reach      int64
	keepsEmpty bool
	group      func() []Transform
}

// laws maps each spelling in use to a weak pointer to its one lawDefinition.
var laws sync.Map

// NewLaw returns the law of a definition, or the one in use that has its spelling.
func NewLaw(d Definition) Law {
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

// LawInUse returns the law that has a spelling, if the program holds it.
func LawInUse(spelling string) (Law, bool) {
	known, found := laws.Load(spelling)
	if !found {
		return Law{}, false
	}
	def := known.(weak.Pointer[lawDefinition]).Value()
	return Law{def}, def != nil
}

func newLawDefinition(d Definition, spelling string) *lawDefinition {
	def := &lawDefinition{definition: d, Traits: d.Traits(), spelling: spelling}
	def.group = sync.OnceValue(d.Symmetries)
	for _, p := range def.Offsets {
		def.reach = max(def.reach, p.X, -p.X, p.Y, -p.Y, p.Z, -p.Z)
	}
	def.reach = max(def.reach, 1)
	def.keepsEmpty = d.Next(0, make([]uint8, len(def.Offsets))) == 0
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
	return cmp.Or(l.def.Key, l.def.spelling)
}

// FileSpelling returns the spelling for a pattern file, which is the canonical one unless Golly needs another.
// For a rule file's law it is the name without the digest.
func (l Law) FileSpelling() string { return cmp.Or(l.def.FileSpelling, l.def.spelling) }

// Family names the kind of rule: "totalistic", "range", "hensel", "map", "wolfram", or "table" for a rule file.
func (l Law) Family() string { return l.def.Family }

// Neighbourhood names the shape that the offsets make, such as "moore".
func (l Law) Neighbourhood() string { return l.def.Neighbourhood }

// Dimensions is 2 or 3.
func (l Law) Dimensions() int { return l.def.Dimensions }

// States is the number of states, from 2 to [MaxStates]. State 0 is empty.
func (l Law) States() int { return l.def.States }

// Layers is the number of bits that a cell's state needs.
func (l Law) Layers() int { return bits.Len(uint(l.def.States - 1)) }

// Offsets returns the move from a cell to each of its neighbours, of which it is not one.
func (l Law) Offsets() []Point { return slices.Clone(l.def.Offsets) }

// Neighbours is the number of offsets.
func (l Law) Neighbours() int { return len(l.def.Offsets) }

// Range is the farthest that a neighbour lies along any axis, and at least 1.
func (l Law) Range() int64 { return l.def.reach }

// Triangular reports whether some cells see the offsets upside down: those that [Space.Odd] picks.
func (l Law) Triangular() bool { return l.def.Triangular }

// Next returns what a cell in the given state becomes. Around has the state at each of the offsets.
func (l Law) Next(state uint8, around []uint8) uint8 { return l.def.definition.Next(state, around) }

// KeepsEmpty reports whether empty space stays empty, as an unbounded world needs.
func (l Law) KeepsEmpty() bool { return l.def.keepsEmpty }

// Symmetries returns the turns and reflections under which a pattern evolves the same,
// in a fixed order that starts with the identity.
func (l Law) Symmetries() []Transform { return slices.Clone(l.def.group()) }

// Source returns the text of a rule file's law, and is empty for any other.
func (l Law) Source() string {
	if l.def == nil {
		return ""
	}
	return l.def.Source
}

// Colour returns the colour that a rule file gives to a state, if it gives one.
func (l Law) Colour(state uint8) (color.RGBA, bool) {
	if l.def == nil || int(state) >= len(l.def.Colours) {
		return color.RGBA{}, false
	}
	return l.def.Colours[state], l.def.Colours[state].A != 0
}

// Definition returns what the law was made from, or nil for the zero Law.
func (l Law) Definition() Definition {
	if l.def == nil {
		return nil
	}
	return l.def.definition
}
