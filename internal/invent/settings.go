package invent

import (
	"cmp"

	"lifelab/internal/input/refusal"
	"lifelab/life"
	"lifelab/rulebook"
)

// Version goes up with any change to the seeds, or to what is found from one. A test pins its results.
const Version = 1

// Settings say what is searched. A limit of 0 takes its default.
type Settings struct {
	MinRule, MaxRule life.Law
	// MaxPopulation is the most cells in any generation.
	MaxPopulation int64
	// MaxGenerations is how long a seed has in which to reach its cycle and go round it.
	MaxGenerations int64
	// MaxBranches is the most generations that are made from one seed, in all its rules together.
	MaxBranches int64
	// MaxGrowth is the greatest [Candidate.Growth] of a rule that is tried.
	MaxGrowth int64
}

// Resolve fills in the defaults, or refuses the settings.
func (s Settings) Resolve() (Settings, error) {
	for _, end := range []life.Law{s.MinRule, s.MaxRule} {
		if err := checkFamily(end); err != nil {
			return s, err
		}
	}
	rules, err := rulebook.Between(s.MinRule, s.MaxRule)
	if err != nil {
		return s, refusal.Errorf("--min-rule %s and --max-rule %s: %w", s.MinRule, s.MaxRule, err)
	}
	if !s.MinRule.KeepsEmpty() {
		return s, refusal.Errorf("--min-rule %s fills empty space; leave out birth on 0", s.MinRule)
	}
	f := newFamily(s.MinRule, s.MaxRule)
	least := f.growthOf(f.conditionsOf(s.MinRule)).percent()
	cells, calm := int64(48), max(calmIn[s.MinRule.Dimensions()], least+roomToGrow)
	if rules.Choices() <= fewChoices {
		calm = max(calm, f.growthOf(f.conditionsOf(s.MaxRule)).percent())
	}
	if f.lettered && rules.Choices() > manyLetters {
		cells = 12
	}
	for _, limit := range []struct {
		flag        string
		value       *int64
		usual, most int64
	}{
		{"--max-population", &s.MaxPopulation, cells, 1000},
		{"--generations", &s.MaxGenerations, 100, 1000},
		{"--max-branches", &s.MaxBranches, 100_000, 10_000_000},
		{"--max-growth", &s.MaxGrowth, calm, 10_000},
	} {
		if *limit.value = cmp.Or(*limit.value, limit.usual); *limit.value < 1 || *limit.value > limit.most {
			return s, refusal.Errorf("%s is from 1 to %d, not %d", limit.flag, limit.most, *limit.value)
		}
	}
	if s.MaxGrowth < least {
		const form = "--min-rule %s has a growth of %d, so --max-growth %d leaves no rule to try; raise it"
		return s, refusal.Errorf(form, s.MinRule, least, s.MaxGrowth)
	}
	return s, nil
}

// calmIn has the usual MaxGrowth by dimensions. Most rules below it settle, and Life's growth is 116.
var calmIn = map[int]int64{2: 125, 3: 115}

const (
	// roomToGrow is what the usual MaxGrowth allows at least, beyond the growth of the least rule.
	roomToGrow = 40
	// With so few conditions open, it allows every rule.
	fewChoices = 8
	// With so many letters open, a seed's branches run out before anything recurs, unless it is kept very small.
	manyLetters = 30
)

func checkFamily(law life.Law) error {
	const takes = "invent takes two-state rules that count adjacent cells, and Hensel rules"
	if law == (life.Law{}) {
		return refusal.Errorf("invent needs both --min-rule and --max-rule")
	}
	if _, counts := rulebook.AsCounting(law); !counts && law.Family() != "hensel" {
		return refusal.Errorf("%s is a %s rule; %s", law, law.Family(), takes)
	}
	if law.States() > 2 {
		return refusal.Errorf("%s has %d states; %s", law, law.States(), takes)
	}
	return nil
}
