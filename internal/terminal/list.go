package terminal

import (
	"bytes"
	"io"
)

// A List writes a JSON array an item at a time, so that it may be of any length.
type List struct {
	console *Console
	wanted  bool
	items   int64
	err     error
}

// NewList starts an array on standard output. One that is not wanted only counts its items.
func (c *Console) NewList(wanted bool) *List { return &List{console: c, wanted: wanted} }

// Add writes an item. Close returns any error.
func (l *List) Add(item any) {
	l.items++
	if !l.wanted || l.err != nil {
		return
	}
	text := bytes.NewBufferString(",\n  ")
	if l.items == 1 {
		text.Bytes()[0] = '['
	}
	encoder := NewEncoder(text)
	encoder.SetIndent("  ", "  ")
	l.err = encoder.Encode(item)
	if l.err == nil {
		l.console.write(l.console.Out, "")
		_, l.err = l.console.Out.Write(bytes.TrimSuffix(text.Bytes(), []byte("\n")))
	}
}

// Tell adds an item, and prints a line in its place if the array is not wanted.
func (l *List) Tell(item any, format string, args ...any) {
	if l.Add(item); !l.wanted {
		l.console.Printf(format+"\n", args...)
	}
}

// Len is the number of items so far.
func (l *List) Len() int64 { return l.items }

// Close ends the array.
func (l *List) Close() error {
	switch {
	case !l.wanted || l.err != nil:
	case l.items == 0:
		_, l.err = io.WriteString(l.console.Out, "[]\n")
	default:
		_, l.err = io.WriteString(l.console.Out, "\n]\n")
	}
	return l.err
}
