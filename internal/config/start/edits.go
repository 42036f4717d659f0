package start

import (
	"errors"
	"fmt"
	"strings"

	"lifelab/internal/config"
	"lifelab/internal/plan"
	"lifelab/life"
	"lifelab/rulebook"
)

// readTurn sees that there is a pattern to place, and that the rule has its turn.
func (s *Start) readTurn(settings config.Settings) error {
	for _, key := range []string{"offset", "turn"} {
		if settings[key].Set() && !settings["add"].Set() {
			return settings[key].Refuse(errors.New("it places a second pattern; name that with --add"))
		}
	}
	turn, err := settings["turn"].Whole(0, 0, life.Limit)
	if turn > 0 && turn >= int64(len(s.Law.Symmetries())) {
		const beyond = "the orientations of rule %s are numbered from 0 to %d"
		return settings["turn"].Refuse(fmt.Errorf(beyond, s.Law, len(s.Law.Symmetries())-1))
	}
	s.Edits.Add.Turn = int(turn)
	return err
}

// add gives a start its second pattern. That takes the start's rule and world, whatever its own are.
func (r *Resolver) add(start *Start, argument string, rule rulebook.ParsedLaw) error {
	from, err := r.source(argument)
	if err != nil {
		return err
	}
	if from.pattern == nil {
		return fmt.Errorf("%s is a soup; record it, and add RUN@0", from.label)
	}
	start.Added, err = from.blame(from.pattern.Position(rule))
	if err != nil {
		return err
	}
	start.Edits.Add.Pattern, start.Edits.Add.Cells = from.label, plan.CellsKey(start.Added)
	own, err := r.rulesFor(from).ParseLaw(from.own["rule"], start.Law.Dimensions())
	if from.own["rule"] != "" && (err != nil || own.Law.Key() != start.Law.Key()) {
		r.note(fmt.Sprintf("%s is for rule %s, and is added under %s", from.label, from.own["rule"], start.Law))
	}
	return nil
}

// checkEdits sees that all stays in the world, without making a soup.
func (r *Resolver) checkEdits(start Start, settings config.Settings) error {
	box, edits := start.Cells.Bounds(), start.Edits
	if start.IsSoup() {
		box = start.Soup.Box(start.Space)
	}
	if err := start.CheckInside("the start", box.Moved(edits.Shift)); err != nil {
		return settings["shift"].Refuse(start.offer(start.misplaced(err, edits.Shift), "--shift", box))
	}
	err := start.CheckInside("the cell", life.Size{W: 1, H: 1}.At(edits.Flip.At))
	if err != nil {
		return settings["flip"].Refuse(start.misplaced(err, edits.Flip.At))
	}
	if edits.Add.Cells == "" {
		return nil
	}
	laid, err := start.Laid(start.Added, r.MaxMemory)
	if err != nil {
		blamed := settings["offset"]
		if !blamed.Set() {
			blamed = settings["add"]
		}
		err = start.misplaced(err, edits.Add.Offset)
		if laid != nil {
			err = start.offer(err, "--offset", laid.Bounds().Moved(life.Point{}.Sub(edits.Add.Offset)))
		}
		return blamed.Refuse(err)
	}
	if !box.Moved(edits.Shift).Intersect(laid.Bounds()).Empty() && (start.IsSoup() || overlap(start, laid)) {
		r.note("where the added pattern lies on the start, its cells replace the start's; --offset moves it")
	}
	return nil
}

// misplaced adds the remedy to the reason that something cannot be put at a point.
func (s Start) misplaced(err error, at life.Point) error {
	switch {
	case errors.Is(err, life.ErrMemory):
		return fmt.Errorf("%w; raise --max-memory", err)
	case s.Law.Dimensions() == 2 && at.Z != 0:
		return fmt.Errorf("%w; give just X,Y", err)
	case s.Space.Unbounded():
		return fmt.Errorf("%w; choose a place nearer the origin", err)
	}
	return fmt.Errorf("%w; choose another place, or a larger --size", err)
}

// offer adds to an error the value of a flag that would move a box into the world, if it lies outside.
func (s Start) offer(err error, flag string, box life.Box) error {
	if s.CheckInside("", box) == nil {
		return err
	}
	// The first suits cells that count from the world's corner. Those beside the middle are for triangles.
	corner, middle := s.Space.Size().Centred().Min, life.Point{}.Sub(box.Middle())
	for _, move := range []life.Point{corner, middle, middle.Add(life.Point{X: 1}), middle.Sub(life.Point{X: 1})} {
		turnsOver := s.Law.Triangular() && (move.X+move.Y)%2 != 0
		if !turnsOver && s.CheckInside("", box.Moved(move)) == nil {
			axes := []string{fmt.Sprint(move.X), fmt.Sprint(move.Y), fmt.Sprint(move.Z)}[:s.Law.Dimensions()]
			return fmt.Errorf("%w; %s %s would make it fit", err, flag, strings.Join(axes, ","))
		}
	}
	return err
}

func overlap(start Start, laid *life.Cells) bool {
	shifted, errShift := start.Cells.Translate(start.Edits.Shift)
	both, errOverlay := shifted.Overlay(laid)
	return errShift == nil && errOverlay == nil && both.Population() < shifted.Population()+laid.Population()
}
