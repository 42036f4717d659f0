package page

import (
	"fmt"

	"lifelab/internal/experiment/survey"
	"lifelab/internal/experiment/survey/protocol"
	"lifelab/internal/terminal"
)

// The side of a square, and the room for labels to its left and below, in the units of the drawing.
const squareSide, labelRoom = 20, 72

// A heatMap is a survey's map, laid out as SVG.
type heatMap struct {
	ID, Title, XLabel, YLabel string
	Width, Height             int
	Columns, Rows             []tick
	Squares                   []square
	Classes                   []string
}

// A tick's place is the middle of its column or row.
type tick struct {
	Text string
	At   int
}

type square struct {
	X, Y        int
	Class, Text string
	// Link is the id of its rule's row, if the table has that.
	Link        string
	Ships, Bays bool
}

func newHeatMap(m survey.Map, listed map[string]bool) heatMap {
	h := heatMap{
		ID: anchor("map", m.Title), Title: m.Title + ": " + terminal.Plural(m.Rules, "rule"),
		XLabel: m.XLabel, YLabel: m.YLabel, Classes: protocol.Classes,
		Width: len(m.Columns) * squareSide, Height: len(m.Rows) * squareSide,
	}
	for i, text := range m.Columns {
		h.Columns = append(h.Columns, tick{text, i*squareSide + squareSide/2})
	}
	for i, text := range m.Rows {
		h.Rows = append(h.Rows, tick{text, h.Height - i*squareSide - squareSide/2})
	}
	for _, s := range m.Squares {
		drawn := square{
			X: h.Columns[s.Column].At, Y: h.Rows[s.Row].At, Class: s.Class, Ships: s.Ships > 0, Bays: s.Bays,
			Text: fmt.Sprintf("%s: %s, %s", s.Rule, s.Class, terminal.Plural(s.Ships, "ship")),
		}
		if s.Rules > 1 {
			drawn.Text = fmt.Sprintf("%s, such as %s. The commonest class: %s",
				terminal.Plural(s.Rules, "rule"), s.Rule, s.Class)
		}
		if listed[s.Rule] {
			drawn.Link = anchor("rule", s.Rule)
		}
		h.Squares = append(h.Squares, drawn)
	}
	return h
}

// ViewBox has the squares at the origin.
func (h heatMap) ViewBox() string {
	return fmt.Sprint(-labelRoom, 0, h.FullWidth(), h.Height+labelRoom)
}

func (h heatMap) FullWidth() int { return h.Width + labelRoom }
