package format

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"lifelab/life"
)

var (
	positionComment = regexp.MustCompile(
		`(?i)^(?:#CXRLE.*\bPos\s*=|#[PR]|!Position:)\s*([-+]?\d+)(?:\s*,\s*|\s+)([-+]?\d+)(?:\s|$)`)
	ruleComment  = regexp.MustCompile(`(?i)^(?:#R\s+|[#!]?\s*Rule\s*[:=])\s*(\S.*)$`)
	badPosition  = regexp.MustCompile(`(?i)^#(?:CXRLE.*\bPos\b|P\s*[-+\d])`)
	xlifeInclude = regexp.MustCompile(`^#I\s+(\S*:\S+|\S+\.l(ife?)?|\S+(\s+-?\d+){2,})(\s+-?\d+)*$`)
	// What a file says of its own state is not so of a copy.
	stateComment = regexp.MustCompile(`(?i)^(#CXRLE\b|#G\s+\d+$|!Generation \d+$)`)
)

// matrixComment tells a narrow matrix of states from a list of positions.
const matrixComment = "# matrix"

// comment takes the position, the rule or the credit that the current line gives.
func (r *reader) comment() (err error) {
	text := string(r.text)
	if r.startsWith('!') && r.says == saysNothing {
		r.says = saysPlaintext
	}
	if m := positionComment.FindStringSubmatch(text); m != nil {
		r.pattern.anchor = byPosition
		r.origin, err = parsePoint(m[1:])
		if strings.HasPrefix(text, "#R") {
			r.says = saysPositions
		}
		return err
	}
	if m := ruleComment.FindStringSubmatch(text); m != nil {
		return r.setRule(m[1])
	}
	switch {
	case strings.EqualFold(text, "#P"):
		r.pattern.anchor, r.origin = byPosition, life.Point{}
	case text == "#R" || text == "#A":
		r.says, r.origin = saysPositions, life.Point{}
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

var errXlifeIncludes = errors.New("this is made of Xlife's includes (#I, #B and #E), which are not supported; " +
	"save it from Xlife as RLE")

// maxCredits is more lines than any published pattern has.
const maxCredits = 10_000

func (r *reader) credit(comment string) {
	if len(r.pattern.Credits) == maxCredits {
		return
	}
	if credit := parseCredit(comment[:min(len(comment), headBytes)]); credit.text != "" {
		r.pattern.Credits = append(r.pattern.Credits, credit)
	}
}
