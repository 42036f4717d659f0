// Package atlas is the catalogue of the ships and notable oscillators that the lab's survey of 3D rules found.
// `make atlas` writes it.
package atlas

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"lifelab/internal/settle"
	"lifelab/internal/settle/apgcode"
	"lifelab/life"
	"lifelab/rulebook"
)

// An Entry is an object, which is the same in every rule from MinRule to MaxRule.
type Entry struct {
	settle.Object
	// Rule is a calm one in which it came out of a soup.
	Rule, MinRule, MaxRule life.Law

	rules rulebook.LawRange
}

// LivesIn reports whether the object evolves in a law as it does in its own.
func (e Entry) LivesIn(law life.Law) bool { return e.rules.Has(law) }

//go:embed atlas.tsv
var catalogue string

// All returns the entries, ships first and then the smallest. They are shared, and must not be changed.
func All() []Entry { return entries() }

var entries = sync.OnceValue(func() (all []Entry) {
	_, rows, _ := strings.Cut(catalogue, "\n")
	for row := range strings.Lines(rows) {
		entry, err := read(row)
		if err != nil {
			panic(fmt.Sprintf("the atlas's row %q: %v", row, err))
		}
		all = append(all, entry)
	}
	return all
})

func read(row string) (e Entry, err error) {
	var rules [3]string
	_, err = fmt.Sscan(row, &e.Kind, &e.Period, &e.DX, &e.DY, &e.DZ, &e.Population,
		&rules[0], &rules[1], &rules[2], &e.Code)
	for i, law := range []*life.Law{&e.Rule, &e.MinRule, &e.MaxRule} {
		if err != nil {
			return e, err
		}
		var parsed rulebook.ParsedLaw
		parsed, err = rulebook.ParseLaw(rules[i], 3)
		*law = parsed.Law
	}
	if err != nil {
		return e, err
	}
	e.rules, err = rulebook.Between(e.MinRule, e.MaxRule)
	if err != nil {
		return e, err
	}
	e.Name = apgcode.NameWithin(e.rules, e.Code)
	return e, nil
}

// In returns the entries that live in a law.
func In(law life.Law) (living []Entry) {
	if law.Dimensions() != 3 {
		return nil
	}
	for _, e := range All() {
		if e.LivesIn(law) {
			living = append(living, e)
		}
	}
	return living
}

// WithCode returns the entries that have a code. There may be several, if it evolves in several ways.
func WithCode(code string) (found []Entry) {
	if !strings.Contains(catalogue, "\t"+code) {
		return nil
	}
	for _, e := range All() {
		if e.Code == code {
			found = append(found, e)
		}
	}
	return found
}

// Find returns the entry for the object that a code stands for in a law.
func Find(law life.Law, code string) (Entry, bool) {
	for _, e := range WithCode(code) {
		if e.LivesIn(law) {
			return e, true
		}
	}
	return Entry{}, false
}
