package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/life"
	"lifelab/rulebook"
)

var (
	mcellBoard    = lazy.Regexp(`(?i)^([1-9]\d{0,17})\s*x\s*([1-9]\d{0,17})$`)
	mcellUnspaced = lazy.Regexp(`^#L[A-X]*[\d.$]`)
)

func (r *reader) readMCell() error {
	runs := runDecoder{reader: r, firstPrefix: 'a'}
	settings := map[string]string{}
	var board life.Size
	for !runs.ended && r.next() {
		key, value := r.text, []byte(nil)
		if end := bytes.IndexAny(key, " \t"); end >= 0 {
			key, value = key[:end], bytes.TrimSpace(key[end:])
		}
		if mcellUnspaced.Match(key) {
			key, value = key[:2], r.text[2:]
		}
		switch key := strings.ToUpper(string(key)); key {
		case "#L":
			if !runs.started {
				r.takeMCellRule(settings)
			}
			if err := runs.decode(value); err != nil {
				return err
			}
		case "#BOARD":
			m := mcellBoard.FindSubmatch(value)
			if m == nil {
				return fmt.Errorf("the board %.40q is not a size such as 100x100", value)
			}
			corner, _ := parsePoint(m[1:]) // the pattern admits only numbers within the limit
			board = life.Size{W: corner.X, H: corner.Y}
		case "#GAME", "#GOLLY", "#WRAP":
			settings[key] = string(value)
		case "#RULE": // a long one takes several lines
			settings[key] += string(value[:min(len(value), max(headBytes-len(settings[key]), 0))])
		case "#D", "#N":
			r.credit(r.head())
		case "#MCELL":
			if runs.started {
				r.noteSecondPattern(r.number)
				runs.ended = true
			}
		default:
			if runs.started && key != "" && key[0] != '#' {
				return fmt.Errorf("%.40q is among the cells, but does not start with #L or #D", r.text)
			}
		}
	}
	if !runs.started {
		return errors.New("no cells found; an MCell file has them on lines that start with #L")
	}
	if err := r.setRule(mcellRule(settings)); err != nil || board == (life.Size{}) {
		return err
	}
	if settings["#WRAP"] == "1" {
		return r.centreOn(life.Torus(board))
	}
	return r.centreOn(life.Walled(board))
}

// takeMCellRule also finds whether states are only colours, by which MCell shows the age of a two-state rule's cells.
func (r *reader) takeMCellRule(settings map[string]string) {
	r.pattern.Rule = mcellRule(settings)
	parsed, err := rulebook.ParseLaw(cmp.Or(r.pattern.Rule, conway), 2)
	r.colours = err == nil && parsed.Law.States() == 2 && settings["#GOLLY"] == ""
}

// voteRule respells the totals at which a cell is live, which count the cell itself.
func voteRule(totals string) string {
	var born, survives string
	for total := range 10 {
		if !strings.Contains(totals, strconv.Itoa(total)) {
			continue
		}
		if total < 9 {
			born += strconv.Itoa(total)
		}
		if total > 0 {
			survives += strconv.Itoa(total - 1)
		}
	}
	return "B" + born + "/S" + survives
}

// mcellRule gives the game's name for a game whose rules only look like ours, so that it is refused.
func mcellRule(settings map[string]string) string {
	game := settings["#GAME"]
	if strings.HasPrefix(strings.ToLower(game), "vote") && madeOf(settings["#RULE"], digits) {
		return cmp.Or(settings["#GOLLY"], voteRule(settings["#RULE"]))
	}
	switch strings.ToLower(game) {
	case "", "life", "generations", "larger than life":
		return cmp.Or(settings["#GOLLY"], settings["#RULE"])
	default:
		return cmp.Or(settings["#GOLLY"], "MCell "+game)
	}
}

// centreOn places the cells as MCell does, which rounds the other way from Golly's RLE.
func (r *reader) centreOn(board life.Space) error {
	cells, err := r.cells.Cells()
	if err != nil {
		return err
	}
	size := cells.Bounds().Size()
	margin := life.Point{X: (board.Size().W + 1 - size.W) >> 1, Y: (board.Size().H + 1 - size.H) >> 1}
	r.pattern.Space, r.pattern.anchor = board, byPosition
	r.pattern.Cells, err = cells.Translate(board.Box().Min.Add(margin).Sub(cells.Bounds().Min))
	return err
}
