package format

import (
	"errors"
	"fmt"
	"strings"

	"lifelab/life"
	"lifelab/rulebook"
)

const conway = "B3/S23"

// setRule takes a rule's text, and the world from its suffix.
func (r *reader) setRule(text string) error {
	rule, suffix, bounded := rulebook.CutWorld(strings.Trim(text, "\"' \t"))
	r.pattern.Rule, r.pattern.Space = strings.TrimSpace(rule), life.Space{}
	base, err := rulebook.ParseLaw(rule, 2)
	r.history = err == nil && base.Marked
	if r.history {
		r.pattern.Rule = base.Law.String()
	}
	if err := r.checkCommas(); err != nil || !bounded {
		return err
	}
	r.pattern.Space, err = parseSuffix(suffix)
	if err != nil {
		return fmt.Errorf("world %.40q: %w", ":"+suffix, err)
	}
	return nil
}

// checkCommas refuses a flat file's rule that is 3D only by its commas.
func (r *reader) checkCommas() error {
	rule := r.pattern.Rule
	if r.pattern.Dimensions == 3 || !strings.Contains(rule, ",") {
		return nil
	}
	typed, err := rulebook.ParseLaw(rule, 0)
	plain, plainErr := rulebook.ParseLaw(strings.ReplaceAll(rule, ",", ""), 0)
	if err != nil || plainErr != nil || typed.Law.Dimensions() == plain.Law.Dimensions() {
		return nil //nolint:nilerr // --rule may replace a rule that cannot be read
	}
	const either = "the comma in %s makes the rule 3D, but the pattern is flat; write %s for the 2D rule, or %s"
	return fmt.Errorf(either, rule, plain.Law, typed.Law)
}

// state turns a state in the file into the cell's, and remembers where it was first seen.
func (r *reader) state(s int64) (uint8, error) {
	switch {
	case s < 0 || s >= life.MaxStates:
		return 0, fmt.Errorf("state %d is not from 0 to %d", s, life.MaxStates-1)
	case r.history && !isMark(int(s)):
		return 0, notAMark(int(s))
	case r.history:
		s &= 1
	}
	if r.pattern.stateLines[s] == 0 {
		r.pattern.stateLines[s] = r.number
	}
	return uint8(s), nil
}

// In History and Super rules, the boundary state kills its neighbours, and the others only mark a live or a dead cell.
const (
	boundaryState = 6
	superStates   = 26
)

func isMark(state int) bool { return state != boundaryState && state < superStates }

func notAMark(state int) error {
	if state == boundaryState {
		return errors.New("the boundary cells (state 6) of History and Super rules are not supported; erase them")
	}
	return fmt.Errorf("a cell has state %d, but History and Super rules have none above %d", state, superStates-1)
}

// PlaceUnder is Place for a rule as it was typed. Under a History or Super rule, the cells in odd states are live.
func (p *Pattern) PlaceUnder(rule rulebook.ParsedLaw) (*life.Cells, error) {
	if !rule.Marked || !p.Cells.Flat() {
		return p.Place(rule.Space, rule.Law)
	}
	for state, line := range p.stateLines {
		if line != 0 && !isMark(state) {
			return nil, onLine(line, notAMark(state))
		}
	}
	unmarked := *p
	unmarked.Cells, _ = life.FromQuad(oddCells(p.Cells.Quad(0), map[*life.Quad]*life.Quad{})) // they have not moved
	return unmarked.Place(rule.Space, rule.Law)
}

func oddCells(square *life.Quad, done map[*life.Quad]*life.Quad) *life.Quad {
	if known, found := done[square]; found || square == nil {
		return known
	}
	if square.Level() == life.BlockLevel {
		done[square] = life.NewLeaf(square.Layers()[:1])
		return done[square]
	}
	quarters := square.Quarters()
	for i, quarter := range quarters {
		quarters[i] = oddCells(quarter, done)
	}
	done[square] = life.Join(quarters)
	return done[square]
}
