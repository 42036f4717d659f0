package shape

import (
	"strings"

	"lifelab/db"
)

// NoteFacts gives each note's date and first line, and its other lines below.
func NoteFacts(notes []db.Note) (facts [][2]string) {
	for _, n := range notes {
		const toTheMinute = len("2006-01-02T15:04")
		label, when := "note", strings.Replace(n.WrittenAt[:min(len(n.WrittenAt), toTheMinute)], "T", " ", 1)
		for line := range strings.Lines(when + " UTC: " + n.Text) {
			facts, label = append(facts, [2]string{label, strings.TrimRight(line, "\r\n")}), ""
		}
	}
	return facts
}
