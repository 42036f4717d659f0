package plot

import (
	"context"
	"database/sql"

	"lifelab/db"
)

// AddCollide counts a collide's effects or, in a histogram, a measure of its collisions.
func (f *Figure) AddCollide(ctx context.Context, database *db.DB, name string, layout Layout) error {
	progress, err := database.Experiment("collide", name)
	if err != nil {
		return err
	}
	query := `SELECT coalesce(effect, 'not settled') AS effect, count(*) AS collisions
		FROM collisions WHERE name = :name GROUP BY 1 ORDER BY 2 DESC, 1`
	var measures []string
	if f.Histogram {
		query = "SELECT settled_at, final_population FROM collisions WHERE name = :name"
		if measures = layout.measureNames(); len(measures) == 0 {
			measures = []string{"settled_at"}
		}
	}
	f.Title = "Collide " + name
	f.noteProgress(progress, "collision", progress.Done, 0)
	return database.Query(ctx, query, []sql.NamedArg{sql.Named("name", name)}, f.Table(Layout{Measures: measures}))
}
