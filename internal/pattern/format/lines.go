package format

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"slices"
	"unicode"

	"lifelab/internal/input/lazy"
	"lifelab/internal/sys/textfile"
	"lifelab/life"
)

// A line is one line of a text file.
type line struct {
	// raw has its indentation, in which a picture or a table may have dead cells. text has none.
	raw, text []byte
	number    int
	// fence is true of the ``` round a pattern from a chat or a wiki, whose text is left empty.
	fence bool
}

// headBytes is enough of a line to recognise it by, and quick to match however long the line is.
const headBytes = 4096

func (l line) head() string { return string(l.text[:min(len(l.text), headBytes)]) }

func (l line) indentation() []byte {
	return l.raw[:len(l.raw)-len(bytes.TrimLeftFunc(l.raw, unicode.IsSpace))]
}

func (l line) startsWith(c byte) bool { return len(l.text) > 0 && l.text[0] == c }

var spreadsheetError = lazy.Regexp(`^#(N/A|[A-Z/0]{3,}[!?])\s*([,;\t]\s*[-\d#]|$)`)

// isComment is false for a row of a table that starts with #N/A or the like, which must not go unseen.
func (l line) isComment() bool {
	return l.startsWith('!') || l.startsWith('#') && !spreadsheetError.Match(l.text)
}

// lines yields a file's lines, whatever its encoding and line ends.
type lines struct {
	// line is the current one, and valid until the next.
	line
	in        *bufio.Reader
	maxMemory int64

	queue  []line // read ahead
	buffer []byte
	read   int
	idle   int // how many blank lines and comments have come together
	ended  bool
	// overLimit is why the lines were not read to their end.
	overLimit error
}

const maxIdleLines = 1 << 20

func newLines(in io.Reader, maxMemory int64) *lines {
	return &lines{in: bufio.NewReaderSize(withoutNUL{textfile.Decode(in)}, 1<<16), maxMemory: maxMemory}
}

// withoutNUL drops a byte that is no mark on any board, and so reads UTF-16 that lacks its mark.
type withoutNUL struct{ io.Reader }

func (r withoutNUL) Read(p []byte) (kept int, err error) {
	for kept == 0 && err == nil {
		kept, err = r.Reader.Read(p)
		if bytes.IndexByte(p[:kept], 0) >= 0 {
			kept = len(slices.DeleteFunc(p[:kept], func(c byte) bool { return c == 0 }))
		}
	}
	return kept, err
}

// next moves to the following line and reports whether there is one.
func (l *lines) next() bool {
	if len(l.queue) > 0 {
		l.line, l.queue = l.queue[0], l.queue[1:]
		return true
	}
	following, found := l.scan()
	if found {
		l.line = following
	}
	return found
}

// A sample is the whole of any file that a person typed.
const (
	sampleBytes = 1 << 18
	sampleLines = 1 << 12
	// A sample has this many lines however long they are, as a header needs rows to be told from.
	leastSampleLines = 4
)

// ahead returns the current line and a sample of those after it. The next call to next stays on this line.
func (l *lines) ahead() []line {
	l.queue = slices.Insert(l.queue, 0, l.line)
	size := len(l.raw)
	for len(l.queue) < leastSampleLines || len(l.queue) < sampleLines && size < sampleBytes {
		l.buffer = nil // the queue keeps it
		following, found := l.scan()
		if !found {
			break
		}
		l.queue, size = append(l.queue, following), size+len(following.raw)
	}
	return l.queue
}

func (l *lines) scan() (line, bool) {
	if l.ended || !l.fill() {
		return line{}, false
	}
	l.read++
	found := tidy(l.buffer)
	found.number = l.read
	l.idle++
	if len(found.text) > 0 && !found.startsWith('#') && !found.startsWith('!') {
		l.idle = 0
	}
	if l.idle > maxIdleLines {
		l.stop(fmt.Errorf("over %d blank lines and comments come together; check that this is a pattern", maxIdleLines))
		return line{}, false
	}
	return found, true
}

func (l *lines) stop(why error) { l.ended, l.overLimit = true, onLine(l.read, why) }

var codeTags = lazy.Regexp(`(?i)^\s*(\[code(=\w*)?\]|<pre>|<code>)+|(\[/code\]|</pre>|</code>)+\s*$`)

// tidy removes what an editor or a forum adds to a line and does not show.
func tidy(raw []byte) line {
	if bytes.IndexByte(raw, 0xC2) >= 0 {
		raw = bytes.ReplaceAll(raw, []byte("\u00a0"), []byte(" "))
	}
	raw = bytes.TrimSuffix(bytes.TrimPrefix(raw, []byte("\ufeff")), []byte("\x1a"))
	text := bytes.TrimSpace(raw)
	if len(text) > 0 && (text[0] == '[' || text[0] == '<' || text[len(text)-1] == ']' || text[len(text)-1] == '>') {
		raw = codeTags.ReplaceAll(raw, nil)
		text = bytes.TrimSpace(raw)
	}
	if bytes.HasPrefix(text, []byte("```")) {
		return line{fence: true}
	}
	return line{raw: raw, text: text}
}

func (l *lines) fill() bool {
	l.buffer = l.buffer[:0]
	for {
		if _, err := l.in.Peek(1); err != nil {
			l.ended = true // the source knows why
			return len(l.buffer) > 0
		}
		chunk, _ := l.in.Peek(l.in.Buffered())
		end := 0
		for end < len(chunk) && chunk[end] != '\n' && chunk[end] != '\r' {
			end++
		}
		if l.maxMemory > 0 && int64(len(l.buffer)+end) > l.maxMemory {
			l.read++
			l.stop(fmt.Errorf("%w: the line is longer than %d bytes", life.ErrMemory, l.maxMemory))
			return false
		}
		l.buffer = append(l.buffer, chunk[:end]...)
		_, _ = l.in.Discard(end)
		if end < len(chunk) {
			l.skipLineEnd()
			return true
		}
	}
}

// skipLineEnd also takes CR CR LF, which a second conversion to Windows line ends leaves, as one.
func (l *lines) skipLineEnd() {
	first, _ := l.in.ReadByte()
	if first == '\n' {
		return
	}
	switch rest, _ := l.in.Peek(2); {
	case bytes.HasPrefix(rest, []byte("\n")):
		_, _ = l.in.Discard(1)
	case string(rest) == "\r\n":
		_, _ = l.in.Discard(2)
	}
}

// checkRowMemory refuses a row whose fields might not fit: each takes a slice, for as few as one byte.
func (l *lines) checkRowMemory() error {
	const fieldBytes = 24
	if l.maxMemory > 0 && int64(len(l.text)) > l.maxMemory/fieldBytes {
		return fmt.Errorf("%w: a row of %d bytes is too long", life.ErrMemory, len(l.text))
	}
	return nil
}
