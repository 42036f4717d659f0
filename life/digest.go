package life

import (
	"fmt"

	"lifelab/internal/mersenne"
)

// A Digest is the sum over all cells of state·aˣ·bʸ·cᶻ modulo the prime 2⁶¹-1, where
//
//	a = 0x0243F6A8885A3091   b = 0x013198A2E037073C   c = 0x0A4093822299F31E
//
// are primitive roots. It depends on the cells alone.
// Stored runs rely on it, so it never changes.
type Digest uint64

func (d Digest) String() string { return fmt.Sprintf("%016x", uint64(d)) }

const (
	baseX = 0x0243F6A8885A3091
	baseY = 0x013198A2E037073C
	baseZ = 0x0A4093822299F31E
)

// Digest returns the cells' digest, in time that does not depend on their number.
func (c *Cells) Digest() Digest {
	var sum, weight uint64
	var last plane
	for _, p := range c.allPlanes() {
		if last.root != nil && p.root.level == last.root.level && p.z == last.z+1 {
			weight = mersenne.Mul(weight, baseZ)
		} else {
			inPlane := mersenne.Pow(mersenne.Mul(baseX, baseY), p.root.rootCorner())
			weight = mersenne.Mul(inPlane, mersenne.Pow(baseZ, p.z))
		}
		sum, last = mersenne.Add(sum, mersenne.Mul(p.root.digest, weight)), p
	}
	return Digest(sum)
}

var (
	// byteWeights[i][v] is the digest of the cells v in byte i of row 0.
	byteWeights = func() (table [8][256]uint64) {
		weight := uint64(1)
		for x := range BlockSide {
			bit := 1 << (x % 8)
			for v := range bit {
				table[x/8][bit|v] = mersenne.Add(table[x/8][v], weight)
			}
			weight = mersenne.Mul(weight, baseX)
		}
		return table
	}()
	rowWeights = func() (table [BlockSide]uint64) {
		table[0] = 1
		for y := 1; y < BlockSide; y++ {
			table[y] = mersenne.Mul(table[y-1], baseY)
		}
		return table
	}()
	// quarterWeights[level][i] moves a digest to the corner of quarter i of that level.
	quarterWeights = func() (table [maxLevel][4]uint64) {
		right, down := uint64(baseX), uint64(baseY)
		for level := range table {
			table[level] = [4]uint64{1, right, down, mersenne.Mul(right, down)}
			right, down = mersenne.Mul(right, right), mersenne.Mul(down, down)
		}
		return table
	}()
)

func leafDigest(layers []Layer) (sum uint64) {
	w := &byteWeights
	for k := len(layers) - 1; k >= 0; k-- {
		sum = mersenne.Add(sum, sum)
		for y, row := range &layers[k] {
			if row == 0 {
				continue
			}
			// Eight terms below 2⁶¹ cannot overflow.
			terms := w[0][uint8(row)] + w[1][uint8(row>>8)] + w[2][uint8(row>>16)] + w[3][uint8(row>>24)] +
				w[4][uint8(row>>32)] + w[5][uint8(row>>40)] + w[6][uint8(row>>48)] + w[7][row>>56]
			sum = mersenne.Add(sum, mersenne.Mul(mersenne.Add(terms&mersenne.Prime, terms>>61), rowWeights[y]))
		}
	}
	return sum
}
