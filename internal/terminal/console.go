// Package terminal writes for people and for scripts: results on standard output, and notes and
// progress on standard error, with bars and colour only on a terminal.
package terminal

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/term"
)

// A Console is the process's two outputs. It is safe for concurrent use.
type Console struct {
	Out, Err io.Writer

	writing sync.Mutex
	barUp   bool
	failure error
	// held, unless nil, takes the notes.
	held *strings.Builder
}

// Width is the number of columns of a writer that is a terminal, or else 0.
func Width(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" || !enableEscapes(file) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

// Attended reports whether either output is a terminal, so that a person is likely to be watching.
func (c *Console) Attended() bool {
	return slices.ContainsFunc([]io.Writer{c.Out, c.Err}, func(w io.Writer) bool {
		file, ok := w.(*os.File)
		return ok && term.IsTerminal(int(file.Fd()))
	})
}

// Colourful reports whether a writer should get colour.
func Colourful(w io.Writer) bool { return Width(w) > 0 && os.Getenv("NO_COLOR") == "" }

// A Style is an ANSI attribute.
type Style string

const (
	Bold  Style = "1"
	Dim   Style = "2"
	Red   Style = "31"
	Green Style = "32"
	Cyan  Style = "36"
)

// Paint styles text that is bound for standard output.
func (c *Console) Paint(style Style, text string) string {
	if !Colourful(c.Out) {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// Printf writes a result.
func (c *Console) Printf(format string, args ...any) { c.write(c.Out, fmt.Sprintf(format, args...)) }

// Notef writes a line on standard error.
func (c *Console) Notef(format string, args ...any) {
	lines := strings.Split(fmt.Sprintf(format, args...), "\n")
	for i, line := range lines {
		lines[i] = Printable(strings.ReplaceAll(line, "\t", "  "))
	}
	c.write(c.Err, "lab: "+strings.Join(lines, "\n")+"\n")
}

func (c *Console) write(w io.Writer, text string) {
	c.writing.Lock()
	defer c.writing.Unlock()
	c.clearBar()
	if c.held != nil && w == c.Err {
		w = c.held
	}
	_, err := io.WriteString(w, text)
	if w == c.Out && text != "" && c.failure == nil {
		c.failure = err
	}
}

// Hold keeps notes back until they are released, so that they are not lost on a screen that is drawn over.
func (c *Console) Hold() (release func()) {
	c.writing.Lock()
	defer c.writing.Unlock()
	c.held = new(strings.Builder)
	return func() {
		c.writing.Lock()
		defer c.writing.Unlock()
		fmt.Fprint(c.Err, c.held)
		c.held = nil
	}
}

// Failure is why a result could not be written, if one could not.
func (c *Console) Failure() error {
	c.writing.Lock()
	defer c.writing.Unlock()
	return c.failure
}

func (c *Console) clearBar() {
	if c.barUp {
		fmt.Fprint(c.Err, "\r\x1b[K")
		c.barUp = false
	}
}

// JSON writes a result as one indented value.
func (c *Console) JSON(value any) error {
	c.write(c.Out, "")
	encoder := NewEncoder(c.Out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// NewEncoder writes JSON that leaves <, > and & as they are.
func NewEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// Printable escapes control characters, so that stored text cannot break a table or drive the terminal.
func Printable(text string) string {
	if !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
