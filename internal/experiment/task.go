package experiment

import (
	"encoding/json"
	"fmt"
	"os"

	"lifelab/db"
)

// A Task is a command as it goes to other processes: with all that it reads, so that it means the same there and then.
type Task struct {
	Kind string
	// Name is empty for work that needs none.
	Name   string
	Stored db.Command
}

// ReadTask reads one from a file of JSON.
func ReadTask(path string) (t Task, _ error) {
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &t)
	}
	if err != nil {
		return t, fmt.Errorf("cannot read the task: %w; give the command that submitted it again", err)
	}
	return t, nil
}
