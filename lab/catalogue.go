package lab

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/pattern/atlas"
	"lifelab/internal/settle"
	"lifelab/life"
)

// Known is the catalogue's entries for one object.
type Known = atlas.Known

// Known looks an object up in the lab's own catalogue and in the user's.
func (l *Lab) Known(law life.Law, object db.Object) (Known, error) {
	return atlas.Look(l.DB(), law, object)
}

// Catalogued says how many specimens were Added to the catalogue, how many it Had from that source, and which
// were LeftOut.
type Catalogued struct {
	Added, Had int64
	LeftOut    []Omission
}

// An Omission is the Place of a specimen that is no proved object, and the Reason.
type Omission struct {
	Place  string `json:"pattern"`
	Reason string `json:"reason"`
}

// Catalogue identifies specimens, and stores those that are still lifes, oscillators or spaceships under a source:
// all of them or, after an error, none. By, unless empty, is credited instead of whom their files name.
func (l *Lab) Catalogue(
	ctx context.Context, specimens []Specimen, source, by string, watch Watcher,
) (done Catalogued, err error) {
	if strings.TrimSpace(source) == "" {
		return done, refusal.Errorf("say where the patterns come from, as in --source \"5S, orthogonal ships\"")
	}
	entries, reasons := make([]db.Entry, len(specimens)), make([]string, len(specimens))
	err = IdentifyEach(ctx, specimens, l.options, watch, func(i int, law life.Law, id Identity, unfit error) error {
		s := specimens[i]
		if reasons[i] = s.whyNoObject(id, unfit); reasons[i] == "" {
			id.Name = cmp.Or(s.Name, id.Name)
			entries[i] = db.Entry{
				Object: id.Object, Rule: law.String(), MinRule: id.MinRule.String(), MaxRule: id.MaxRule.String(),
				Source: source, By: cmp.Or(by, s.By), Year: s.Year, Prover: settle.Version,
			}
		}
		return nil
	})
	if err != nil {
		return done, fmt.Errorf("nothing was catalogued: %w", err)
	}
	for i, reason := range reasons {
		if reason != "" {
			done.LeftOut = append(done.LeftOut, Omission{specimens[i].Place, reason})
		}
	}
	entries = slices.DeleteFunc(entries, func(e db.Entry) bool { return e.Code == "" })
	if len(entries) == 0 && len(done.LeftOut) > 0 {
		return done, refusal.Errorf("nothing was catalogued: %s: %s", done.LeftOut[0].Place, done.LeftOut[0].Reason)
	}
	err = l.DB().Write(ctx, func(tx *db.Tx) (err error) {
		done.Added, err = tx.Catalogue(entries)
		return err
	})
	done.Had = int64(len(entries)) - done.Added
	return done, err
}

func (s Specimen) whyNoObject(id Identity, unfit error) string {
	switch {
	case unfit != nil:
		return unfit.Error()
	case id.Population == 0:
		return "it has no cells"
	case id.Kind == Unknown:
		return fmt.Sprintf("it was not proved to recur in %d generations", id.Watched)
	case !slices.Contains([]string{Still, Oscillator, Spaceship}, id.Kind):
		return fmt.Sprintf("it is no still life, oscillator or spaceship: its kind is %q", id.Kind)
	case id.Code == "":
		return "it has no code, being too large, in a bounded world, or on lattices that never meet"
	case s.line.Period != 0 && s.line.Period != id.Period:
		return fmt.Sprintf("the list gives it period %d, but it has period %d", s.line.Period, id.Period)
	}
	return ""
}

// Uncatalogue deletes the entries of one of the user's sources, and counts them.
func (l *Lab) Uncatalogue(ctx context.Context, source string) (removed int64, err error) {
	err = l.DB().Write(ctx, func(tx *db.Tx) (err error) {
		removed, err = tx.Uncatalogue(source)
		if err == nil && removed == 0 {
			err = refusal.Errorf("nothing has the source %q; `lab catalogue` lists the sources", source)
		}
		return err
	})
	return removed, err
}
