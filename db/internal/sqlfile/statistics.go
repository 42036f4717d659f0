package sqlfile

import (
	"database/sql/driver"
	"fmt"
	"math"
	"slices"

	"modernc.org/sqlite"
)

// statisticsDriver adds median and stddev, which skip NULLs and also work as window functions.
func statisticsDriver() *sqlite.Driver {
	d := new(sqlite.Driver)
	for name, start := range map[string]func() statistic{
		"median": func() statistic { return new(median) },
		"stddev": func() statistic { return new(deviation) },
	} {
		d.MustRegisterFunction(name, &sqlite.FunctionImpl{
			NArgs: 1, Deterministic: true,
			MakeAggregate: func(sqlite.FunctionContext) (sqlite.AggregateFunction, error) {
				return aggregate{name, start()}, nil
			},
		})
	}
	return d
}

type statistic interface {
	add(x float64)
	// remove takes back the oldest number, as a window moves on.
	remove(x float64)
	value() driver.Value
}

type aggregate struct {
	name string
	statistic
}

func (a aggregate) withNumber(value driver.Value, use func(float64)) error {
	switch x := value.(type) {
	case nil:
	case int64:
		use(float64(x))
	case float64:
		use(x)
	default:
		return fmt.Errorf("%s takes numbers, not %.40q", a.name, x)
	}
	return nil
}

func (a aggregate) Step(_ *sqlite.FunctionContext, args []driver.Value) error {
	return a.withNumber(args[0], a.add)
}

func (a aggregate) WindowInverse(_ *sqlite.FunctionContext, args []driver.Value) error {
	return a.withNumber(args[0], a.remove)
}

func (a aggregate) WindowValue(*sqlite.FunctionContext) (driver.Value, error) { return a.value(), nil }
func (a aggregate) Final(*sqlite.FunctionContext)                             {}

type median []float64

func (m *median) add(x float64)  { *m = append(*m, x) }
func (m *median) remove(float64) { *m = (*m)[1:] }

func (m *median) value() driver.Value {
	if len(*m) == 0 {
		return nil
	}
	sorted := slices.Clone(*m)
	slices.Sort(sorted)
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// A deviation is the sample standard deviation, by Welford's method.
type deviation struct{ n, mean, squares float64 }

func (d *deviation) add(x float64)    { d.weigh(x, 1) }
func (d *deviation) remove(x float64) { d.weigh(x, -1) }

func (d *deviation) weigh(x, weight float64) {
	d.n += weight
	if d.n == 0 {
		*d = deviation{}
		return
	}
	before := x - d.mean
	d.mean += weight * before / d.n
	d.squares += weight * before * (x - d.mean)
}

func (d *deviation) value() driver.Value {
	if d.n < 2 {
		return nil
	}
	return math.Sqrt(max(d.squares, 0) / (d.n - 1))
}
