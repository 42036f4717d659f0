package tty

import (
	"bytes"
	"context"
	"image"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"lifelab/internal/input/lazy"
)

// An event is one of the types below.
type event interface{ isEvent() }

type (
	// A key is spelt as for studio.Press.
	key    string
	pasted string
	mouse  struct {
		// at is a character, from 0, and code the button and its modifiers as xterm sums them.
		at       image.Point
		code     int
		released bool
	}
	// An answer is to a question.
	answer struct{}
	closed struct{}
)

func (key) isEvent()    {}
func (pasted) isEvent() {}
func (mouse) isEvent()  {}
func (answer) isEvent() {}
func (closed) isEvent() {}

const (
	escape = "\x1b"
	// escapeWait is the silence after which an escape is the key, and not the start of a sequence.
	escapeWait = 50 * time.Millisecond
	// mostPending is more than any prompt takes.
	mostPending          = 1 << 20
	pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"
)

// listen sends the terminal's events until it closes or the context ends, after which it reads nothing.
func listen(ctx context.Context, from *os.File, events chan<- event) {
	var pending []byte
	chunk := make([]byte, 4096)
	send := func(e event) {
		select {
		case events <- e:
		case <-ctx.Done():
		}
	}
	for ready := false; ctx.Err() == nil; ready = readable(from, escapeWait) {
		if ready {
			n, err := from.Read(chunk)
			if err != nil {
				send(closed{})
				return
			}
			pending = append(pending, chunk[:n]...)
		} else if string(pending) == escape {
			send(key("escape"))
			pending = nil
		}
		for e, n := parse(pending); n > 0; e, n = parse(pending) {
			if pending = pending[n:]; e != nil {
				send(e)
			}
		}
		if len(pending) > mostPending { // a paste, whose end is still to be known for one
			pending = append(pending[:mostPending/2], pending[len(pending)-len(pasteEnd):]...)
		}
	}
}

var (
	// A sequence has parameters and a last character, which may be yet to come.
	sequence = lazy.Regexp(`^\x1b(?:\[([0-?]{0,32})[ -/]{0,4}|O)([@-~]?)`)

	controlKeys = map[rune]key{'\r': "enter", '\n': "enter", '\b': "backspace", 0x7f: "backspace", 0x1b: "escape"}
	// namedKeys go by a sequence's last character, or by the number before a ~.
	namedKeys = map[string]key{
		"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "P": "f1",
		"1": "home", "7": "home", "4": "end", "8": "end", "5": "pageup", "6": "pagedown", "11": "f1",
	}
	modifiers = map[string]key{"2": "shift+", "3": "alt+", "5": "ctrl+"}
)

// parse returns the first event, or nil for one that means nothing here, and its length. That is 0 if it is unfinished.
func parse(input []byte) (event, int) {
	if text, pasting := bytes.CutPrefix(input, []byte(pasteStart)); pasting {
		text, rest, ended := bytes.Cut(text, []byte(pasteEnd))
		if !ended {
			return nil, 0
		}
		return pasted(strings.ToValidUTF8(string(text), "")), len(input) - len(rest)
	}
	if parts := sequence.FindSubmatch(input); parts != nil {
		if len(parts[2]) == 0 && len(parts[0]) == len(input) {
			return nil, 0
		}
		return parseSequence(strings.Split(string(parts[1]), ";"), string(parts[2])), len(parts[0])
	}
	if string(input) == escape || !utf8.FullRune(input) {
		return nil, 0
	}
	switch char, n := utf8.DecodeRune(input); {
	case controlKeys[char] != "":
		return controlKeys[char], n
	case char < ' ':
		return "ctrl+" + key(strings.ToLower(string('@'+char))), n
	case char == utf8.RuneError:
		return nil, n
	default:
		return key(char), n
	}
}

func parseSequence(parameters []string, last string) event {
	number := func(i int) int {
		n, _ := strconv.Atoi(strings.TrimPrefix(parameters[i], "<"))
		return n
	}
	switch {
	case last == "n":
		return answer{}
	case strings.EqualFold(last, "m") && len(parameters) == 3 && strings.HasPrefix(parameters[0], "<"):
		return mouse{image.Pt(number(1)-1, number(2)-1), number(0), last == "m"}
	case last == "~":
		last = parameters[0]
	}
	name, known := namedKeys[last]
	switch {
	case !known:
		return nil
	case len(parameters) == 2:
		return modifiers[parameters[1]] + name
	}
	return name
}
