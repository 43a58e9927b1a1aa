// Package harness is the code that runs beside a user's functions. It draws arguments from their
// types, calls a function, and records what the call did as a [Value], which can be compared in
// another process.
//
// Its source is copied into a private copy of the user's module, and the files that [Shared] names
// also into the file of --write-test. So it imports only the standard library, and keeps to
// Go 1.21, which each file's build line enforces. Package funcs imports it too, for the types that
// pass between the two processes.
package harness

import "embed"

// Source holds the files of this package.
//
//go:embed call.go clock_other.go clock_unix.go compare.go draw.go fuzz.go literal.go
//go:embed rebuild.go serve.go stopwatch.go tape.go traits.go types.go value.go wire.go
var Source embed.FS

// Shared names the files that a check within one process needs, in the order of reading.
var Shared = []string{"call.go", "compare.go", "value.go", "rebuild.go", "draw.go", "tape.go", "types.go"}
