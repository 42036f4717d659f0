package plan

import "lifelab/life"

// defaultSoupSide is 16 for a box at range 1, as soup searches have it by custom, and grows to hold several
// neighbourhoods. A hollow ball is from half its side to all of it, and so about one neighbourhood wide, as ships are.
func defaultSoupSide(rule life.Law, hollow bool) int64 {
	switch {
	case hollow:
		return max(3*rule.Range()+2, 8)
	case rule.Dimensions() == 3:
		return 4 * (rule.Range() + 3)
	}
	return 8 * (rule.Range() + 1)
}

// DefaultSoupSize lets a box fill each side of the world that ends, and shrinks a ball to fit it.
func DefaultSoupSize(rule life.Law, world life.Space, hollow bool) life.Size {
	side := defaultSoupSide(rule, hollow)
	along := func(worldSide int64) int64 {
		if worldSide == 0 || hollow && worldSide > side {
			return side
		}
		return worldSide
	}
	size := life.Size{W: along(world.Size().W), H: along(world.Size().H)}
	if rule.Dimensions() == 3 {
		size.D = along(world.Size().D)
	}
	return size
}

// DefaultSoup is the soup that a rule and world get when nothing is said of it. Its seed is 0.
func DefaultSoup(rule life.Law, world life.Space) life.Soup {
	return life.Soup{Size: DefaultSoupSize(rule, world, false), Density: Defaults.Soup.Density}
}
