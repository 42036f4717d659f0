package format

import (
	"cmp"
	"strings"

	"lifelab/internal/input/lazy"
)

// A Credit is a line of what a file says of its pattern: the name, who found it, or a remark.
type Credit struct {
	kind creditKind
	text string
}

type creditKind uint8

const (
	remark creditKind = iota
	patternName
	author
)

// Remark returns a credit that is neither a name nor an author.
func Remark(text string) Credit { return Credit{remark, text} }

var creditLabel = lazy.Regexp(`^(?:(#N(?:\s|$)|!\s*Name:)|(#O(?:\s|$)|!\s*Author:)|#[CcD](?:\s|$)|[#!] ?)`)

func parseCredit(comment string) Credit {
	m := creditLabel.FindStringSubmatch(comment)
	switch {
	case m == nil:
		return Credit{remark, comment}
	case m[1] != "":
		return Credit{patternName, strings.TrimSpace(comment[len(m[0]):])}
	case m[2] != "":
		return Credit{author, strings.TrimSpace(comment[len(m[0]):])}
	}
	return Credit{remark, comment[len(m[0]):]}
}

// creditLabels are what a format puts before each kind of credit.
type creditLabels [3]string

var (
	hashLabels      = creditLabels{remark: "#C ", patternName: "#N ", author: "#O "}
	plaintextLabels = creditLabels{remark: "!", patternName: "!Name: ", author: "!Author: "}
	lifeLabels      = creditLabels{remark: "#D ", patternName: "#D Name: ", author: "#D Author: "}
)

func (w *writer) credits() {
	for _, credit := range w.Credits {
		text := w.format.labels[credit.kind] + credit.text
		if ruleComment.MatchString(text) {
			text = "!" + text // or a remark would be read as the rule
		}
		w.printf("%s\n", text)
	}
}

// NameAndAuthor returns the first of each among some credits, or "".
func NameAndAuthor(credits []Credit) (name, by string) {
	var first [len(hashLabels)]string
	for _, credit := range credits {
		first[credit.kind] = cmp.Or(first[credit.kind], credit.text)
	}
	return first[patternName], first[author]
}
