// Package mersenne is arithmetic modulo the prime 2⁶¹-1.
package mersenne

import "math/bits"

const Prime = 1<<61 - 1

func Add(a, b uint64) uint64 { return min(a+b, a+b-Prime) }

func Mul(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return Add(high<<3|low>>61, low&Prime)
}

// Pow takes negative exponents too, as the powers repeat every Prime-1.
func Pow(base uint64, exponent int64) uint64 {
	result := uint64(1)
	for e := (exponent%(Prime-1) + Prime - 1) % (Prime - 1); e > 0; e >>= 1 {
		if e&1 != 0 {
			result = Mul(result, base)
		}
		base = Mul(base, base)
	}
	return result
}
