// Package harness is the code that runs beside a user's functions. A recipe for arguments, an
// [Input], goes in. The harness draws the arguments from their types or with the user's generator,
// and calls a function. What the call did comes out as a [Value], a deep copy that can be compared
// in another process.
//
// Its source is copied into a private copy of the user's module, and the declarations that a check
// within one process uses also into the file of --write-test. So it imports only the standard
// library, and keeps to Go 1.21, which each file's build line enforces. Package funcs imports it too,
// for the types that pass between the two processes.
package harness

import "embed"

// Source holds the files of this package.
//
//go:embed clock_other.go clock_unix.go compare.go draw.go equal.go fuzz.go input.go library.go
//go:embed literal.go numbers.go protocol.go rebuild.go serve.go slack.go stopwatch.go suite.go
//go:embed tape.go text.go traits.go types.go value.go wire.go
var Source embed.FS
