// Package lazy compiles a regular expression when it is first used. The lab has some 150, of which a command needs a
// few, and compiling them all would be a tenth of a short one's time.
package lazy

import (
	"regexp"
	"sync"
)

// A Form has those methods of a [regexp.Regexp] that the lab uses.
type Form func() *regexp.Regexp

// Regexp is [regexp.MustCompile], put off.
func Regexp(expression string) Form {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func (f Form) SubexpIndex(name string) int                { return f().SubexpIndex(name) }
func (f Form) Match(b []byte) bool                        { return f().Match(b) }
func (f Form) MatchString(s string) bool                  { return f().MatchString(s) }
func (f Form) Find(b []byte) []byte                       { return f().Find(b) }
func (f Form) FindAll(b []byte, n int) [][]byte           { return f().FindAll(b, n) }
func (f Form) FindSubmatch(b []byte) [][]byte             { return f().FindSubmatch(b) }
func (f Form) FindString(s string) string                 { return f().FindString(s) }
func (f Form) FindStringIndex(s string) []int             { return f().FindStringIndex(s) }
func (f Form) FindStringSubmatch(s string) []string       { return f().FindStringSubmatch(s) }
func (f Form) FindAllString(s string, n int) []string     { return f().FindAllString(s, n) }
func (f Form) FindAllStringIndex(s string, n int) [][]int { return f().FindAllStringIndex(s, n) }
func (f Form) FindAllStringSubmatch(s string, n int) [][]string {
	return f().FindAllStringSubmatch(s, n)
}
func (f Form) Split(s string, n int) []string         { return f().Split(s, n) }
func (f Form) ReplaceAll(b, with []byte) []byte       { return f().ReplaceAll(b, with) }
func (f Form) ReplaceAllString(s, with string) string { return f().ReplaceAllString(s, with) }
func (f Form) ReplaceAllLiteralString(s, with string) string {
	return f().ReplaceAllLiteralString(s, with)
}
func (f Form) ReplaceAllStringFunc(s string, with func(string) string) string {
	return f().ReplaceAllStringFunc(s, with)
}
