package search

import (
	"fmt"

	"lifelab/db"
	"lifelab/internal/experiment/search/soups"
)

// FindingCommand is the verb and flags that show a finding's sample soup. If that may be one that was cut off,
// it is only viewed: a run would have no census, and would go on exploding long after the search gave up.
func FindingCommand(plan db.SearchPlan, f db.Finding) []string {
	if f.Escaped > 0 {
		return soupCommand("view", plan, f.SampleSeed)
	}
	return runCommand(plan, f.SampleSeed)
}

// NotableCommand is the verb and flags that show what is odd about a soup.
func NotableCommand(plan db.SearchPlan, n db.Notable) []string {
	if n.Reason == soups.Longest {
		return runCommand(plan, n.Seed)
	}
	return soupCommand("identify", plan, n.Seed)
}

func soupCommand(verb string, plan db.SearchPlan, seed int64) []string {
	return append([]string{verb}, plan.Seeded(seed).Flags()...)
}

func runCommand(plan db.SearchPlan, seed int64) []string {
	return append(soupCommand("run", plan, seed), "--until", "settled", "--generations", fmt.Sprint(plan.Generations))
}

// Command is the verb and flags that search some seeds again.
func Command(plan db.SearchPlan, seeds []db.Seeds) []string {
	words := append([]string{"search"}, plan.Seeded(0).Draft().Flags("seed", "generations")...)
	for _, s := range seeds {
		words = append(words, "--seed", fmt.Sprintf("%d..%d", s.First, s.Last))
	}
	words = append(words, "--generations", fmt.Sprint(plan.Generations))
	return append(words, "--max-population", fmt.Sprint(plan.MaxPopulation))
}
