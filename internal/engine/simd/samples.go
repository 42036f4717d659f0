package simd

import "lifelab/life"

// SampleSoups starts an engine for each law, on a small soup. The soup fills the world if that is bounded.
func SampleSoups(laws []life.Law, bounded bool, start func(life.Setup) (life.Engine, error)) ([]life.Engine, error) {
	var engines []life.Engine
	for _, law := range laws {
		soup := life.Soup{Size: life.Size{W: 37, H: 64}, Seed: 1, Density: 0.3}
		switch {
		case law.Dimensions() == 2:
		case bounded:
			// This is about the least that the dense engine steps both in bands and not.
			soup.Size, soup.Density = life.Size{W: 254, H: 2, D: 17}, 0.2
		default:
			soup.Size, soup.Density = life.Size{W: 37, H: 17, D: 3}, 0.2
		}
		var world life.Space
		if bounded {
			world = life.Torus(soup.Size)
		}
		cells, err := soup.Cells(world, 0)
		if err != nil {
			return nil, err
		}
		engine, err := start(life.Setup{Law: law, Space: world, Cells: cells})
		if err != nil {
			return nil, err
		}
		engines = append(engines, engine)
	}
	return engines, nil
}
