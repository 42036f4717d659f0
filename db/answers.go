package db

// A Question is what a find asks, as in the view answers. What does not apply is zero.
type Question struct {
	Key                             string
	Dimensions                      int
	Rule, MaxRule, ParentOf         string
	Generations, Period, DX, DY, DZ int64
	BoxWidth, BoxHeight, BoxDepth   int64
	Mirror, Symmetry                string
	MaxCells                        int64
	Seeks                           string
}

// Versions are those of a find or an invent, and of the prover that it had.
type Versions struct{ Version, Prover int64 }

// An Answer is what a question came to in the find of some Name: found, none or unknown.
type Answer struct {
	Name string
	Question
	Versions
	Result, Solver string
	Seconds        float64
	// Objects have the fewest cells first.
	Objects []Found
}

// Found is an object of an answer. Its Cells are a JSON list of each x, y and z. A parent has only a Population.
type Found struct {
	Number int64
	Object
	Rule, Cells string
}

// Answers lists those of a find, by rule, period, move and box.
func (v *view) Answers(name string) ([]Answer, error) { return v.answers("name = ?", name) }

// AnswersTo lists what each find has for the question with a key.
func (v *view) AnswersTo(key string) ([]Answer, error) { return v.answers("question = ?", key) }

func (v *view) answers(where string, arg string) ([]Answer, error) {
	var a Answer
	var o Found
	all, err := list(v, `SELECT name, question, dimensions, rule, coalesce(max_rule, ''), coalesce(parent_of, ''),
			coalesce(generations, 0), coalesce(period, 0), dx, dy, dz, box_width, box_height, box_depth,
			coalesce(mirror, ''), coalesce(symmetry, ''), coalesce(max_cells, 0), seeks,
			result, version, prover, coalesce(solver, ''), seconds
		FROM find_questions WHERE `+where+`
		ORDER BY rule, max_rule, parent_of, generations, period, dx, dy, dz, box_width, box_height, box_depth,
			question, name`,
		values{arg}, &a, values{
			&a.Name, &a.Key, &a.Dimensions, &a.Rule, &a.MaxRule, &a.ParentOf, &a.Generations, &a.Period,
			&a.DX, &a.DY, &a.DZ, &a.BoxWidth, &a.BoxHeight, &a.BoxDepth, &a.Mirror, &a.Symmetry, &a.MaxCells, &a.Seeks,
			&a.Result, &a.Version, &a.Prover, &a.Solver, &a.Seconds,
		})
	for i := 0; i < len(all) && err == nil; i++ {
		all[i].Objects, err = list(v, `SELECT coalesce(code, ''), '', coalesce(kind, ''), population,
				coalesce(period, 0), dx, dy, dz, rule, cells, number
			FROM find_objects WHERE question = ? AND name = ? ORDER BY number`,
			values{all[i].Key, all[i].Name}, &o, append(o.fields(), &o.Rule, &o.Cells, &o.Number))
	}
	return all, err
}

// StoreAnswer replaces any that its find has to the question.
func (tx *Tx) StoreAnswer(a Answer) error {
	tx.exec("DELETE FROM find_questions WHERE question = ? AND name = ?", a.Key, a.Name)
	tx.exec(`INSERT INTO find_questions (name, question, dimensions, rule, max_rule, parent_of, generations, period,
			dx, dy, dz, box_width, box_height, box_depth, mirror, symmetry, max_cells, seeks,
			result, version, prover, solver, seconds) VALUES (`+placeholders(23)+")",
		a.Name, a.Key, a.Dimensions, a.Rule, orNull(a.MaxRule), orNull(asText(a.ParentOf)), orNull(a.Generations),
		orNull(a.Period), a.DX, a.DY, a.DZ, a.BoxWidth, a.BoxHeight, a.BoxDepth, orNull(a.Mirror), orNull(a.Symmetry),
		orNull(a.MaxCells), a.Seeks, a.Result, a.Version, a.Prover, orNull(asText(a.Solver)), a.Seconds)
	for _, o := range a.Objects {
		tx.exec(`INSERT INTO find_objects (name, question, number, rule, code, kind, population, period,
				dx, dy, dz, cells) VALUES (`+placeholders(12)+")", a.Name, a.Key, o.Number, o.Rule,
			orNull(o.Code), orNull(o.Kind), o.Population, orNull(o.Period), o.DX, o.DY, o.DZ, o.Cells)
	}
	return tx.err
}

// DeleteAnswers deletes those of a find, and counts them.
func (tx *Tx) DeleteAnswers(name string) (had int64, _ error) {
	had = tx.exec("DELETE FROM find_questions WHERE name = ?", name)
	return had, tx.err
}
