package format

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"lifelab/internal/input/lazy"
	"lifelab/internal/input/number"
	"lifelab/internal/input/table"
)

// A lineKind is what a line of a typed board looks like, taken alone.
type lineKind uint8

const (
	blankLine   lineKind = iota
	commentLine          // starts with # or !
	ruledLine            // dashes and the like: a divider, or a row of dead cells
	hollowLine           // a table's separators, with nothing between them
	marksLine            // a row of a picture
	numbersLine          // a row of a matrix
	wordsLine            // anything else
)

// The marks of a picture. Only those of plaintext may be mixed, as published files do.
const (
	plaintextMarks = "Oo*X"
	liveMarks      = plaintextMarks + "x#@+1█■●◼▓"
	deadMarks      = ".-_·□○◻░"
	separators     = ",;\t|"
)

// madeOf reports whether the text has only these characters.
func madeOf(text, characters string) bool { return strings.Trim(text, characters) == "" }

func kindOf(l line) lineKind {
	head := strings.ToValidUTF8(l.head(), "") // the head may end within a character
	switch {
	case l.fence:
		return ruledLine
	case len(l.text) == 0:
		return blankLine
	case madeOf(head, `,;|" `+"\t"):
		return hollowLine
	case madeOf(head, "-_ \t"), madeOf(head, "=~-+ ") && strings.ContainsAny(head, "=~"), tableRule.MatchString(head):
		return ruledLine
	case l.isComment() && !madeOf(head, liveMarks+deadMarks+separators+" "):
		return commentLine
	case isNumbers(head):
		return numbersLine
	case madeOf(head, liveMarks+deadMarks+separators+`" `):
		return marksLine
	}
	return wordsLine
}

// tableRule is the line under a Markdown table's header.
var tableRule = lazy.Regexp(`^\|?( ?:?---+:? ?\|?)+$`)

func isNumbers(text string) bool {
	found := false
	for _, field := range table.Split(nil, []byte(text), table.SeparatorOf([]byte(text))) {
		word := strings.ToLower(string(field))
		switch {
		case word == "":
		case strings.HasPrefix(word, ".") && madeOf(word, ".1"), madeOf(word, ".1") && strings.HasSuffix(word, ".1"):
			return false // cells of a picture
		case number.IsDecimal(word), word == "true", word == "false":
			found = true
		default:
			return false
		}
	}
	return found
}

const digits = "0123456789"

// isBanner is true of a row of marks that may only frame a title: it starts with #, or repeats one character.
func isBanner(l line) bool {
	return l.startsWith('#') || len(l.text) > 2 && madeOf(l.head(), l.head()[:1]) && !isDigit(l.text[0])
}

// mayBeHashRow is true of a comment that may be a row of # cells with a slip in it.
func mayBeHashRow(l line) bool {
	head := l.head()
	return len(head) > 1 && head[0] == '#' && strings.ContainsAny(head[1:], "#0"+deadMarks) &&
		!strings.ContainsAny(head[1:2], "PRCNODGI") && !hasWord(head)
}

// hasWord reports whether two different letters that are no marks stand together.
func hasWord(text string) bool {
	var first rune
	for _, c := range text {
		switch {
		case !unicode.IsLetter(c):
			first = 0
		case strings.ContainsRune(liveMarks, c):
		case first == 0:
			first = c
		case c != first:
			return true
		}
	}
	return false
}

// resembles reports whether a line of words may be a row with a slip in it, or with a remark beside it.
// It is then read as a row and refused, where a title would be passed over.
func resembles(l, row line) bool {
	text, n := l.head(), len(row.text)
	kind := kindOf(row)
	if 1 < n && n < len(text) {
		starts := text[n] == ' ' && kindOf(line{text: l.text[:n]}) == kind
		ends := text[len(text)-n-1] == ' ' && kindOf(line{text: l.text[len(text)-n : len(text)]}) == kind
		if starts || ends {
			return true
		}
	}
	if kind == numbersLine && mostlyCells(text) {
		return true
	}
	marks := liveMarks + deadMarks
	if kind == numbersLine {
		marks = "01"
	}
	shown, known, distinct := withoutGaps(text), 0, map[rune]bool{}
	for _, c := range shown {
		distinct[c] = true
		if strings.ContainsRune(marks, c) {
			known++
		}
	}
	count := utf8.RuneCountInString(shown)
	asWide := count == utf8.RuneCountInString(withoutGaps(row.head()))
	return !hasWord(text) && !dateOrSize.MatchString(text) &&
		(2*known > count || asWide && (known > 0 || len(distinct) <= 2))
}

var dateOrSize = lazy.Regexp(`^\d{4}-\d\d-\d\d|^[1-9]\d*\s*[x×]\s*[1-9]\d*$`)

func withoutGaps(text string) string {
	return strings.Map(func(c rune) rune {
		if c == ' ' || strings.ContainsRune(separators, c) {
			return -1
		}
		return c
	}, text)
}

// mostlyCells reports whether no fewer of a row's fields are 0 or 1 than are words.
func mostlyCells(text string) bool {
	cells, words := 0, 0
	for _, field := range table.Split(nil, []byte(text), table.SeparatorOf([]byte(text))) {
		switch state, err := parseState(field); {
		case len(field) == 0:
		case err != nil:
			words++
		case state <= 1:
			cells++
		}
	}
	return cells >= max(words, 2) || spreadsheetError.MatchString(text)
}
