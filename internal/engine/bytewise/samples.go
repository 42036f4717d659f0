package bytewise

import (
	"cmp"
	"fmt"
	"strings"

	"lifelab/life"
	"lifelab/rulebook"
)

// sampleRules are chosen so that between them they use every kernel.
func sampleRules() []string {
	rules := []string{
		"12/2-a/4", "3DR2,C0,S30-40,B33-37",
		"R9,C0,S90-110,B100-120,130", "R40,C0,S15-45,B30-45,N+",
		"R15,C0,S9000-15000,19000-19500,B19500-21000,NG",
		"R1,C3,S200-900,1500,B100-1200,NW7F7F7F7F007F7F7F7F,0F3",
		"R3,C3,S3000-9000,B3000-9000,NW" + strings.Repeat("7FFF7F7FFF", 9) + "7FFF7F7F,0F3",
	}
	for r := 2; 2*r+1 <= longestSmear; r++ {
		area := (2*r + 1) * (2*r + 1)
		rules = append(rules, fmt.Sprintf("R%d,C0,S0,%d-%d,B%[2]d-%[3]d", r, area/4, area/3))
	}
	return rules
}

// samples starts each of the sampleRules on a small torus, the first with chance.
func samples(kernels *kernelSet) (engines []life.Engine, err error) {
	chance, errChance := life.NewChance(0.8, 0.1)
	for _, text := range sampleRules() {
		size := life.Size{W: 83, H: 33}
		if strings.HasPrefix(text, "3D") {
			size = life.Size{W: 83, H: 6, D: 6}
		}
		world := life.Torus(size)
		cells, errSoup := life.Soup{Size: size, Seed: 1, Density: 0.3}.Cells(world, 0)
		parsed, err := rulebook.ParseLaw(text, size.Dimensions())
		if err := cmp.Or(err, errSoup, errChance); err != nil {
			return nil, err
		}
		setup := life.Setup{Law: parsed.Law, Space: world, Cells: cells, Chance: chance}
		engine, err := newEngine(setup, life.Options{}, kernels, threadWork)
		if err != nil {
			return nil, err
		}
		engines, chance = append(engines, engine), life.Chance{}
	}
	return engines, nil
}
