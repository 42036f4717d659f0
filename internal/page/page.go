// Package page writes a run or an experiment as one HTML file that needs no network.
// All stepping is done here. The script only draws the frames that it is given, and sorts and filters.
package page

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"net/url"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/internal/remake"
	"lifelab/internal/sys/host"
)

// A Page is a report. Its parts are shown in this order, and any may be missing.
type Page struct {
	Kind, Title string
	// Status says how far an experiment has got.
	Status string
	Facts  [][2]string
	// Command makes the data again.
	Command remake.Command
	// Notes say what was left out or thinned.
	Notes []string
	// Remarks are the user's notes, each after its day.
	Remarks [][2]string

	Playback *playback
	Maps     []heatMap
	Plots    []picture
	Table    *table
	Gallery  *gallery

	// Films are what the playback and the gallery draw.
	Films []film

	Site Site
	// View is how a site's viewer shows the whole, if it can.
	View url.Values

	speller *remake.Speller
}

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	style string
	//go:embed films.js
	filmScript string
	//go:embed page.js
	pageScript string
)

// Write writes the page. Under its policy a browser runs nothing but the page's own scripts, and fetches
// nothing but from its site.
func (p *Page) Write(out io.Writer) error {
	// A checkout may have CRLF, and a browser turns that into LF before it checks a digest.
	lf := strings.NewReplacer("\r\n", "\n").Replace
	markup, style := lf(markup), lf(style+p.Site.Style)
	digest := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return " 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	allowed, scripts := "default-src 'none'; style-src"+digest(style)+"; script-src", []template.JS{}
	for _, script := range []string{filmScript, pageScript, p.Site.Script} {
		if script != "" {
			allowed, scripts = allowed+digest(lf(script)), append(scripts, template.JS(lf(script)))
		}
	}
	allowed += "; img-src data:"
	if p.Site.Head != "" {
		allowed += " 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'"
	}
	helpers := template.FuncMap{"button": newButton, "downloads": downloadsOf, "pieces": pieces.FindAllString}
	return template.Must(template.New("page").Funcs(helpers).Parse(markup)).Execute(out, struct {
		*Page
		Style           template.CSS
		Scripts         []template.JS
		Policy, Version string
		Downloads       []download
	}{p, template.CSS(style), scripts, allowed, host.Version(), p.downloads()})
}

// pieces cuts text after each slash and comma, where a long rule may be broken, unless that groups a count's digits.
var pieces = lazy.Regexp(`(?s)(?:\d,\d{3}(?:,\d{3})*\b|[^,/])*[,/]?`)

func (p *Page) notef(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// anchor makes an id that is the same in every report, and that a link can hold as it is.
func anchor(words ...string) string {
	id := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("-_.", r) {
			return r
		}
		return '~'
	}, strings.Join(words, "-"))
	// Rules that differ only in a comma or a slash must not share an id, and long codes must not swamp one.
	const longest = 48
	if len(id) > longest || strings.Contains(id, "~") {
		sum := sha256.Sum256([]byte(strings.Join(words, "\x00")))
		return fmt.Sprintf("%s-%x", strings.ReplaceAll(id[:min(len(id), longest)], "~", "_"), sum[:4])
	}
	return id
}
