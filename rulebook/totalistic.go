package rulebook

import (
	"bytes"
	"math/big"
	"sync"

	"lifelab/life"
)

// totalistic is the family of the rules that a [Counting] rule can hold.
type totalistic struct{ Counting }

// Law returns the rule as a law, or the zero Law if its fields make no rule.
func (r Counting) Law() life.Law {
	if r.validate() != nil {
		return life.Law{}
	}
	return life.NewLaw(totalistic{r})
}

// AsCounting returns the law as a [Counting] rule, if it is one.
func AsCounting(law life.Law) (Counting, bool) {
	family, ok := law.Definition().(totalistic)
	return family.Counting, ok
}

func (t totalistic) Traits() life.Traits {
	return life.Traits{
		Family:        "totalistic",
		Neighbourhood: t.Neighbourhood.String(),
		Dimensions:    t.Dimensions(),
		States:        t.States,
		Offsets:       neighbourhoods[t.Neighbourhood].offsets,
	}
}

func (t totalistic) Next(state uint8, around []uint8) uint8 {
	return t.Counting.Next(state, bytes.Count(around, []byte{1}))
}

func (t totalistic) Symmetries() []life.Transform { return neighbourhoodSymmetries[t.Neighbourhood]() }

// neighbourhoodSymmetries spares a sweep over many rules from finding the same ones for each.
var neighbourhoodSymmetries = func() (all [Hexahedral + 1]func() []life.Transform) {
	for n := range Hexahedral + 1 {
		all[n] = sync.OnceValue(n.symmetries)
	}
	return all
}()

func (n Neighbourhood) symmetries() []life.Transform {
	offsets := neighbourhoods[n].offsets
	turns := turnsWhere(n.Dimensions(), func(turn life.Transform) bool { return keepsOffsets(turn, offsets) })
	return orientations(turns, n == Hexagonal)
}

// conditionsOf has a bit for each count, survival's below birth's.
func (t totalistic) conditionsOf(other life.Definition) (*big.Int, bool) {
	o, ok := other.(totalistic)
	conditions := new(big.Int).SetUint64(uint64(o.Birth)<<32 | uint64(o.Survival))
	return conditions, ok && o.Neighbourhood == t.Neighbourhood && o.States == t.States
}

func (t totalistic) with(conditions *big.Int) life.Law {
	t.Birth, t.Survival = uint32(conditions.Uint64()>>32), uint32(conditions.Uint64())
	return life.NewLaw(t)
}
