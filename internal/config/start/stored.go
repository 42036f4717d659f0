package start

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"lifelab/db"
	"lifelab/internal/input/number"
	"lifelab/internal/pattern/format"
	"lifelab/life"
)

// Runs finds what RUN@G refers to, as [lifelab/internal/run.Lab.Generation] does.
type Runs func(reference string, generation int64) (db.Run, life.Setup, error)

// cutGeneration splits RUN@G and RUN@last.
func cutGeneration(argument string) (reference, generation string, found bool) {
	at := strings.LastIndex(argument, "@")
	if at < 1 {
		return "", "", false
	}
	reference, generation = argument[:at], argument[at+1:]
	_, err := number.Exact(generation)
	return reference, generation, err == nil || generation == "last"
}

func (r *Resolver) isRun(reference string) bool {
	if r.Runs == nil {
		return false
	}
	_, _, err := r.Runs(reference, 0)
	return err == nil
}

func (r *Resolver) storedSource(argument, reference, generationText string) (*source, error) {
	if r.Runs == nil {
		return nil, errors.New("it is a generation of a stored run, and no database is open")
	}
	generation, err := number.Whole(generationText, 0, life.Limit)
	if generationText == "last" {
		generation = -1
	} else if err != nil {
		return nil, fmt.Errorf("the generation: %w", err)
	}
	run, at, err := r.Runs(reference, generation)
	if err != nil {
		return nil, err
	}
	if generation < 0 && run.Status != db.Done {
		r.note(fmt.Sprintf("run %d is %s, and its last generation so far is %d", run.ID, run.Status, at.Generation))
	}
	label := fmt.Sprintf("%s@%d", cmp.Or(run.Name, fmt.Sprint(run.ID)), at.Generation)
	return generationSource(label, at), r.keepGeneration(argument, label, at)
}

func generationSource(label string, at life.Setup) *source {
	own := map[string]string{"rule": at.Law.String(), "size": "none"}
	if !at.Space.Unbounded() {
		own["size"], own["edge"] = at.Space.Sides(), at.Space.Edge()
	}
	return &source{label: label, pattern: format.Positioned(at), own: own, law: at.Law}
}
