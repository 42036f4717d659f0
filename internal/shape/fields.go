package shape

import (
	"bytes"
	"encoding/json"
	"slices"

	"lifelab/db"
	"lifelab/internal/plan"
	"lifelab/life"
)

// Fields are a JSON object that keeps its order.
type Fields []field

// A field without a name stands for all the fields of its value, which is a struct.
type field struct {
	name  string
	value any
}

// With adds the fields of a struct.
func (f Fields) With(more any) Fields { return append(f, field{value: more}) }

// after puts more fields behind the one that has a name.
func (f Fields) after(name string, more Fields) Fields {
	return slices.Insert(f, 1+slices.IndexFunc(f, func(one field) bool { return one.name == name }), more...)
}

func (f Fields) MarshalJSON() ([]byte, error) {
	var value bytes.Buffer
	encoder := json.NewEncoder(&value)
	encoder.SetEscapeHTML(false)
	object := append(make([]byte, 0, 1024), '{')
	for i, one := range f {
		value.Reset()
		if err := encoder.Encode(one.value); err != nil {
			return nil, err
		}
		if i > 0 {
			object = append(object, ',')
		}
		if text := bytes.TrimSpace(value.Bytes()); one.name == "" {
			object = append(object, text[1:len(text)-1]...)
		} else {
			object = append(append(object, `"`+one.name+`":`...), text...)
		}
	}
	return append(object, '}'), nil
}

var settingOrder = plan.InOrder("rule", "size", "edge", "soup", "density", "cells", "mirror", "symmetry", "soup-shape",
	"seed", "pattern", "every", "synchrony", "noise", "shift", "add", "turn")

// newSettings heads a run or a search: it has the columns of the wanted parts of a plan.
func newSettings(id int64, name string, p db.Plan, wanted func(plan.Part) bool) Fields {
	var dimensions int
	if p.Law != (life.Law{}) { // or its row cannot be read
		dimensions = p.Law.Dimensions()
	}
	fields, draft := Fields{{"id", id}, {"name", IfNotZero(name)}, {"dimensions", dimensions}}, p.Draft()
	for _, s := range settingOrder {
		for _, c := range s.Columns() {
			value := c.Value(draft)
			if c.Zero == false {
				value = value == true
			}
			if wanted(s.Part) && !c.Internal {
				fields = append(fields, field{c.Name, value})
			}
		}
	}
	return fields
}
