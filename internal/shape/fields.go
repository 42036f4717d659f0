package shape

import (
	"bytes"
	"reflect"
	"slices"

	"lifelab/db"
	"lifelab/internal/plan"
	"lifelab/internal/terminal"
	"lifelab/life"
)

// Fields are a JSON object that keeps its order.
type Fields []field

type field struct {
	name  string
	value any
}

// With adds the fields of a struct by their tags, but for any that it has already.
func (f Fields) With(more any) Fields {
	for member, value := range reflect.ValueOf(more).Fields() {
		name := member.Tag.Get("json")
		if member.Anonymous {
			f = f.With(value.Interface())
		} else if member.IsExported() && f.index(name) < 0 {
			f = append(f, field{name, value.Interface()})
		}
	}
	return f
}

// after puts more fields behind the one that has a name.
func (f Fields) after(name string, more Fields) Fields {
	return slices.Insert(f, 1+f.index(name), more...)
}

func (f Fields) index(name string) int {
	return slices.IndexFunc(f, func(one field) bool { return one.name == name })
}

func (f Fields) MarshalJSON() ([]byte, error) {
	object := bytes.NewBuffer(make([]byte, 0, 1024))
	encoder := terminal.NewEncoder(object)
	for _, one := range f {
		object.WriteString(`,"` + one.name + `":`)
		if err := encoder.Encode(one.value); err != nil {
			return nil, err
		}
	}
	object.Bytes()[0] = '{' // in the place of the first comma
	return append(object.Bytes(), '}'), nil
}

var runColumns, searchColumns = plan.Columns(plan.InOrder("rule", "size", "edge", "soup", "density", "cells", "mirror",
	"symmetry", "soup-shape", "seed", "pattern", "every", "synchrony", "noise", "shift", "add", "turn"))

// newSettings heads a run or a search, with some columns of its plan.
func newSettings(id int64, name string, p db.Plan, columns []plan.Column) Fields {
	var dimensions int
	if p.Law != (life.Law{}) { // or its row cannot be read
		dimensions = p.Law.Dimensions()
	}
	fields, draft := make(Fields, 0, 2*len(columns)), p.Draft()
	fields = append(fields, Fields{{"id", id}, {"name", IfNotZero(name)}, {"dimensions", dimensions}}...)
	for _, c := range columns {
		value := c.Value(draft)
		if _, isSwitch := c.Zero.(bool); isSwitch {
			value = value != nil
		}
		if !c.Internal {
			fields = append(fields, field{c.Name, value})
		}
	}
	return fields
}
