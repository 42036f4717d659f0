package draws

const (
	// Kernels take a positive multiple of so many words.
	group = 32
	// A word's 64 fractions are more often than not decided by the first digits. Each later round takes a few more.
	firstDigits, roundDigits = 7, 3
	// spareShare is the room for the rounds' lists, in lengths of the first, which they very seldom exceed.
	spareShare = 8
)

// Kernels work on lists of words, in which cells[i] has a bit for each cell in question of the 64 that have seeds[i].
type Kernels struct {
	// Compare draws at least one digit of the fractions. It sets less to the cells that this shows to be less than the
	// probability, and leaves only those that are still undecided.
	Compare func(less, cells, seeds []uint64, digits []Digit)
	// Pack lists the words of cells that are not 0, says how many it kept, and moves their seeds to the same places.
	Pack func(packed, cells, seeds []uint64, kept *int)
	// Unpack adds to less the cells that the packed words have, at the places that Pack took those from.
	// It may read a group beyond them.
	Unpack func(less, cells, packed []uint64)
}

// A Picker is one thread's means of finding the cells to which an event happens.
//
// Each digit decides half of the fractions that are left. So it draws a few digits for a whole list of words, packs
// those that are still undecided into a shorter list, and so on. No branch then depends on a single draw.
type Picker struct {
	// The caller fills these before each pick, which spoils them.
	Seeds, Cells []uint64

	kernels            Kernels
	picked, all, spare []uint64
	kept               int
}

// NewPicker returns a picker for up to so many words at a time.
func NewPicker(kernels Kernels, words int) *Picker {
	list := func(lengths int) []uint64 { return make([]uint64, lengths*wholeGroups(words+group)) }
	p := &Picker{kernels: kernels, Seeds: list(1), Cells: list(1), picked: list(1), all: list(1)}
	p.spare = list(spareShare)
	for i := range p.all {
		p.all[i] = ^uint64(0)
	}
	return p
}

// PickerBytes is the memory that NewPicker takes.
func PickerBytes(words int) int { return 8 * (4 + spareShare) * wholeGroups(words+group) }

func wholeGroups(words int) int { return (words + group - 1) &^ (group - 1) }

// Pick returns those of the first n words' Cells to which an event happens. They last until the next pick.
func (p *Picker) Pick(v *Event, n int) []uint64 {
	if len(v.digits) <= roundDigits {
		return p.pick(v, n, len(v.digits))
	}
	return p.pick(v, n, 0)
}

// PickFromAll is Pick with every cell in question.
func (p *Picker) PickFromAll(v *Event, n int) []uint64 {
	copy(p.Cells[:n], p.all)
	return p.pick(v, n, min(len(v.digits), firstDigits))
}

// pick draws so many digits before it first packs the list.
func (p *Picker) pick(v *Event, n, first int) []uint64 {
	cells, picked := padded(p.Cells, n), p.picked[:wholeGroups(n)]
	switch {
	case v.Probability == 1:
		return cells
	case first == 0:
		clear(picked)
	default:
		p.kernels.Compare(picked, cells, p.Seeds, v.digits[:first])
	}
	p.finish(picked, cells, p.spare, v.digits[first:])
	return picked
}

// finish adds to less those of some undecided cells that the rest of the digits show to be so.
func (p *Picker) finish(less, cells, spare []uint64, digits []Digit) {
	if len(digits) == 0 {
		return
	}
	if room := 2*len(cells) + group; len(spare) < room {
		spare = make([]uint64, room)
	}
	p.kernels.Pack(spare, cells, p.Seeds, &p.kept)
	if p.kept == 0 {
		return
	}
	fewer, round := padded(spare, p.kept), min(roundDigits, len(digits))
	found := spare[len(fewer):][:len(fewer)]
	p.kernels.Compare(found, fewer, p.Seeds, digits[:round])
	p.finish(found, fewer, spare[2*len(fewer):], digits[round:])
	p.kernels.Unpack(less, cells, spare[len(fewer):])
}

// padded follows the first n words of a list with zeros, to make whole groups.
func padded(list []uint64, n int) []uint64 {
	list = list[:wholeGroups(n)]
	clear(list[n:])
	return list
}

// Portable has the kernels in plain Go.
var Portable = Kernels{comparePortable, packPortable, unpackPortable}

func comparePortable(less, cells, seeds []uint64, digits []Digit) {
	less, seeds = less[:len(cells)], seeds[:len(cells)]
	clear(less)
	for _, d := range digits {
		if d.Value == 0 {
			for i, seed := range seeds {
				cells[i] &^= splitMix(seed + d.Stride)
			}
			continue
		}
		for i, seed := range seeds {
			zeros := cells[i] &^ splitMix(seed+d.Stride)
			less[i], cells[i] = less[i]|zeros, cells[i]^zeros
		}
	}
}

// isAny is 1 or 0, and has no branch, since that could not be foreseen.
func isAny(cells uint64) int { return int((cells | -cells) >> 63) }

func packPortable(packed, cells, seeds []uint64, kept *int) {
	n := 0
	for i, word := range cells {
		packed[n], seeds[n] = word, seeds[i]
		n += isAny(word)
	}
	*kept = n
}

func unpackPortable(less, cells, packed []uint64) {
	n := 0
	for i, word := range cells {
		less[i] |= packed[n] & word
		n += isAny(word)
	}
}
