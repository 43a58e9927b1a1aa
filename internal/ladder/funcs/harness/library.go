//go:build go1.21

package harness

import (
	"fmt"
	"math/big"
	"time"
)

// A libraryType says how to draw and print a type of the standard library that random fields would break.
type libraryType struct {
	draw  func(d *drawer, size int) any // nil if its only sure state is the zero one
	sized bool                          // a value grows with the size, as a list does
	// literal, if set, writes a Go expression for a pointer to the type if byPointer is set, and else for a value.
	literal   func(value any) string
	byPointer bool
}

// libraryTypeOf returns the type with the given import path and name, or nil. A new kind of argument needs
// a case here. It must draw only through d, so that the fuzzer steers it: d.pick(n) is a number below n,
// and d.word() is any 64 bits.
func libraryTypeOf(path, name string) *libraryType {
	switch name = path + "." + name; {
	case name == "time.Time":
		return &libraryType{
			draw: func(d *drawer, _ int) any {
				return time.Unix(int64(d.word())>>30, int64(d.pick(2)*d.pick(1e9))).UTC()
			},
			literal: func(value any) string { return fmt.Sprintf("%#v", value) },
		}
	case name == "math/big.Int":
		return &libraryType{sized: true, draw: drawBigInt, byPointer: true, literal: bigIntLiteral}
	case name == "bytes.Buffer", name == "strings.Builder", path == "sync", path == "sync/atomic":
		return &libraryType{}
	}
	return nil
}

func drawBigInt(d *drawer, size int) any {
	number := new(big.Int).SetBytes([]byte(d.text(d.length(size), false)))
	if d.chance(3) {
		number.Neg(number)
	}
	return *number
}

func bigIntLiteral(number any) string {
	if number.(*big.Int).IsInt64() {
		return fmt.Sprintf("big.NewInt(%d)", number)
	}
	return fmt.Sprintf(`func() *big.Int { n, _ := new(big.Int).SetString("%d", 10); return n }()`, number)
}

// Draws reports whether the harness has its own way to draw the named type.
func Draws(path, name string) bool { return libraryTypeOf(path, name) != nil }
