package lazy

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

// A mistake in an expression would otherwise show only when some rare input first reached it.
func TestEveryExpressionInTheSourceCompiles(t *testing.T) {
	t.Parallel()
	call := regexp.MustCompile("lazy\\.Regexp\\(\\s*`([^`]*)`\\)")
	source, found := os.DirFS("../../.."), 0
	err := fs.WalkDir(source, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		text, err := fs.ReadFile(source, path)
		for _, m := range call.FindAllSubmatch(text, -1) {
			found++
			if _, err := regexp.Compile(string(m[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
		return err
	})
	if err != nil || found < 50 {
		t.Errorf("found %d expressions: %v", found, err)
	}
}
