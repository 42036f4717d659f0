package db

import (
	"strings"
	"time"

	"lifelab/internal/input/refusal"
)

// A Note is a user's dated remark.
type Note struct {
	WrittenAt string `json:"written_at"`
	Text      string `json:"text"`
}

// A Topic is what notes are on: a run, by its id, or else an experiment, by its kind and name.
type Topic struct {
	RunID      int64
	Kind, Name string
}

const onTopic = "run_id IS ?1 AND kind IS ?2 AND name IS ?3"

func (t Topic) values(more ...any) values {
	return append(values{orNull(t.RunID), orNull(t.Kind), orNull(t.Name)}, more...)
}

// Notes lists those on a topic, oldest first.
func (v *view) Notes(on Topic) ([]Note, error) {
	var n Note
	const query = "SELECT written_at, text FROM notes WHERE " + onTopic + " ORDER BY written_at, text"
	return list(v, query, on.values(), &n, values{&n.WrittenAt, &n.Text})
}

// AddNote dates a note and stores it.
func (tx *Tx) AddNote(on Topic, text string) (Note, error) {
	if strings.TrimSpace(text) == "" {
		return Note{}, refusal.Errorf("the note is blank; give it some text")
	}
	note := Note{timestamp(time.Now()), asText(text)}
	tx.putNote(on, note)
	return note, tx.err
}

func (tx *Tx) putNote(on Topic, n Note) {
	tx.exec(`INSERT INTO notes (run_id, kind, name, written_at, text) SELECT ?1, ?2, ?3, ?4, ?5
		WHERE NOT EXISTS (SELECT 1 FROM notes WHERE `+onTopic+" AND written_at = ?4 AND text = ?5)",
		on.values(n.WrittenAt, n.Text)...)
}

// copyNotes adds those that are lacking here.
func (tx *Tx) copyNotes(from *Snapshot, theirs, ours Topic) {
	notes, err := from.Notes(theirs)
	tx.note(err)
	for _, n := range notes {
		tx.putNote(ours, n)
	}
}

// DropStrayNotes deletes those on experiments that are no more.
func (tx *Tx) DropStrayNotes() error {
	tx.exec("DELETE FROM notes WHERE run_id IS NULL AND (kind, name) NOT IN (SELECT kind, name FROM experiments)")
	return tx.err
}
