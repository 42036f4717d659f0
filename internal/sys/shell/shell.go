// Package shell spells commands so that a POSIX shell takes every word as plain text.
package shell

import (
	"strings"

	"lifelab/internal/input/lazy"
)

var plain = lazy.Regexp(`^[A-Za-z0-9_./:,+@-][A-Za-z0-9_./:,+@=%-]*$`)

// Join returns the words as a command line.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		switch {
		case plain.MatchString(word):
			quoted[i] = word
		case strings.Contains(word, "'") && !strings.ContainsAny(word, "\"$`\\!"):
			quoted[i] = `"` + word + `"`
		default:
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

var (
	joinedWord = lazy.Regexp(`(?:'[^']*'|"[^"]*"|\\'|[^ '"\\])+`)
	quotedPart = lazy.Regexp(`'[^']*'|"[^"]*"|\\'`)
)

// Split undoes [Join].
func Split(line string) (words []string) {
	for _, word := range joinedWord.FindAllString(line, -1) {
		words = append(words, quotedPart.ReplaceAllStringFunc(word, func(part string) string {
			if part == `\'` {
				return "'"
			}
			return part[1 : len(part)-1]
		}))
	}
	return words
}
