//go:build go1.21

package harness

import (
	"math/big"
	"time"
)

// A libraryType says how to draw a type of the standard library that random fields would break.
type libraryType struct {
	draw  func(d *drawer, size int) any // nil if its only sure state is the zero one
	sized bool                          // a value grows with the size, as a list does
}

// libraryTypeOf returns how to draw the type with the given import path and name, or nil. A case
// here is all that a new kind of argument needs. What it draws through d serves the fuzzer too.
func libraryTypeOf(path, name string) *libraryType {
	switch name = path + "." + name; {
	case name == "time.Time":
		return &libraryType{draw: func(d *drawer, _ int) any {
			return time.Unix(int64(d.word())>>30, int64(d.pick(2)*d.pick(1e9))).UTC()
		}}
	case name == "math/big.Int":
		return &libraryType{sized: true, draw: func(d *drawer, size int) any {
			number := new(big.Int).SetBytes([]byte(d.text(d.length(size), false)))
			if d.chance(3) {
				number.Neg(number)
			}
			return *number
		}}
	case name == "bytes.Buffer", name == "strings.Builder", path == "sync", path == "sync/atomic":
		return &libraryType{}
	}
	return nil
}

// Draws reports whether the harness has its own way to draw the named type.
func Draws(path, name string) bool { return libraryTypeOf(path, name) != nil }
