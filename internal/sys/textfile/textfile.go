// Package textfile turns the bytes of a file into text, however its editor saved it.
package textfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lifelab/internal/sys/outfile"
)

const limit = 64 << 20

// Decode gives UTF-8 for any Unicode form that starts with its mark, and passes other bytes on as they are.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read reads a small file, or standard input for -. Every line of the text ends in LF alone.
// Its errors leave naming the file to the caller.
func Read(path string) (string, error) {
	in := os.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", errors.Unwrap(err)
		}
		defer file.Close()
		in = file
	}
	outfile.Protect(in.Stat())
	decoded, err := io.ReadAll(io.LimitReader(Decode(in), limit+1))
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return "", failed.Err
	}
	text := string(decoded)
	switch {
	case len(text) > limit:
		return "", errors.New("the file is over 64 MiB; check that it is the one you meant")
	case strings.Contains(text, "\x00"):
		return "", errors.New("the file is binary, or UTF-16 without its mark; save it as UTF-8 text")
	}
	return lineEnds.Replace(text), err
}
