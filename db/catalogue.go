package db

import (
	"fmt"
	"strings"
)

// These are the origins of an [Entry].
const (
	Published = "published"
	Atlas     = "atlas"
	User      = "user"
)

// An Entry of the catalogue says that a source has an object.
type Entry struct {
	Object
	// Rule is the one that the source has it in. It is the same object in every rule from MinRule to MaxRule,
	// which are empty if its family has no such ranges.
	Rule, MinRule, MaxRule string
	Origin                 string
	// The atlas's Source is how it found the object. By and Year are zero unless the source gives them.
	Source, By string
	Year       int64
	// Prover is the version that gave a user's entry its code.
	Prover int64
}

const entryColumns = `code, name, kind, population, period, dx, dy, dz, rule, min_rule, max_rule, source, "by", year`

const selectEntries = "SELECT " + objectColumns + `, rule, coalesce(min_rule, ''), coalesce(max_rule, ''), source,
	coalesce("by", ''), coalesce(year, 0), prover FROM catalogue_entries o `

func (v *view) entries(rest string, args ...any) ([]Entry, error) {
	e := Entry{Origin: User}
	fields := append(e.fields(), &e.Rule, &e.MinRule, &e.MaxRule, &e.Source, &e.By, &e.Year, &e.Prover)
	return list(v, selectEntries+rest, args, &e, fields)
}

// Catalogued lists the user's entries that have a code. In another rule it may stand for another object.
func (v *view) Catalogued(code string) ([]Entry, error) {
	return v.entries("WHERE code = ? ORDER BY source, rule", code)
}

// A Source is one of the user's catalogues.
type Source struct {
	Source  string `json:"source"`
	Entries int64  `json:"entries"`
}

// Sources lists the user's catalogues.
func (v *view) Sources() ([]Source, error) {
	var s Source
	const query = "SELECT source, count(*) FROM catalogue_entries GROUP BY source ORDER BY source"
	return list(v, query, nil, &s, values{&s.Source, &s.Entries})
}

// Catalogue stores the entries whose source does not yet have their object in their rule, and counts those.
func (tx *Tx) Catalogue(entries []Entry) (added int64, _ error) {
	insert := "INSERT OR IGNORE INTO catalogue_entries (" + entryColumns + ", prover) VALUES (" + placeholders(15) + ")"
	for _, e := range entries {
		added += tx.exec(insert, e.Code, orNull(asText(e.Name)), e.Kind, e.Population, e.Period, e.DX, e.DY, e.DZ,
			e.Rule, orNull(e.MinRule), orNull(e.MaxRule), asText(e.Source), orNull(asText(e.By)), orNull(e.Year),
			e.Prover)
	}
	return added, tx.err
}

// Uncatalogue deletes a source's entries, and counts them.
func (tx *Tx) Uncatalogue(source string) (removed int64, _ error) {
	removed = tx.exec("DELETE FROM catalogue_entries WHERE source = ?", asText(source))
	return removed, tx.err
}

// CopyCatalogue adds the entries that are lacking here, and counts them.
func (tx *Tx) CopyCatalogue(from *Snapshot) (added int64, _ error) {
	entries, err := from.entries("")
	if err != nil {
		return 0, err
	}
	return tx.Catalogue(entries)
}

// catalogueOverlay returns a script that lays a view over catalogue, which has the lab's own entries too.
func catalogueOverlay(builtIn []Entry) string {
	var script strings.Builder
	fmt.Fprintf(&script, `;CREATE TEMP TABLE lab_entries AS SELECT %s, '' AS origin FROM catalogue_entries WHERE FALSE;
		INSERT INTO lab_entries VALUES`, entryColumns)
	for i, e := range builtIn {
		if i > 0 {
			script.WriteByte(',')
		}
		fmt.Fprintf(&script, "(%s,%s,%s,%d,%d,%d,%d,%d,%s,%s,%s,%s,%s,nullif(%d,0),%s)", quoted(e.Code),
			literal(e.Name), quoted(e.Kind), e.Population, e.Period, e.DX, e.DY, e.DZ, quoted(e.Rule),
			literal(e.MinRule), literal(e.MaxRule), literal(e.Source), literal(e.By), e.Year, quoted(e.Origin))
	}
	fmt.Fprintf(&script, `; CREATE INDEX temp.lab_entries_by_code ON lab_entries (code);
		DROP VIEW IF EXISTS temp.catalogue; CREATE TEMP VIEW catalogue AS
		SELECT * FROM lab_entries UNION ALL SELECT %s, '%s' FROM catalogue_entries;`, entryColumns, User)
	return script.String()
}
