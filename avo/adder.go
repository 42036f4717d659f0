package main

// An adder sums wires as they arrive, and holds only a few at a time. The zero adder is empty.
//
// It adds four bits at once, taken as two pairs, with the modified double full adder of Demenkov,
// Kojevnikov, Kulikov and Yaroslavtsev (2010). That comes to 4.5 gates a bit, where full adders take 5.
type adder struct{ columns [8]column }

// A column holds the bits of one weight that are still to be added.
type column struct {
	sum, single *wire
	pair        pair
}

// A pair is two bits: the first, and whether the second differs from it.
type pair struct{ first, differ *wire }

// add adds wires that are each worth 2^weight.
func (a *adder) add(weight int, wires ...*wire) {
	c := &a.columns[weight]
	for _, w := range wires {
		switch {
		case w == nil:
		case c.sum == nil:
			c.sum = w
		case c.single == nil:
			c.single = w
		default:
			p := pair{c.single, xor(c.single, w)}
			c.single = nil
			a.addPair(weight, p)
		}
	}
}

// addNumber adds a number given by its bits, lowest first.
func (a *adder) addNumber(bits []*wire) {
	for weight, w := range bits {
		a.add(weight, w)
	}
}

func (a *adder) addPair(weight int, q pair) {
	c := &a.columns[weight]
	p := c.pair
	if p.differ == nil {
		c.pair = q
		return
	}
	// Each carry is found as its difference from the sum between the two pairs.
	between := xor(c.sum, p.differ)
	first := or(p.differ, xor(p.first, c.sum))
	second := andNot(xor(q.first, between), q.differ)
	c.sum, c.pair = xor(between, q.differ), pair{}
	a.addPair(weight+1, pair{xor(first, between), xor(first, second)})
}

// total returns the sum's lowest bits, lowest first, and the cells where it needs more than those.
func (a *adder) total(bits int) (sum []*wire, overflow *wire) {
	for weight := range bits {
		c := &a.columns[weight]
		if p := c.pair; p.differ != nil {
			carry := andNot(p.first, p.differ)
			if c.sum != nil {
				carry = or(carry, and(c.sum, p.differ))
			}
			c.sum = xor(c.sum, p.differ)
			a.add(weight+1, carry)
		}
		a.add(weight+1, and(c.sum, c.single))
		sum = append(sum, xor(c.sum, c.single))
	}
	for _, c := range a.columns[bits:] {
		overflow = or(overflow, or(or(c.sum, c.single), or(c.pair.first, c.pair.differ)))
	}
	return sum, overflow
}
