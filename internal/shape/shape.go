// Package shape has what verbs print. Scripts rely on the types for --json, so a field is never
// renamed or removed. Fields are named after the database's columns, and are null where those are NULL.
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

// Each gives every item its shape. It never returns nil, which JSON would spell as null.
func Each[From, To any](items []From, one func(From) To) []To {
	shaped := make([]To, len(items))
	for i, item := range items {
		shaped[i] = one(item)
	}
	return shaped
}
