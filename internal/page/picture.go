package page

import (
	"bytes"
	"encoding/base64"
	"html/template"

	"lifelab/internal/plot"
)

// A picture is a plot, as an image of its own.
type picture struct {
	ID, Title, Command string
	Source             template.URL
}

// addPlot draws a figure that has been filled. Command draws it again.
func (p *Page) addPlot(figure *plot.Figure, command string) error {
	var svg bytes.Buffer
	if err := figure.Finish(); err != nil {
		return err
	}
	if err := figure.Image(&svg, "svg"); err != nil {
		return err
	}
	title := figure.YLabel + " by " + figure.XLabel
	source := template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes()))
	id := anchor("plot", figure.YLabel, figure.XLabel)
	p.Plots = append(p.Plots, picture{ID: id, Title: title, Command: command, Source: source})
	return nil
}
