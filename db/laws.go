package db

import (
	"cmp"
	"database/sql"
	"fmt"
	"strings"

	"lifelab/db/internal/sqlfile"
	"lifelab/internal/input/lazy"
	"lifelab/life"
	"lifelab/rulebook"
)

// formerHexMap finds a hexagonal MAP of two states as format 2 spells it. Typed, that text is another rule.
var formerHexMap = lazy.Regexp(`(^|[ '=])(MAP[A-Za-z0-9+/]{22})([ :']|$)`)

// respell makes a stored rule or command mean, when it is typed, what it did when it was stored.
func respell(stored string) string {
	if !strings.Contains(stored, "MAP") {
		return stored
	}
	return formerHexMap.ReplaceAllString(stored, "$1$2/2$3")
}

// A respelt is a column of text that is respelt as it is read.
type respelt string

func (r *respelt) Scan(stored any) error {
	var text sql.NullString
	err := text.Scan(stored)
	*r = respelt(respell(text.String))
	return err
}

// definitionToStore spells out any MAP of a command's flags that would be read back as format 2's.
func definitionToStore(flags string) string {
	return formerHexMap.ReplaceAllStringFunc(asText(flags), func(found string) string {
		parts := formerHexMap.FindStringSubmatch(found)
		typed, err := rulebook.ParseLaw(parts[2], 0)
		if err != nil {
			return found
		}
		return parts[1] + typed.Law.String() + parts[3]
	})
}

// law returns the law that a stored spelling stands for.
func (v *view) law(spelling string) (life.Law, error) {
	spelling = respell(spelling)
	parsed, err := rulebook.RuleFinder(v.RuleFile).ParseLaw(spelling, 0)
	if err != nil {
		return life.Law{}, err
	}
	if !parsed.Space.Unbounded() {
		return life.Law{}, fmt.Errorf("rule %q has a world, which belongs in the columns for one", spelling)
	}
	return parsed.Law, nil
}

// RuleFile is a [rulebook.RuleFinder] for the rule files that are stored.
// It goes by a name with its digest, as runs have it.
func (v *view) RuleFile(spelling string) (life.Law, error) {
	missing := fmt.Errorf("%w for it in the table rule_files", rulebook.ErrNoRuleFile)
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
	law, err := rulebook.ParseRuleFile(spelling, text)
	if err != nil {
		return life.Law{}, fmt.Errorf("its text in the table rule_files has been changed: %s", err.Error())
	}
	v.db.ruleFiles.Store(spelling, law)
	return law, nil
}

// spellings lists the two ways in which a law may be stored, which for most are one.
func spellings(law life.Law) values {
	if respell(law.Key()) == law.String() {
		return values{law.String(), law.Key()}
	}
	return values{law.String(), law.String()}
}

// storeLaw keeps what the spelling and masks in a row do not say of its law.
func (tx *Tx) storeLaw(law life.Law) {
	rule := law.String()
	if law.Source() != "" && !tx.has("rule_files WHERE rule = ?", rule) {
		tx.exec("INSERT INTO rule_files (rule, text) VALUES (?, ?)", rule, asText(law.Source()))
	}
	if _, hasMasks := rulebook.AsCounting(law); hasMasks || tx.has("rule_intervals WHERE rule = ?", rule) {
		return
	}
	sum, _ := rulebook.AsSum(law)
	for effect, totals := range map[string]rulebook.Totals{"birth": sum.Birth, "survival": sum.Survival} {
		for _, span := range totals {
			tx.exec("INSERT INTO rule_intervals (rule, effect, min_count, max_count) VALUES (?, ?, ?, ?)",
				rule, effect, span.First, span.Last)
		}
	}
}

// storeLawAndMasks is storeLaw for a search or a survey, whose rows have no masks.
func (tx *Tx) storeLawAndMasks(law life.Law) {
	tx.storeLaw(law)
	if masks, hasMasks := rulebook.AsCounting(law); hasMasks {
		tx.exec("INSERT OR IGNORE INTO rule_masks (rule, birth, survival) VALUES (?, ?, ?)",
			law.String(), int64(masks.Birth), int64(masks.Survival))
	}
}

// masksLacking returns the script that fills rule_masks in, if that table is one that some steps add.
func masksLacking(r sqlfile.Reader, steps string) (string, error) {
	if !strings.Contains(steps, "CREATE TABLE rule_masks") {
		return "", nil
	}
	rules, err := sqlfile.Column[string](r, "SELECT rule FROM searches UNION SELECT rule FROM surveyed_rules")
	var script strings.Builder
	for _, rule := range rules {
		// A rule that cannot be read has no masks, and nor has a rule file.
		if parsed, err := rulebook.ParseLaw(rule, 0); err == nil {
			if masks, hasMasks := rulebook.AsCounting(parsed.Law); hasMasks {
				const insert = "INSERT OR IGNORE INTO rule_masks VALUES ('%s', %d, %d);"
				fmt.Fprintf(&script, insert, parsed.Law, masks.Birth, masks.Survival)
			}
		}
	}
	return script.String(), err
}
