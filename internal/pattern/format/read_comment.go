package format

import (
	"errors"
	"fmt"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/life"
	"lifelab/rulebook"
)

var (
	positionComment = lazy.Regexp(
		`(?i)^(?:#CXRLE.*\bPos\s*=|#[PR]|!Position:)\s*([-+]?\d+)(?:\s*,\s*|\s+)([-+]?\d+)(?:\s+(.*))?$`)
	// After #P x y, xlockmore has a z in its .3dlife files, and perhaps a rule.
	blockDepth   = lazy.Regexp(`^([-+]?\d+)(?:\s+|$)`)
	ruleComment  = lazy.Regexp(`(?i)^(?:#R\s+|[#!]?\s*Rule\s*[:=])\s*(\S.*)$`)
	badPosition  = lazy.Regexp(`(?i)^#(?:CXRLE.*\bPos\b|P\s*[-+\d])`)
	xlifeInclude = lazy.Regexp(`^#I\s+(\S*:\S+|\S+\.l(ife?)?|\S+(\s+-?\d+){2,})(\s+-?\d+)*$`)
	// What a file says of its own state is not so of a copy.
	stateComment = lazy.Regexp(`(?i)^(#CXRLE\b|#G\s+\d+$|!Generation \d+$)`)
)

// matrixComment tells a narrow matrix of states from a list of positions.
const matrixComment = "# matrix"

// comment takes the position, the rule or the credit that the current line gives.
func (r *reader) comment() error {
	text := string(r.text)
	if r.startsWith('!') && r.says == saysNothing {
		r.says = saysPlaintext
	}
	// #R with more than a position is a rule, such as 10 21 10 21.
	if m := positionComment.FindStringSubmatch(text); m != nil && (m[3] == "" || !ruleComment.MatchString(text)) {
		return r.takePosition(text, m[1:3], m[3])
	}
	if m := ruleComment.FindStringSubmatch(text); m != nil {
		return r.setRule(m[1])
	}
	switch {
	case strings.EqualFold(text, "#P"):
		r.pattern.anchor, r.origin, r.block = byPosition, life.Point{}, life.Point{}
	case text == "#R" || text == "#A":
		r.says, r.origin, r.block = saysPositions, life.Point{}, life.Point{}
	case strings.EqualFold(text, matrixComment):
		r.says = saysMatrix
	case badPosition.MatchString(text):
		return fmt.Errorf("%.40q gives no position; write two whole numbers, as in #CXRLE Pos=-5,7 or #P -5 7", text)
	case xlifeInclude.MatchString(text):
		return errXlifeIncludes
	case !stateComment.MatchString(text):
		r.credit(text)
	}
	return nil
}

// takePosition reads a comment that has an x and a y, and then some rest.
func (r *reader) takePosition(text string, axes []string, rest string) (err error) {
	isBlock := strings.EqualFold(text[:2], "#P")
	if z := blockDepth.FindStringSubmatch(rest); z != nil && isBlock {
		axes, rest = append(axes, z[1]), rest[len(z[0]):]
		r.pattern.Dimensions = 3
	}
	r.pattern.anchor, r.block = byPosition, life.Point{}
	r.origin, err = parsePoint(axes)
	if strings.HasPrefix(text, "#R") {
		r.says = saysPositions
	}
	if err != nil || rest == "" || !isBlock {
		return err
	}
	if _, err := rulebook.ParseLaw(rest, r.pattern.Dimensions); err != nil {
		return fmt.Errorf("only a rule may follow a position, and a remark needs a #C line of its own; %w", err)
	}
	return r.setRule(rest)
}

var errXlifeIncludes = errors.New("this is made of Xlife's includes (#I, #B and #E), which are not supported; " +
	"save it from Xlife as RLE")

// maxCredits is more lines than any published pattern has.
const maxCredits = 10_000

func (r *reader) credit(comment string) {
	if len(r.pattern.Credits) == maxCredits {
		return
	}
	if !strings.Contains(comment, scriptStart) {
		comment = comment[:min(len(comment), headBytes)]
	}
	if credit := parseCredit(comment); credit.text != "" {
		r.pattern.Credits = append(r.pattern.Credits, credit)
	}
}
