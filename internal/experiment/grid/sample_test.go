package grid

import (
	"slices"
	"strings"
	"testing"

	"lifelab/internal/config"
	"lifelab/internal/testkit"
	"lifelab/rulebook"
)

func rulesOf(flags string) ([]string, error) {
	settings := config.Settings{}
	for pair := range strings.FieldsSeq(flags) {
		key, text, _ := strings.Cut(pair, "=")
		settings[key] = config.Value{Texts: append(settings[key].Texts, text), Layer: config.Flag, Place: "--" + key}
	}
	g, err := New(settings, nil, "rule")
	if err != nil {
		return nil, err
	}
	return spelt(g, "rule"), nil
}

func TestASampleHasNoRuleTwiceAndALargerOneExtendsIt(t *testing.T) {
	const some = "rule=B2/S min-rule=B3/S23 max-rule=B3678/S0238 "
	all := testkit.Must(rulesOf(some))
	shuffled := testkit.Must(rulesOf(some + "sample=1000"))
	if slices.Equal(shuffled, all) ||
		!slices.Equal(slices.Sorted(slices.Values(shuffled)), slices.Sorted(slices.Values(all))) {
		t.Errorf("%v is no shuffle of %v", shuffled, all)
	}
	if first := testkit.Must(rulesOf(some + "sample=5")); !slices.Equal(first, shuffled[:5]) {
		t.Errorf("%v does not begin %v", first, shuffled)
	}
	if slices.Equal(testkit.Must(rulesOf(some+"sample=1000 sample-seed=2")), shuffled) {
		t.Error("the seed changes nothing")
	}
}

func TestASampleOfAHugeRangeHasEachCountInAboutHalfItsRules(t *testing.T) {
	const size = 1000
	drawn := testkit.Must(rulesOf("min-rule=R3,C0,S,B max-rule=R3,C0,S0-48,B1-48 sample=1000"))
	var births [49]int
	for _, flag := range drawn {
		sum, _ := rulebook.AsSum(testkit.Law(strings.TrimPrefix(flag, "--rule "), 2))
		for count := range births {
			if sum.Birth.Contains(count) {
				births[count]++
			}
		}
	}
	for count := 1; count < len(births); count++ {
		if n := births[count]; n < size/2-65 || n > size/2+65 { // four standard deviations
			t.Errorf("B%d is in %d of %d rules", count, n, size)
		}
	}
}

func TestChoosingAmongNoRulesIsRefused(t *testing.T) {
	for flags, want := range map[string]string{
		"intervals=true rule=B3/S23":                     "give both",
		"sample=3":                                       "draws from rules",
		"rule=B3/S23 sample-seed=3":                      "goes with --sample",
		"rule=B3/S23 sample=0":                           "--sample 0",
		"min-rule=B3/S24 max-rule=B3/S24 intervals=true": "no rule between them",
		"min-rule=R3,C0,S,B max-rule=R3,C0,S0-48,B1-48":  "2^97 rules",
	} {
		if _, err := rulesOf(flags); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", flags, err, want)
		}
	}
}
