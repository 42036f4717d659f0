package life_test

import (
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

// The figures are from a separate program, written from the recipe.
func TestHollowSoupsFollowTheRecipe(t *testing.T) {
	cube := life.Size{W: 8, H: 8, D: 8}
	for _, c := range []struct {
		soup              life.Soup
		population, check int64
	}{
		{life.Soup{Size: cube, Seed: 1, Density: 0.3, Mirror: 2}, 64, 993570561569096},
		{life.Soup{Size: cube, Seed: 2, Density: 1}, 75, 769390214426825},
		{life.Soup{Size: life.Size{W: 17, H: 17}, Seed: 3, Density: 0.5, Mirror: 1}, 12, 1397064830},
		{life.Soup{Size: life.Size{W: 200, H: 90}, Seed: 4, Density: 0.7}, 1713, 2160540255783},
		{life.Soup{Size: life.Size{W: 9, H: 12, D: 15}, Seed: 5, Density: 0.9, Mirror: 3}, 58, 3182064928321028},
		{life.Soup{Size: life.Size{W: 1, H: 1}, Seed: 6, Density: 1}, 0, 0},
	} {
		c.soup.Hollow = true
		cells := testkit.Must(c.soup.Cells(life.Space{}, 0))
		var check int64
		for p := range cells.All() {
			index := p.X + 1e3*p.Y + 1e6*p.Z
			check += index * index
		}
		if cells.Population() != c.population || check != c.check {
			t.Errorf("%+v has %d cells, which sum to %d", c, cells.Population(), check)
		}
	}
}

func TestHollowSoupsThatCannotBeMadeAreRefused(t *testing.T) {
	for _, soup := range []life.Soup{{Size: life.Size{W: 8, H: 8}, Count: 5}, {Size: life.Size{W: 1 << 60, H: 1}}} {
		soup.Hollow = true
		if err := soup.Validate(life.Space{}); err == nil {
			t.Errorf("a hollow %+v is allowed", soup)
		}
	}
}
