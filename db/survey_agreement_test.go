package db

import (
	"testing"

	"lifelab/internal/testkit"
)

func TestSurveysAgreeByWhatTheirCommandsMean(t *testing.T) {
	t.Parallel()
	const stored = "lab view --rule B3/S23 --soup 8x8 --density 0.5 --seed 7"
	d := storeSurvey(t, 0, 4)
	store := func(find, linear string) error {
		s := Surveyed{Law: testkit.Law("B3/S23", 2), Protocol: 1, Class: "settles", LinearSoup: linear}
		s.Finds = []SurveyFind{{Object: Object{Code: "xq4_153", Kind: "spaceship"}, Soup: find}}
		return d.Write(t.Context(), func(tx *Tx) error {
			_, err := tx.StoreSurveyed("s", s)
			return err
		})
	}
	testkit.Must(0, store(stored, stored))
	for command, same := range map[string]bool{
		"lab view  --rule B3/S23 --soup 8x8 --density 0.5 --seed 7 ":           true,
		"lab view --seed=7 --soup 8x8 --density .50 --rule '23/3'":             true,
		"lab view --rule B3/S23 --soup 8x8 --seed 7":                           true,
		"lab view --rule B3/S23 --soup 8x8 --density 0.5 --seed 8":             false,
		"lab view --rule B36/S23 --soup 8x8 --density 0.5 --seed 7":            false,
		"lab view --rule B3/S23 --soup 8x8 --density 0.5 --mirror x --seed 7":  false,
		"lab view --rule B3/S23 --soup 8x8 --density 0.5 --seed 7 --colour on": false,
		"lab view --rule B3/S23 --soup 8x8 --density 0.5 --seed":               false,
		"": false,
	} {
		ofFind, ofLinear := store(command, stored), store(stored, command)
		if (ofFind == nil) != same || (ofLinear == nil) != same {
			t.Errorf("%q gave %v and %v", command, ofFind, ofLinear)
		}
	}
}
