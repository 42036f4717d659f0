package plan

import (
	"slices"
	"strings"
	"testing"

	"lifelab/life"
	"lifelab/rulebook"
)

func TestEverySettingHasExamplesThatItReads(t *testing.T) {
	for _, s := range Settings {
		if !slices.ContainsFunc(s.Examples, func(text string) bool { return text != s.Default }) {
			t.Errorf("%s has no example but its default", s.Key)
		}
		for _, text := range s.Examples {
			if err := s.Check(text); err != nil {
				t.Errorf("--%s %s: %v", s.Key, text, err)
			}
		}
	}
}

// Surveys store this text.
func TestASoupIsSpeltInItsOldOrder(t *testing.T) {
	rule, err := rulebook.ParseLaw("4555", 3)
	if err != nil {
		t.Fatal(err)
	}
	soup := life.Soup{Size: life.Size{W: 8, H: 8, D: 8}, Density: 0.25, Hollow: true, Mirror: 2}
	const want = "--rule 3D4,5/5 --soup 8x8x8 --density 0.25 --soup-shape hollow --mirror xy --seed 0"
	if got := strings.Join(Plan{Law: rule.Law, Soup: soup}.Flags(), " "); got != want {
		t.Errorf("got %s", got)
	}
}
