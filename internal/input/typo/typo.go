// Package typo suggests what a mistyped word may have meant.
package typo

import (
	"fmt"
	"slices"
	"strings"
)

// longest bounds the work on text that is no word at all.
const longest = 64

// Nearest returns the known word that is fewest edits away, or "" if none is near.
func Nearest(word string, known []string) (best string) {
	if len(word) > longest {
		return ""
	}
	least := max(len(word)/3, 1) + 1
	for _, candidate := range known {
		if d := distance(strings.ToLower(word), strings.ToLower(candidate)); d < least {
			best, least = candidate, d
		}
	}
	return best
}

// Hint is " (did you mean …?)" to add to a message, or "".
func Hint(word string, known []string) string {
	if nearest := Nearest(word, known); nearest != "" {
		return " (did you mean " + nearest + "?)"
	}
	return ""
}

// Choose returns the choice that a text is, in any case.
func Choose(text string, choices []string) (string, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if !slices.Contains(choices, text) {
		return "", fmt.Errorf("it must be %s", Either(choices))
	}
	return text, nil
}

// Either lists choices as "a, b or c".
func Either(choices []string) string {
	last := len(choices) - 1
	if last == 0 {
		return choices[0]
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

// distance counts the insertions, deletions, replacements and swaps that turn a into b.
func distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-2][j-2], d[i-1][j], d[i][j-1])
			default:
				d[i][j] = 1 + min(d[i-1][j-1], d[i-1][j], d[i][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
