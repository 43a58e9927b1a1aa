// Package lazy compiles regular expressions and templates when they are first
// used, so that a command does not wait at its start for those of the others.
// In a test binary it compiles them at once, so that every test finds a typo.
package lazy

import (
	"html/template"
	"regexp"
	"sync"
	"testing"
)

// Regexp returns a function that returns the compiled pattern.
func Regexp(pattern string) func() *regexp.Regexp {
	return value(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Template returns a function that returns the parsed HTML template.
func Template(name, text string) func() *template.Template {
	return value(func() *template.Template { return template.Must(template.New(name).Parse(text)) })
}

func value[T any](compute func() T) func() T {
	get := sync.OnceValue(compute)
	if testing.Testing() {
		get()
	}
	return get
}
