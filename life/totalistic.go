package life

import (
	"bytes"
	"math/big"
	"sync"
)

// totalistic is the family of the rules that a [Rule] can hold.
type totalistic struct{ Rule }

// Law returns the rule as a law, or the zero Law if its fields make no rule.
func (r Rule) Law() Law {
	if r.validate() != nil {
		return Law{}
	}
	return lawOf(totalistic{r})
}

func (t totalistic) traits() traits {
	return traits{
		family:        "totalistic",
		neighbourhood: t.Neighbourhood.String(),
		dimensions:    t.Dimensions(),
		states:        t.States,
		offsets:       neighbourhoods[t.Neighbourhood].offsets,
	}
}

func (t totalistic) next(state uint8, around []uint8) uint8 {
	return t.Next(state, bytes.Count(around, []byte{1}))
}

func (t totalistic) symmetries() []Transform { return neighbourhoodSymmetries[t.Neighbourhood]() }

// neighbourhoodSymmetries spares a sweep over many rules from finding the same ones for each.
var neighbourhoodSymmetries = func() (all [Hexahedral + 1]func() []Transform) {
	for n := range Hexahedral + 1 {
		all[n] = sync.OnceValue(n.symmetries)
	}
	return all
}()

func (n Neighbourhood) symmetries() []Transform {
	offsets := neighbourhoods[n].offsets
	return turnsWhere(n.Dimensions(), func(turn Transform) bool { return keepsOffsets(turn, offsets) })
}

// conditionsOf has a bit for each count, survival's below birth's.
func (t totalistic) conditionsOf(other definition) (*big.Int, bool) {
	o, ok := other.(totalistic)
	conditions := new(big.Int).SetUint64(uint64(o.Birth)<<32 | uint64(o.Survival))
	return conditions, ok && o.Neighbourhood == t.Neighbourhood && o.States == t.States
}

func (t totalistic) with(conditions *big.Int) Law {
	t.Birth, t.Survival = uint32(conditions.Uint64()>>32), uint32(conditions.Uint64())
	return lawOf(t)
}
