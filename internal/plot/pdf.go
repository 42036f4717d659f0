package plot

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"io"
	"math"
	"strings"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A pdfPage is a canvas whose text may have any letter of its font, where gonum's own has only Windows-1252.
// Unlike gonum's coordinates, those of fpdf count down from the top.
type pdfPage struct {
	doc           *fpdf.Fpdf
	width, height vg.Length
	hasFont       bool
}

func newPDF(width, height vg.Length) *pdfPage {
	size := fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}
	p := &pdfPage{doc: fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: size}), width: width, height: height}
	p.doc.AddPage()
	p.doc.SetLineJoinStyle("round")
	vg.Initialize(p)
	return p
}

func (p *pdfPage) Size() (w, h vg.Length) { return p.width, p.height }

func (p *pdfPage) place(at vg.Point) (x, y float64) { return at.X.Points(), (p.height - at.Y).Points() }

func (p *pdfPage) SetLineWidth(width vg.Length) { p.doc.SetLineWidth(width.Points()) }

func (p *pdfPage) SetLineDash(dashes []vg.Length, offset vg.Length) {
	var lengths []float64
	for _, dash := range dashes {
		lengths = append(lengths, dash.Points())
	}
	p.doc.SetDashPattern(lengths, offset.Points())
}

func (p *pdfPage) SetColor(c color.Color) {
	if c == nil {
		c = color.Black
	}
	ink := color.NRGBAModel.Convert(c).(color.NRGBA)
	p.doc.SetDrawColor(int(ink.R), int(ink.G), int(ink.B))
	p.doc.SetFillColor(int(ink.R), int(ink.G), int(ink.B))
	p.doc.SetTextColor(int(ink.R), int(ink.G), int(ink.B))
	p.doc.SetAlpha(float64(ink.A)/math.MaxUint8, "Normal")
}

func (p *pdfPage) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	p.doc.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

func (p *pdfPage) Translate(by vg.Point) {
	p.doc.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: by.X.Points(), F: by.Y.Points()})
}

func (p *pdfPage) Scale(x, y float64) { p.doc.Transform(fpdf.TransformMatrix{A: x, D: y}) }

func (p *pdfPage) Push() { p.doc.TransformBegin() }

func (p *pdfPage) Pop() { p.doc.TransformEnd() }

func (p *pdfPage) Stroke(path vg.Path) { p.paint(path, "D") }

func (p *pdfPage) Fill(path vg.Path) { p.paint(path, "F") }

// paint takes the paths that charts are made of: lines, and the circles of dots.
func (p *pdfPage) paint(path vg.Path, style string) {
	for _, part := range path {
		if part.Type == vg.ArcComp {
			x, y := p.place(part.Pos)
			p.doc.Circle(x, y, part.Radius.Points(), style)
			return
		}
	}
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			p.doc.MoveTo(p.place(part.Pos))
		case vg.LineComp:
			p.doc.LineTo(p.place(part.Pos))
		case vg.CloseComp:
			p.doc.ClosePath()
		default:
			p.doc.SetError(errors.ErrUnsupported)
		}
	}
	p.doc.DrawPath(style)
}

func (p *pdfPage) FillString(face font.Face, at vg.Point, text string) {
	const family = "lettering"
	if !p.hasFont {
		var source bytes.Buffer
		_, err := face.Face.WriteSourceTo(nil, &source)
		p.doc.SetError(err)
		p.doc.AddUTF8FontFromBytes(family, "", source.Bytes())
		p.hasFont = true
	}
	p.doc.SetFont(family, "", face.Font.Size.Points())
	x, y := p.place(at)
	p.doc.Text(x, y, strings.Map(func(letter rune) rune {
		if !hasLetter(face, letter) {
			return '?'
		}
		return letter
	}, text))
}

func (p *pdfPage) DrawImage(vg.Rectangle, image.Image) { p.doc.SetError(errors.ErrUnsupported) }

func (p *pdfPage) WriteTo(out io.Writer) (int64, error) {
	var document bytes.Buffer
	if err := p.doc.Output(&document); err != nil {
		return 0, err
	}
	return document.WriteTo(out)
}
