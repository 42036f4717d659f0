package hashlife

import "lifelab/life"

// A window is one layer of 32×32 cells. Word y has row y in its low half and row y+16 in its high half.
// What comes in over its edges is wrong, but cannot reach the central leaf in 8 generations.
type window [leafSide]uint64

type kernel struct{ rule life.Rule }

func newKernel(rule life.Rule, _ bool) kernel { return kernel{rule} }

// step sets centre to the middle of four leaves after 1 to 8 generations.
func (k *kernel) step(centre *[maxLayers]leaf, nw, ne, sw, se []leaf, steps int) {
	var storage [maxLayers]window
	layers := storage[:len(nw)]
	for i := range layers {
		for y := range leafSide {
			layers[i][y] = nw[i].row(y) | ne[i].row(y)<<16 | sw[i].row(y)<<32 | se[i].row(y)<<48
		}
	}
	for range steps {
		k.generation(layers)
	}
	for i := range layers {
		centre[i] = leaf{}
		for y := range leafSide {
			centre[i][y/4] |= uint64(uint16(layers[i][(y+8)%leafSide]>>(8+y/8*32))) << (y % 4 * leafSide)
		}
	}
}

func (l *leaf) row(y int) uint64 { return uint64(uint16(l[y/4] >> (y % 4 * leafSide))) }

func (k *kernel) generation(layers []window) {
	live := layers[0]
	for i := 1; i < len(layers); i++ {
		for y := range live {
			live[y] &^= layers[i][y]
		}
	}
	offsets := k.rule.Neighbourhood.Offsets()
	for y := range live {
		rows := [3]uint64{live[15] << 32, live[y], live[0] >> 32}
		if y > 0 {
			rows[0] = live[y-1]
		}
		if y < 15 {
			rows[2] = live[y+1]
		}
		exactly := [10]uint64{^uint64(0)}
		for _, o := range offsets {
			n := rows[o.Y+1] << max(-o.X, 0) >> max(o.X, 0)
			for c := 8; c > 0; c-- {
				exactly[c] = exactly[c]&^n | exactly[c-1]&n
			}
			exactly[0] &^= n
		}
		var born, stays, occupied uint64
		for c := range 9 {
			born |= exactly[c] * uint64(k.rule.Birth>>c&1)
			stays |= exactly[c] * uint64(k.rule.Survival>>c&1)
		}
		last := ^uint64(0)
		for i := range layers {
			occupied |= layers[i][y]
			last &= layers[i][y] ^ (uint64((k.rule.States-1)>>i&1) - 1)
		}
		carry := occupied&^(live[y]&stays) | born&^occupied
		emptied := carry & last
		for i := range layers {
			layers[i][y], carry = (layers[i][y]^carry)&^emptied, carry&layers[i][y]
		}
	}
}
