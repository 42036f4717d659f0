package db

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"lifelab/internal/input/refusal"
)

func allDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// CheckName reports why a run, sweep or search cannot have the name.
func CheckName(name string) error {
	switch {
	case name == "last" || allDigits(name):
		return refusal.Errorf("the name %q would read as a run's id; use one that is not `last` or all digits", name)
	case strings.TrimSpace(name) == "" || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return refusal.Errorf("the name %q is blank or has control characters; use printable text", name)
	}
	return nil
}

// Names returns all that a run answers to, but for its id.
func (v *view) Names(runID int64) ([]string, error) {
	return v.texts(`SELECT n.name FROM run_names n JOIN runs r ON r.id = n.run_id
		WHERE n.run_id = ? ORDER BY n.name IS NOT r.name, n.name`, runID)
}

// holder returns the id of the run with the name, or 0.
func (tx *Tx) holder(name string) (runID int64) {
	if name != "" {
		tx.scan("SELECT r.id FROM run_names n JOIN runs r ON r.id = n.run_id WHERE n.name = ?", values{name}, &runID)
	}
	return runID
}

func (tx *Tx) checkNameFree(name string, runID int64) error {
	if holder := tx.holder(name); holder != 0 && holder != runID {
		return refusal.Errorf("the name %q belongs to run %d, which has other settings; "+
			"choose another name, or `lab rm %[2]d` first", name, holder)
	}
	return nil
}

func (tx *Tx) addName(run *Run, name string) {
	if name == "" {
		return
	}
	tx.exec(`INSERT INTO run_names (name, run_id) VALUES (?, ?)
		ON CONFLICT (name) DO UPDATE SET run_id = excluded.run_id WHERE run_id != excluded.run_id`, name, run.ID)
	if run.Name == "" {
		run.Name = name
		tx.exec("UPDATE runs SET name = coalesce(name, ?) WHERE id = ?", name, run.ID)
	}
}

// answersToStem reports whether the name is one that addNameLike made elsewhere from one of the run's own.
func (tx *Tx) answersToStem(run *Run, name string) bool {
	cut := strings.LastIndex(name, "-")
	return cut > 0 && allDigits(name[cut+1:]) && tx.holder(name[:cut]) == run.ID && tx.holder(name) != 0
}

// addNameLike gives the run the name, or if that is taken the first of name-2, name-3, … that is not.
func (tx *Tx) addNameLike(run *Run, name string) string {
	candidate := name
	for n := 2; tx.checkNameFree(candidate, run.ID) != nil; n++ {
		candidate = fmt.Sprintf("%s-%d", name, n)
	}
	tx.addName(run, candidate)
	return candidate
}
