package format

import (
	"fmt"
	"slices"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/life"
)

// LifeViewer, which shows patterns on the forums and the wiki, runs what an RLE's remarks have between [[ and ]].
// Most of that only moves the camera, but it may also put down cells.
const scriptStart, scriptEnd = "[[", "]]"

var (
	scriptWord = lazy.Regexp(`"[^"]*"|\S+`)
	// unsupportedCommand changes cells in some way other than by putting them down at the start.
	unsupportedCommand = lazy.Regexp(`(?i)^(PASTET|PASTEMODE|PASTEDELTA|RANDOMIZE|RANDCELLS|KILLGLIDERS)$`)
	transformWord      = lazy.Regexp(`(?i)^(FLIP[XY]?|SWAPXY(FLIP)?|RC?CW|[XY]T)$`)
	pastedRuns         = lazy.Regexp(`^[\dbo.A-Xp-y$]+!?$`)
)

// A clip is some RLE, and where its corner goes.
type clip struct {
	runs string
	at   life.Point
}

// A script is the words that are left to read.
type script []string

func (s *script) peek() string { return strings.Join((*s)[:min(len(*s), 1)], "") }

func (s *script) next() string {
	word := s.peek()
	*s = (*s)[min(len(*s), 1):]
	return word
}

// cutScript parts the words of scripts from the credits that have none.
func cutScript(credits []Credit) (words script, rest []Credit) {
	inside := false
	for _, credit := range credits {
		if !inside && !strings.Contains(credit.text, scriptStart) {
			rest = append(rest, credit)
			continue
		}
		for _, word := range scriptWord.FindAllString(credit.text, -1) {
			inside = inside && word != scriptEnd || word == scriptStart
			if inside {
				words = append(words, word)
			}
		}
	}
	return words, rest
}

// runScript puts down the cells that the pattern's script pastes.
func (r *reader) runScript() error {
	words, rest := cutScript(r.pattern.Credits)
	if at := slices.IndexFunc(words, unsupportedCommand.MatchString); at >= 0 {
		return refuseScript(words[at])
	}
	if !slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, "PASTE") }) {
		return nil
	}
	if r.pattern.anchor == byPosition || !r.pattern.Space.Unbounded() || r.history {
		return refuseScript("PASTE in a pattern with a position, a world or marks")
	}
	r.pattern.Credits = rest // or a copy would paste them again
	return r.pasteAll(words)
}

func (r *reader) pasteAll(words script) error {
	named, work := map[string]clip{}, 0
	for len(words) > 0 {
		command, name := strings.ToUpper(words.next()), ""
		switch command {
		case "RLE":
			name = words.next()
		case "PASTE":
		default:
			continue
		}
		c, err := words.clip(command, named)
		work += len(c.runs)
		switch {
		case err != nil:
			return err
		case int64(work) > r.maxBytes/64:
			return refuseScript("PASTE of so much")
		case command == "RLE":
			named[name] = c
			continue
		}
		r.origin = c.at
		runs := runDecoder{reader: r, firstPrefix: 'p'}
		if err := runs.decode([]byte(c.runs)); err != nil {
			return fmt.Errorf("in the script's PASTE: %w", err)
		}
	}
	return nil
}

// clip reads a name or RLE, which may be in pieces, and then perhaps an x and a y.
func (s *script) clip(command string, named map[string]clip) (clip, error) {
	c, known := named[s.peek()]
	if known {
		s.next()
	} else {
		var runs strings.Builder
		for !strings.HasSuffix(runs.String(), "!") && pastedRuns.MatchString(s.peek()) && !madeOf(s.peek(), digits) {
			runs.WriteString(s.next())
		}
		c.runs = runs.String()
		if !strings.HasSuffix(c.runs, "!") {
			return c, refuseScript(fmt.Sprintf("%s of %.40q", command, c.runs+s.peek()))
		}
	}
	if _, err := parseWhole([]byte(s.peek())); err == nil {
		move, err := parsePoint([]string{s.next(), s.next()})
		c.at = c.at.Add(move)
		if err != nil || !life.Everywhere().Contains(c.at) {
			return c, refuseScript(command + " without two whole numbers for its position")
		}
	}
	if transformWord.MatchString(s.peek()) {
		return c, refuseScript(command + " with " + s.peek())
	}
	return c, nil
}

func refuseScript(what string) error {
	return fmt.Errorf("its LifeViewer script changes the cells, and %s is not supported; "+
		"save the pattern from LifeViewer as RLE, or remove the script", what)
}
