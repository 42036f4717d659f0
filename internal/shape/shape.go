// Package shape has what verbs print. Scripts rely on --json, so no field here, nor any with a tag in a type that is
// printed as it is, is renamed or removed. Fields are named after the database's columns, and are null where those are.
package shape

func ifKnown[T any](value T, known bool) *T {
	if !known {
		return nil
	}
	return &value
}

// IfNotZero returns nil, which JSON spells as null, for a zero value.
func IfNotZero[T comparable](value T) *T {
	var zero T
	return ifKnown(value, value != zero)
}

// OrEmpty never returns nil, which JSON would spell as null.
func OrEmpty[T any](items []T) []T { return append([]T{}, items...) }

// Each gives every item its shape. It never returns nil.
func Each[From, To any](items []From, one func(From) To) []To {
	shaped := make([]To, len(items))
	for i, item := range items {
		shaped[i] = one(item)
	}
	return shaped
}
