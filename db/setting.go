package db

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"lifelab/life"
)

// A setting is a law, space and soup in the columns that runs and searches share.
type setting struct {
	rule                             string
	width, height, depth             sql.Null[int64]
	soupWidth, soupHeight, soupDepth sql.Null[int64]
	cells, hollow                    sql.Null[int64]
	density                          sql.Null[float64]
	edge, mirror, symmetry           sql.Null[string]
}

const settingColumns = `rule, width, height, depth, edge,
	soup_width, soup_height, soup_depth, density, cells, mirror, hollow, symmetry`

// mirrors spells each number of mirrored axes.
var mirrors = []string{"", "x", "xy", "xyz"}

func (s *setting) fields() values {
	return values{
		&s.rule, &s.width, &s.height, &s.depth, &s.edge,
		&s.soupWidth, &s.soupHeight, &s.soupDepth, &s.density, &s.cells, &s.mirror, &s.hollow, &s.symmetry,
	}
}

func settingOf(law life.Law, space life.Space, soup life.Soup) *setting {
	s := &setting{rule: law.String(), cells: orNull(soup.Count), mirror: orNull(mirrors[soup.Mirror])}
	if size := space.Size(); !space.Unbounded() {
		s.width, s.height, s.depth = orNull(size.W), orNull(size.H), orNull(max(size.D, 1))
		s.edge = orNull(space.Edge())
	}
	if size := soup.Size; size != (life.Size{}) {
		s.soupWidth, s.soupHeight, s.soupDepth = orNull(size.W), orNull(size.H), orNull(max(size.D, 1))
		s.density = sql.Null[float64]{V: soup.Density, Valid: soup.Count == 0}
		s.hollow, s.symmetry = nullUnless(soup.Hollow, 1), orNull(soup.Symmetry)
	}
	return s
}

// read trusts nothing, since users edit their databases.
func (s *setting) read(v *view) (plan Plan, err error) {
	plan.Law, err = v.law(s.rule)
	if err != nil {
		return Plan{}, err
	}
	plan.Space, err = s.space(plan.Law)
	if err != nil {
		return Plan{}, fmt.Errorf("its world (width, height, depth, edge %q) makes no sense: %w", s.edge.V, err)
	}
	plan.Soup, err = s.soup(plan.Law, plan.Space)
	if err != nil {
		return Plan{}, fmt.Errorf("its soup makes no sense: %w", err)
	}
	return plan, nil
}

func (s *setting) space(law life.Law) (life.Space, error) {
	size := sizeFor(law, s.width.V, s.height.V, s.depth.V)
	if s.edge.Valid == (size == life.Size{}) {
		return life.Space{}, errors.New("it must have both a size and an edge, or neither")
	}
	space, err := life.NewSpace(size, cmp.Or(s.edge.V, "wrap"))
	if err != nil {
		return life.Space{}, err
	}
	return space, space.Admits(law)
}

func (s *setting) soup(law life.Law, space life.Space) (soup life.Soup, err error) {
	soup = life.Soup{
		Size:    sizeFor(law, s.soupWidth.V, s.soupHeight.V, s.soupDepth.V),
		Density: s.density.V, Count: s.cells.V, Mirror: slices.Index(mirrors, s.mirror.V),
		Hollow: s.hollow.V != 0, Symmetry: s.symmetry.V,
	}
	switch {
	case soup == life.Soup{}:
		return soup, nil
	case soup.Mirror < 0:
		return soup, fmt.Errorf("mirror %q is not x, xy or xyz", s.mirror.V)
	}
	return soup, soup.Validate(space)
}

// sizeFor undoes the depth of 1 that a flat size is stored with.
func sizeFor(law life.Law, width, height, depth int64) life.Size {
	if law.Dimensions() == 2 && depth == 1 {
		depth = 0
	}
	return life.Size{W: width, H: height, D: depth}
}

type unreadableError struct {
	id         int64
	file, noun string
	cause      error
}

func (u *unreadableError) Error() string {
	remove := map[string]string{"run": "lab rm", "search": "lab rm --search"}[u.noun]
	const form = "%s %d of %s cannot be read: %v; use a newer lab, mend its row with sqlite3, or `%s %[2]d`"
	return fmt.Sprintf(form, u.noun, u.id, u.file, u.cause, remove)
}

// IsUnreadable reports whether err is for a run or search whose row has a value that this lab cannot read.
// What is returned with such an error has its id and name, and can be removed.
func IsUnreadable(err error) bool { return errors.As(err, new(*unreadableError)) }

// unreadable blames a row for a cause, if there is one and it is not the database's own failure.
func (v *view) unreadable(noun string, id int64, cause error) error {
	if cause == nil || resultCode(cause) != 0 {
		return cause
	}
	return &unreadableError{id: id, file: v.db.name, noun: noun, cause: cause}
}
