// Package atlas is the lab's own catalogue, and the one place that says what is known of an object.
//
// published.tsv has objects that others have published, each as the lab identifies it. first.tsv has what a survey
// of 3D rules found by an earlier protocol, and is never written again. `make atlas` writes second.tsv, of what the
// lab has found since, and twins.tsv, which has those of all three that are among packed spheres in the other drawing.
// A row ends in its code, so that one is found without parsing the rest.
package atlas

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"lifelab/db"
	"lifelab/internal/settle/apgcode"
	"lifelab/life"
	"lifelab/rulebook"
)

var (
	//go:embed published.tsv
	publishedFile string
	//go:embed first.tsv
	firstFile string
	//go:embed second.tsv
	secondFile string
	//go:embed twins.tsv
	twinsFile string

	published, first, second, twins = withLF(publishedFile), withLF(firstFile), withLF(secondFile), withLF(twinsFile)
)

// withLF undoes what a checkout may have done to a file's line ends.
func withLF(file string) string { return strings.ReplaceAll(file, "\r", "") }

// sources spells out those of published.tsv.
var sources = map[string]string{
	"xlockmore": "xlockmore 5.84's life3d (David Bagley's collection, which credits Carter Bays and Lee Earl Meeker)",
	"golly":     "Golly 3.3's 3D.lua",
	"bugs":      "Golly 3.3's BugCollection.rle (which credits Kellie Evans and Dean Hickerson)",
	"eubanks":   "brianeubanks.com, \"The 126-generation oscillator in face centered cubic cellular automata\"",
	"lexicon":   "Stephen Silver's Life Lexicon, release 29",
}

// firstSurvey is the source of the rows of first.tsv. Those of second.tsv name the verb that found them.
const firstSurvey = "first survey"

func read(row string) db.Entry {
	fields := strings.Split(strings.TrimSuffix(row, "\n"), "\t")
	e := db.Entry{Rule: fields[6], MinRule: fields[7], MaxRule: fields[8], Origin: db.Atlas, Source: firstSurvey}
	e.Kind, e.Code = fields[0], fields[len(fields)-1]
	for i, number := range []*int64{&e.Period, &e.DX, &e.DY, &e.DZ, &e.Population} {
		*number, _ = strconv.ParseInt(fields[1+i], 10, 64) // the text is a constant, and tested
	}
	switch credit := fields[9 : len(fields)-1]; len(credit) {
	case 1:
		e.Source = credit[0]
	case 3:
		e.Origin, e.Source, e.By = db.Published, sources[credit[0]], credit[1]
		e.Year, _ = strconv.ParseInt(credit[2], 10, 64) // few have one
	}
	if apgcode.Home(e.Code) != "" {
		rules, _ := rangeOf(e)
		e.Name = apgcode.NameWithin(rules, e.Code)
	}
	return e
}

func rowsOf(files ...string) (all []db.Entry) {
	for _, file := range files {
		_, rows, _ := strings.Cut(file, "\n")
		for row := range strings.Lines(rows) {
			all = append(all, read(row))
		}
	}
	return all
}

type filedRow struct{ file, text string }

var rowsByCode = sync.OnceValue(func() map[string][]filedRow {
	rows := map[string][]filedRow{}
	for _, file := range []string{published, first, second} {
		for row := range strings.Lines(file) {
			code := strings.TrimSuffix(row[strings.LastIndexByte(row, '\t')+1:], "\n")
			rows[code] = append(rows[code], filedRow{file, row})
		}
	}
	return rows
})

// withCode returns the rows that have a code, which may evolve in several ways.
func withCode(code string, files ...string) (found []db.Entry) {
	for _, row := range rowsByCode()[code] {
		if slices.Contains(files, row.file) {
			found = append(found, read(row.text))
		}
	}
	return found
}

// All returns the lab's own entries.
func All() []db.Entry { return rowsOf(published, first, second, twins) }

// In returns those that live in a law.
func In(law life.Law) []db.Entry {
	rule, counts := rulebook.AsCounting(law)
	return slices.DeleteFunc(All(), func(e db.Entry) bool {
		least, solid := strings.CutPrefix(e.MinRule, "3D")
		return solid != (law.Dimensions() == 3) || solid && counts && needsMore(least, rule) || !livesIn(e, law)
	})
}

// needsMore is true if a text such as 5,7..9/6 names a count that the rule lacks. It spares most rows the parser.
func needsMore(least string, rule rulebook.Counting) bool {
	for _, has := range []uint32{rule.Survival, rule.Birth} {
		var list string
		list, least, _ = strings.Cut(least, "/")
		for number := range strings.FieldsFuncSeq(list, unicode.IsPunct) {
			if count, err := strconv.Atoi(number); err == nil && has>>count&1 == 0 && list[0] != 'R' {
				return true
			}
		}
	}
	return false
}

// Home returns a rule for a 3D code that comes without one, or "" unless the lab knows just one object by it.
// The oldest file to have the code decides, so that no later find takes a code's rule away.
func Home(code string) string {
	for _, file := range []string{first, published, second} {
		if entries := withCode(code, file); len(Group(entries)) == 1 {
			return entries[0].Rule
		} else if len(entries) > 0 {
			break
		}
	}
	return ""
}

func parse(rule string) (life.Law, bool) {
	parsed, err := rulebook.ParseLaw(rule, 0)
	return parsed.Law, err == nil
}

func rangeOf(e db.Entry) (rulebook.LawRange, bool) {
	least, hasLeast := parse(e.MinRule)
	greatest, hasGreatest := parse(e.MaxRule)
	if !hasLeast || !hasGreatest {
		return rulebook.LawRange{}, false
	}
	rules, err := rulebook.Between(least, greatest)
	return rules, err == nil
}

// livesIn reports whether an entry's object evolves in a law as it does in its own.
func livesIn(e db.Entry, law life.Law) bool {
	if e.Rule == law.String() {
		return true
	}
	rules, ranged := rangeOf(e)
	return ranged && rules.Has(law)
}
