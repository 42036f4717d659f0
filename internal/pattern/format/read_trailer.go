package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/rulebook"
)

var endsRuns = lazy.Regexp(`^[\dbo.A-X$]*[boA-X]\d*\$[\dbo.A-X$]*!`)

// readTrailer reads what follows an RLE's cells, from the rest of their last line: remarks, further patterns,
// and a rule file.
func (r *reader) readTrailer(rest []byte) error {
	r.text = bytes.TrimSpace(rest)
	own := len(r.pattern.Credits) // comments just above a second pattern are that one's
	lateRule := 0
	for more := true; more; more = r.next() {
		switch {
		case bytes.HasPrefix(r.text, []byte("@RULE")):
			return r.readRuleFile()
		case len(r.text) == 0 || r.several:
		case startsPattern(r.line):
			r.noteSecondPattern(r.number)
			r.pattern.Credits = r.pattern.Credits[:own]
		default:
			if lateRule == 0 && r.namesOtherRule() {
				lateRule = r.number
			}
			r.credit(string(r.text))
			if !r.isComment() {
				own = len(r.pattern.Credits)
			}
		}
	}
	if lateRule != 0 && !r.several {
		return onLine(lateRule, errors.New("this rule comes after the cells, and may or may not be theirs; "+
			"put it in the header, as in x = 3, y = 3, rule = B36/S23, or put #C before it"))
	}
	return nil
}

// namesOtherRule reports whether the current line gives a rule that is not the pattern's.
func (r *reader) namesOtherRule() bool {
	m := ruleComment.FindStringSubmatch(r.head())
	if m == nil {
		return false
	}
	named, err := rulebook.ParseLaw(m[1], r.pattern.Dimensions)
	own, _ := rulebook.ParseLaw(cmp.Or(r.pattern.Rule, conway), r.pattern.Dimensions) // that of a rule file equals none
	return err == nil && named.Law != own.Law
}

func startsPattern(l line) bool {
	if !bytes.ContainsAny(l.text, "=!#[") {
		return false
	}
	head := l.head()
	return rleHeader.MatchString(head) || rle3Header.MatchString(head) || endsRuns.MatchString(head) ||
		lifeHeader.MatchString(head) || isMacrocellHeader(l)
}

func (r *reader) readRuleFile() error {
	r.pattern.RuleFileLine = r.number
	var text strings.Builder
	for more := true; more; more = r.next() {
		if text.Len()+len(r.text) > rulebook.MaxRuleFileBytes {
			return fmt.Errorf("the rule file in the pattern is over the limit of %d MiB", rulebook.MaxRuleFileBytes>>20)
		}
		text.Write(r.text)
		text.WriteByte('\n')
	}
	r.pattern.RuleFile = text.String()
	return nil
}
