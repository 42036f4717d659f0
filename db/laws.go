package db

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"lifelab/life"
)

// formerHexMap is how format 2 spells a hexagonal MAP of two states. Typed, that text is another rule.
var formerHexMap = regexp.MustCompile(`^MAP[A-Za-z0-9+/]{22}$`)

// law returns the law that a stored spelling stands for.
func (v *view) law(spelling string) (life.Law, error) {
	if formerHexMap.MatchString(spelling) {
		spelling += "/2"
	}
	parsed, err := life.RuleFinder(v.RuleFile).ParseLaw(spelling, 0)
	if err != nil {
		return life.Law{}, err
	}
	if !parsed.Space.Unbounded() {
		return life.Law{}, fmt.Errorf("rule %q has a world, which belongs in the columns for one", spelling)
	}
	return parsed.Law, nil
}

// RuleFile is a [life.RuleFinder] for the rule files that are stored.
// It goes by a name with its digest, as runs have it.
func (v *view) RuleFile(spelling string) (life.Law, error) {
	missing := fmt.Errorf("%w for it in the table rule_files", life.ErrNoRuleFile)
	if !strings.Contains(spelling, "@") {
		return life.Law{}, missing
	}
	if known, found := v.db.ruleFiles.Load(spelling); found {
		return known.(life.Law), nil
	}
	var text string
	found, err := v.one("SELECT text FROM rule_files WHERE rule = ?", values{spelling}, values{&text})
	if !found {
		return life.Law{}, cmp.Or(err, missing)
	}
	law, err := life.ParseRuleFile(spelling, text)
	if err != nil {
		return life.Law{}, fmt.Errorf("its text in the table rule_files has been changed: %s", err.Error())
	}
	v.db.ruleFiles.Store(spelling, law)
	return law, nil
}

// storeLaw keeps what the spelling and masks in a row do not say of its law.
func (tx *Tx) storeLaw(law life.Law) {
	rule := law.String()
	if law.Source() != "" && !tx.scan("SELECT 1 FROM rule_files WHERE rule = ?", values{rule}, new(int)) {
		tx.exec("INSERT INTO rule_files (rule, text) VALUES (?, ?)", rule, asText(law.Source()))
	}
	_, hasMasks := law.Counts()
	if hasMasks || tx.scan("SELECT 1 FROM rule_intervals WHERE rule = ? LIMIT 1", values{rule}, new(int)) {
		return
	}
	sum, _ := law.Sum()
	for effect, totals := range map[string]life.Totals{"birth": sum.Birth, "survival": sum.Survival} {
		for _, span := range totals {
			tx.exec("INSERT INTO rule_intervals (rule, effect, min_count, max_count) VALUES (?, ?, ?, ?)",
				rule, effect, span.First, span.Last)
		}
	}
}
